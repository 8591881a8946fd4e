import { LOCAL, SPIN } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import type { Motion } from "../collision/motion.js";
import { Vec } from "../math/vec.js";

/** Seconds for which a body must have kept its turning, since it last changed that, to be taken to go on with it. */
const STEADY_AFTER = 0.5;
/** A turning that changes by less than this share of itself in a second counts as the same. */
const STEADY_DRIFT = 0.1;
/** Radians. Engines keep rotations in single precision, so a step's turn is uncertain by about this much. */
const TURN_ROUNDING = 1e-6;

/** Radians a second. No gun can time a shot on a faster turn, which is usually one jump in a very short step. */
const FASTEST_SPIN = 30;

const spin = new Vec();
const last = new Vec();

/** Notes how a body turns on what it rides on, and whether guns are to forecast that. Parents come first. */
export function noticeSpin(body: Collider, own: Motion, { start, end }: Scene): void {
  const { parent } = body;
  body.read(SPIN, last);
  spin.copy(own.axis).scale(body.isMovedByEngine || own.turnRate > FASTEST_SPIN ? 0 : own.turnRate);
  // Setting off from rest is no change, so that a steady mover is forecast from its first step.
  const allowed = STEADY_DRIFT * last.length() * (end - start) + TURN_ROUNDING / (end - start);
  if (!last.isZero() && spin.distanceTo(last) > allowed) body.spinChangedAt = start;
  body.write(SPIN, spin);
  const isRigid = !parent || (own.velocity.isZero() && !body.predict);
  const turns = parent?.isSpinForecast || isSpinSteady(body, start);
  body.isSpinForecast = isRigid && turns && body.geometry.reach < Infinity;
}

function isSpinSteady(body: Collider, now: number): boolean {
  return now > body.spinChangedAt + STEADY_AFTER && !body.read(SPIN, last).isZero();
}

/** Gives a motion the body's own turning, if that is steady. */
export function addSpin<Out extends Motion>(body: Collider, now: number, out: Out): Out {
  if (!isSpinSteady(body, now)) return out;
  out.turnRate = body.read(SPIN, out.axis).length();
  out.axis.normalize();
  return out;
}

/** The fastest that the turning of a body, and of all that it rides on, moves any point of it. */
export function spinSpeedOf(body: Collider): number {
  let distance = body.round && !body.parent ? 0 : body.geometry.reach;
  let speed = 0;
  for (let link: Collider | undefined = body; link; link = link.parent) {
    speed += link.read(SPIN, spin).length() * distance;
    if (link.parent) distance += link.read(LOCAL, spin).length();
  }
  return speed;
}
