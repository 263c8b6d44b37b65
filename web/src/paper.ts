// The printed page, live. It sits in a frame that may run no script.

import { byId, empty } from "./dom";

/** The width that the page is laid out at, in CSS pixels: that of A4. */
const PAPER_WIDTH = 794;

export class Paper {
  readonly #frame = byId<HTMLIFrameElement>("paper");

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(byId("page"));
  }

  /** Swaps the frame's content in place, since loading it afresh would flicker and lose the scroll position. */
  show(html: string | undefined): void {
    const page = new DOMParser().parseFromString(html ?? "", "text/html");
    if (html === undefined) page.body.append(empty("There is nothing to print yet."));
    this.#frame.contentDocument?.documentElement.replaceChildren(page.head, page.body);
  }

  print(): void {
    this.#frame.contentWindow?.print();
  }

  #fit(): void {
    const width = byId("page").clientWidth;
    if (width > 0) this.#frame.style.setProperty("--scale", String(Math.min(1, width / PAPER_WIDTH)));
  }
}
