import { Figure } from "../collision/figure.js";
import type { Flight } from "../collision/flight.js";
import { Pose } from "../collision/motion.js";
import type { Space } from "../collision/space.js";
import { wrapAngle } from "../math/angles.js";
import { atan2, Phase } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import { Gun } from "./gun.js";
import { Lead } from "./lead.js";
import type { Lay } from "./traverse.js";

const LEVEL = new Pose();

/** A gun where it stands at one moment: turns lays into shots, and points into lays. */
export class Emplacement {
  gun = new Gun();
  /** The mount, if the gun has one, and its pose. */
  readonly mount = new Figure();
  readonly pose = new Pose();
  readonly pivot = new Vec();
  /** The velocity that its shells inherit. */
  readonly carried = new Vec();
  readonly lead = new Lead();
  /** How far its shells may go to meet a target. */
  range = 0;
  /** Of the last `point`: along the barrel, and level to its right. */
  readonly direction = new Vec();
  readonly right = new Vec();

  readonly space: Space;
  readonly #gravity: Vec;
  readonly #phase = new Phase();
  readonly #local = new Vec();

  constructor(space: Space, gravity: Vec) {
    this.space = space;
    this.#gravity = gravity;
  }

  /** `time` is in seconds into the step. */
  place(gun: Gun, time: number): this {
    const { pose, lead } = this;
    const { mount, speed, shell } = gun;
    this.gun = gun;
    pose.time = time;
    if (mount) {
      mount.load(this.mount).locate(pose).toWorld(this.pivot.copy(gun.position));
    } else {
      pose.orientation.copy(LEVEL.orientation);
      this.pivot.copy(gun.position);
    }
    this.carried.copy(mount && gun.inheritVelocity ? this.mount.drift : ZERO);
    lead.gravity.copy(this.#gravity).scale(shell.gravityScale);
    lead.speed = speed;
    lead.barrelLength = gun.barrelLength;
    lead.lob = gun.lob;
    const reach = gun.barrelLength + (speed + this.carried.length()) * shell.lifetime + shell.reach;
    this.range = gun.range ?? (lead.gravity.isZero() ? reach : Infinity);
    return this;
  }

  /** Sets `direction` and `right`. */
  point({ angle, elevation }: Lay): Vec {
    const { across, up, handedness } = this.space;
    const { sin, cos } = this.#phase.set(angle);
    const { direction, right } = this;
    direction.set(cos, 0, 0).addScaled(across, sin);
    right.set(-sin * handedness, 0, 0).addScaled(across, cos * handedness);
    if (elevation !== 0) {
      const rise = this.#phase.set(elevation);
      direction.scale(rise.cos).addScaled(up, rise.sin);
    }
    if (this.gun.mount) {
      this.pose.orientation.rotate(direction);
      this.pose.orientation.rotate(right);
    }
    return direction;
  }

  /** The flight of a shell from the next barrel's muzzle, with no spread. */
  launch(lay: Lay, out: Flight): Flight {
    const { gun } = this;
    const direction = this.point(lay);
    out.origin.copy(this.pivot).addScaled(direction, gun.barrelLength).addScaled(this.right, gun.sideways);
    out.velocity.copy(this.carried).addScaled(direction, gun.speed);
    out.gravity.copy(this.lead.gravity);
    return out;
  }

  /**
   * Sends a launched flight astray by an error in radians, to the right and upward.
   * It uses the `direction` and `right` that `launch` left.
   */
  deflect(flight: Flight, toRight: number, upward: number): void {
    const error = Math.sqrt(toRight * toRight + upward * upward);
    const { sin, cos } = this.#phase.set(error);
    const aside = error > 0 ? (this.gun.speed * sin) / error : 0;
    const above = this.#local.copy(this.right).cross(this.direction);
    flight.velocity
      .copy(this.carried)
      .addScaled(this.direction, this.gun.speed * cos)
      .addScaled(this.right, aside * toRight)
      .addScaled(above, aside * upward);
  }

  /** The lay that meets a moving point, from a barrel so far to the right. `lead.time` is then the flight time. */
  solve(point: Vec, velocity: Vec, sideways: number, out: Lay): boolean {
    const { lead } = this;
    lead.offset.copy(point).subtract(this.pivot);
    lead.velocity.copy(velocity).subtract(this.carried);
    lead.sideways = sideways;
    if (!lead.solve()) return false;
    this.layAlong(lead.line, sideways, out);
    return true;
  }

  /** The lay that puts a barrel's line through the end of `line`, which starts at the pivot. */
  layAlong(line: Vec, sideways: number, out: Lay): void {
    const { across, up, handedness } = this.space;
    const local = this.#local.copy(line);
    if (this.gun.mount) this.pose.orientation.unrotate(local);
    const beside = local.dot(across);
    const height = local.dot(up);
    const level = Math.sqrt(Math.max(0, local.x * local.x + beside * beside - sideways * sideways));
    const angle = atan2(beside, local.x);
    out.angle = wrapAngle(sideways === 0 ? angle : angle - handedness * atan2(sideways, level));
    out.elevation = height === 0 ? 0 : atan2(height, level);
  }
}
