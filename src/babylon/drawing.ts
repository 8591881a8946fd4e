import { Constants } from "@babylonjs/core/Engines/constants.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The last rendering group. Babylon.js clears the depth buffer before each, so this one is drawn over everything. */
export const TOP_GROUP = 3;

/** The red, green and blue of 0xRRGGBB, from 0 to 1. */
export function channelsOf(color: number): [number, number, number] {
  return [(color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255];
}

/** A white material that no light or fog changes. */
export function unlitMaterial(
  scene: Scene,
  name: string,
  fillMode: number = Constants.MATERIAL_TriangleFillMode,
): StandardMaterial {
  const material = new StandardMaterial(name, scene);
  const settings = { disableLighting: true, fogEnabled: false, backFaceCulling: false, doNotSerialize: true };
  return Object.assign(material, settings, { emissiveColor: Color3.White(), fillMode });
}

export function lineMaterial(scene: Scene, name: string): StandardMaterial {
  return unlitMaterial(scene, name, Constants.MATERIAL_LineListDrawMode);
}

/** An empty mesh for the adapter to draw with. The game's own rays pass through it, and it is never culled or saved. */
export function addDrawing(material: StandardMaterial, name: string): Mesh {
  const settings = {
    isPickable: false,
    alwaysSelectAsActiveMesh: true,
    doNotSyncBoundingInfo: true,
    doNotSerialize: true,
  };
  return Object.assign(new Mesh(name, material.getScene()), settings, { material });
}

/** Gives a mesh separate lines, as flat xyz numbers with two points for each line. */
export function setLines(mesh: Mesh, positions: Float32Array): void {
  mesh.setEnabled(positions.length > 0);
  if (positions.length === 0) return;
  mesh.isUnIndexed = true;
  mesh.setVerticesData("position", positions);
}

/** Draws a mesh many times, from a buffer of matrices that grows as it needs to. */
export class ThinInstanceBatch {
  readonly mesh: Mesh;
  #matrices = new Float32Array();

  constructor(mesh: Mesh) {
    this.mesh = mesh;
  }

  /** `write` fills in at most `most` matrices, and returns how many. */
  draw(most: number, write: (matrices: Float32Array) => number): void {
    const { mesh } = this;
    if (16 * most > this.#matrices.length) {
      this.#matrices = new Float32Array(2 * 16 * most);
      mesh.thinInstanceSetBuffer("matrix", this.#matrices, 16, false);
    }
    const count = write(this.#matrices);
    // A mesh with no thin instances would draw itself.
    mesh.setEnabled(count > 0);
    if (count === 0) return;
    mesh.thinInstanceCount = count;
    mesh.thinInstanceBufferUpdated("matrix");
  }
}
