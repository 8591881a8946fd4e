import type { Vector } from "gunnery/2d";
import { add, clamp, subtract } from "../common/vectors.js";
import { Pen } from "./pen.js";

/** Moves what was grabbed, given where the pointer is now. */
export type Drag = (pointer: Vector) => void;

/** Says what a pointer would grab, if anything. `reach` is how far a fingertip or cursor extends, in board units. */
export type Grab = (pointer: Vector, reach: number) => Drag | undefined;

/** These two are in CSS pixels. */
const REACH = 18;
const SMALLEST_TEXT = 11;
/** In board units: room for a handle. */
const MARGIN = 12;
/** The longest time that a frame simulates, in seconds. */
const LONGEST_FRAME = 1 / 20;

/**
 * A canvas of a fixed size in board units, sharp at any size on the page, on which things can be dragged.
 * If its style stands it on end, the picture is turned to suit, with +x up the page.
 */
export class Board {
  readonly pen: Pen;
  readonly #canvas: HTMLCanvasElement;

  constructor(
    canvas: HTMLCanvasElement,
    readonly width: number,
    readonly height: number,
  ) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("This browser cannot draw on a canvas");
    this.pen = new Pen(context);
    this.#canvas = canvas;
    canvas.style.setProperty("--ratio", String(width / height));
  }

  /** Wipes it, and makes the pen draw in board units. */
  clear(): void {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.pen.textSize = Math.max(13, SMALLEST_TEXT / this.#scale);
    this.pen.context.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(this.#toCanvas));
    this.pen.context.clearRect(0, 0, this.width, this.height);
  }

  /** The nearest place at which a handle is wholly on the board. */
  within({ x, y }: Vector): Vector {
    return { x: clamp(x, MARGIN, this.width - MARGIN), y: clamp(y, MARGIN, this.height - MARGIN) };
  }

  /** Drags a thing by the place where it was grabbed, and keeps its middle on the board. */
  carry(middle: Vector, grabbedAt: Vector, moveTo: (middle: Vector) => void): Drag {
    const offset = subtract(middle, grabbedAt);
    return (pointer) => moveTo(this.within(add(pointer, offset)));
  }

  onResize(redraw: () => void): void {
    new ResizeObserver(redraw).observe(this.#canvas);
  }

  /** Calls `frame` with the seconds that have passed, only while the board is on screen. */
  animate(frame: (seconds: number) => void): void {
    let isVisible = false;
    let last = 0;
    new IntersectionObserver((entries) => {
      isVisible = entries[entries.length - 1].isIntersecting;
    }).observe(this.#canvas);
    const tick = (now: number): void => {
      if (isVisible) frame(Math.min((now - last) / 1000, LONGEST_FRAME));
      last = now;
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  onDrag(grab: Grab): void {
    const canvas = this.#canvas;
    const drags = new Map<number, Drag>();
    const grabAt = (event: PointerEvent): Drag | undefined => grab(this.#pointOf(event), REACH / this.#scale);

    canvas.addEventListener("pointerdown", (event) => {
      const drag = event.button === 0 ? grabAt(event) : undefined;
      if (!drag) return;
      drags.set(event.pointerId, drag);
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      const drag = drags.get(event.pointerId);
      drag?.(this.#pointOf(event));
      canvas.style.cursor = drag ? "grabbing" : grabAt(event) ? "grab" : "";
    });
    canvas.addEventListener("lostpointercapture", (event) => drags.delete(event.pointerId));
    // A finger scrolls the page unless it has grabbed something.
    canvas.addEventListener("touchstart", (event) => drags.size > 0 && event.preventDefault(), { passive: false });
  }

  get #isOnEnd(): boolean {
    return this.#canvas.clientHeight > this.#canvas.clientWidth;
  }

  /** CSS pixels to a board unit. */
  get #scale(): number {
    return this.#canvas.clientWidth / (this.#isOnEnd ? this.height : this.width);
  }

  get #toCanvas(): DOMMatrix {
    const scaled = new DOMMatrix().scale(this.#scale);
    return this.#isOnEnd ? scaled.translate(0, this.width).rotate(-90) : scaled;
  }

  #pointOf({ clientX, clientY }: PointerEvent): Vector {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return this.within(this.#toCanvas.inverse().transformPoint({ x: clientX - left, y: clientY - top }));
  }
}
