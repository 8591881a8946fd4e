import type { Flat } from "../../2d/index.js";
import { LARGEST_LENGTH } from "../../input/limits.js";
import { wrapAngle } from "../../math/angles.js";
import type { FastPath, SteadyBody } from "../binding.js";
import type { AnyBody } from "../core.js";
import { isSamePoint, ROUNDING, type ScenePose, subtract, Vector2 } from "../poses.js";
import type { FlatAccessor, FlatScene } from "./accessor.js";
import type { ArtTree } from "./art-tree.js";
import type { FlatNode } from "./engine.js";
import type { Scaling } from "./scaling.js";
import { FlatTransform, SCENE_TRANSFORM } from "./transform.js";

/** Valid only until the next body is stepped. */
const present = new FlatTransform();
const move = new Vector2();

/**
 * Steps the body of a node that only moves and turns, as most of a horde does. It gives the same results as the body's
 * link. A step's time goes in waiting for memory, and this touches a third as many objects as the link does.
 */
export class FlatFastPath<SceneNode extends FlatNode> implements FastPath<Flat> {
  /** Where the body was last sent. */
  x: number;
  y: number;
  #rotation: number;
  #isStopped = false;
  readonly #mirrored: boolean;
  readonly #scene: FlatScene<SceneNode>;
  readonly #node: SceneNode;
  readonly #parent: SceneNode | undefined;
  readonly #parentAccessor: FlatAccessor<SceneNode> | undefined;
  readonly #scaling: Scaling;
  /** `undefined` if the game gave the body its shape. */
  readonly #art: ArtTree<SceneNode> | undefined;
  /** The node's revision when its art was last found unchanged, if that is all that its art depends on. */
  #revision: number | undefined;
  readonly #body: AnyBody<Flat>;
  readonly #teleports: SteadyBody<Flat>["teleports"];

  constructor(
    scene: FlatScene<SceneNode>,
    node: SceneNode,
    scaling: Scaling,
    art: ArtTree<SceneNode> | undefined,
    { body, pose, teleports }: SteadyBody<Flat>,
  ) {
    this.x = pose.position.x;
    this.y = pose.position.y;
    this.#rotation = pose.rotation;
    this.#mirrored = pose.mirrored === true;
    this.#scene = scene;
    this.#node = node;
    this.#parent = scene.engine.graph.parentOf(node);
    this.#parentAccessor = this.#parent && scene.accessorOf(this.#parent);
    this.#scaling = scaling;
    this.#art = art;
    this.#body = body;
    this.#teleports = teleports;
  }

  stop(): ScenePose<Flat> {
    this.#isStopped = true;
    return { position: { x: this.x, y: this.y }, rotation: this.#rotation, mirrored: this.#mirrored };
  }

  isUnchanged(): boolean {
    return this.#read() && !this.#hasMoved();
  }

  step(seconds: number): boolean {
    if (!this.#read()) return false;
    if (!this.#hasMoved()) {
      this.#teleports.noteStill(seconds);
      return true;
    }
    const { position, rotation } = present;
    subtract(move, position, this);
    this.x = position.x;
    this.y = position.y;
    this.#rotation = rotation;
    if (this.#teleports.isTeleport(move, seconds)) this.#body.teleport(position, rotation);
    else this.#body.moveTo(position, rotation);
    return true;
  }

  /** Puts the node's pose in `present`. Returns false if anything else about the node has changed. */
  #read(): boolean {
    if (this.#isStopped) return false;
    const scene = this.#scene;
    const node = this.#node;
    const parent = this.#parentAccessor;
    const { graph } = scene.engine;
    if (graph.parentOf(node) !== this.#parent || graph.isHidden(node) || scene.engine.tickOf?.(node)) return false;
    if (!(parent ? parent.isActive() : (graph.membership?.isInScene(node) ?? true))) return false;
    if (this.#art && this.#hasNewArt(this.#art)) return false;
    const outer = parent ? parent.read() : SCENE_TRANSFORM;
    const local = scene.localOf(node);
    if (!this.#scaling.isFor(outer.stretch, local)) return false;
    this.#scaling.place(outer, local, present);
    // The link reports a pose that the core would refuse, and names the node.
    const isValid =
      Math.abs(present.position.x) + Math.abs(present.position.y) + Math.abs(present.rotation) < LARGEST_LENGTH;
    return isValid && present.mirrored === this.#mirrored;
  }

  #hasNewArt(art: ArtTree<SceneNode>): boolean {
    const revision = this.#scene.engine.revisionOf?.(this.#node);
    if (revision !== undefined && revision === this.#revision) return false;
    if (art.hasChanged()) return true;
    this.#revision = art.hasChildren ? undefined : revision;
    return false;
  }

  #hasMoved(): boolean {
    return !isSamePoint(present.position, this) || Math.abs(wrapAngle(present.rotation - this.#rotation)) >= ROUNDING;
  }
}
