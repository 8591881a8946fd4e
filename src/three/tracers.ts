import {
  DynamicDrawUsage,
  type Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import type { World } from "../3d/index.js";
import { TRACER_SECONDS } from "../adapter/look.js";
import { addDrawing } from "./drawing.js";

/** A tracer's length over its thickness, unless the shell is thicker. It needs no unit, so it suits any scene. */
const SLENDERNESS = 6;
const ALONG = new Vector3(0, 0, 1);

const matrix = new Matrix4();
const middle = new Vector3();
const heading = new Vector3();
const rotation = new Quaternion();
const size = new Vector3();

/** Draws all the shells as one instanced mesh, each as a streak behind its position. */
export class Tracers {
  readonly #group: Group;
  readonly #geometry = new SphereGeometry(0.5, 8, 6);
  readonly #material = new MeshBasicMaterial({ toneMapped: false });
  #mesh: InstancedMesh;

  constructor(scene: Object3D) {
    this.#group = addDrawing(scene, "gunnery shells");
    this.#mesh = this.#addMesh(64);
  }

  draw<B, S>(world: World<B, S>, color: number): void {
    if (world.shells.count > this.#mesh.instanceMatrix.count) {
      this.#mesh.removeFromParent().dispose();
      this.#mesh = this.#addMesh(2 * world.shells.count);
    }
    const mesh = this.#mesh;
    mesh.count = 0;
    world.shells.forEach(({ position, velocity, radius }) => {
      const streak = heading.copy(velocity).length() * TRACER_SECONDS;
      const thickness = Math.max(2 * radius, streak / SLENDERNESS);
      rotation.setFromUnitVectors(ALONG, heading.normalize());
      middle.copy(position).addScaledVector(heading, -streak / 2);
      mesh.setMatrixAt(
        mesh.count++,
        matrix.compose(middle, rotation, size.set(thickness, thickness, streak + 2 * radius)),
      );
    });
    mesh.instanceMatrix.needsUpdate = true;
    this.#material.color.set(color);
  }

  destroy(): void {
    this.#group.removeFromParent();
    this.#mesh.dispose();
    this.#geometry.dispose();
    this.#material.dispose();
  }

  #addMesh(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.#geometry, this.#material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    // three would keep the bounds that the shells had in the first frame.
    mesh.frustumCulled = false;
    this.#group.add(mesh);
    return mesh;
  }
}
