// A file's table of contents, to jump about in.

import { element, empty, fill, showDialog } from "../dom";
import type { Heading, Range } from "./answers";

/** Typing narrows the list faster than it could be scrolled. */
const MOST_LISTED = 300;

function folded(words: string): string {
  return words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function showOutline(headings: Heading[], goTo: (name: Range) => void): void {
  const all = headings.flatMap((heading) => [heading, ...heading.children]);
  const list = element("ul", { className: "outline" });
  const entry = ({ name, kind, detail, name_range }: Heading) => {
    const onclick = () => {
      dialog.close();
      goTo(name_range);
    };
    const properties = { type: "button", className: `is-${kind}`, onclick } as const;
    return element("li", {}, element("button", properties, name, " ", element("small", {}, detail)));
  };
  const narrow = () => {
    const found = all.filter(({ name }) => folded(name).includes(folded(search.value.trim())));
    const more = found.length - MOST_LISTED;
    const last = found.length === 0 ? "Nothing was found." : more > 0 && `And ${more} more. Type part of a name.`;
    fill(list, ...found.slice(0, MOST_LISTED).map(entry), last && element("li", {}, empty(last)));
  };
  const search = element("input", {
    type: "search",
    ariaLabel: "Name",
    placeholder: "Part of a name",
    oninput: narrow,
  });
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // Or else it would end a line in the text, which has the focus by then.
    event.preventDefault();
    list.querySelector("button")?.click();
  };
  narrow();
  const dialog = showDialog("Outline", search, list);
}
