import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  type Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  MeshBasicMaterial,
  type Object3D,
  SphereGeometry,
} from "three";
import type { Solid } from "../3d/index.js";
import type { Beam } from "../adapter/beams.js";
import type { Drawing } from "../adapter/binding.js";
import type { AnyWorld } from "../adapter/core.js";
import { beamLines, writeTracerMatrices } from "../adapter/spatial/tracers.js";
import { addDrawing } from "./drawing.js";

/** Draws all the shells as one instanced mesh, each as a streak behind its position, and beams as lines. */
export class Tracers implements Drawing<Solid> {
  readonly #group: Group;
  readonly #geometry = new SphereGeometry(0.5, 8, 6);
  readonly #material = new MeshBasicMaterial({ toneMapped: false });
  readonly #beamMaterial = new LineBasicMaterial({ toneMapped: false });
  #mesh: InstancedMesh;
  #beams: LineSegments | undefined;
  /** How many instances were last written. The rest are scaled to nothing. */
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
    const matrices = mesh.instanceMatrix.array as Float32Array;
    const count = writeTracerMatrices(world, matrices);
    // Some versions of WebGPURenderer size their buffer by the first `count` that they see. So that never changes,
    // and spare instances are scaled to nothing.
    matrices.fill(0, 16 * count, 16 * this.#drawn);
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
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(beamLines(beams), 3));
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
