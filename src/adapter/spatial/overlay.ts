import type { Solid, Vector } from "../../3d/index.js";
import type { AnyBody, AnyTurret, AnyWorld } from "../core.js";
import { lineOfFire } from "../line-of-fire.js";
import { anglesAlong, isSolid, OVERLAY_COLORS } from "../style.js";
import { headingOf, SOLID_POSES } from "./poses.js";
import { quat, vec, X_AXIS, Y_AXIS, Z_AXIS } from "./vectors.js";

/** Separate lines: flat xyz numbers with two points for each line, and the colour of each point as 0xRRGGBB. */
export interface ColoredLines {
  readonly positions: Float32Array;
  readonly colors: readonly number[];
}

/** The bodies whose shapes the overlay draws. Any patch of an endless plane would look like an object of its own. */
export function outlinedBodies(world: AnyWorld<Solid>): AnyBody<Solid>[] {
  return [...world.bodies].filter((body) => isSolid(body) && body.shape.kind !== "plane");
}

/** The overlay's lines for every turret, in the colour of its status. */
export function turretLines(world: AnyWorld<Solid>): ColoredLines {
  const positions: number[] = [];
  const colors: number[] = [];
  for (const turret of world.turrets) {
    const color = OVERLAY_COLORS.status[turret.status];
    for (const path of pathsOf(world, turret)) {
      for (let end = 1; end < path.length; end++) {
        const [from, to] = [path[end - 1], path[end]];
        positions.push(from.x, from.y, from.z, to.x, to.y, to.z);
        colors.push(color, color);
      }
    }
  }
  return { positions: new Float32Array(positions), colors };
}

/** Its arc, the path of a shell fired now, and a cross on its aim point. */
function pathsOf(world: AnyWorld<Solid>, turret: AnyTurret<Solid>): Vector[][] {
  const pivot = vec(turret.position);
  const { aimPoint, muzzle, direction, shell, mount } = turret;
  // Scenes come in any unit, so sizes are taken from the gun.
  const size = 1.5 * turret.barrelLength || (Number.isFinite(shell.speed) ? shell.speed / 50 : 1);
  const mountRotation = quat((mount ?? SOLID_POSES.origin).rotation);
  const rim = anglesAlong(turret.arc).map((angle) =>
    mountRotation.rotate(headingOf(turret, angle).rotate(X_AXIS.clone().scale(size))).add(pivot),
  );
  const arc = turret.arc ? [pivot, ...rim, pivot] : rim;
  if (!aimPoint) return [arc, [muzzle, vec(muzzle).addScaled(vec(direction), size)]];

  const arm = vec(aimPoint).distanceTo(pivot) / 60;
  const cross = [X_AXIS, Y_AXIS, Z_AXIS].map((axis) => [-arm, arm].map((end) => vec(aimPoint).addScaled(axis, end)));
  return [arc, lineOfFire(world, turret), ...cross];
}
