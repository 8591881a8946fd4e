import { Vector3 } from "three";
import type { Solid } from "../3d/index.js";
import type { AnyTurret, AnyWorld } from "../adapter/core.js";
import { lineOfFire } from "../adapter/line-of-fire.js";
import { anglesAlong } from "../adapter/style.js";
import { headingOf, quaternionOf, SOLID_POSES } from "./poses.js";

/** The overlay's lines for one turret: its arc, the path of a shell fired now, and a cross on its aim point. */
export function linesOf(world: AnyWorld<Solid>, turret: AnyTurret<Solid>): Vector3[][] {
  const pivot = new Vector3().copy(turret.position);
  const { aimPoint, muzzle, direction, shell, mount } = turret;
  // Scenes come in any unit, so sizes are taken from the gun.
  const size = 1.5 * turret.barrelLength || (Number.isFinite(shell.speed) ? shell.speed / 50 : 1);
  const mountRotation = quaternionOf(mount ?? SOLID_POSES.origin);
  const rim = anglesAlong(turret.arc).map((angle) =>
    new Vector3(size, 0, 0).applyQuaternion(headingOf(turret, angle)).applyQuaternion(mountRotation).add(pivot),
  );
  const arc = turret.arc ? [pivot, ...rim, pivot] : rim;
  if (!aimPoint) return [arc, [0, size].map((length) => new Vector3().copy(muzzle).addScaledVector(direction, length))];

  const aim = new Vector3().copy(aimPoint);
  const cross = [0, 1, 2].map((axis) => {
    const arm = new Vector3().setComponent(axis, aim.distanceTo(pivot) / 60);
    return [aim.clone().sub(arm), aim.clone().add(arm)];
  });
  return [arc, lineOfFire(world, turret).map((point) => new Vector3().copy(point)), ...cross];
}
