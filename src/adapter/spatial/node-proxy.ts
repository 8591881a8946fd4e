import type { Solid, Vector } from "../../3d/index.js";
import type { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";
import type { TransformAccessor } from "../binding.js";
import type { NodeWatch, Watchable } from "../node-watch.js";
import { passes } from "../passes.js";
import type { ScenePose } from "../poses.js";
import type { InstanceBuffer, MeshTriangles } from "./mesh-data.js";
import { Transform } from "./transform.js";
import { lookRotation, quat, vec, X_AXIS, Y_AXIS } from "./vectors.js";

/** The proxies of one scene's objects, each made when it is first asked for. */
export class ProxyCache<SceneNode extends object> {
  readonly #nodes = new WeakMap<SceneNode, NodeProxy<SceneNode>>();
  readonly #create: (object: SceneNode, nodes: ProxyCache<SceneNode>) => NodeProxy<SceneNode>;

  constructor(create: (object: SceneNode, nodes: ProxyCache<SceneNode>) => NodeProxy<SceneNode>) {
    this.#create = create;
  }

  of(object: SceneNode): NodeProxy<SceneNode> {
    let node = this.#nodes.get(object);
    if (!node) {
      node = this.#create(object, this);
      this.#nodes.set(object, node);
    }
    return node;
  }

  /** The object's proxy, if it has been made. */
  find(object: SceneNode): NodeProxy<SceneNode> | undefined {
    return this.#nodes.get(object);
  }
}

/**
 * Stands for one object of a 3D engine. An engine's adapter implements the abstract members, and the rest of this folder
 * works on those alone. Transforms are chained here in double precision, so they never wait for a render.
 */
export abstract class NodeProxy<SceneNode extends object> implements TransformAccessor<Solid>, Watchable<Solid> {
  readonly object: SceneNode;
  readonly nodes: ProxyCache<SceneNode>;
  #parent: NodeProxy<SceneNode> | undefined;
  #local = Transform.IDENTITY;
  /** The pass in which those two were read. */
  #readIn = 0;
  /** False until the object is given a body or a turret, which spares looking it up. */
  mayBeLinked = false;
  /** True once the object has been made a gun's barrel. */
  isBarrel = false;
  containerWatch: NodeWatch<Solid> | undefined;
  #world = Transform.IDENTITY;
  /** The two transforms whose product is `#world`. */
  #outer = Transform.IDENTITY;
  #inner = Transform.IDENTITY;

  constructor(object: SceneNode, nodes: ProxyCache<SceneNode>) {
    this.object = object;
    this.nodes = nodes;
  }

  /** "empty" is a group or a bone. "other" has no triangles to hit: a line, a sprite, a light or a camera. */
  abstract readonly kind: "mesh" | "empty" | "other";
  /** Names the object so that its author can find it. */
  abstract describe(): string;
  abstract parentObject(): SceneNode | null;
  /** The children that can make up a body. The list may be the engine's own, so copy it to keep it. */
  abstract childObjects(): readonly SceneNode[];
  /** False if the engine's way to switch off a child has been used on it, so that its parent's body leaves it out. */
  abstract isEnabled(): boolean;
  /** True if it has been put away as a pool does, which takes a body on it or under it out of the fight. */
  abstract isHidden(): boolean;
  abstract newWatch(hasArt: boolean): NodeWatch<Solid>;
  /** The lowest and the highest corner of what it draws, in its own frame. It can be asked after it is destroyed. */
  abstract boundingBox(): readonly [Vector, Vector] | undefined;
  /** Changes whenever `triangles` would. It is 0 if the object draws none. */
  abstract trianglesVersion(): number;
  abstract triangles(): MeshTriangles | undefined;
  /** Changes whenever `instances` has been edited. It is 0 if there are none. */
  abstract instancesVersion(): number;
  abstract instances(): InstanceBuffer | undefined;
  /** The point that the object turns about, in its own frame. */
  abstract pivot(): Vec;
  /** Relative to the parent, and the same object for as long as it does not change. */
  protected abstract readLocal(parent: NodeProxy<SceneNode> | undefined): Transform;
  protected abstract writeRotation(rotation: Quat): void;
  /** The object's own `position`, which is not where its origin is if it has a pivot. */
  protected abstract readPosition(): Vec;
  protected abstract writePosition(position: Vec): void;

  /** Its parent, or the scene if that is how the engine tells that it is in one. */
  holder(): SceneNode | null {
    return this.parentObject();
  }

  /** True if its instances only show children of its own, which would otherwise be hit twice. */
  drawsForChildren(): boolean {
    return false;
  }

  /** For a mesh whose bones are not objects of the scene: the objects that are attached to them. */
  boneAttachments(): NodeProxy<SceneNode>[] | undefined {
    return undefined;
  }

  parent(): NodeProxy<SceneNode> | undefined {
    this.#refresh();
    return this.#parent;
  }

  children(): NodeProxy<SceneNode>[] {
    return this.childObjects().map((child) => this.nodes.of(child));
  }

  isWithin(ancestor: NodeProxy<SceneNode>): boolean {
    return this === ancestor || (this.parent()?.isWithin(ancestor) ?? false);
  }

  /** From the object's frame to its parent's. */
  local(): Transform {
    this.#refresh();
    return this.#local;
  }

  /** From the object's frame to the world's. It is the same object for as long as it does not change. */
  world(): Transform {
    this.#refresh();
    const outer = this.#parent ? this.#parent.world() : Transform.IDENTITY;
    if (outer !== this.#outer || this.#local !== this.#inner) {
      this.#outer = outer;
      this.#inner = this.#local;
      this.#world = outer.times(this.#local, this.#world);
    }
    return this.#world;
  }

  parentWorld(): Transform {
    return this.parent()?.world() ?? Transform.IDENTITY;
  }

  /** From the object's frame to another's. Under that other it chains local transforms, so a scale of 0 above is harmless. */
  relativeTo(frame: NodeProxy<SceneNode>): Transform {
    if (this === frame) return Transform.IDENTITY;
    const parent = this.parent();
    return parent?.isWithin(frame)
      ? parent.relativeTo(frame).times(this.local())
      : frame.world().inverse().times(this.world());
  }

  /** Sets the rotation relative to the parent. */
  setRotation(rotation: Quat): void {
    this.writeRotation(rotation);
    this.#readIn = 0;
  }

  /** Moves the object by a step in the world. */
  moveBy(step: Vec): void {
    this.writePosition(this.parentWorld().inverseTransformVector(step).add(this.readPosition()));
    this.#readIn = 0;
  }

  read(): Transform {
    return this.world();
  }

  /** Gives the object a position and a rotation in the world, and keeps its scale. */
  put({ position, rotation }: ScenePose<Solid>): void {
    const outer = this.parentWorld();
    const [x, y] = [X_AXIS, Y_AXIS].map((axis) => outer.inverseTransformVector(quat(rotation).rotate(axis.clone())));
    // Starting from zero puts a child of the scene there to the last bit, which a replay needs.
    this.writePosition(new Vec());
    this.setRotation(outer === Transform.IDENTITY ? quat(rotation) : lookRotation(x, y));
    this.moveBy(vec(position).subtract(this.world().position));
  }

  #refresh(): void {
    if (passes.isCurrent(this.#readIn)) return;
    const parent = this.parentObject();
    if (parent === null) this.#parent = undefined;
    else if (parent !== this.#parent?.object) this.#parent = this.nodes.of(parent);
    this.#local = this.readLocal(this.#parent);
    this.#readIn = passes.current;
  }
}

/** For an object whose engine dictates its world transform: finds the local transform that gives the same. */
export class LocalFromWorld {
  #outer: Transform | undefined;
  #world: Transform | undefined;
  #local = Transform.IDENTITY;

  get(parent: { world(): Transform } | undefined, world: Transform): Transform {
    const parentWorld = parent?.world() ?? Transform.IDENTITY;
    if (parentWorld === Transform.IDENTITY) return world;
    if (parentWorld !== this.#outer || world !== this.#world) {
      this.#outer = parentWorld;
      this.#world = world;
      this.#local = parentWorld.inverse().times(world, this.#local);
    }
    return this.#local;
  }
}
