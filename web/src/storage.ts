// The browser's storage, which may be full or turned off.

export class Store {
  readonly #area: "localStorage" | "sessionStorage";

  constructor(area: "localStorage" | "sessionStorage") {
    this.#area = area;
  }

  get(key: string): string | undefined {
    return this.#try((storage) => storage.getItem(key) ?? undefined);
  }

  /** False if the browser refused. */
  set(key: string, value: string): boolean {
    const set = (storage: Storage) => {
      storage.setItem(key, value);
      return true;
    };
    return this.#try(set) ?? false;
  }

  remove(key: string): void {
    this.#try((storage) => storage.removeItem(key));
  }

  startingWith(prefix: string): [key: string, value: string][] {
    return this.#try((storage) => Object.entries<string>(storage).filter(([key]) => key.startsWith(prefix))) ?? [];
  }

  #try<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(window[this.#area]);
    } catch {
      return undefined;
    }
  }
}
