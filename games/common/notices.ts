import { element } from "./dom.js";

/** A line stays for this many seconds, and longer by the time that it takes to read. */
const LEAST_SECONDS = 3;
const LETTERS_A_SECOND = 25;

/** One line at a time over the battle. */
export class Notices {
  readonly element = element("div", "notices");
  #secondsLeft = 0;
  /** The lines that have had their full time. */
  #read = new Set<string>();

  constructor() {
    this.element.role = "status";
  }

  /** Shows a line at once, in place of any other. */
  announce(text: string): void {
    this.element.replaceChildren(element("p", "notice", text));
    this.#secondsLeft = LEAST_SECONDS + text.length / LETTERS_A_SECOND;
  }

  /** Call it on every frame on which the tip would help. It waits its turn, and is shown once in a visit. */
  tip(text: string): void {
    if (this.#secondsLeft <= 0 && !this.#read.has(text)) this.announce(text);
  }

  advance(seconds: number): void {
    if (this.#secondsLeft <= 0) return;
    this.#secondsLeft -= seconds;
    if (this.#secondsLeft > 0) return;
    // In a small window the key to the overlay may have had its place.
    if (this.element.offsetWidth > 0) this.#read.add(this.element.textContent);
    this.element.replaceChildren();
  }
}
