import type { Vector } from "gunnery/2d";
import { Pen } from "./pen.js";

/** Moves what was grabbed, given where the pointer is now. */
export type Drag = (pointer: Vector) => void;

/** Says what a pointer would grab, if anything. `reach` is how far a fingertip or cursor extends, in board units. */
export type Grab = (pointer: Vector, reach: number) => Drag | undefined;

/** These two are in CSS pixels. */
const REACH = 18;
const SMALLEST_TEXT = 10;
/** The longest time that a frame simulates, in seconds. */
const LONGEST_FRAME = 1 / 20;

/** A canvas of a fixed size in board units, sharp at any size on the page, on which things can be dragged. */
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
    canvas.style.aspectRatio = `${width} / ${height}`;
  }

  /** Wipes it, and makes the pen draw in board units. */
  clear(): void {
    const canvas = this.#canvas;
    const scale = (canvas.clientWidth * devicePixelRatio) / this.width;
    const [width, height] = [Math.round(this.width * scale), Math.round(this.height * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.pen.textSize = Math.max(13, (SMALLEST_TEXT * devicePixelRatio) / scale);
    this.pen.context.setTransform(scale, 0, 0, scale, 0, 0);
    this.pen.context.clearRect(0, 0, this.width, this.height);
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
    const grabAt = (event: PointerEvent): Drag | undefined =>
      grab(this.#pointOf(event), (REACH * this.width) / canvas.clientWidth);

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

  /** Kept on the board, so that nothing can be dragged out of reach. */
  #pointOf({ clientX, clientY }: PointerEvent): Vector {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const within = (fraction: number): number => Math.min(Math.max(fraction, 0.02), 0.98);
    return { x: within((clientX - left) / width) * this.width, y: within((clientY - top) / height) * this.height };
  }
}
