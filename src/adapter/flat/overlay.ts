import type { Flat } from "../../2d/index.js";
import type { Drawing } from "../binding.js";
import type { AnyBody, AnyTurret, AnyWorld } from "../core.js";
import { lineOfFire } from "../line-of-fire.js";
import { anglesAlong, bodyColor, isSolid, OVERLAY_COLORS } from "../style.js";
import { mapAngle, toward } from "./affine.js";
import type { Painter } from "./engine.js";
import { FLAT_POSES, mapOfPose } from "./poses.js";

/** In CSS pixels. */
const ARC_RADIUS = 30;
const CROSS_ARM = 6;
const LINE_WIDTH = 1.5;

/** Draws what the world holds: each body's shape, and each turret's arc, line of fire, aim point and status. */
export class FlatOverlay implements Drawing<Flat> {
  readonly #painter: Painter;

  constructor(painter: Painter) {
    this.#painter = painter;
  }

  get isLost(): boolean {
    return this.#painter.isLost;
  }

  draw(world: AnyWorld<Flat>): void {
    const painter = this.#painter;
    const { pixel } = painter;
    painter.begin();
    for (const body of world.bodies) if (isSolid(body)) drawBody(painter, body, pixel);
    for (const turret of world.turrets) drawTurret(painter, world, turret, pixel);
    painter.end();
  }

  destroy(): void {
    this.#painter.destroy();
  }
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
