// The sheets that a list may draw on.

import { BUILT_IN, builtIn, Sheet, type Source } from "../library";

export interface Offer {
  /** What a list calls it. */
  name: string;
  title: string;
  /** The text of a new list on it. */
  list: string;
}

/** The open files first. One that is only a copy of a built-in sheet is left out, as a list on it would need the file. */
export function sheetsOnOffer(files: readonly Source[], limit?: number): Offer[] {
  const builtIns = BUILT_IN.map((name) => ({ name, text: builtIn(name) ?? "" }));
  const opened = files.filter((file) => builtIns.every(({ text }) => text !== file.text));
  return [...opened, ...builtIns].flatMap((source) => {
    const sheet = new Sheet(source, files);
    const list = sheet.newList(source.name, limit);
    sheet.free();
    return list ? { name: source.name, title: sheet.checked.sheets[0]?.title ?? source.name, list } : [];
  });
}
