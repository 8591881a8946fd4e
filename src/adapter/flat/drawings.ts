import type { Flat } from "../../2d/index.js";
import type { Beam } from "../beams.js";
import type { Drawing } from "../binding.js";
import type { AnyBody, AnyTurret, AnyWorld } from "../core.js";
import { lineOfFire } from "../line-of-fire.js";
import { anglesAlong, bodyColor, isSolid, OVERLAY_COLORS, TRACER_SECONDS } from "../style.js";
import { mapAngle, toward } from "./affine.js";
import type { Painter } from "./engine.js";
import { FLAT_POSES, mapOfPose } from "./poses.js";

/** In CSS pixels. */
const ARC_RADIUS = 30;
const CROSS_ARM = 6;
const LINE_WIDTH = 1.5;

/** In the world. A beam with no range is longer than single precision can draw. */
const LONGEST_BEAM = 1e5;

export function drawingWith(
  painter: Painter,
  draw: (painter: Painter, world: AnyWorld<Flat>, shellColor: number, beams: readonly Beam<Flat>[]) => void,
): Drawing<Flat> {
  return {
    get isLost(): boolean {
      return painter.isLost;
    },
    draw(world, shellColor, beams): void {
      painter.begin();
      draw(painter, world, shellColor, beams);
      painter.end();
    },
    destroy: () => painter.destroy(),
  };
}

/** Draws the shells, each as a streak behind its position, and the beams. */
export function drawTracers(
  painter: Painter,
  world: AnyWorld<Flat>,
  color: number,
  beams: readonly Beam<Flat>[],
): void {
  for (const { points, radius } of beams) {
    for (const [index, to] of points.slice(1).entries()) {
      const from = points[index];
      const length = Math.min(Math.hypot(to.x - from.x, to.y - from.y), LONGEST_BEAM);
      painter.line(
        [from, toward(from, Math.atan2(to.y - from.y, to.x - from.x), length)],
        Math.max(2 * radius, 2),
        color,
      );
    }
  }
  world.shells.forEach(({ position, velocity, radius }) => {
    const width = Math.max(2 * radius, 2);
    const speed = Math.hypot(velocity.x, velocity.y);
    const length = Math.min(Math.max(speed * TRACER_SECONDS, width), 16 * width);
    const heading = Math.atan2(velocity.y, velocity.x);
    painter.line([toward(position, heading, radius), toward(position, heading, radius - length)], width, color);
  });
}

/** Draws what the engine sees: shapes, and each turret's arc, line of fire, aim point and status. */
export function drawOverlay(painter: Painter, world: AnyWorld<Flat>): void {
  const { pixel } = painter;
  for (const body of world.bodies) if (isSolid(body)) drawBody(painter, body, pixel);
  for (const turret of world.turrets) drawTurret(painter, world, turret, pixel);
}

function drawBody(painter: Painter, body: AnyBody<Flat>, pixel: number): void {
  const [width, color] = [LINE_WIDTH * pixel, bodyColor(body)];
  for (const outline of body.shape.outlines()) {
    const points = outline.map((point) => body.toWorld(point));
    if (points.length > 1) painter.line(points, width, color);
    else painter.line([toward(points[0], 0, -width), toward(points[0], 0, width)], 2 * width, color);
  }
}

function drawTurret(painter: Painter, world: AnyWorld<Flat>, turret: AnyTurret<Flat>, pixel: number): void {
  const { position, angle, arc, muzzle, aimPoint, mount, status } = turret;
  const [width, radius, color] = [LINE_WIDTH * pixel, ARC_RADIUS * pixel, OVERLAY_COLORS.status[status]];
  const frame = mapOfPose(mount ? FLAT_POSES.poseOf(mount) : FLAT_POSES.origin);
  const rim = anglesAlong(arc).map((localAngle) => toward(position, mapAngle(frame, localAngle), radius));
  painter.line(arc ? [position, ...rim, position] : rim, pixel, color, 0.7);
  painter.label(status, { x: position.x, y: position.y + radius + 2 * pixel }, color);

  painter.line(aimPoint ? lineOfFire(world, turret) : [muzzle, toward(muzzle, angle, radius)], width, color);
  if (!aimPoint) return;
  const arm = CROSS_ARM * Math.SQRT2 * pixel;
  for (const slant of [Math.PI / 4, -Math.PI / 4]) {
    painter.line([toward(aimPoint, slant, -arm), toward(aimPoint, slant, arm)], width, color);
  }
}
