// The odds panel: a question put together from menus, and its answer.

import { showAnswer } from "./chart";
import { byId, empty, fill } from "./dom";
import { BUILT_IN, builtIn, Sheet, type Source } from "./library";
import { dropDown, optionsOf, Picker, side } from "./picker";
import { Supports } from "./supports";

const SAME_SHEET = "";
const VOLLEYS = Array.from({ length: 10 }, (_, index) => String(index + 1));

export class OddsPanel {
  readonly #redraw: () => void;
  readonly #attacker: Picker;
  readonly #target: Picker;
  readonly #supports: Supports;
  readonly #targetSupports: Supports;
  /** Part of the page and never redrawn, so that a half-typed number survives. */
  readonly #distance = byId<HTMLInputElement>("distance");
  #kind = "fire";
  #enemy = SAME_SHEET;
  #volleys = 1;

  /** `redraw` must call `show` again. */
  constructor(redraw: () => void) {
    this.#redraw = redraw;
    this.#attacker = new Picker("attacker", redraw);
    this.#target = new Picker("target", redraw);
    this.#supports = new Supports("Support", redraw);
    this.#targetSupports = new Supports("Target support", redraw);
    this.#distance.oninput = redraw;
  }

  show(sheet: Sheet, files: readonly Source[]): void {
    const enemies = [
      ...files.filter((file) => file.name !== sheet.name),
      ...BUILT_IN.map((name) => ({ name, text: builtIn(name) ?? "" })),
    ];
    const chosen = enemies.find((source) => source.name === this.#enemy);
    const enemy = chosen ? new Sheet(chosen, files) : sheet;
    this.#ask(sheet, enemy, enemies);
    if (enemy !== sheet) enemy.free();
  }

  #ask(sheet: Sheet, enemy: Sheet, enemies: Source[]): void {
    const units = sheet.unitMenus();
    byId("question").hidden = units.length === 0;
    if (units.length === 0) {
      fill(byId("answer"), empty("Once this file has a unit, you can ask for its odds here."));
      return;
    }
    const isRoster = sheet.checked.game === "Fate of Battle";
    const kinds = ["fire", "melee", isRoster ? "charge" : "fight"];
    const kind = kinds.includes(this.#kind) ? this.#kind : "fire";
    const enemyUnits = enemy === sheet ? units : enemy.unitMenus();
    const attacker = this.#attacker.read(sheet, units, 0);
    const target = this.#target.read(enemy, enemyUnits, 1);
    const supports = isRoster ? undefined : this.#supports.read(sheet, units);
    const targetSupports = kind === "fight" ? this.#targetSupports.read(enemy, enemyUnits) : undefined;
    const allSupports = [supports, targetSupports].flatMap((group) => group ?? []);
    const hasVolleys = kind === "fire" && !isRoster;

    byId("distance-field").hidden = kind !== "fire";
    fill(byId("attack-menus"), this.#kindMenu(kinds, kind), kind !== "charge" && this.#enemyMenu(enemies));
    fill(byId("volley-menu"), hasVolleys && this.#volleyMenu());
    fill(byId("support-buttons"), ...allSupports.flatMap((group) => group.buttons));
    fill(
      byId("sides"),
      side("Attacker", attacker.controls),
      kind !== "charge" && side("Target", target.controls),
      ...allSupports.flatMap((group) => group.sides),
    );

    const attack = [attacker.query, enemy, target.query, supports?.queries ?? []] as const;
    const volleys = hasVolleys && this.#volleys > 1 ? this.#volleys : undefined;
    if (kind === "charge") showAnswer(sheet.charge(attacker.query));
    else if (kind === "melee") showAnswer(sheet.melee(...attack));
    else if (targetSupports) showAnswer(sheet.fight(...attack, targetSupports.queries));
    else showAnswer(sheet.fire(...attack, { inches: this.#inches(), volleys }));
  }

  #inches(): number | undefined {
    return this.#distance.value === "" ? undefined : this.#distance.valueAsNumber;
  }

  #kindMenu(kinds: string[], chosen: string): HTMLElement {
    const choices = kinds.map((kind) => ({ label: kind, words: kind }));
    return dropDown("kind", "Attack", optionsOf(choices, chosen), (kind) => {
      this.#kind = kind;
      this.#redraw();
    });
  }

  #enemyMenu(enemies: Source[]): HTMLElement {
    const choices = [
      { label: "this sheet", words: SAME_SHEET },
      ...enemies.map(({ name }) => ({ label: name, words: name })),
    ];
    return dropDown("enemy", "Target from", optionsOf(choices, this.#enemy), (name) => {
      this.#enemy = name;
      this.#redraw();
    });
  }

  #volleyMenu(): HTMLElement {
    const choices = VOLLEYS.map((count) => ({ label: count, words: count }));
    return dropDown("volleys", "Volleys", optionsOf(choices, String(this.#volleys)), (count) => {
      this.#volleys = Number(count);
      this.#redraw();
    });
  }
}
