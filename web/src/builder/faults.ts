// What is wrong with a list, by the part that it is wrong with.

import type { Diagnostic, Fix } from "../answers";
import { byId, element } from "../dom";
import { lacksFile } from "../problems";
import type { Brigade, Member } from "./answers";
import { brigadeOver, type Context, partOn } from "./context";
import { control, row } from "./controls";

/** Errors first. Tips are for those who write sheets. */
export function faultsOf({ sheet }: Context): Diagnostic[] {
  return ["error", "warning"].flatMap((severity) => sheet.checked.diagnostics.filter((it) => it.severity === severity));
}

/** A line that could not be read belongs to its brigade. The rest belong to the army as a whole. */
export function ownerOf({ sheet, muster }: Context, { file, line }: Diagnostic): Brigade | Member | undefined {
  return file === sheet.name ? (partOn(muster, line) ?? brigadeOver(muster, line)) : undefined;
}

export function faultsWith(context: Context, part: Brigade | Member | undefined): Diagnostic[] {
  return faultsOf(context).filter((fault) => ownerOf(context, fault) === part);
}

export function faultCards(context: Context, part: Brigade | Member | undefined): HTMLElement[] {
  const { host, sheet, act } = context;
  const apply = (fix: Fix) => {
    host.apply(fix);
    // In the text, the focus would bring up a tablet's keyboard.
    byId("army-total").focus();
  };
  return faultsWith(context, part).map((fault, at) => {
    const remedy = (label: string, onclick: () => void) => control(`fault-${at}-${label}`, onclick, {}, label);
    const isStray = part && part.line !== fault.line && fault.severity === "error";
    const fixes = fault.file === sheet.name ? fault.fixes : [];
    // Help that runs to more lines shows what to type.
    return row(
      `fault ${fault.severity}`,
      element("p", {}, fault.message),
      !fault.help.includes("\n") && element("small", {}, fault.help),
      row(
        "buttons",
        ...fixes.map((fix) => remedy(fix.title, () => apply(fix))),
        lacksFile(fault) && remedy("Open the file", host.openFile),
        isStray && remedy(`Remove line ${fault.line}`, () => act({ do: "remove", line: fault.line })),
        control(`fault-${at}-text`, () => host.goTo(fault), { className: "link" }, "Show in the text"),
      ),
    );
  });
}
