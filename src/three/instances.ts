import { type InstancedMesh, Matrix4, type Object3D, Vector3 } from "three";
import type { Solid } from "../3d/index.js";
import type { Anchor } from "../adapter/face.js";
import type { Pose } from "../adapter/space.js";
import { matrixIn } from "./anchor.js";
import { Edits } from "./edits.js";
import { SolidPlacement } from "./placement.js";
import { quaternionOf } from "./space.js";
import { Freshness } from "./stillness.js";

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
export class InstanceAnchor implements Anchor<Solid> {
  readonly instances: Instances;
  readonly id: number;
  #outer: Matrix4 | undefined;
  #placement: SolidPlacement | undefined;

  constructor(instances: Instances, id: number) {
    this.instances = instances;
    this.id = id;
  }

  /** The same object for as long as nothing changes. */
  read(): SolidPlacement {
    const { instances, id } = this;
    const { mesh } = instances;
    // Those beyond `count` are not drawn.
    const outer = id < mesh.count ? instances.outer() : NOTHING;
    if (instances.hasMoved(id) || outer !== this.#outer || !this.#placement) {
      mesh.getMatrixAt(id, present);
      this.#outer = outer;
      this.#placement = new SolidPlacement(present.premultiply(outer), mesh.scale, this.#placement);
    }
    return this.#placement;
  }

  put(pose: Pose<Solid>): void {
    const { instances, id } = this;
    const { stretch, isFlat } = this.read();
    if (isFlat) return;
    const placed = new Matrix4().makeRotationFromQuaternion(quaternionOf(pose)).multiply(stretch);
    placed.setPosition(new Vector3().copy(pose.position)).premultiply(instances.outer().clone().invert());
    instances.mesh.setMatrixAt(id, placed);
    instances.mesh.instanceMatrix.needsUpdate = true;
  }
}
