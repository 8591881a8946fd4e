import { FIRM_THUMB, type Stick, toStick } from "./controls.js";
import { element } from "./dom.js";

/** How far a thumb travels for a full push, in CSS pixels. */
const THROW = 48;
const DEAD_ZONE = 0.15;

/** Half of the screen as a stick, centred wherever the thumb comes down. */
export class TouchStick {
  readonly element: HTMLElement;
  value: Stick = { x: 0, y: 0 };
  /** Where it stood when the thumb last lifted from a firm push. Its reader clears it. */
  lift: Stick | undefined;
  #knob = element("div", "stick-knob");
  #ring: HTMLElement;
  #grip: { pointer: number; x: number; y: number } | undefined;

  constructor(side: "left" | "right", caption: string) {
    this.#ring = element("div", "stick-ring", this.#knob, element("span", "stick-caption", caption));
    this.element = element("div", `stick stick-${side}`, this.#ring);
    this.element.addEventListener("pointerdown", (event) => this.#grab(event));
    this.element.addEventListener("pointermove", (event) => this.#push(event));
    this.element.addEventListener("pointerup", (event) => {
      if (event.pointerId === this.#grip?.pointer && this.#isFirm) this.lift = this.value;
    });
    this.element.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId === this.#grip?.pointer) this.release();
    });
  }

  release(): void {
    this.#grip = undefined;
    this.value = { x: 0, y: 0 };
    this.#ring.removeAttribute("style");
    this.#knob.removeAttribute("style");
    this.#knob.classList.remove("firm");
  }

  get #isFirm(): boolean {
    return Math.hypot(this.value.x, this.value.y) >= FIRM_THUMB;
  }

  #grab(event: PointerEvent): void {
    if (this.#grip) return;
    this.#grip = { pointer: event.pointerId, x: event.clientX, y: event.clientY };
    this.element.setPointerCapture(event.pointerId);
    const zone = this.element.getBoundingClientRect();
    this.#ring.style.left = `${event.clientX - zone.left}px`;
    this.#ring.style.top = `${event.clientY - zone.top}px`;
  }

  #push(event: PointerEvent): void {
    if (event.pointerId !== this.#grip?.pointer) return;
    this.value = toStick((event.clientX - this.#grip.x) / THROW, (event.clientY - this.#grip.y) / THROW, DEAD_ZONE);
    this.#knob.style.translate = `${this.value.x * THROW}px ${this.value.y * THROW}px`;
    this.#knob.classList.toggle("firm", this.#isFirm);
  }
}

/** A round button that reports going down and coming up, so that it can be held. */
export function touchButton(label: string, onChange: (isDown: boolean) => void): HTMLElement {
  const made = element("button", "touch-button", label);
  made.tabIndex = -1;
  made.addEventListener("pointerdown", (event) => {
    made.setPointerCapture(event.pointerId);
    onChange(true);
  });
  made.addEventListener("lostpointercapture", () => onChange(false));
  return made;
}
