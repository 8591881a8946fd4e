import {
  BufferGeometry,
  DynamicDrawUsage,
  type Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import type { Solid } from "../3d/index.js";
import type { Beam } from "../adapter/beams.js";
import type { Drawing } from "../adapter/binding.js";
import type { AnyWorld } from "../adapter/core.js";
import { TRACER_SECONDS } from "../adapter/style.js";
import { addDrawing } from "./drawing.js";

/** A tracer's length over its thickness, unless the shell is thicker. It needs no unit, so it suits any scene. */
const SLENDERNESS = 6;
const ALONG = new Vector3(0, 0, 1);
const NOTHING = new Matrix4().makeScale(0, 0, 0);

const matrix = new Matrix4();
const middle = new Vector3();
const heading = new Vector3();
const rotation = new Quaternion();
const size = new Vector3();

/** Draws all the shells as one instanced mesh, each as a streak behind its position, and beams as lines. */
export class Tracers implements Drawing<Solid> {
  readonly #group: Group;
  readonly #geometry = new SphereGeometry(0.5, 8, 6);
  readonly #material = new MeshBasicMaterial({ toneMapped: false });
  readonly #beamMaterial = new LineBasicMaterial({ toneMapped: false });
  #mesh: InstancedMesh;
  #beams: LineSegments | undefined;
  /** Instances that may not be scaled to nothing. */
  #drawn = 0;

  constructor(scene: Object3D) {
    this.#group = addDrawing(scene, "gunnery shells");
    this.#mesh = this.#addMesh(64);
  }

  get isLost(): boolean {
    return !this.#group.parent;
  }

  draw(world: AnyWorld<Solid>, color: number, beams: readonly Beam<Solid>[]): void {
    this.#drawBeams(beams);
    if (world.shells.count > this.#mesh.instanceMatrix.count) {
      this.#mesh.removeFromParent().dispose();
      this.#mesh = this.#addMesh(2 * world.shells.count);
    }
    const mesh = this.#mesh;
    let count = 0;
    world.shells.forEach(({ position, velocity, radius }) => {
      const streak = heading.copy(velocity).length() * TRACER_SECONDS;
      const thickness = Math.max(2 * radius, streak / SLENDERNESS);
      rotation.setFromUnitVectors(ALONG, heading.normalize());
      middle.copy(position).addScaledVector(heading, -streak / 2);
      mesh.setMatrixAt(count++, matrix.compose(middle, rotation, size.set(thickness, thickness, streak + 2 * radius)));
    });
    // Some versions of WebGPURenderer size their buffer by the first `count` that they see. So that never changes,
    // and spare instances are scaled to nothing.
    for (let spare = count; spare < this.#drawn; spare++) mesh.setMatrixAt(spare, NOTHING);
    this.#drawn = count;
    mesh.visible = count > 0;
    mesh.instanceMatrix.needsUpdate = true;
    this.#material.color.set(color);
    this.#beamMaterial.color.set(color);
  }

  destroy(): void {
    this.#group.removeFromParent();
    this.#mesh.dispose();
    this.#geometry.dispose();
    this.#material.dispose();
    this.#drawBeams([]);
    this.#beamMaterial.dispose();
  }

  #drawBeams(beams: readonly Beam<Solid>[]): void {
    this.#beams?.removeFromParent().geometry.dispose();
    this.#beams = undefined;
    if (beams.length === 0) return;
    const ends = beams.flatMap(({ points }) => points.slice(1).flatMap((to, index) => [points[index], to]));
    const geometry = new BufferGeometry().setFromPoints(ends.map((end) => new Vector3().copy(end)));
    this.#beams = new LineSegments(geometry, this.#beamMaterial);
    this.#group.add(this.#beams);
  }

  #addMesh(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.#geometry, this.#material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    // three would keep the bounds that the shells had in the first frame.
    mesh.frustumCulled = false;
    this.#group.add(mesh);
    this.#drawn = capacity;
    return mesh;
  }
}
