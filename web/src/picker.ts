// One unit of an attack, picked from the library's menus.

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

export class Picker {
  readonly #id: string;
  readonly #onChange: () => void;
  /** Kept even while it is not on offer, since a row is often broken for a moment as it is typed. */
  #wanted?: string;
  readonly #picked = new Set<string>();

  constructor(id: string, onChange: () => void) {
    this.#id = id;
    this.#onChange = onChange;
  }

  /** Its controls, and the query that they spell. Until a unit is picked, it takes the one at `place`. */
  read(sheet: Sheet, groups: Menu[], place: number): { controls: HTMLElement[]; query: string } {
    const units = groups.flatMap((group) => group.choices.map((choice) => choice.words));
    const unit = units.find((words) => words === this.#wanted) ?? units[place] ?? units[0] ?? "";
    const menus = sheet.menusFor(unit, [...this.#picked]);
    const options = groups.map((group) =>
      element("optgroup", { label: group.title }, ...optionsOf(group.choices, unit)),
    );
    const unitMenu = dropDown(`${this.#id}-unit`, "Unit", options, (words) => {
      this.#wanted = words;
      this.#onChange();
    });
    // A closed menu does not show the heading that tells two units of one name apart.
    const heading = groups.find((group) => group.choices.some((choice) => choice.words === unit))?.title;
    unitMenu.append(element("small", {}, heading));
    const lists = menus.filter((menu) => menu.exclusive).map((menu) => this.#oneOf(menu));
    const boxes = menus.filter((menu) => !menu.exclusive).map((menu) => this.#anyOf(menu));
    return {
      controls: [unitMenu, ...lists, ...boxes],
      query: unit + menus.flatMap((menu) => this.#chosen(menu)).join(""),
    };
  }

  #chosen(menu: Menu): string[] {
    const offered = menu.choices.map((choice) => choice.words);
    // A choice that was off the menu for a while may be back beside a later one.
    if (menu.exclusive) return [...this.#picked].filter((words) => offered.includes(words)).slice(-1);
    return offered.filter((words) => this.#picked.has(words));
  }

  #oneOf(menu: Menu): HTMLElement {
    return dropDown(
      `${this.#id}-${menu.title}`,
      menu.title,
      optionsOf(menu.choices, this.#chosen(menu)[0]),
      (words) => {
        for (const choice of menu.choices) this.#picked.delete(choice.words);
        // "None" has no words in any menu, so it would be taken for a choice in the others.
        if (words) this.#picked.add(words);
        this.#onChange();
      },
    );
  }

  #anyOf(menu: Menu): HTMLElement {
    const boxes = menu.choices.map(({ label, words }) => {
      const onchange = () => {
        if (!this.#picked.delete(words)) this.#picked.add(words);
        this.#onChange();
      };
      const box = element("input", {
        type: "checkbox",
        id: this.#id + words,
        checked: this.#picked.has(words),
        onchange,
      });
      return element("label", { className: "chip" }, box, label);
    });
    return element("div", { className: "chips", role: "group", ariaLabel: menu.title }, ...boxes);
  }
}
