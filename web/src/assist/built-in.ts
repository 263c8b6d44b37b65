// A place in a built-in sheet, which can be read but not changed.

import { element, showDialog } from "../dom";
import { builtIn } from "../library";
import type { Location } from "./answers";

export function showBuiltIn({ file, range: { start, end } }: Location): void {
  const text = (builtIn(file) ?? "").replaceAll("\r\n", "\n");
  const mark = element("mark", {}, text.slice(start, end));
  const sheet = element("pre", { className: "built-in", tabIndex: 0 }, text.slice(0, start), mark, text.slice(end));
  showDialog(`The built-in ${file} sheet`, sheet);
  mark.scrollIntoView({ block: "center" });
}
