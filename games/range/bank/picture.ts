import type { Body, Vector } from "gunnery/2d";
import { drawBursts, drawGun, drawShells } from "../gunfire.js";
import { ACCENT, BAD, FAINT, GOOD, INK, PAPER, type Pen, SKY, STEEL } from "../pen.js";
import { TARGET_RADIUS, WIDTH, type Yard } from "./yard.js";

/** The end of a wall by which it is turned. */
export function handleOf(wall: Body<number>): Vector {
  return wall.toWorld({ x: wall.data / 2, y: 0 });
}

/** Where a shell fired now would go, where it would bounce, and whether it would end on the target. */
export function traceShot({ gun, target }: Yard): { path: Vector[]; bounces: Vector[]; isOnTarget: boolean } {
  const { points, events } = gun.trace();
  const hits = events.filter((event) => event.type === "hit");
  return {
    path: points,
    bounces: hits.filter(({ outcome }) => outcome === "bounce").map(({ position }) => position),
    isOnTarget: hits.at(-1)?.body === target,
  };
}

export function drawYard(pen: Pen, yard: Yard, { path, bounces, isOnTarget }: ReturnType<typeof traceShot>): void {
  const { world, gun, target, walls } = yard;
  pen.grid(WIDTH);
  for (const wall of walls) {
    pen.body(wall, { fill: STEEL, stroke: wall === gun.blockedBy ? BAD : FAINT });
    pen.handle(handleOf(wall));
  }
  pen.circle(target.position, TARGET_RADIUS, { fill: "#3f7fae", stroke: SKY });
  pen.circle(target.position, TARGET_RADIUS / 2.5, { fill: SKY, stroke: INK });
  pen.line(path, isOnTarget ? { stroke: GOOD, width: 2 } : { stroke: PAPER, width: 1, dashed: true, alpha: 0.7 });
  for (const bounce of bounces) pen.circle(bounce, 5, { stroke: isOnTarget ? GOOD : PAPER });
  drawGun(pen, gun);
  drawShells(pen, world, ACCENT, 4);
  drawBursts(pen, yard.bursts, world.time);
}
