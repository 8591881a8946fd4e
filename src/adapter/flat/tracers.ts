import type { Flat, Vector } from "../../2d/index.js";
import type { Beam } from "../beams.js";
import type { Drawing } from "../binding.js";
import type { AnyWorld } from "../core.js";
import { TRACER_SECONDS } from "../style.js";
import type { QuadBatch } from "./engine.js";

/** In the world's pixels. A beam with no range is longer than single precision can draw. */
const LONGEST_BEAM = 1e5;
/** In the world's pixels, so that a shell of no size can be seen. */
const LEAST_HALF_WIDTH = 1;
/** A tracer is at most this many times as long as it is wide. */
const LONGEST_STREAK = 16;

/** Draws each shell as a streak behind its position, and each beam as a line. */
export class FlatTracers implements Drawing<Flat> {
  readonly #batch: QuadBatch;
  #corners = new Float32Array(8 * 64);
  #count = 0;

  constructor(batch: QuadBatch) {
    this.#batch = batch;
  }

  get isLost(): boolean {
    return this.#batch.isLost;
  }

  draw(world: AnyWorld<Flat>, color: number, beams: readonly Beam<Flat>[]): void {
    const needed = beams.reduce((sum, { points }) => sum + points.length - 1, world.shells.count);
    if (8 * needed > this.#corners.length) this.#corners = new Float32Array(16 * needed);
    this.#count = 0;
    for (const { points, radius } of beams) {
      for (let index = 1; index < points.length; index++) this.#addBeam(points[index - 1], points[index], radius);
    }
    world.shells.forEach(this.#addShell);
    this.#batch.draw(this.#corners, this.#count, color);
  }

  destroy(): void {
    this.#batch.destroy();
  }

  readonly #addShell = ({
    position,
    velocity,
    radius,
  }: {
    position: Vector;
    velocity: Vector;
    radius: number;
  }): void => {
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
    const alongX = speed > 0 ? velocity.x / speed : 1;
    const alongY = speed > 0 ? velocity.y / speed : 0;
    const halfWidth = Math.max(radius, LEAST_HALF_WIDTH);
    const length = Math.min(Math.max(speed * TRACER_SECONDS, 2 * halfWidth), LONGEST_STREAK * 2 * halfWidth);
    this.#addQuad(position.x + alongX * radius, position.y + alongY * radius, alongX, alongY, length, halfWidth);
  };

  #addBeam(from: Vector, to: Vector, radius: number): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length === 0) return;
    const [backX, backY] = [(from.x - to.x) / length, (from.y - to.y) / length];
    this.#addQuad(from.x, from.y, backX, backY, Math.min(length, LONGEST_BEAM), Math.max(radius, LEAST_HALF_WIDTH));
  }

  /** Adds the rectangle that ends at (x, y), and extends back from there against a unit direction. */
  #addQuad(x: number, y: number, alongX: number, alongY: number, length: number, halfWidth: number): void {
    const corners = this.#corners;
    const at = 8 * this.#count++;
    const sideX = -alongY * halfWidth;
    const sideY = alongX * halfWidth;
    const tailX = x - alongX * length;
    const tailY = y - alongY * length;
    corners[at] = x + sideX;
    corners[at + 1] = y + sideY;
    corners[at + 2] = x - sideX;
    corners[at + 3] = y - sideY;
    corners[at + 4] = tailX - sideX;
    corners[at + 5] = tailY - sideY;
    corners[at + 6] = tailX + sideX;
    corners[at + 7] = tailY + sideY;
  }
}
