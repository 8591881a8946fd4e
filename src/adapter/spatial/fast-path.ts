import type { Solid } from "../../3d/index.js";
import { LARGEST_LENGTH } from "../../input/limits.js";
import type { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";
import type { FastPath, SteadyBody } from "../binding.js";
import type { AnyBody } from "../core.js";
import { ROUNDING, type ScenePose } from "../poses.js";
import type { Transform } from "./transform.js";
import { isSameRotation, quat, vec } from "./vectors.js";

/** The move that `#hasMoved` last found. */
const move = new Vec();

/**
 * Steps the body of an object or an instance that only moves and turns. It gives the same results as the body's link,
 * and touches far fewer objects, which matters because a crowd's step is spent in waiting for memory.
 */
export abstract class SpatialFastPath implements FastPath<Solid> {
  /** Where the body was last sent. */
  readonly #position: Vec;
  readonly #rotation: Quat;
  readonly #body: AnyBody<Solid>;
  readonly #teleports: SteadyBody<Solid>["teleports"];
  #isStopped = false;

  constructor({ body, pose, teleports }: SteadyBody<Solid>) {
    this.#position = vec(pose.position);
    this.#rotation = quat(pose.rotation);
    this.#body = body;
    this.#teleports = teleports;
  }

  /** Where it is now, or `undefined` if anything else about it has changed. */
  protected abstract read(): Transform | undefined;

  stop(): ScenePose<Solid> {
    this.#isStopped = true;
    return { position: this.#position, rotation: this.#rotation };
  }

  isUnchanged(): boolean {
    const transform = this.#isStopped ? undefined : this.read();
    return transform !== undefined && !this.#hasMoved(transform);
  }

  step(seconds: number): boolean {
    const transform = this.#isStopped ? undefined : this.read();
    if (!transform) return false;
    if (!this.#hasMoved(transform)) {
      this.#teleports.noteStill(seconds);
      return true;
    }
    const { position, rotation } = transform;
    // The link reports a pose that the core would refuse, and names the object.
    if (!(position.largest() + Math.abs(rotation.w) < LARGEST_LENGTH)) return false;
    this.#position.copy(position);
    this.#rotation.copy(rotation);
    if (this.#teleports.isTeleport(move, seconds)) this.#body.teleport(position, rotation);
    else this.#body.moveTo(position, rotation);
    return true;
  }

  #hasMoved({ position, rotation }: Transform): boolean {
    const { x, y, z } = move.copy(position).subtract(this.#position);
    return !(Math.abs(x) + Math.abs(y) + Math.abs(z) < ROUNDING && isSameRotation(rotation, this.#rotation));
  }
}
