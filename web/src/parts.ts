// The lists, tables and cautions that answers are made of.

import { element } from "./dom";

export function caution(words: string): HTMLElement {
  return element("p", { className: "caution" }, words);
}

/** With no lines, it has no heading either. */
export function list(title: string, lines: string[]): HTMLElement[] {
  const entries = lines.map((line) => element("li", {}, line));
  return lines.length ? [element("h3", {}, title), element("ul", { className: "working" }, ...entries)] : [];
}

/** Each row is a name and then its numbers. */
export function table(caption: string, headings: string[], rows: string[][]): HTMLElement {
  const row = ([name, ...cells]: string[]) =>
    element("tr", {}, element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", {}, cell)));
  return element(
    "table",
    { className: "numbers" },
    element("caption", {}, caption),
    element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)))),
    element("tbody", {}, ...rows.map(row)),
  );
}
