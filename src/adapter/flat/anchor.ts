import type { Flat, Vector } from "../../2d/index.js";
import type { Anchor } from "../face.js";
import type { Pose } from "../space.js";
import { type Affine, compose, determinant, IDENTITY, invert, mapAngle, mapPoint, shift, turn } from "./affine.js";
import type { FlatEngine, FlatThing } from "./engine.js";
import { FlatPlacement } from "./space.js";

/** Reads and writes where a thing is, through whatever scales and flips lie between it and the world. */
export class FlatAnchor<Thing extends FlatThing> implements Anchor<Flat> {
  readonly #engine: FlatEngine<Thing>;
  readonly #thing: Thing;
  readonly #turning: () => Affine;

  /** `turning` stands in for the thing's rotation when it is read. */
  constructor(engine: FlatEngine<Thing>, thing: Thing, turning = (): Affine => turn(thing.rotation)) {
    this.#engine = engine;
    this.#thing = thing;
    this.#turning = turning;
  }

  read(): FlatPlacement {
    const outer = this.#outer();
    const map = compose(outer, localMapOf(this.#engine, this.#thing, this.#turning()));
    return new FlatPlacement(map, mapPoint(outer, this.#engine.anchorOf(this.#thing)));
  }

  put({ position, rotation, mirrored }: Pose<Flat>): void {
    const { isFlat, mirrored: isMirrored } = this.read();
    if (!isFlat && isMirrored !== mirrored) this.#engine.mirror(this.#thing, "x");
    this.moveTo(position);
    this.point(Math.PI / 2, rotation + Math.PI / 2);
  }

  moveTo(position: Vector): void {
    const [thing, outer] = [this.#thing, this.#outer()];
    if (determinant(outer) === 0) return;
    const [wanted, present] = [mapPoint(invert(outer), position), this.#engine.anchorOf(thing)];
    thing.x = wanted.x - (present.x - thing.x);
    thing.y = wanted.y - (present.y - thing.y);
  }

  /** Turns it so that a direction of its own frame becomes one of the world. */
  point(ownAngle: number, worldAngle: number): void {
    const [inner, outer] = [this.#engine.innerOf(this.#thing), this.#outer()];
    if (determinant(inner) === 0 || determinant(outer) === 0) return;
    this.#thing.rotation = mapAngle(invert(outer), worldAngle) - mapAngle(inner, ownAngle);
  }

  #outer(): Affine {
    const engine = this.#engine;
    let map = IDENTITY;
    for (let holder = engine.graph.parentOf(this.#thing); holder; holder = engine.graph.parentOf(holder)) {
      map = compose(localMapOf(engine, holder), map);
    }
    return map;
  }
}

/** From a thing's own frame to its parent's. */
export function localMapOf<Thing extends FlatThing>(
  engine: FlatEngine<Thing>,
  thing: Thing,
  turning = turn(thing.rotation),
): Affine {
  const { x, y } = engine.anchorOf(thing);
  return compose(shift(x, y), turning, engine.innerOf(thing));
}
