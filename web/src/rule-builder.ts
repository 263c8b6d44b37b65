// The rule builder: menus that make a sentence, for an author who is stuck. The library gives the menus and the edits.

import type { Losses } from "./answers";
import type { Edit, RuleDraft } from "./assist/answers";
import { button, type Child, element, fill, showDialog } from "./dom";
import type { Sheet } from "./library";
import { fixed, percent } from "./numbers";
import { dropDown } from "./picker";

const FIGURES: [title: string, of: (odds: Losses) => string][] = [
  ["Dice", (odds) => `${odds.dice}`],
  ["Hit on", (odds) => `${odds.hit_on}+`],
  ["Average losses", (odds) => fixed(odds.mean_losses, 2)],
  ["Target shaken", (odds) => percent(odds.shaken)],
  ["Target routs", (odds) => percent(odds.routs)],
];

function effect(sample: RuleDraft["sample"]): HTMLElement {
  if (!sample) return element("p", { className: "aside" }, "It does not change the odds of a plain attack.");
  const row = (title: string, odds: Losses) => {
    const cell = ([, of]: (typeof FIGURES)[number]) =>
      element("td", { className: of(odds) === of(sample.before) ? "" : "changed" }, of(odds));
    return element("tr", {}, element("th", { scope: "row" }, title), ...FIGURES.map(cell));
  };
  return element(
    "table",
    {},
    element("caption", {}, sample.after.attack),
    element("tr", {}, element("td"), ...FIGURES.map(([title]) => element("th", { scope: "col" }, title))),
    row("Without the rule", sample.before),
    row("With it", sample.after),
  );
}

class RuleBuilder {
  readonly #menus = element("div", { className: "questions" });
  readonly #result = element("div", { ariaLive: "polite" });
  readonly #meaning = element("div", { className: "way" });
  readonly #name = element("input", { id: "rule-name", type: "text", autocomplete: "off" });
  readonly #refusal = element("p", { className: "refusal", role: "alert" });
  readonly #dialog: HTMLDialogElement;
  readonly #sheet: () => Sheet;
  readonly #cursor: number;
  readonly #insert: (edit: Edit) => void;
  #sentence = "";

  constructor(sheet: () => Sheet, cursor: number, insert: (edit: Edit) => void) {
    this.#sheet = sheet;
    this.#cursor = cursor;
    this.#insert = insert;
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.#addRule();
    };
    const name = element("div", { className: "field" }, element("label", { htmlFor: "rule-name" }, "Name"), this.#name);
    const asRule = element("form", { className: "way", onsubmit }, name, element("button", {}, "Add as a new rule"));
    const parts = [this.#menus, this.#result, this.#meaning, asRule, this.#refusal];
    this.#draw([]);
    this.#dialog = showDialog("Build a rule", element("div", { className: "rule-builder" }, ...parts));
  }

  #draw(answers: string[]): void {
    const draft = this.#sheet().ruleDraft(answers);
    if (!draft) return;
    const given = draft.questions.map(({ answer }) => answer);
    const menus = draft.questions.map(({ title, choices, answer }, at) => {
      const options = choices.map((value) => element("option", { value, selected: value === answer }, value));
      return dropDown(`rule-question-${at}`, title, options, (value) => this.#draw(given.with(at, value)));
    });
    this.#sentence = draft.sentence;
    fill(this.#menus, ...menus);
    fill(this.#result, element("blockquote", {}, draft.sentence), effect(draft.sample));
    fill(this.#meaning, ...this.#asMeaning());
  }

  #asMeaning(): Child[] {
    const meaning = this.#sheet().addingMeaning(this.#cursor, this.#sentence);
    const aside = (words: string) => element("p", { className: "aside" }, words);
    if (!meaning) return [aside("To say what a rule of yours means, put the cursor in it before you open this.")];
    const { item, replaces, edit } = meaning;
    return [
      aside(
        `The players still read your own words. For vfsheet, this ${replaces ? `stands for “${replaces}”` : "is one more effect."}`,
      ),
      button(`Add to ${item} as a Means: line`, () => this.#finish(edit)),
    ];
  }

  #addRule(): void {
    const edit = this.#sheet().addingRule(this.#name.value, this.#sentence);
    if (typeof edit !== "string") {
      this.#finish(edit);
      return;
    }
    this.#refusal.textContent = edit;
    this.#name.focus();
  }

  #finish(edit: Edit): void {
    this.#dialog.close();
    this.#insert(edit);
  }
}

/** Says why not, if the file can have no rules. */
export function showRuleBuilder(sheet: () => Sheet, cursor: number, insert: (edit: Edit) => void): string {
  if (!sheet().ruleDraft([])) return "Rules can be built in a Valour & Fortitude sheet that has at least a title.";
  new RuleBuilder(sheet, cursor, insert);
  return "";
}
