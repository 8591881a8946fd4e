import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Solid } from "../3d/index.js";
import type { NodeWatch } from "../adapter/node-watch.js";
import { LocalTransformCache } from "../adapter/spatial/local-transform.js";
import { type InstanceBuffer, type MeshTriangles, nextVersion } from "../adapter/spatial/mesh-data.js";
import { LocalFromWorld, NodeProxy, type ProxyCache } from "../adapter/spatial/node-proxy.js";
import type { Transform } from "../adapter/spatial/transform.js";
import { vec } from "../adapter/spatial/vectors.js";
import { ProxyWatch } from "../adapter/spatial/watch.js";
import type { Quat } from "../math/quat.js";
import { Vec } from "../math/vec.js";
import { GeometryWatcher, thinInstancesOf, trianglesOf } from "./geometry.js";
import type { SceneMembership } from "./membership.js";
import { describe, isTransformNode } from "./objects.js";
import { boneOwnerOf, isPlain, needsWorldMatrix, rotationOf } from "./placement.js";
import { BabylonWatch } from "./watch.js";

const CLASSES_WITHOUT_TRIANGLES = /Lines?Mesh$|^TrailMesh$|^GaussianSplatting/;
const UNIT_SCALE = { x: 1, y: 1, z: 1 };
const NO_CHILDREN: readonly Node[] = [];

const scratchRotation = new Quaternion();

/** Reads and writes one node. A camera or a light is only ever read, as the parent of something. */
export class BabylonProxy extends NodeProxy<Node> {
  readonly kind: NodeProxy<Node>["kind"];
  /** True from when the node is taken out of the scene until it is seen there again. */
  isRemoved: boolean;
  readonly #membership: SceneMembership;
  readonly #placed: TransformNode | undefined;
  readonly #mesh: AbstractMesh | undefined;
  readonly #canHaveThinInstances: boolean;
  readonly #transform = new LocalTransformCache();
  #localFromWorld: LocalFromWorld | undefined;
  #watcher: GeometryWatcher | undefined;
  #seenInstances: { matrices: Float32Array; version: number } | undefined;

  constructor(node: Node, nodes: ProxyCache<Node>, membership: SceneMembership) {
    super(node, nodes);
    const isMesh = node instanceof AbstractMesh;
    const hasTriangles = isMesh && !CLASSES_WITHOUT_TRIANGLES.test(node.getClassName());
    this.#membership = membership;
    this.#placed = isTransformNode(node) ? node : undefined;
    this.#mesh = hasTriangles ? node : undefined;
    this.#canHaveThinInstances = node instanceof Mesh;
    this.kind = hasTriangles ? "mesh" : this.#placed && !isMesh ? "empty" : "other";
    this.isRemoved = this.#placed !== undefined && !membership.contains(node, isMesh);
  }

  describe(): string {
    return describe(this.object);
  }

  parentObject(): Node | null {
    const { parent } = this.object;
    return parent && (boneOwnerOf(this.object) ?? parent);
  }

  childObjects(): readonly Node[] {
    // `getChildren` would copy the list, for every node in every frame.
    return (this.object as unknown as { _children: Node[] | null })._children ?? NO_CHILDREN;
  }

  /** A mesh with `isVisible = false` stays solid, because that is how games make an unseen collider. */
  isEnabled(): boolean {
    if (this.isRemoved) this.isRemoved = !this.#membership.hasReturned(this.object);
    return !this.isRemoved && this.object.isEnabled(false);
  }

  boundingBox(): [Vector3, Vector3] | undefined {
    const box = this.#mesh?.hasBoundingInfo ? this.#mesh.getBoundingInfo().boundingBox : undefined;
    return box && !box.minimum.equals(box.maximum) ? [box.minimum, box.maximum] : undefined;
  }

