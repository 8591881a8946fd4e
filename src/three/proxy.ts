import {
  Box3,
  type BufferAttribute,
  type InstancedMesh,
  type LOD,
  Matrix4,
  type Mesh,
  type Object3D,
  type Vector3,
} from "three";
import type { Solid } from "../3d/index.js";
import type { NodeWatch } from "../adapter/node-watch.js";
import { LocalTransformCache } from "../adapter/spatial/local-transform.js";
import { type InstanceBuffer, type MeshTriangles, nextVersion } from "../adapter/spatial/mesh-data.js";
import { LocalFromWorld, NodeProxy, type ProxyCache } from "../adapter/spatial/node-proxy.js";
import { Transform } from "../adapter/spatial/transform.js";
import { vec } from "../adapter/spatial/vectors.js";
import { ProxyWatch } from "../adapter/spatial/watch.js";
import type { Quat } from "../math/quat.js";
import { Vec } from "../math/vec.js";
import { isDrawing } from "./drawing.js";
import { GeometryWatcher, trianglesOf } from "./geometry.js";
import { describe, isInstanced, isWithin } from "./objects.js";
import { isPlain, ThreeWatch } from "./watch.js";

/** drei's `<Instance>`: a group that its InstancedMesh draws one instance for. */
type DreiInstance = Object3D & { instance: { current: InstancedMesh | null | undefined } };

// three's classes carry flags, which unlike `instanceof` also hold when a bundle has two copies of three.
const FLAGS_WITHOUT_TRIANGLES = [
  "isLine",
  "isLineSegments2",
  "isWireframe",
  "isPoints",
  "isSprite",
  "isLight",
  "isCamera",
];

const relativeToScene = new Matrix4();

/** Reads and writes one Object3D. */
export class ThreeProxy extends NodeProxy<Object3D> {
  readonly kind: NodeProxy<Object3D>["kind"];
  readonly #scene: Object3D;
  readonly #isDreiInstance: boolean;
  readonly #instanced: InstancedMesh | undefined;
  readonly #lod: LOD | undefined;
  readonly #transform = new LocalTransformCache();
  #localFromWorld: LocalFromWorld | undefined;
  #watcher: GeometryWatcher | undefined;
  #seenInstances: { attribute: BufferAttribute; updates: number; count: number; version: number } | undefined;

  constructor(object: Object3D, nodes: ProxyCache<Object3D>, scene: Object3D) {
    super(object, nodes);
    this.#scene = scene;
    this.#isDreiInstance = "instanceKey" in object && "instance" in object;
    this.#instanced = isInstanced(object) ? object : undefined;
    this.#lod = "isLOD" in object ? (object as LOD) : undefined;
    if (isDrawing(object) || FLAGS_WITHOUT_TRIANGLES.some((flag) => flag in object)) this.kind = "other";
    else this.kind = "isMesh" in object || this.#isDreiInstance ? "mesh" : "empty";
  }

  describe(): string {
    return describe(this.object);
  }

  parentObject(): Object3D | null {
    const { parent } = this.object;
    return parent === this.#scene || this.object === this.#scene ? null : parent;
  }

  /** Of an LOD, only the finest level counts. */
  childObjects(): readonly Object3D[] {
    const { children } = this.object;
    if (this.kind === "other" && isDrawing(this.object)) return [];
    const levels = this.#lod?.levels;
    return levels ? children.filter((child) => levels.findIndex(({ object }) => object === child) < 1) : children;
  }

  /** A child with `visible = false` stays solid, because that is how games make an unseen collider. */
  isEnabled(): boolean {
    return true;
  }

  boundingBox(): [Vector3, Vector3] | undefined {
    const positions = this.#mesh()?.geometry?.attributes.position;
    if (!positions) return undefined;
    const own = new Box3().setFromBufferAttribute(positions as BufferAttribute);
    const instances = this.instances();
    const box = instances ? new Box3() : own;
    for (let id = 0; instances && id < instances.count; id++) {
      box.union(own.clone().applyMatrix4(new Matrix4().fromArray(instances.matrices, 16 * id)));
    }
    return box.isEmpty() ? undefined : [box.min, box.max];
  }

