// One unit of an attack, picked from the library's menus. Its query is what its controls show, and no more.

import type { Menu } from "./answers";
import { type Child, element } from "./dom";
import type { Sheet } from "./library";

export function optionsOf(choices: Menu["choices"], chosen: string | undefined): HTMLOptionElement[] {
  return choices.map(({ label, words }) => element("option", { value: words, selected: words === chosen }, label));
}

export function dropDown(id: string, label: string, options: Child[], onPick: (value: string) => void): HTMLElement {
  const select = element("select", { id, onchange: () => onPick(select.value) }, ...options);
  return element("div", { className: "field" }, element("label", { htmlFor: id }, label), select);
}

export function side(title: string, controls: HTMLElement[]): HTMLElement {
  return element("fieldset", {}, element("legend", {}, title), ...controls);
}

export interface Picked {
  controls: HTMLElement[];
  /** The words for the unit, and for each choice that follows it. */
  unit: string;
  choices: string[];
  query: string;
}

/** Takes some choices out, and puts others in. */
type Change = (out: string[], put: string[]) => void;

/** A list's entry and a sheet's row may have the same words, and two rows the same name. */
function keyOf(heading: string, label: string): string {
  return `${heading}: ${label}`;
}

function shown({ choices, exclusive }: Menu, picked: string[]): string[] {
  const offered = choices.map((choice) => choice.words);
  const ticked = offered.filter((words) => picked.includes(words));
  return exclusive ? [...ticked, ...offered].slice(0, 1) : ticked;
}

export class Picker {
  readonly #id: string;
  readonly #onChange: () => void;
  /** Kept even while the unit is not on offer, since a row is often broken for a moment as it is typed. */
  #wanted?: { key: string; picked: string[] };

  constructor(id: string, onChange: () => void) {
    this.#id = id;
    this.#onChange = onChange;
  }

  /** Until a unit is picked, it takes the one at `place`. */
  read(sheet: Sheet, place: number): Picked {
    const groups = sheet.unitMenus();
    const units = groups.flatMap(({ title, choices }) =>
      choices.map(({ label, words }) => ({ key: keyOf(title, label), title, words })),
    );
    const wanted = units.find(({ key }) => key === this.#wanted?.key);
    const { key = "", title, words: unit = "" } = wanted ?? units[place] ?? units[0] ?? {};
    const picked = (wanted && this.#wanted?.picked) ?? [];
    const menus = sheet.menusFor(unit, picked);
    const choices = menus.flatMap((menu) => shown(menu, picked));
    // What has left the menus is forgotten now. "None" has no words in any menu, so it is never kept.
    const change = (out: string[], put: string[]) =>
      this.#want(
        key,
        [...picked.filter((words) => choices.includes(words) && !out.includes(words)), ...put].filter(Boolean),
      );

    const unitMenu = this.#unitMenu(groups, key);
    // A closed menu does not show the heading that tells two units of one name apart.
    unitMenu.append(element("small", {}, title));
    const lists = menus.filter((menu) => menu.exclusive).map((menu) => this.#oneOf(menu, picked, change));
    const boxes = menus.filter((menu) => !menu.exclusive).map((menu) => this.#anyOf(menu, picked, change));
    return { controls: [unitMenu, ...lists, ...boxes], unit, choices, query: unit + choices.join("") };
  }

  #want(key: string, picked: string[]): void {
    this.#wanted = { key, picked };
    this.#onChange();
  }

  #unitMenu(groups: Menu[], chosen: string): HTMLElement {
    const group = ({ title, choices }: Menu) => {
      const keyed = choices.map(({ label }) => ({ label, words: keyOf(title, label) }));
      return element("optgroup", { label: title }, ...optionsOf(keyed, chosen));
    };
    return dropDown(`${this.#id}-unit`, "Unit", groups.map(group), (key) => this.#want(key, []));
  }

  #oneOf(menu: Menu, picked: string[], change: Change): HTMLElement {
    const chosen = shown(menu, picked);
    const options = optionsOf(menu.choices, chosen[0]);
    return dropDown(`${this.#id}-${menu.title}`, menu.title, options, (words) => change(chosen, [words]));
  }

  #anyOf(menu: Menu, picked: string[], change: Change): HTMLElement {
    const boxes = menu.choices.map(({ label, words }) => {
      const checked = picked.includes(words);
      const onchange = () => change([words], checked ? [] : [words]);
      const box = element("input", { type: "checkbox", id: this.#id + words, checked, onchange });
      return element("label", { className: "chip" }, box, label);
    });
    return element("div", { className: "chips", role: "group", ariaLabel: menu.title }, ...boxes);
  }
}