  trianglesVersion(): number {
    const geometry = this.#mesh?.geometry;
    if (!geometry) return 0;
    if (this.#watcher?.geometry !== geometry) this.#watcher = GeometryWatcher.of(geometry);
    return this.#watcher.version();
  }

  triangles(): MeshTriangles | undefined {
    const version = this.trianglesVersion();
    return this.#mesh && version > 0 ? trianglesOf(this.#mesh, version) : undefined;
  }

  /** Babylon.js counts no edits of thin instances, so their matrices are compared with a copy. */
  instancesVersion(): number {
    const instances = this.instances();
    if (!instances) return 0;
    const matrices = (instances.matrices as Float32Array).subarray(0, 16 * instances.count);
    const seen = this.#seenInstances;
    if (seen && areEqual(seen.matrices, matrices)) return seen.version;
    this.#seenInstances = { matrices: matrices.slice(), version: nextVersion() };
    return this.#seenInstances.version;
  }

  instances(): InstanceBuffer | undefined {
    return this.#canHaveThinInstances ? thinInstancesOf(this.object as Mesh) : undefined;
  }

  override boneAttachments(): NodeProxy<Node>[] | undefined {
    const attached = this.#mesh?.skeleton?.bones.flatMap((bone) => this.nodes.of(bone).children());
    return attached?.filter((proxy) => proxy.parent() === this);
  }

  pivot(): Vec {
    return this.#placed?.isUsingPivotMatrix() ? (this.#pivotPoint(this.#placed) ?? new Vec()) : new Vec();
  }

  isHidden(): boolean {
    return !this.isEnabled();
  }

  newWatch(hasArt: boolean): NodeWatch<Solid> {
    const node = this.#placed;
    return node && isPlain(node) ? new BabylonWatch(this, node, hasArt) : new ProxyWatch(this, hasArt);
  }

  protected readLocal(parent: NodeProxy<Node> | undefined): Transform {
    const node = this.#placed;
    if (!node || needsWorldMatrix(node)) return this.#localFromWorldMatrix(parent);
    const rotation = rotationOf(node);
    if (!node.isUsingPivotMatrix()) return this.#transform.fromParts(node.position, rotation, node.scaling);
    const pivot = this.#pivotPoint(node);
    return pivot
      ? this.#transform.fromParts(node.position, rotation, node.scaling, pivot)
      : this.#localFromWorldMatrix(parent);
  }

  /** A node that is turned by its `rotation` would ignore that for good if it were given a quaternion. */
  protected writeRotation({ x, y, z, w }: Quat): void {
    const node = this.object as TransformNode;
    if (node.rotationQuaternion) node.rotationQuaternion.set(x, y, z, w);
    else scratchRotation.set(x, y, z, w).toEulerAnglesToRef(node.rotation);
    afterEdit(node);
  }

  protected readPosition(): Vec {
    return vec((this.object as TransformNode).position);
  }

  protected writePosition({ x, y, z }: Vec): void {
    const node = this.object as TransformNode;
    node.position.set(x, y, z);
    afterEdit(node);
  }

  /** `undefined` if the pivot matrix does more than `setPivotPoint` would. */
  #pivotPoint(node: TransformNode): Vec | undefined {
    const { m } = node.getPivotMatrix();
    const isPoint = m[0] === 1 && m[5] === 1 && m[10] === 1 && node.isUsingPostMultiplyPivotMatrix();
    return isPoint ? new Vec().set(-m[12], -m[13], -m[14]) : undefined;
  }

  /** For the rarer ways to place a node. Babylon.js works it out, in single precision. */
  #localFromWorldMatrix(parent: NodeProxy<Node> | undefined): Transform {
    const node = this.object;
    if (boneOwnerOf(this.object)) (node.parent as Bone).getSkeleton().prepare(true);
    boneOwnerOf(this.object)?.computeWorldMatrix(true);
    const matrix = this.#placed ? node.computeWorldMatrix(true) : node.getWorldMatrix();
    const world = this.#transform.fromMatrix(matrix.m, this.#placed?.scaling ?? UNIT_SCALE);
    this.#localFromWorld ??= new LocalFromWorld();
    return this.#localFromWorld.get(parent, world);
  }
}

/** A frozen matrix ignores every edit until it is frozen again. */
function afterEdit(node: TransformNode): void {
  if (node.isWorldMatrixFrozen) node.freezeWorldMatrix();
}

function areEqual(first: Float32Array, second: Float32Array): boolean {
  if (first.length !== second.length) return false;
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}
