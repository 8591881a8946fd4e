import type { BaseShape } from "../collision/shape.js";

/** Seconds. */
export const DEFAULT_LIFETIME = 10;
/** A beam is a shell of this speed, which crosses the largest world in microseconds. */
export const BEAM_SPEED = 1e15;

/** The body that a shell carries. */
export interface Cargo {
  readonly shape: BaseShape<string>;
  readonly health: number;
  readonly layer: number;
  readonly data: unknown;
}

/** A kind of shell: its options, checked and with their defaults filled in. Many shells share one, so none edits it. */
export class ShellSpec {
  radius = 0;
  /** The larger of the radius and the fuse. */
  reach = 0;
  gravityScale = 1;
  mask = -1;
  friendlyFire = true;
  pierce = 0;
  bounce = 0;
  damage = 1;
  splash = 0;
  drag = 0;
  /** Radians a second at which it homes, or 0. */
  turnRate = 0;
  restitution = 1;
  friction = 0.5;
  airburst = false;
  overfly = false;
  isBeam = false;
  cargo: Cargo | undefined;

  equals(other: ShellSpec): boolean {
    return (
      this.radius === other.radius &&
      this.reach === other.reach &&
      this.gravityScale === other.gravityScale &&
      this.mask === other.mask &&
      this.friendlyFire === other.friendlyFire &&
      this.pierce === other.pierce &&
      this.bounce === other.bounce &&
      this.damage === other.damage &&
      this.splash === other.splash &&
      this.drag === other.drag &&
      this.turnRate === other.turnRate &&
      this.restitution === other.restitution &&
      this.friction === other.friction &&
      this.airburst === other.airburst &&
      this.overfly === other.overfly &&
      this.isBeam === other.isBeam &&
      this.cargo?.shape === other.cargo?.shape &&
      this.cargo?.data === other.cargo?.data &&
      this.cargo?.health === other.cargo?.health &&
      this.cargo?.layer === other.cargo?.layer
    );
  }
}