  trianglesVersion(): number {
    const geometry = this.#mesh()?.geometry;
    if (!geometry) return 0;
    if (this.#watcher?.geometry !== geometry) this.#watcher = GeometryWatcher.of(geometry);
    return this.#watcher.version();
  }

  triangles(): MeshTriangles | undefined {
    const mesh = this.#mesh();
    if (!mesh?.geometry) return undefined;
    if ("isBatchedMesh" in mesh || "isInstancedBufferGeometry" in mesh.geometry) {
      throw new TypeError(
        `${describe(mesh)} is batched or placed by a shader, so its triangles cannot be read; ` +
          "use an InstancedMesh, pass a shape, or leave it out with the filter option",
      );
    }
    return trianglesOf(mesh);
  }

  instancesVersion(): number {
    if (!this.#instanced) return 0;
    const { instanceMatrix: attribute, count } = this.#instanced;
    const seen = this.#seenInstances;
    if (seen?.attribute === attribute && seen.updates === attribute.version && seen.count === count)
      return seen.version;
    this.#seenInstances = { attribute, updates: attribute.version, count, version: nextVersion() };
    return this.#seenInstances.version;
  }

  instances(): InstanceBuffer | undefined {
    if (!this.#instanced) return undefined;
    const { instanceMatrix, count } = this.#instanced;
    return {
      matrices: instanceMatrix.array,
      count: Math.min(count, instanceMatrix.array.length / 16),
      upload(): void {
        instanceMatrix.needsUpdate = true;
      },
    };
  }

  /** drei's `<Instances>` only draws its `<Instance>` children, and each of those counts as a mesh of its own. */
  override drawsForChildren(): boolean {
    return this.#instanced !== undefined && Array.isArray(this.object.userData.instances);
  }

  pivot(): Vec {
    return this.object.pivot ? vec(this.object.pivot) : new Vec();
  }

  override holder(): Object3D | null {
    return this.object.parent;
  }

  isHidden(): boolean {
    return !this.object.visible;
  }

  newWatch(hasArt: boolean): NodeWatch<Solid> {
    const { object } = this;
    const hasPlainArt =
      !(this.#instanced || this.#isDreiInstance || this.#lod) && (this.kind !== "mesh" || this.trianglesVersion() > 0);
    const isQuick = isPlain(object) && object !== this.#scene && (!hasArt || hasPlainArt);
    return isQuick ? new ThreeWatch(this, hasArt) : new ProxyWatch(this, hasArt);
  }

  protected readLocal(parent: NodeProxy<Object3D> | undefined): Transform {
    const { object } = this;
    if (object === this.#scene) return Transform.IDENTITY;
    if (!object.matrixWorldAutoUpdate) return this.#localFromMatrixWorld(parent);
    if (!object.matrixAutoUpdate) return this.#transform.fromMatrix(object.matrix.elements, object.scale);
    return this.#transform.fromParts(object.position, object.quaternion, object.scale, object.pivot ?? undefined);
  }

  protected writeRotation({ x, y, z, w }: Quat): void {
    this.#edit().quaternion.set(x, y, z, w);
    this.object.updateMatrix();
  }

  protected readPosition(): Vec {
    return vec(this.#edit().position);
  }

  protected writePosition(position: Vec): void {
    this.#edit().position.copy(position);
    this.object.updateMatrix();
  }

  /** The object, with its position, quaternion and scale made current if the game sets its matrix instead. */
  #edit(): Object3D {
    const { object } = this;
    if (object.matrixAutoUpdate) return object;
    const local = Transform.fromMatrix(object.matrix.elements, 0, object.scale);
    const pivot = this.pivot();
    object.position.copy(local.transformPoint(pivot).subtract(pivot));
    object.quaternion.set(local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w);
    object.scale.copy(local.scale);
    return object;
  }

  #mesh(): Mesh | null | undefined {
    if (this.kind !== "mesh") return undefined;
    return this.#isDreiInstance ? (this.object as DreiInstance).instance.current : (this.object as Mesh);
  }

  #localFromMatrixWorld(parent: NodeProxy<Object3D> | undefined): Transform {
    const { object } = this;
    relativeToScene.identity();
    if (isWithin(object, this.#scene)) {
      this.#scene.updateWorldMatrix(true, false, true);
      relativeToScene.copy(this.#scene.matrixWorld).invert();
    }
    const world = this.#transform.fromMatrix(relativeToScene.multiply(object.matrixWorld).elements, object.scale);
    this.#localFromWorld ??= new LocalFromWorld();
    return this.#localFromWorld.get(parent, world);
  }
}
