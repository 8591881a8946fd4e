import { button, element } from "./dom.js";
import type { Sound } from "./sound.js";

/** The Pause and Mute buttons in the top right corner. */
export class Tools {
  readonly element: HTMLElement;
  #sound: Sound;
  #mute = button("tool mute", () => this.toggleMute());

  constructor(sound: Sound, togglePause: () => void) {
    this.#sound = sound;
    const pause = button("tool pause", togglePause);
    pause.ariaLabel = "Pause";
    this.#mute.ariaLabel = "Mute";
    this.#mute.ariaPressed = String(sound.muted);
    this.element = element("div", "tools", pause, this.#mute);
    // A tool that kept the focus would be pressed again by the space bar.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  toggleMute(): void {
    this.#sound.muted = !this.#sound.muted;
    this.#mute.ariaPressed = String(this.#sound.muted);
  }
}
