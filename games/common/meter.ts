import { element, setText } from "./dom.js";

/** A labelled bar for the HUD. It can be set every frame: only a visible change touches the page. */
export class Meter {
  readonly element: HTMLElement;
  #fill = element("div", "meter-fill");
  #note = element("span", "meter-note");
  #percent = -1;

  /** `colour` is any CSS colour. */
  constructor(label: string, colour: string) {
    const caption = element("div", "meter-caption", element("span", "", label), this.#note);
    this.element = element("div", "meter", caption, element("div", "meter-track", this.#fill));
    this.element.role = "meter";
    this.element.ariaLabel = label;
    this.#fill.style.background = colour;
  }

  /** `fraction` is from 0 to 1; `note` stands opposite the label. */
  set(fraction: number, note = ""): void {
    setText(this.#note, note);
    const percent = Math.round(100 * Math.min(1, Math.max(0, fraction)));
    if (percent === this.#percent) return;
    this.#percent = percent;
    this.#fill.style.scale = `${percent / 100} 1`;
    this.element.ariaValueNow = String(percent);
  }
}
