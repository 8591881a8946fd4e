import type { Vector } from "gunnery/2d";
import { add, bearing, distance, points, toward } from "../../common/vectors.js";
import { ACCENT, FAINT, PAPER, type Pen, SKY, STEEL } from "../pen.js";
import { decidingVertex, framesOf, type Shot } from "./methods.js";

/** Draws one method's working, over the hull and the path. */
export type Diagram = (pen: Pen, shot: Shot, burst: Vector | undefined) => void;

/** The hull, with the axes of its own frame, and the path as far as the shell gets. */
export function drawShot(pen: Pen, { hull, from, to, radius }: Shot, burst: Vector | undefined): void {
  pen.body(hull, { fill: STEEL, stroke: PAPER });
  pen.inFrame(hull.position, hull.rotation, () => {
    const [origin, xTip, yTip, xLabel, yLabel] = points([0, 0], [56, 0], [0, 56], [66, 0], [0, 66]);
    pen.arrow(origin, xTip, { stroke: FAINT, width: 1 });
    pen.arrow(origin, yTip, { stroke: FAINT, width: 1 });
    pen.text("x", xLabel, FAINT);
    pen.text("y", yLabel, FAINT);
  });
  pen.arrow(from, toward(to, from, 9), { stroke: ACCENT, dashed: true, alpha: 0.55 });
  pen.line([from, burst ?? to], { stroke: ACCENT, width: 2.5 });
  if (!burst) return;
  pen.circle(burst, radius, { stroke: ACCENT });
  pen.burst(burst, 9);
}

export function drawOverlap(pen: Pen, shot: Shot, burst: Vector | undefined): void {
  const reached = burst ? distance(shot.from, burst) - 1 : Infinity;
  const frames = framesOf(shot).filter((position) => distance(shot.from, position) < reached);
  for (const [index, position] of frames.entries()) {
    pen.circle(position, shot.radius, { stroke: SKY, alpha: 0.8 });
    pen.circle(position, 3, { fill: SKY });
    const gap = shot.radius + 32;
    const beside = add(position, { x: position.x > 2 * gap ? -gap : gap, y: 0 });
    if (shot.stride >= 50) pen.text(`frame ${index + 1}`, beside, SKY);
  }
}

export function drawVertices(pen: Pen, shot: Shot, burst: Vector | undefined): void {
  for (const vertex of shot.vertices.map((local) => shot.hull.toWorld(local))) {
    pen.circle(vertex, shot.radius, { fill: SKY, alpha: 0.14, behind: true });
    pen.circle(vertex, 2.5, { fill: SKY });
  }
  const { vertex, foot } = decidingVertex(shot);
  pen.circle(vertex, shot.radius, { stroke: SKY });
  drawPerpendicular(pen, foot, vertex, "d");
  if (burst) pen.line([vertex, burst], { stroke: PAPER, width: 1 });
}

export function drawSweep(pen: Pen, { world, hull, from, to, radius }: Shot): void {
  pen.body(hull, { stroke: SKY, width: 2 * radius, alpha: 0.14, behind: true });
  const hit = world.cast({ from, to, radius });
  if (!hit) return;
  drawPerpendicular(pen, hit.point, hit.position, "r");
  pen.circle(hit.point, 3, { fill: PAPER });
}

/** A line from `foot` to `tip`, with the mark of a right angle at its foot. */
function drawPerpendicular(pen: Pen, foot: Vector, tip: Vector, name: string): void {
  const length = distance(foot, tip);
  pen.inFrame(foot, bearing(foot, tip), () => {
    pen.line(points([0, 0], [length, 0]), { stroke: PAPER });
    if (length > 8) pen.line(points([0, 6], [6, 6], [6, 0]), { stroke: PAPER, width: 1 });
    pen.text(name, { x: length / 2, y: 13 }, PAPER);
  });
}
