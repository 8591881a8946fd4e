import type { Collider } from "../bodies/collider.js";
import { claim } from "../bodies/health.js";
import { NO_WALLS, type PiercedWall, SweptBall } from "../collision/parabola.js";
import type { ShellSource } from "../flight/shell-source.js";
import { Vec } from "../math/vec.js";
import type { ShellSpec } from "../options/shell-options.js";

/**
 * What has happened to one shell in flight. Most shells share `FRESH`. A state is replaced and never edited. It is a
 * class so that V8 sees one layout: copies made with `...` would have many, and their numbers would be boxed.
 */
export class ShellState {
  /** What it homes on. */
  readonly target: Collider | undefined;
  /** The body whose `incoming` counts it, and the damage that is counted. */
  readonly victim: Collider | undefined;
  readonly claimed: number = 0;
  /** On the world's clock: when it has missed that body, when its fuse is armed, and when it stops overflying. */
  readonly missesAt: number = Infinity;
  readonly armedAt: number = -Infinity;
  readonly landsAt: number = -Infinity;
  /** The body that it carries. */
  readonly shellBody: Collider | undefined;
  readonly bounces: number = 0;
  readonly pierces: number = 0;
  /** By id, the bodies that it passes through, each until a time on the world's clock. */
  readonly passed: ReadonlyMap<number, number> | undefined;
  /** The scenery that it has pierced: see `SweptBall`. */
  readonly pierced: readonly PiercedWall[] = NO_WALLS;
  readonly piercedAge: number = 0;
  /** Of the surface that it last came off: the body, the normal, and its speed along that. */
  readonly wall: Collider | undefined;
  readonly normal: Vec | undefined;
  readonly push: number = 0;
  /** How many contacts in a row have come too quickly. */
  readonly pinches: number = 0;
  readonly isSliding: boolean = false;

  with(change: Partial<ShellState>): ShellState {
    return Object.assign(new ShellState(), this, change);
  }
}

export const FRESH = new ShellState();

/** One shell, unpacked from the store to be worked on. */
export class Shell {
  id = 0;
  spec!: ShellSpec;
  source!: ShellSource;
  data: unknown;
  state = FRESH;
  /** Its present parabola, and the stretch of that which is being swept. */
  readonly ball = new SweptBall();
  /** On the world's clock: when it was fired, when its present parabola began, and when its life ends. */
  firedAt = 0;
  startedAt = 0;
  expiresAt = 0;
  /** The length of its path before that parabola. */
  travelled = 0;
  /** For one that homes: where it last saw its target, and when. */
  readonly sighting = new Vec();
  sightedAt = -Infinity;
  /** Only until it is launched: the target that `fire` gave it. Missiles with different targets can then share a spec. */
  givenTarget: Collider | undefined;

  /** Gravity alone does not give this shell's parabola, so its acceleration and duration must be stored too. */
  get hasOwnAcceleration(): boolean {
    return this.spec.flight !== "ballistic" || this.state.isSliding;
  }

  /** Makes it a new shell, which has yet to be given an origin and a velocity. */
  reset(spec: ShellSpec, source: ShellSource, time: number, lifetime: number): this {
    this.spec = spec;
    this.source = source;
    this.data = spec.data;
    this.state = FRESH;
    this.firedAt = this.startedAt = time;
    this.expiresAt = time + lifetime;
    this.travelled = 0;
    this.sightedAt = -Infinity;
    this.givenTarget = undefined;
    return this;
  }

  /** Starts a new parabola from where it is at an age of the present one, which is `time` on the world's clock. */
  restart(age: number, time: number): void {
    const { parabola } = this.ball;
    this.travelled += parabola.lengthAt(age);
    parabola.advance(age).duration -= age;
    this.startedAt = time;
    if (this.state.piercedAge > 0) this.update({ piercedAge: Math.max(0, this.state.piercedAge - age) });
  }

  update(change: Partial<ShellState>): void {
    this.state = this.state.with(change);
  }

  /** Lets the shell pass through some bodies until a time. Entries that ran out before `since` are dropped. */
  pass(bodies: readonly Collider[], until: number, since = -Infinity): void {
    const passed = new Map<number, number>();
    for (const [id, time] of this.state.passed ?? []) if (time >= since) passed.set(id, time);
    for (const { id } of bodies) passed.set(id, Math.max(until, passed.get(id) ?? until));
    this.update({ passed });
  }

  /** The time on the world's clock until which it passes through a body. */
  passesUntil(body: Collider): number {
    const { shellBody, passed } = this.state;
    if (!this.source.canHit(this.spec, body) || body.original === shellBody) return Infinity;
    return passed?.get(body.id) ?? -Infinity;
  }

  /** It no longer counts toward any body's `incoming`. */
  dropClaim(): void {
    if (this.state.victim) this.update({ victim: undefined, claimed: 0, missesAt: Infinity });
  }

  clear(): void {
    Object.assign(this, { spec: undefined, source: undefined, data: undefined, state: FRESH });
  }
}

/** Brings `incoming` up to date with a change to a shell's state. */
export function moveClaim(before: ShellState, after: ShellState): void {
  if (before.victim === after.victim && before.claimed === after.claimed) return;
  if (before.victim) claim(before.victim, before.claimed, -1);
  if (after.victim) claim(after.victim, after.claimed, 1);
}
