import type { Turret, Vector, World } from "gunnery/2d";
import { add } from "../common/vectors.js";
import { ACCENT, BAD, INK, PAPER, type Pen, STEEL } from "./pen.js";

/** Where a shell hit, and when. */
export interface Burst {
  point: Vector;
  time: number;
}

/** In seconds. */
const BURST_TIME = 0.45;

export function stillBurning(bursts: readonly Burst[], now: number): Burst[] {
  return bursts.filter(({ time }) => now - time < BURST_TIME);
}

export function drawBursts(pen: Pen, bursts: readonly Burst[], now: number): void {
  for (const { point, time } of bursts) {
    const age = (now - time) / BURST_TIME;
    pen.burst(point, 10 + 12 * age, Math.max(1 - age * age, 0));
  }
}

export function drawShells(pen: Pen, { shells }: Pick<World, "shells">, stroke: string, width: number): void {
  shells.forEach(({ position, velocity }) => {
    pen.line([position, add(position, { x: -velocity.x / 40, y: -velocity.y / 40 })], { stroke, width });
  });
}

export function drawGun<Data>(pen: Pen, gun: Turret<Data>): void {
  pen.circle(gun.position, 26, { fill: STEEL, stroke: PAPER, width: 1 });
  pen.inFrame(gun.position, gun.angle, () => {
    pen.block({ x: gun.barrelLength / 2, y: 0 }, gun.barrelLength, 6, { fill: PAPER, stroke: INK, width: 1 });
    pen.block({ x: 0, y: 0 }, 26, 22, { fill: ACCENT, stroke: INK });
  });
  pen.text(gun.status, gun.position, gun.status === "blocked" ? BAD : PAPER, 34);
}
