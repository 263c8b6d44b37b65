// The list of what could be typed next.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Sheet } from "../library";

async function offers(context: CompletionContext, checked: () => Promise<Sheet>): Promise<CompletionResult | null> {
  const { explicit, pos, state } = context;
  if (!explicit && !context.matchBefore(/\S ?/)) return null;
  context.addEventListener("abort", () => {}, { onDocChange: true });
  const sheet = await checked();
  if (context.aborted) return null;
  const { range, items } = sheet.completions(pos);
  const typed = state.sliceDoc(range.start, range.end);
  const options = items
    .filter(({ text }) => explicit || text.trim() !== typed)
    .map(({ label, text, detail }) => ({ label, detail, apply: text }));
  return { from: range.start, to: range.end, options, filter: false };
}

function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** `checked` waits for the check that follows the typing, so the list costs no check of its own. */
export function completion(checked: () => Promise<Sheet>): Extension {
  return [
    // Nothing is chosen at first, so that Enter still ends a line.
    autocompletion({ override: [(context) => offers(context, checked)], selectOnOpen: false, icons: false }),
    keymap.of([{ key: "Tab", run: acceptFirst }]),
  ];
}
