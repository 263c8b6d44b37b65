// The balance panel: what the sheet's units are worth, and the reasons for the one that is chosen.

import type { Balance, Matchup, Worth } from "./answers";
import { byId, element, empty, fill } from "./dom";
import { doubts } from "./doubts";
import { restsOn } from "./guesses";
import type { HouseRules } from "./house";
import type { Sheet, Source } from "./library";
import { caution, table } from "./parts";
import { chartKey, PriceChart } from "./price-chart";
import { refusal } from "./problems";
import { reasons } from "./reasons";

function oddsOf(sheet: Sheet, { id }: Worth): Matchup[] {
  const row = sheet
    .unitMenus()
    .flatMap((menu) => menu.choices)
    .find((choice) => choice.id === id);
  const answer = row && sheet.balance(row.words);
  return (answer && "method" in answer && answer.units[0]?.odds) || [];
}

function verdictCounts(units: Worth[]): string {
  const counts = ["cheap", "fair", "dear"].map(
    (verdict) => `${units.filter((unit) => unit.verdict === verdict).length} ${verdict}`,
  );
  return counts.join(", ");
}

function priceList({ price_list }: Balance): HTMLElement | false {
  const rows = price_list.map(({ name, points }) => [name, String(points)]);
  return rows.length > 0 && element("div", { className: "prices" }, table("Price list", ["For", "Points"], rows));
}

function note(title: string, words: string): HTMLElement[] {
  return [element("h3", {}, title), element("p", {}, words)];
}

export class BalancePanel {
  /** An id. It is kept even while there is no such unit, since a row is often broken for a moment as it is typed. */
  #chosen?: string;
  #shown?: Sheet;
  readonly #house: HouseRules;

  constructor(house: HouseRules) {
    this.#house = house;
  }

  show(plain: Sheet, files: readonly Source[]): void {
    fill(byId("balance-house"), this.#house.menu("balance-house-rules", plain, files));
    const sheet = this.#house.apply(plain, files);
    if (sheet === this.#shown) return;
    this.#shown = sheet;
    const answer = sheet.balance();
    if ("method" in answer && answer.units.length > 0) this.#draw(sheet, answer);
    else if (!("method" in answer) && plain.checked.game) fill(byId("worths"), ...refusal(answer));
    else fill(byId("worths"), empty("Once this file has a unit of its own, you can see what it is worth here."));
  }

  #draw(sheet: Sheet, balance: Balance): void {
    const { units, diagnostics, method, blind_to, rests_on } = balance;
    const hasFigures = units.some((unit) => unit.fair !== null);
    const chart = new PriceChart(units);
    const entry = (unit: Worth, index: number) => {
      const isChosen = unit.id === this.#chosen;
      const id = `worth-${index}`;
      const onclick = () => {
        this.#chosen = isChosen ? undefined : unit.id;
        this.#draw(sheet, balance);
        // Closing the reasons above it may have carried it out of sight.
        byId(id).scrollIntoView({ block: "nearest" });
      };
      const row = Object.assign(chart.row(unit), { id, onclick, ariaExpanded: String(isChosen) });
      return element("li", {}, row, isChosen && reasons(unit, unit.odds.length > 0 ? unit.odds : oddsOf(sheet, unit)));
    };
    fill(
      byId("worths"),
      element("h2", {}, "Price against worth"),
      restsOn(rests_on),
      ...doubts(diagnostics, "figures"),
      hasFigures ? element("p", {}, `${verdictCounts(units)}. Choose a unit to see why.`) : caution(method),
      hasFigures && chartKey(),
      element("div", {}, chart.axis(), element("ul", { ariaLabel: "Units" }, ...units.map(entry))),
      priceList(balance),
      ...(hasFigures ? [...note("Method", method), ...note("What it cannot see", blind_to)] : []),
    );
  }
}
