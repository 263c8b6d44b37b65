// An answer about odds: its headline figures, its chart and its working.

import type { Losses, Odds, Report, Step } from "./answers";
import { byId, type Child, counted, element, fill } from "./dom";
import { explained } from "./problems";

/** Chances below this would show as 0.0%. */
const RARE = 0.0005;
const SHORT_CHART = 12;

interface Bar {
  label: string;
  chance: number;
  shakes?: boolean;
}

/** A half goes to the even digit, as on the command line. */
function fixed(value: number, digits: number): string {
  const isHalf = Number.isInteger(value * 2 ** (digits + 1)) && (value * 10 ** digits) % 1 === 0.5;
  return (isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value).toFixed(digits);
}

/** Only the impossible is 0%, and only the certain 100%. */
function percent(chance: number): string {
  if (chance > 0 && chance < RARE) return "<0.1%";
  if (chance < 1 - 1e-12 && chance > 1 - RARE) return ">99.9%";
  return `${fixed(100 * chance, 1)}%`;
}

function chart(bars: Bar[]): HTMLElement {
  const longest = Math.max(...bars.map((bar) => bar.chance), RARE);
  const row = ({ label, chance, shakes }: Bar) => {
    const bar = element("div", { className: shakes ? "shakes" : "" });
    bar.style.width = `${(100 * chance) / longest}%`;
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      element("td", {}, percent(chance)),
      element("td", {}, bar),
    );
  };
  return element("table", { className: "chart", ariaLabel: "Chances" }, ...bars.map(row));
}

function figures(...pairs: [value: string, label: string][]): HTMLElement {
  const figure = ([value, label]: [string, string]) => element("li", {}, element("strong", {}, value), ` ${label}`);
  return element("ul", { className: "figures" }, ...pairs.map(figure));
}

function list(title: string, lines: string[]): Child[] {
  const entries = lines.map((line) => element("li", {}, line));
  return lines.length ? [element("h3", {}, title), element("ul", { className: "working" }, ...entries)] : [];
}

function step({ source, unit, says, why }: Step): string {
  return `${source} (${unit}): ${says}${why ? ` [${why}]` : ""}`;
}

function losses(odds: Losses): Child[] {
  const bars = odds.losses.map((chance, count) => ({
    label: counted(count, "loss", "losses"),
    chance,
    shakes: count >= odds.tenacity,
  }));
  const shown = bars.filter((bar) => bars.length <= SHORT_CHART || bar.chance >= RARE);
  return [
    figures(
      [String(odds.dice), `${odds.dice === 1 ? "die" : "dice"}, hitting on ${odds.hit_on}+`],
      [fixed(odds.mean_losses, 2), "losses on average"],
      [percent(odds.shaken), `shaken (Tenacity ${odds.tenacity})`],
    ),
    ...odds.caveats.map((caveat) => element("p", { className: "caution" }, caveat)),
    chart(shown),
    shown.length < bars.length && element("small", {}, "Results rarer than 1 in 2,000 are not drawn."),
  ];
}

function result(odds: Odds): Child[] {
  if ("losses" in odds) return losses(odds);
  if ("hit" in odds)
    return [
      chart([
        { label: "Hits", chance: odds.hit },
        { label: "Misses", chance: 1 - odds.hit },
      ]),
    ];
  if ("first" in odds) {
    return [
      element("p", {}, odds.first === "simultaneous" ? "Both strike at once." : `The ${odds.first} strikes first.`),
      chart([
        { label: "Attacker hits", chance: odds.attacker_hit },
        { label: "Defender hits", chance: odds.defender_hit },
      ]),
    ];
  }
  const bars = odds.outcomes.map(({ distance, fires, chance }) => ({
    label: distance === null ? "Closes" : `Halts at ${distance}"${fires ? " and fires" : ", no fire"}`,
    chance,
  }));
  return [chart(bars)];
}

export function showAnswer(answer: Odds | Report): void {
  if (!("attack" in answer)) {
    // The sheet's own errors are already listed under its text.
    const refusals = answer.diagnostics.filter((problem) => problem.file === "query");
    fill(byId("answer"), ...(refusals.length ? refusals : answer.diagnostics.slice(0, 3)).map(explained));
    return;
  }
  fill(
    byId("answer"),
    element("h2", {}, answer.attack),
    answer.diagnostics.length > 0 &&
      element("p", { className: "caution" }, "The sheet has errors, so these odds may be wrong."),
    ...result(answer),
    ...list("Working", answer.working),
    ...("steps" in answer
      ? [...list("Applied", answer.steps.map(step)), ...list("Not applied", answer.not_applied.map(step))]
      : []),
    ...list("Assumed", answer.assumed),
  );
}
