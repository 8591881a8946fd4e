import type { Flat, Vector } from "../../2d/index.js";
import type { TransformAccessor } from "../binding.js";
import type { ScenePose } from "../poses.js";
import { type Affine, compose, determinant, IDENTITY, invert, mapAngle, mapPoint, shift, turn } from "./affine.js";
import type { FlatEngine, FlatNode } from "./engine.js";
import { FlatTransform } from "./poses.js";

/** Reads and writes where a node is, through whatever scales and flips lie between it and the world. */
export class FlatAccessor<SceneNode extends FlatNode> implements TransformAccessor<Flat> {
  readonly #engine: FlatEngine<SceneNode>;
  readonly #node: SceneNode;
  readonly #turning: () => Affine;

  /** `turning` stands in for the node's rotation when it is read. */
  constructor(engine: FlatEngine<SceneNode>, node: SceneNode, turning = (): Affine => turn(node.rotation)) {
    this.#engine = engine;
    this.#node = node;
    this.#turning = turning;
  }

  read(): FlatTransform {
    const outer = this.#outer();
    const map = compose(outer, localMapOf(this.#engine, this.#node, this.#turning()));
    return new FlatTransform(map, mapPoint(outer, this.#engine.positionOf(this.#node)));
  }

  put({ position, rotation, mirrored }: ScenePose<Flat>): void {
    const { isCollapsed, mirrored: isMirrored } = this.read();
    if (!isCollapsed && isMirrored !== mirrored) this.#engine.mirror(this.#node, "x");
    this.moveTo(position);
    this.point(Math.PI / 2, rotation + Math.PI / 2);
  }

  moveTo(position: Vector): void {
    const [node, outer] = [this.#node, this.#outer()];
    if (determinant(outer) === 0) return;
    const [wanted, present] = [mapPoint(invert(outer), position), this.#engine.positionOf(node)];
    node.x = wanted.x - (present.x - node.x);
    node.y = wanted.y - (present.y - node.y);
  }

  /** Turns it so that a direction of its own frame becomes one of the world. */
  point(ownAngle: number, worldAngle: number): void {
    const [inner, outer] = [this.#engine.innerOf(this.#node), this.#outer()];
    if (determinant(inner) === 0 || determinant(outer) === 0) return;
    this.#node.rotation = mapAngle(invert(outer), worldAngle) - mapAngle(inner, ownAngle);
  }

  #outer(): Affine {
    const engine = this.#engine;
    let map = IDENTITY;
    for (let holder = engine.graph.parentOf(this.#node); holder; holder = engine.graph.parentOf(holder)) {
      map = compose(localMapOf(engine, holder), map);
    }
    return map;
  }
}

/** From a node's own frame to its parent's. */
export function localMapOf<SceneNode extends FlatNode>(
  engine: FlatEngine<SceneNode>,
  node: SceneNode,
  turning = turn(node.rotation),
): Affine {
  const { x, y } = engine.positionOf(node);
  return compose(shift(x, y), turning, engine.innerOf(node));
}
