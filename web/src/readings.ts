// How each row and each sentence was read.

import type { Compiled, Item, Sentence, Unit } from "./answers";
import { button, byId, type Child, element, empty, fill } from "./dom";

const MEANINGS: Record<Sentence["reading"] | "assumed", string> = {
  compiled: "counts in the odds",
  assumed: "counts in the odds, but the reading is a guess",
  judged: "the players decide when it applies",
  text: "changes no number",
  unread: "not understood, so it has no effect",
};

/** Goes to a line of an open file, or is nothing if the sheet of that name is built in. */
export type Jump = ((line: number) => void) | undefined;

function badge(reading: string): HTMLElement {
  return element("span", { className: `badge ${reading}` }, reading);
}

function name(words: string, line: number | undefined, jump: Jump): Child {
  return jump && line ? button(words, () => jump(line), "link") : words;
}

function sentence({ reading, assumed, text, effects }: Sentence): HTMLElement {
  const meanings = effects.map((effect) => element("p", { className: "effect" }, effect.says));
  return element(
    "li",
    {},
    badge(assumed ? "assumed" : reading),
    element("div", {}, element("p", {}, text), ...meanings),
  );
}

function item({ rank, name: title, source, sentences }: Item, jump: Jump): HTMLElement {
  return element(
    "article",
    {},
    element(
      "h3",
      {},
      name(rank ? `${rank}: ${title}` : title, sentences[0]?.line, jump),
      " ",
      element("small", {}, source),
    ),
    element("ul", { className: "sentences" }, ...sentences.map(sentence)),
  );
}

function recipe({ name: title, line, recipe, points }: Unit, jump: Jump): HTMLElement {
  const extras = recipe?.extra_rules.length ? `, with ${recipe.extra_rules.join(", ")}` : "";
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name(title, line, jump)),
    element("td", {}, recipe ? [recipe.profile, ...recipe.options].join(" + ") + extras : "No recipe"),
    element("td", {}, `${points} pts`),
  );
}

/** `jumpIn` is given the name of the sheet that defines an item, or nothing for the sheet itself. */
export function showReadings(sheet: Compiled, jumpIn: (source?: string) => Jump): void {
  const { units = [], rules, options = [], fate_cards = [] } = sheet;
  if (!rules) {
    fill(byId("readings"), empty("This file has no rule sentences to read."));
    return;
  }
  const section = (title: string, items: Item[]) =>
    items.length ? [element("h2", {}, title), ...items.map((one) => item(one, jumpIn(one.source)))] : [];
  const kinds = Object.entries({ "Special rules": rules, Options: options, "Fate cards": fate_cards });
  const sections = (own: boolean) =>
    kinds.flatMap(([title, items]) =>
      section(
        own ? title : `${title}, built in`,
        items.filter((one) => Boolean(jumpIn(one.source)) === own),
      ),
    );
  const key = Object.entries(MEANINGS).map(([reading, meaning]) => element("li", {}, badge(reading), ` ${meaning}`));
  fill(
    byId("readings"),
    element("ul", { className: "key" }, ...key),
    ...sections(true),
    units.length > 0 && element("h2", {}, "Units"),
    element("table", {}, ...units.map((unit) => recipe(unit, jumpIn()))),
    ...sections(false),
  );
}
