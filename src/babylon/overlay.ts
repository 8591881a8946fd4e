import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Shape, Solid } from "../3d/index.js";
import type { Drawing } from "../adapter/binding.js";
import type { AnyBody, AnyWorld } from "../adapter/core.js";
import { Matrix3 } from "../adapter/spatial/matrix3.js";
import { outlinedBodies, turretLines } from "../adapter/spatial/overlay.js";
import { Transform } from "../adapter/spatial/transform.js";
import { quat, vec } from "../adapter/spatial/vectors.js";
import { bodyColor, OVERLAY_COLORS } from "../adapter/style.js";
import { addDrawing, channelsOf, lineMaterial, setLines, ThinInstanceBatch, TOP_GROUP } from "./drawing.js";
import { Labels } from "./labels.js";

/** Draws what the engine sees: shapes, and each turret's arc, line of fire, aim point and status. */
export class Overlay implements Drawing<Solid> {
  readonly #guns: Mesh;
  readonly #outlines: Outlines[];
  readonly #labels: Labels;

  constructor(scene: Scene) {
    this.#guns = addDrawing(lineMaterial(scene, "gunnery overlay"), "gunnery overlay");
    this.#guns.renderingGroupId = TOP_GROUP;
    this.#outlines = [OVERLAY_COLORS.scenery, OVERLAY_COLORS.target].map((color) => new Outlines(scene, color));
    this.#labels = new Labels(scene);
  }

  get isLost(): boolean {
    return this.#guns.isDisposed();
  }

  draw(world: AnyWorld<Solid>): void {
    const bodies = outlinedBodies(world);
    for (const outlines of this.#outlines) outlines.draw(bodies.filter((body) => bodyColor(body) === outlines.color));
    const { positions, colors } = turretLines(world);
    setLines(this.#guns, positions);
    if (colors.length > 0)
      this.#guns.setVerticesData(
        "color",
        colors.flatMap((color) => [...channelsOf(color), 1]),
      );
    this.#labels.draw(world.turrets);
  }

  destroy(): void {
    this.#guns.dispose(false, true);
    for (const outlines of this.#outlines) outlines.destroy();
    this.#labels.destroy();
  }
}

/** Draws the wireframes of bodies in one colour, with one mesh for all that share a shape. */
class Outlines {
  readonly color: number;
  readonly #material: StandardMaterial;
  readonly #batches = new Map<Shape, ThinInstanceBatch>();

  constructor(scene: Scene, color: number) {
    this.color = color;
    this.#material = Object.assign(lineMaterial(scene, "gunnery outlines"), { alpha: 0.7 });
    this.#material.emissiveColor.set(...channelsOf(color));
  }

  draw(bodies: readonly AnyBody<Solid>[]): void {
    const byShape = new Map<Shape, AnyBody<Solid>[]>();
    for (const body of bodies) byShape.get(body.shape)?.push(body) ?? byShape.set(body.shape, [body]);
    for (const [shape, { mesh }] of this.#batches) {
      if (byShape.has(shape)) continue;
      mesh.dispose();
      this.#batches.delete(shape);
    }
    for (const [shape, copies] of byShape) {
      (this.#batches.get(shape) ?? this.#addBatch(shape)).draw(copies.length, (matrices) => {
        for (const [index, { position, rotation }] of copies.entries()) {
          new Transform(vec(position), quat(rotation), Matrix3.IDENTITY).toMatrix(matrices, 16 * index);
        }
        return copies.length;
      });
    }
  }

  destroy(): void {
    this.draw([]);
    this.#material.dispose();
  }

  #addBatch(shape: Shape): ThinInstanceBatch {
    const batch = new ThinInstanceBatch(addDrawing(this.#material, "gunnery outlines"));
    setLines(batch.mesh, shape.wireframe());
    this.#batches.set(shape, batch);
    return batch;
  }
}
