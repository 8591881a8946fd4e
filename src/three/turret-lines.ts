import { Quaternion, Vector3 } from "three";
import type { Turret, Vector } from "../3d/index.js";
import { anglesAlong } from "../adapter/look.js";

const PATH_PIECES = 24;

/** The overlay's lines for one turret: its arc, the path of a shell fired now, and a cross on its aim point. */
export function linesOf<B, S>(turret: Turret<B, S>, gravity: Vector): Vector3[][] {
  const pivot = new Vector3().copy(turret.position);
  // Scenes come in any unit, so sizes are taken from the gun.
  const size = 1.5 * turret.barrelLength || turret.shell.speed / 50;
  const { x, y, z, w } = turret.mount?.rotation ?? { x: 0, y: 0, z: 0, w: 1 };
  const mountRotation = new Quaternion(x, y, z, w);
  const rim = anglesAlong(turret.arc).map((angle) =>
    new Vector3(Math.cos(angle), 0, -Math.sin(angle)).applyQuaternion(mountRotation).multiplyScalar(size).add(pivot),
  );
  const arc = turret.arc ? [pivot, ...rim, pivot] : rim;
  const { aimPoint } = turret;
  if (!aimPoint) return [arc, pathOf(turret, gravity, size / turret.shell.speed)];

  const aim = new Vector3().copy(aimPoint);
  const distance = aim.distanceTo(pivot);
  const cross = [0, 1, 2].map((axis) => {
    const arm = new Vector3().setComponent(axis, distance / 60);
    return [aim.clone().sub(arm), aim.clone().add(arm)];
  });
  return [arc, pathOf(turret, gravity, turret.flightTime ?? distance / turret.shell.speed), ...cross];
}

function pathOf<B, S>({ muzzle, direction, shell }: Turret<B, S>, gravity: Vector, seconds: number): Vector3[] {
  const velocity = new Vector3().copy(direction).multiplyScalar(shell.speed);
  const pull = new Vector3().copy(gravity).multiplyScalar(shell.gravityScale ?? 1);
  return Array.from({ length: PATH_PIECES + 1 }, (_, piece) => {
    const time = (seconds * piece) / PATH_PIECES;
    return new Vector3()
      .copy(muzzle)
      .addScaledVector(velocity, time)
      .addScaledVector(pull, (time * time) / 2);
  });
}
