import type { Collider } from "../bodies/collider.js";
import { SweptBall } from "../collision/parabola.js";
import { ShellSpec } from "../flight/shell-spec.js";
import type { Source } from "../flight/source.js";
import { Vec } from "../math/vec.js";

/**
 * What sets one shell apart from a fresh one of its kind. Most have nothing. It is replaced and never edited. As a class
 * it has one layout, where spread copies would have many, and each number read from those would be boxed.
 */
export class Progress {
  /** What it homes on. */
  readonly target: Collider | undefined;
  /** The body whose `incoming` counts it. */
  readonly victim: Collider | undefined;
  /** On the world's clock: when it has missed that, when its fuse is armed, and when it stops overflying. */
  readonly missesAt: number = Infinity;
  readonly armedAt: number = -Infinity;
  readonly landsAt: number = -Infinity;
  /** The body that it carries. */
  readonly cargo: Collider | undefined;
  readonly bounces: number = 0;
  readonly pierces: number = 0;
  /** The bodies that it has pierced, or been told to ignore. */
  readonly passed: ReadonlySet<Collider> | undefined;
  /** Of the surface that it last came off: the body, the normal, and its speed along that. */
  readonly wall: Collider | undefined;
  readonly normal: Vec | undefined;
  readonly push: number = 0;
  /** How many contacts in a row have come too quickly. */
  readonly pinches: number = 0;
  readonly isSliding: boolean = false;

  with(change: Partial<Progress>): Progress {
    return Object.assign(new Progress(), this, change);
  }
}

export const FRESH = new Progress();

/** One shell, unpacked from the store to be worked on. */
export class Shell {
  id = 0;
  spec = new ShellSpec();
  source!: Source;
  data: unknown;
  progress = FRESH;
  /** Its present parabola, and the part of that which is being swept. */
  readonly ball = new SweptBall();
  /** On the world's clock: when that parabola began, and when the shell's life ends. */
  launchedAt = 0;
  expiresAt = 0;
  /** For one that homes: where it last saw its target, and when. */
  readonly sighting = new Vec();
  sightedAt = -Infinity;

  /** More than gravity decides its parabola, so that has to be stored whole. */
  get isBent(): boolean {
    const { spec } = this;
    return spec.drag > 0 || spec.turnRate > 0 || spec.isBeam || this.progress.isSliding;
  }

  update(change: Partial<Progress>): void {
    this.progress = this.progress.with(change);
  }
}
