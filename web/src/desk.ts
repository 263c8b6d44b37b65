// The open files. Every change to one goes through here, and on to the shelf.

import { withSuffix } from "./file-names";
import type { Source } from "./library";
import { type OpenFile, Shelf } from "./shelf";

export type { OpenFile };

export class Desk {
  files: OpenFile[] = [];
  /** What was given another name on the way in, because a different text had its own. */
  readonly recovered: { file: OpenFile; from: string }[] = [];
  readonly #shelf = new Shelf();
  #current: OpenFile;

  /** With all that the browser has kept, or else with only the first file. */
  constructor(first: Source) {
    const { files, front } = this.#shelf.load();
    for (const file of files) this.#restore(file, files);
    this.files.sort((a, b) => a.openedAt - b.openedAt);
    this.#current = this.named(front?.name ?? "") ?? this.files[0] ?? this.add(first);
  }

  #restore(file: OpenFile, all: OpenFile[]): void {
    const from = file.name;
    const nameOf = (other: OpenFile) => this.recovered.find((it) => it.file === other)?.from ?? other.name;
    if (this.files.some((other) => other.text === file.text && nameOf(other) === from)) {
      this.#shelf.drop(file);
      return;
    }
    if (this.named(from)) {
      file.name = this.freeName(from, all);
      this.recovered.push({ file, from });
    }
    this.files.push(file);
  }

  get current(): OpenFile {
    return this.#current;
  }

  set current(file: OpenFile) {
    this.#current = file;
    this.#shelf.putInFront(file);
  }

  /** Whether a change is neither saved nor kept by the browser. */
  get wouldLoseText(): boolean {
    return this.files.some((file) => file.edited && !this.#shelf.isKept(file));
  }

  /** Letter case does not count, as on most people's disks. */
  named(name: string, among = this.files): OpenFile | undefined {
    return among.find((file) => file.name.toLowerCase() === name.toLowerCase());
  }

  /** `name`, or `name-2` and so on if it is taken. */
  freeName(name: string, among = this.files): string {
    let free = name;
    for (let count = 2; this.named(free, among); count++) free = withSuffix(name, count);
    return free;
  }

  /** Adds a file, in place of any of the same name. */
  add(source: Source): OpenFile {
    const old = this.named(source.name);
    const openedAt = old?.openedAt ?? Math.max(Date.now(), ...this.files.map((file) => file.openedAt + 1));
    const file = { ...source, edited: false, openedAt };
    this.files = old ? this.files.with(this.files.indexOf(old), file) : [...this.files, file];
    if (old) this.#shelf.drop(old);
    this.#shelf.keep(file);
    if (old && this.#current === old) this.current = file;
    return file;
  }

  /** Gives another name to a text that was typed in, if `source` would take its place. */
  makeRoomFor(source: Source): OpenFile | undefined {
    const old = this.named(source.name);
    if (!old?.typedAt || old.text === source.text) return undefined;
    this.change(old, { name: this.freeName(old.name) });
    return old;
  }

  edit(file: OpenFile, text: string): void {
    this.change(file, { text, edited: true, typedAt: Date.now() });
  }

  change(file: OpenFile, changes: Partial<OpenFile>): void {
    this.#shelf.keep(Object.assign(file, changes));
    if (file === this.#current) this.#shelf.putInFront(file);
  }

  /** The last file stays open. */
  close(file: OpenFile): void {
    const others = this.files.filter((other) => other !== file);
    const next = others.includes(this.current) ? this.current : others.at(-1);
    if (!next) return;
    [this.files, this.current] = [others, next];
    this.#shelf.drop(file);
  }
}
