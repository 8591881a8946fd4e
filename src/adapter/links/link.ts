import type { Dimension } from "../../index.js";
import type { AnyBody, AnyWorld, Base } from "../core.js";
import type { Face, Surroundings } from "../face.js";
import type { Pose } from "../space.js";

/** Keeps one thing and one body or turret together. */
export interface Link<D extends Dimension, Thing> {
  readonly thing: Thing;
  /** What goes when the thing does; `undefined` if the thing only shows what the world does. */
  readonly owned: Base<D> | undefined;
  /** For a thing that leads: where it has the frame of its body or turret now. */
  frame?(): Pose<D>;
  /** The game's own things behind a `part` of the body, or of its piece with that key. */
  identify?(part: number, key: string | undefined): object;
  /** Reads all of the thing again at once. */
  refresh?(): void;
  /** Notes where the thing is, as the place to reach in `seconds`, which may be several steps. */
  glance?(seconds: number): void;
  /** Before a step: tells the world what the thing has done. */
  read?(seconds: number): void;
  /** After a step: makes the thing show what the world has done. */
  write?(): void;
  /** The world has jumped to another time. `pieces` are those that the body has in it. */
  resync?(mustFollow: boolean, pieces: Map<string, AnyBody<D>> | undefined): void;
}

/** What links share. */
export interface Stage<D extends Dimension, Thing> extends Surroundings<D, Thing> {
  readonly world: AnyWorld<D>;
  readonly face: Face<D, Thing>;
  /** How many of the world's seconds pass in a real one. */
  readonly rate: number;
  /** The link whose thing leads a body or a turret. */
  leaderOf(base: Base<D> | undefined): Link<D, Thing> | undefined;
  /** The body that a thing leads as a whole, which those of its instances are not. */
  soleBodyOf(thing: Thing): AnyBody<D> | undefined;
  /** How far a body can extend from side to side, with its parts. */
  spanOf(body: AnyBody<D>): number;
  attach(base: Base<D>, link: Link<D, Thing>): void;
}

/** Takes a body or a turret out of the fight while its thing is put away. */
export class Pooling {
  readonly #subject: { enabled: boolean };
  /** Whether it was enabled before it was put away. */
  #enabledInUse: boolean | undefined;

  constructor(subject: { enabled: boolean }) {
    this.#subject = subject;
  }

  /** Returns true when it has just come back. */
  follow(isAway: boolean): boolean {
    const enabledInUse = this.#enabledInUse;
    if (isAway === (enabledInUse !== undefined)) return false;
    this.#enabledInUse = isAway ? this.#subject.enabled : undefined;
    this.#subject.enabled = enabledInUse ?? false;
    return !isAway;
  }

  /** In another time of the world, what is disabled while its thing is or was away is taken to be in the pool. */
  resync(isAway: boolean): void {
    const isPooled = !this.#subject.enabled && (isAway || this.#enabledInUse !== undefined);
    this.#enabledInUse = isPooled ? true : undefined;
  }
}
