import { type InstancedMesh, Matrix4, type Object3D, Vector3 } from "three";
import type { Solid } from "../3d/index.js";
import type { TransformAccessor } from "../adapter/binding.js";
import type { ScenePose } from "../adapter/poses.js";
import { matrixIn } from "./accessor.js";
import { Edits } from "./edits.js";
import { quaternionOf } from "./poses.js";
import { Freshness } from "./stillness.js";
import { SolidTransform } from "./transform.js";

const NOTHING = new Matrix4().makeScale(0, 0, 0);
const present = new Matrix4();

/** What the instances of one mesh share. Their matrices are compared in one array, which is kind to the cache. */
export class Instances {
  readonly mesh: InstancedMesh;
  readonly #edits: Edits;
  readonly #freshness = new Freshness();
  readonly #scene: Object3D;
  readonly #seen: Float64Array;
  #outer = new Matrix4();
  #editCount = 0;

  constructor(scene: Object3D, mesh: InstancedMesh) {
    this.mesh = mesh;
    this.#edits = new Edits(mesh, false);
    this.#scene = scene;
    this.#seen = new Float64Array(16 * mesh.count);
  }

  /** From the mesh's frame to the world: the same object for as long as it does not change. */
  outer(): Matrix4 {
    if (this.#freshness.isDue()) this.#look();
    return this.#outer;
  }

  /** A number that changes whenever the mesh's triangles have. */
  editCount(): number {
    if (this.#freshness.isDue()) this.#look();
    return this.#editCount;
  }

  /** True if an instance's own matrix has changed since it was last asked about. */
  hasMoved(id: number): boolean {
    const { array } = this.mesh.instanceMatrix;
    const seen = this.#seen;
    let hasMoved = false;
    for (let at = 16 * id; at < 16 * id + 16; at++) {
      if (seen[at] === array[at]) continue;
      seen[at] = array[at];
      hasMoved = true;
    }
    return hasMoved;
  }

  #look(): void {
    if (!matrixIn(this.#scene, this.mesh, present).equals(this.#outer)) this.#outer = present.clone();
    this.#editCount = this.#edits.count();
  }
}

/** Reads and writes where one instance is. */
export class InstanceAccessor implements TransformAccessor<Solid> {
  readonly instances: Instances;
  readonly id: number;
  #outer: Matrix4 | undefined;
  #transform: SolidTransform | undefined;

  constructor(instances: Instances, id: number) {
    this.instances = instances;
    this.id = id;
  }

  /** The same object for as long as nothing changes. */
  read(): SolidTransform {
    const { instances, id } = this;
    const { mesh } = instances;
    // Those beyond `count` are not drawn.
    const outer = id < mesh.count ? instances.outer() : NOTHING;
    if (instances.hasMoved(id) || outer !== this.#outer || !this.#transform) {
      mesh.getMatrixAt(id, present);
      this.#outer = outer;
      this.#transform = new SolidTransform(present.premultiply(outer), mesh.scale, this.#transform);
    }
    return this.#transform;
  }

  put(pose: ScenePose<Solid>): void {
    const { instances, id } = this;
    const { stretch, isCollapsed } = this.read();
    if (isCollapsed) return;
    const placed = new Matrix4().makeRotationFromQuaternion(quaternionOf(pose)).multiply(stretch);
    placed.setPosition(new Vector3().copy(pose.position)).premultiply(instances.outer().clone().invert());
    instances.mesh.setMatrixAt(id, placed);
    instances.mesh.instanceMatrix.needsUpdate = true;
  }
}
