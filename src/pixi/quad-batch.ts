import { type Container, Graphics, Mesh, MeshGeometry, Texture } from "pixi.js";
import type { QuadBatch } from "../adapter/flat/engine.js";
import { TOP_DEPTH } from "../adapter/style.js";
import { addSheet } from "./sheet.js";

/** The corners of a quad's two triangles. */
const TRIANGLES = [0, 1, 2, 0, 2, 3];

/** Draws all the quads as one mesh, in a single draw call. */
export class PixiQuadBatch implements QuadBatch {
  readonly #sheet: Container;
  readonly #geometry = new MeshGeometry({ shrinkBuffersToFit: false });
  readonly #mesh = new Mesh({ geometry: this.#geometry, texture: Texture.WHITE, visible: false });
  /** PixiJS's canvas renderer cannot draw meshes. */
  readonly #canvasQuads = new Graphics();
  #indices = new Uint32Array();
  #corners: Float32Array = new Float32Array();
  #count = 0;

  constructor(root: Container, label: string) {
    this.#geometry.batchMode = "no-batch";
    this.#sheet = addSheet(root, label, TOP_DEPTH);
    this.#sheet.addChild(this.#mesh, this.#canvasQuads);
    // Early versions of PixiJS 8 pass no renderer, and have none without meshes.
    this.#sheet.onRender = (renderer): void => {
      if (!renderer || "mesh" in renderer.renderPipes) this.#updateMesh();
      else this.#updateGraphics();
    };
  }

  get isLost(): boolean {
    return !this.#sheet.parent;
  }

  draw(corners: Float32Array, count: number, color: number): void {
    this.#corners = corners;
    this.#count = count;
    this.#sheet.tint = color;
  }

  destroy(): void {
    for (const drawn of [this.#mesh, this.#canvasQuads, this.#sheet]) if (!drawn.destroyed) drawn.destroy();
    this.#geometry.destroy(true);
  }

  #updateMesh(): void {
    const [geometry, corners] = [this.#geometry, this.#corners];
    this.#mesh.visible = this.#count > 0;
    if (this.#count === 0) return;
    if (geometry.positions === corners)
      geometry.getBuffer("aPosition").update(8 * this.#count * corners.BYTES_PER_ELEMENT);
    else {
      geometry.uvs = new Float32Array(corners.length);
      geometry.positions = corners;
      this.#indices = Uint32Array.from(
        { length: (6 * corners.length) / 8 },
        (_, at) => 4 * Math.floor(at / 6) + TRIANGLES[at % 6],
      );
    }
    geometry.indices = this.#indices.subarray(0, 6 * this.#count);
  }

  #updateGraphics(): void {
    this.#canvasQuads.clear();
    for (let at = 0; at < 8 * this.#count; at += 8) this.#canvasQuads.poly([...this.#corners.subarray(at, at + 8)]);
    this.#canvasQuads.fill(0xffffff);
  }
}
