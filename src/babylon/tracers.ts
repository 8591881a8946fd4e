import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Solid } from "../3d/index.js";
import type { Beam } from "../adapter/beams.js";
import type { Drawing } from "../adapter/binding.js";
import type { AnyWorld } from "../adapter/core.js";
import { beamLines, writeTracerMatrices } from "../adapter/spatial/tracers.js";
import { addDrawing, channelsOf, lineMaterial, setLines, ThinInstanceBatch, unlitMaterial } from "./drawing.js";

/** Draws all the shells as thin instances of one mesh, each as a streak behind its position, and beams as lines. */
export class Tracers implements Drawing<Solid> {
  readonly #materials: StandardMaterial[];
  readonly #shells: ThinInstanceBatch;
  readonly #beams: Mesh;

  constructor(scene: Scene) {
    this.#materials = [unlitMaterial(scene, "gunnery shells"), lineMaterial(scene, "gunnery beams")];
    const [ball, beams] = this.#materials.map((material) => addDrawing(material, material.name));
    CreateSphereVertexData({ diameter: 1, segments: 3 }).applyToMesh(ball);
    this.#shells = new ThinInstanceBatch(ball);
    this.#beams = beams;
  }

  get isLost(): boolean {
    return this.#shells.mesh.isDisposed() || this.#beams.isDisposed();
  }

  draw(world: AnyWorld<Solid>, color: number, beams: readonly Beam<Solid>[]): void {
    this.#shells.draw(world.shells.count, (matrices) => writeTracerMatrices(world, matrices));
    setLines(this.#beams, beamLines(beams));
    for (const material of this.#materials) material.emissiveColor.set(...channelsOf(color));
  }

  destroy(): void {
    for (const resource of [this.#shells.mesh, this.#beams, ...this.#materials]) resource.dispose();
  }
}
