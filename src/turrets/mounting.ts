import type { Shooter } from "../aiming/shooter.js";
import { ANGLE } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { GivenPose } from "../bodies/scene.js";
import { Placement } from "../collision/placement.js";
import type { Space } from "../math/space.js";
import { Phase } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import type { Gun } from "./gun.js";
import { pelletsOf } from "./reloader.js";

/** Jitter in a mount's velocity beyond this share of the shell's speed is smoothed before shells inherit it. */
const STUTTER = 0.01;
const ALONE: readonly number[] = [];

const mountPlacement = new Placement();
const pose = new GivenPose();
const axis = new Vec();
const half = new Phase();

/** Fills in a shooter for a gun as it stands at a time of the running step, or now. */
export function placeShooter(gun: Gun, now: number, shooter: Shooter): Shooter {
  const { scene, forecaster } = shooter.env;
  const { spec, state } = gun;
  const { mount, position, frame } = spec;
  shooter.arm(spec, gun.sourceIn(scene.teams));
  const inherits = spec.inheritVelocity && !shooter.isBeam;
  shooter.now = now;
  shooter.present.set(scene.present, now - scene.start);
  shooter.barrel = state.barrel;
  shooter.sideways = spec.barrels[state.reloader.nextBarrel];
  shooter.volley = volleyOf(gun);
  shooter.pivot.copy(position);
  shooter.orientation.copy(frame);
  shooter.velocity.copy(ZERO);
  if (mount) {
    const { start } = shooter.present.place(mount, mountPlacement);
    start.toWorld(shooter.pivot);
    shooter.orientation.compose(frame, start.orientation);
    forecaster.presentVelocity(mount, shooter.velocity);
    // A gun that aims by itself could never settle on a shot that swung with every stutter of its mount.
    if (inherits && !state.orderedPoint) forecaster.steady(mount, now, STUTTER * spec.speed, shooter.velocity);
  }
  shooter.inherited.copy(inherits ? shooter.velocity : ZERO);
  return shooter;
}

function volleyOf({ spec, state }: Gun): readonly number[] {
  const { barrels } = spec;
  const count = Math.min(pelletsOf(spec), barrels.length);
  if (count === 1) return ALONE;
  return Array.from(
    { length: count - 1 },
    (_, index) => barrels[(state.reloader.nextBarrel + 1 + index) % barrels.length],
  );
}

/** The pose of a gun's `turretFrame` relative to its mount, when turned to `angle`. Valid until the next call. */
export function turretFramePose({ spec }: Gun, angle: number, { across }: Space): GivenPose {
  const { x, y, z } = axis.set(1, 0, 0).cross(across);
  const { sin, cos } = half.set(angle / 2);
  pose.position.copy(spec.position);
  pose.orientation.set(x * sin, y * sin, z * sin, cos).compose(pose.orientation, spec.frame);
  pose.angle = angle;
  return pose;
}

/** The angle that a `turretFrame` has turned to. It lags behind the barrel only just after the barrel has jumped. */
export function turretFrameAngle({ table, at, ownPose }: Collider): number {
  return table.numbers[at + ownPose + ANGLE];
}
