// Tables and lists copied from a word processor, a spreadsheet or a web page. The plain text that comes with them has lost
// their cells and bullets, so the library reads their HTML.

import { EditorView } from "@codemirror/view";
import { notify } from "./dom";
import { pasteHtml } from "./library";

function paste(event: ClipboardEvent, view: EditorView): boolean {
  const html = event.clipboardData?.getData("text/html");
  if (!html) return false;
  const { state } = view;
  const { from, to } = state.selection.main;
  try {
    const text = pasteHtml(html, state.sliceDoc(0, from), state.sliceDoc(to, to + 1));
    if (text) view.dispatch(state.replaceSelection(text), { userEvent: "input.paste", scrollIntoView: true });
    return text !== undefined;
  } catch (reason) {
    if (typeof reason !== "string") throw reason;
    notify(`Only the plain text was pasted. ${reason}`);
    return false;
  }
}

export const richPaste = EditorView.domEventHandlers({ paste });
