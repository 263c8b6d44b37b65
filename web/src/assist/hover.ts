// The account of the name or the sentence under the pointer.

import type { Extension } from "@codemirror/state";
import { closeHoverTooltips, type EditorView, hoverTooltip } from "@codemirror/view";
import { button, element } from "../dom";
import type { Hover } from "./answers";

export interface Account extends Hover {
  /** By the words for their buttons. */
  actions: [title: string, act: () => void][];
}

function drawn({ title, paragraphs, actions }: Account, view: EditorView): HTMLElement {
  const paragraph = ({ text, notes }: Hover["paragraphs"][number]) =>
    element("div", {}, element("p", {}, text), ...notes.map((note) => element("p", { className: "effect" }, note)));
  const offer = ([title, act]: Account["actions"][number]) => {
    const onclick = () => {
      view.dispatch({ effects: closeHoverTooltips });
      act();
    };
    return button(title, onclick, "link");
  };
  return element(
    "div",
    { className: "account", role: "tooltip" },
    element("strong", {}, title),
    ...paragraphs.map(paragraph),
    actions.length > 0 && element("footer", {}, ...actions.map(offer)),
  );
}

export function hover(accountAt: (offset: number) => Account | undefined): Extension {
  const source = (view: EditorView, offset: number) => {
    const account = accountAt(offset);
    if (!account) return null;
    return { pos: account.range.start, end: account.range.end, create: () => ({ dom: drawn(account, view) }) };
  };
  return hoverTooltip(source, { hideOnChange: true });
}
