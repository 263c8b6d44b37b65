// The finished sheet, on paper or for Word. A file with an error gives neither, as on the command line.

import { download, notify } from "./dom";
import type { Editor } from "./editor";
import { withEnding, withSuffix } from "./file-names";
import type { Sheet, Source } from "./library";
import { type Paper, setPrintout } from "./paper";
import { refusal, refuse } from "./refusal";

export interface Shop {
  editor: Editor;
  paper: Paper;
  files(): readonly Source[];
  /** The text in front, as it stands. */
  sheet(): Sheet;
  /** Brings the printed page to the front, up to date. */
  showPaper(): void;
}

export class Press {
  readonly #shop: Shop;

  constructor(shop: Shop) {
    this.#shop = shop;
  }

  print(): void {
    if (!this.#sound("printed")) return;
    this.#shop.showPaper();
    this.#shop.paper.print();
  }

  /** They stay in the preview until it is next drawn, since a phone prints in its own time. */
  printCards(): void {
    const sheet = this.#sound("printed");
    if (!sheet) return;
    this.#shop.showPaper();
    this.#shop.paper.show(sheet.cards());
    this.#shop.paper.print();
  }

  /** The browser's own Print cannot be refused, so the refusal is what it prints. */
  preparePrintout(): void {
    const sheet = this.#shop.sheet();
    const error = sheet.firstError;
    setPrintout(error ? undefined : sheet.html(), error && refusal("printed", sheet.name, error));
  }

  /** Under a name that is not that of a document that was opened. */
  saveAsWord(): void {
    const sheet = this.#sound("saved as Word");
    const bytes = sheet?.docx();
    if (!sheet || !bytes) return;
    const name = withEnding(sheet.name, "docx");
    const isTaken = this.#shop.files().some((file) => file.document?.toLowerCase() === name.toLowerCase());
    download(isTaken ? withSuffix(name, "new") : name, new Uint8Array(bytes));
  }

  #sound(done: string): Sheet | undefined {
    const sheet = this.#shop.sheet();
    const error = sheet.firstError;
    if (error) refuse(done, sheet.name, error, this.#shop.editor);
    else notify("");
    return error ? undefined : sheet;
  }
}
