// The editor as a whole: what each command does, and what is redrawn after it.

import type { Diagnostic } from "./answers";
import { BalancePanel } from "./balance";
import { Desk, type OpenFile } from "./desk";
import { button, byId, download, element, fill, notify } from "./dom";
import { Editor } from "./editor";
import { open, Sheet, type Source, withEnding } from "./library";
import { OddsPanel } from "./odds";
import { Paper } from "./paper";
import { lacksFile, showProblems } from "./problems";
import { type Jump, showReadings } from "./readings";
import { Tabs } from "./tabs";

/** Milliseconds after a key before checking, so that a word is not underlined while it is still being typed. */
const PAUSE = 150;

export class App {
  readonly editor = new Editor(byId("text"), (text) => this.#edited(text));
  readonly #tabs = new Tabs(() => this.#showView());
  readonly #odds = new OddsPanel(() => this.#showView());
  readonly #balance = new BalancePanel();
  readonly #paper = new Paper();
  readonly #desk: Desk;
  #sheet?: Sheet;
  #timer?: number;

  constructor(first: Source) {
    this.#desk = new Desk(first);
  }

  /** Apart from the constructor, so that Save works even if checking the stored text should fail. */
  start(): void {
    this.#switchTo(this.#desk.current);
    const [problem] = this.#ownProblems();
    if (problem) this.editor.reveal(problem.line);
  }

  get wouldLoseText(): boolean {
    return !this.#desk.isStored && this.#desk.files.some((file) => file.edited);
  }

  create({ name, text }: Source): void {
    this.#switchTo(this.#desk.add({ name: this.#desk.freeName(name), text }));
    this.editor.focus();
  }

  chooseFiles(): void {
    byId("file-input").click();
  }

  async open(files: File[]): Promise<void> {
    const notices: string[] = [];
    for (const file of files) {
      try {
        const source = open(file.name, new Uint8Array(await file.arrayBuffer()));
        const isAgain = !source.document || this.#desk.named(source.name)?.document === source.document;
        const name = isAgain ? source.name : this.#desk.freeName(source.name);
        this.#add({ ...source, name });
        if (source.document) notices.push(`${name} is the text of ${file.name}, which stays as it is.`);
      } catch (reason) {
        // WebAssembly cannot catch a panic in a parser, so that arrives here as an error.
        const unknown = `${file.name} could not be read. It may be damaged, or too large.`;
        notices.push(typeof reason === "string" ? reason : unknown);
      }
    }
    if (notices.length) notify(notices.join("\n"));
  }

  save(): void {
    const file = this.#desk.current;
    download(file.name, file.text);
    file.edited = false;
    this.#store();
  }

  /** Under a name that is not that of a document that was opened. */
  saveAsWord(): void {
    const sheet = this.#check();
    const error = sheet.checked.diagnostics.find((problem) => problem.severity === "error");
    const bytes = error ? undefined : sheet.docx();
    notify(error ? `The sheet can be saved as Word once this is put right: ${error.message}` : "");
    const name = withEnding(sheet.name, "docx");
    const isTaken = this.#desk.files.some((file) => file.document?.toLowerCase() === name.toLowerCase());
    if (bytes) download(isTaken ? name.replace(/\.docx$/, "-new.docx") : name, new Uint8Array(bytes));
  }

  rename(): void {
    const file = this.#desk.current;
    const typed = prompt("A new name for this file:", file.name)?.trim();
    if (!typed) return;
    const name = typed.includes(".") ? typed : `${typed}.vfs`;
    if ((this.#desk.named(name) ?? file) !== file) {
      notify(`${name} is already open. Close it first, or choose another name.`);
      return;
    }
    file.name = name;
    this.#switchTo(file);
  }

  format(): void {
    try {
      this.editor.rewrite(this.#check().formatted());
      notify("");
    } catch (reason) {
      notify(`The sheet can be formatted once this is put right: ${reason}`);
    }
  }

  print(): void {
    this.#check();
    this.#tabs.select("page");
    this.#paper.print();
  }

  #add(source: Source): void {
    const old = this.#desk.named(source.name);
    if (old?.edited && !confirm(`${old.name} is open, with changes that are not saved. Replace it?`)) return;
    const lacking = () =>
      this.#check()
        .checked.diagnostics.filter(lacksFile)
        .map((problem) => problem.message);
    const before = lacking();
    const file = this.#desk.add(source);
    this.editor.show(this.#desk.current);
    // A base that the sheet was waiting for opens behind it.
    const after = lacking();
    this.#switchTo(before.every((message) => after.includes(message)) ? file : this.#desk.current);
  }

  #close(file: OpenFile): void {
    if (file.edited && !confirm(`${file.name} has changes that are not saved. Close it anyway?`)) return;
    this.#desk.close(file);
    this.#switchTo(this.#desk.current);
    this.editor.focus();
  }

  #switchTo(file: OpenFile): void {
    this.#desk.current = file;
    this.editor.show(file);
    notify("");
    this.#store();
    this.#check();
  }

  #goTo(file: OpenFile, line: number, column?: number): void {
    if (file !== this.#desk.current) this.#switchTo(file);
    this.editor.reveal(line, column);
    this.editor.focus();
  }

  #edited(text: string): void {
    Object.assign(this.#desk.current, { text, edited: true });
    this.#store();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#check(), PAUSE);
  }

  #store(): void {
    this.#desk.store();
    if (this.wouldLoseText) notify("This browser is not keeping your changes. Save them before you leave.");
    const { files, current } = this.#desk;
    const tab = (file: OpenFile, index: number) => {
      const name = button(file.name, () => this.#switchTo(file), file.edited ? "edited" : "");
      Object.assign(name, {
        id: `file-${index}`,
        ariaCurrent: String(file === current),
        title: file.edited ? "Not saved" : "",
      });
      const close = Object.assign(
        button("×", () => this.#close(file)),
        { ariaLabel: `Close ${file.name}` },
      );
      return element("li", { className: file === current ? "current" : "" }, name, files.length > 1 && close);
    };
    fill(byId("files"), ...files.map(tab));
    byId("files").querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    document.title = `${current.name} - vfsheet`;
  }

  #check(): Sheet {
    clearTimeout(this.#timer);
    const start = performance.now();
    const sheet = new Sheet(this.#desk.current, this.#desk.files);
    const old = this.#sheet;
    this.#sheet = sheet;
    old?.free();
    // For scripts/bench.js, and for the browser's own profiler.
    performance.clearMeasures("check");
    performance.measure("check", { start });

    this.editor.mark(this.#ownProblems(), sheet.highlights());
    showProblems(sheet.name, sheet.checked, {
      goTo: ({ file, line, column }) => this.#goTo(this.#desk.named(file) ?? this.#desk.current, line, column),
      apply: (fix) => this.editor.apply(fix),
      openFile: () => this.chooseFiles(),
    });
    this.#showView();
    return sheet;
  }

  #ownProblems(): Diagnostic[] {
    return this.#sheet?.checked.diagnostics.filter((problem) => problem.file === this.#desk.current.name) ?? [];
  }

  /** Only the view in front is drawn. */
  #showView(): void {
    const [sheet, view] = [this.#sheet, this.#tabs.current];
    if (!sheet) return;
    if (view === "page") this.#paper.show(sheet.html());
    else if (view === "readings") showReadings(sheet.compile(), (source) => this.#jumpIn(source));
    else if (view === "odds") this.#odds.show(sheet, this.#desk.files);
    else this.#balance.show(sheet);
  }

  /** A sheet goes by its file's name, less the extension. */
  #jumpIn(source?: string): Jump {
    const { files, current } = this.#desk;
    const file = source === undefined ? current : files.find(({ name }) => name.replace(/\.[^.]*$/, "") === source);
    return file && ((line) => this.#goTo(file, line));
  }
}
