import { Quat } from "../math/quat.js";
import { atan2, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";

/** Where a body is, and which way it faces. */
export class Pose {
  readonly position = new Vec();
  readonly orientation = new Quat();
  /** The moment that `Motion.locate` fills it in for, in seconds along the motion. */
  time = 0;

  copy(other: Pose): this {
    this.position.copy(other.position);
    this.orientation.copy(other.orientation);
    return this;
  }

  /** Becomes the pose of something that stands at `local` in this one's frame. */
  carry(local: Pose): this {
    this.position.add(this.orientation.rotate(arm.copy(local.position)));
    this.orientation.compose(local.orientation, this.orientation);
    return this;
  }

  /** Becomes the same pose as seen from another's frame. It undoes `carry`. */
  relativeTo(frame: Pose): this {
    frame.toLocal(this.position);
    this.orientation.compose(this.orientation, turn.copy(frame.orientation).invert());
    return this;
  }

  toWorld(point: Vec): Vec {
    return this.orientation.rotate(point).add(this.position);
  }

  toLocal(point: Vec): Vec {
    return this.orientation.unrotate(point.subtract(this.position));
  }
}

const arm = new Vec();
const halfTurn = new Phase();
const turn = new Quat();

/** A straight move at a steady speed, with a steady turn about one axis. */
export class Motion {
  readonly start = new Pose();
  readonly velocity = new Vec();
  readonly axis = new Vec();
  /** Radians a second, never negative. */
  turnRate = 0;

  copy(other: Motion): this {
    this.start.copy(other.start);
    this.velocity.copy(other.velocity);
    this.axis.copy(other.axis);
    this.turnRate = other.turnRate;
    return this;
  }

  get moves(): boolean {
    return this.turnRate > 0 || !this.velocity.isZero();
  }

  halt(): void {
    this.velocity.set(0, 0, 0);
    this.turnRate = 0;
  }

  /** Sets off so as to arrive at `goal` at `goal.time`, turning the short way. */
  headFor(goal: Pose): void {
    const { velocity, axis, start } = this;
    const duration = goal.time;
    velocity.x = (goal.position.x - start.position.x) / duration;
    velocity.y = (goal.position.y - start.position.y) / duration;
    velocity.z = (goal.position.z - start.position.z) / duration;

    const { x, y, z, w } = turn.compose(turn.copy(start.orientation).invert(), goal.orientation);
    const sine = Math.sqrt(x * x + y * y + z * z);
    this.turnRate = 0;
    if (sine < 1e-15) return;
    const scale = (w < 0 ? -1 : 1) / sine;
    axis.x = x * scale;
    axis.y = y * scale;
    axis.z = z * scale;
    this.turnRate = (2 * atan2(sine, Math.abs(w))) / duration;
  }

  /** Fills in the pose at `pose.time`. */
  locate(pose: Pose): Pose {
    const { time, position } = pose;
    const { start, velocity, axis } = this;
    position.x = start.position.x + velocity.x * time;
    position.y = start.position.y + velocity.y * time;
    position.z = start.position.z + velocity.z * time;
    if (this.turnRate === 0 || time === 0) {
      pose.orientation.copy(start.orientation);
      return pose;
    }
    halfTurn.angle = (this.turnRate * time) / 2;
    const { sin, cos } = halfTurn.resolve();
    turn.x = axis.x * sin;
    turn.y = axis.y * sin;
    turn.z = axis.z * sin;
    turn.w = cos;
    pose.orientation.compose(start.orientation, turn);
    return pose;
  }
}
