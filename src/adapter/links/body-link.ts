import type { Dimension } from "../../index.js";
import type { AnyBody } from "../core.js";
import { type Hull, isPutAway } from "../face.js";
import { named, naming } from "../refusals.js";
import type { Pose } from "../space.js";
import { type Link, Pooling, type Stage } from "./link.js";
import { Mover } from "./mover.js";
import { Pieces } from "./pieces.js";

/** Keeps a body on a thing as that moves, turns, scales, flips, and goes in and out of a pool. */
export class BodyLink<D extends Dimension, Thing> implements Link<D, Thing> {
  readonly thing: Thing;
  readonly owned: AnyBody<D>;
  readonly #stage: Stage<D, Thing>;
  readonly #hull: Hull<D>;
  readonly #mover: Mover<D, Thing>;
  readonly #pieces: Pieces<D>;
  readonly #pooling: Pooling;
  /** The last that the hull gave. A shape that the game sets on the body stays until this changes. */
  #shape: D["shape"];
  #hasReshaped = false;
  /** Where the last step found it, if it was in the fight and nothing has happened since. */
  #looked: Pose<D> | undefined;

  /** The body is already where the thing is. `pieces` are given for a body that is not new. */
  constructor(stage: Stage<D, Thing>, thing: Thing, body: AnyBody<D>, hull: Hull<D>, pieces?: Map<string, AnyBody<D>>) {
    this.thing = thing;
    this.owned = body;
    this.#stage = stage;
    this.#hull = hull;
    this.#shape = body.shape;
    this.#mover = new Mover(stage, body, hull.read());
    this.#pieces = new Pieces(stage.world, stage.face.space, body);
    this.#pooling = new Pooling(body);
    if (pieces) this.resync(false, pieces);
    this.#look(false);
  }

  frame(): Pose<D> {
    return this.#hull.read();
  }

  identify(part: number, key: string | undefined): object {
    return { object: this.thing, ...this.#hull.identify(part, key) };
  }

  glance(seconds: number): void {
    const placement = this.#hull.read();
    if (this.owned.enabled && !placement.isFlat) this.#naming(() => this.#mover.see(placement, seconds));
  }

  read(seconds: number): void {
    try {
      const isAsBefore = this.#looked && this.#hull.isAsBefore?.() && !isPutAway(this.#stage.face.graph, this.thing);
      if (!isAsBefore) this.#looked = this.owned.removed ? undefined : this.#look(false);
      if (!this.#looked) return;
      this.#mover.see(this.#looked, seconds);
      this.#mover.advance(seconds, this.#stage.face.tickOf?.(this.thing));
    } catch (error) {
      this.#looked = undefined;
      throw named(this.#stage.face.graph.describe(this.thing), error);
    }
  }

  refresh(): void {
    this.#looked = undefined;
    this.#hull.forget();
    this.#naming(() => this.#look(true));
  }

  resync(mustFollow: boolean, pieces: Map<string, AnyBody<D>> | undefined): void {
    this.#looked = undefined;
    this.#mover.resync(this.#hull, mustFollow);
    this.#pieces.adopt(pieces);
    this.#pooling.resync(this.#isAway);
    this.#hull.resync?.(this.#pieces.keys);
    if (this.#hasReshaped) this.#shape = this.owned.shape;
  }

  get #isAway(): boolean {
    return this.#hull.read().isFlat || isPutAway(this.#stage.face.graph, this.thing);
  }

  /** Brings all but the pose up to date, and returns that; `undefined` while the thing is out of the fight. */
  #look(mustJump: boolean): Pose<D> | undefined {
    const placement = this.#hull.read();
    const isAway = placement.isFlat || isPutAway(this.#stage.face.graph, this.thing);
    const shape = isAway ? undefined : this.#hull.shape();
    const jumps = this.#pooling.follow(!shape) || mustJump;
    if (!shape) return undefined;
    if (shape !== this.#shape) {
      this.owned.shape = this.#shape = shape;
      this.#hasReshaped = true;
    }
    if (jumps) this.#mover.jump(placement);
    this.#pieces.travel = jumps ? "teleport" : "moveTo";
    this.#hull.lay(this.#pieces);
    this.#pieces.shareSettings();
    return placement;
  }

  #naming(action: () => unknown): void {
    naming(() => this.#stage.face.graph.describe(this.thing), action);
  }
}
