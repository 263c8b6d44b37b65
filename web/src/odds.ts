// The odds panel: a question put together from menus, and its answer.

import { showAnswer } from "./chart";
import { button, byId, type Child, element, empty, fill } from "./dom";
import { BUILT_IN, builtIn, Sheet, type Source } from "./library";
import { dropDown, optionsOf, Picker } from "./picker";

const SAME_SHEET = "";

function side(title: string, ...controls: Child[]): HTMLElement {
  return element("fieldset", {}, element("legend", {}, title), ...controls);
}

export class OddsPanel {
  readonly #redraw: () => void;
  readonly #attacker: Picker;
  readonly #target: Picker;
  readonly #supports: Picker[] = [];
  /** Part of the page and never redrawn, so that a half-typed number survives. */
  readonly #distance = byId<HTMLInputElement>("distance");
  #kind = "fire";
  #enemy = SAME_SHEET;

  /** `redraw` must call `show` again. */
  constructor(redraw: () => void) {
    this.#redraw = redraw;
    this.#attacker = new Picker("attacker", redraw);
    this.#target = new Picker("target", redraw);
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
    const kinds = isRoster ? ["fire", "melee", "charge"] : ["fire", "melee"];
    const kind = kinds.includes(this.#kind) ? this.#kind : "fire";
    const attacker = this.#attacker.read(sheet, units, 0);
    const target = this.#target.read(enemy, enemy === sheet ? units : enemy.unitMenus(), 1);
    const supports = isRoster ? [] : this.#supports.map((support) => support.read(sheet, units, 0));

    const addSupport = () => this.#supports.push(new Picker(`support-${supports.length}`, this.#redraw));
    byId("distance-field").hidden = kind !== "fire";
    fill(byId("attack-menus"), this.#kindMenu(kinds, kind), kind !== "charge" && this.#enemyMenu(enemies));
    fill(
      byId("support-buttons"),
      !isRoster && this.#supportButton("Add support", addSupport),
      supports.length > 0 && this.#supportButton("Remove support", () => this.#supports.pop()),
    );
    fill(
      byId("sides"),
      side("Attacker", ...attacker.controls),
      kind !== "charge" && side("Target", ...target.controls),
      ...supports.map((support, index) => side(`Support ${index + 1}`, ...support.controls)),
    );

    const helpers = supports.map((support) => support.query);
    if (kind === "charge") showAnswer(sheet.charge(attacker.query));
    else if (kind === "melee") showAnswer(sheet.melee(attacker.query, enemy, target.query, helpers));
    else showAnswer(sheet.fire(attacker.query, enemy, target.query, helpers, this.#inches()));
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

  #supportButton(label: string, change: () => void): HTMLElement {
    const onclick = () => {
      change();
      this.#redraw();
    };
    return Object.assign(button(label, onclick), { id: label });
  }
}
