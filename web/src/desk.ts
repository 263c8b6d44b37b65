// The open files, kept in the browser's storage so that a reload loses nothing.

import type { Source } from "./library";

export interface OpenFile extends Source {
  /** Changed since it was opened or saved. */
  edited: boolean;
}

const KEY = "vfsheet.desk.1";

/** A window's own storage comes first, so that two windows do not swap texts on reloading. */
const STORES = ["sessionStorage", "localStorage"] as const;

function isOpenFile(file: Partial<OpenFile> | null): file is OpenFile {
  return typeof file?.name === "string" && typeof file.text === "string";
}

export class Desk {
  files: OpenFile[];
  current: OpenFile;
  /** False if the browser refused to store the last change. */
  isStored = true;

  /** As it was left, or else with only the first file. */
  constructor(first: Source) {
    this.current = { ...first, edited: false };
    this.files = [this.current];
    STORES.some((store) => this.#restore(store));
  }

  #restore(store: (typeof STORES)[number]): boolean {
    try {
      const stored = JSON.parse(window[store].getItem(KEY) ?? "");
      const files: OpenFile[] = stored.files.filter(isOpenFile);
      const current = files.find((file) => file.name === stored.current) ?? files[0];
      if (current) Object.assign(this, { files, current });
      return current !== undefined;
    } catch {
      // Nothing stored, or storage is turned off.
      return false;
    }
  }

  store(): void {
    const stored = JSON.stringify({ files: this.files, current: this.current.name });
    this.isStored = true;
    for (const store of STORES) {
      try {
        window[store].setItem(KEY, stored);
      } catch {
        this.isStored = false;
      }
    }
  }

  /** Letter case does not count, as on most people's disks. */
  named(name: string): OpenFile | undefined {
    return this.files.find((file) => file.name.toLowerCase() === name.toLowerCase());
  }

  /** `name`, or `name-2` and so on if it is taken. */
  freeName(name: string): string {
    let free = name;
    for (let count = 2; this.named(free); count++) free = name.replace(/(\.[^.]*)?$/, `-${count}$1`);
    return free;
  }

  /** Adds a file, in place of any of the same name. */
  add(source: Source): OpenFile {
    const [file, old] = [{ ...source, edited: false }, this.named(source.name)];
    this.files = old ? this.files.with(this.files.indexOf(old), file) : [...this.files, file];
    if (this.current === old) this.current = file;
    return file;
  }

  /** The last file stays open. */
  close(file: OpenFile): void {
    const others = this.files.filter((other) => other !== file);
    const next = others.includes(this.current) ? this.current : others.at(-1);
    if (next) [this.files, this.current] = [others, next];
  }
}
