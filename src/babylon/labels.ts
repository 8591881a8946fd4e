import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreatePlaneVertexData } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Solid, TurretStatus } from "../3d/index.js";
import type { AnyTurret } from "../adapter/core.js";
import {
  canPaintLabels,
  LABEL_PICTURE,
  type LabelView,
  labelHeight,
  labelledTurrets,
  paintLabel,
} from "../adapter/spatial/status-labels.js";
import { addDrawing, TOP_GROUP, unlitMaterial } from "./drawing.js";

/** Writes each turret's status over it, for the active camera. Where there is no canvas, it writes nothing. */
export class Labels {
  readonly #scene: Scene;
  readonly #planes: Mesh[] = [];
  readonly #materials = new Map<TurretStatus, StandardMaterial>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  draw(turrets: Iterable<AnyTurret<Solid>>): void {
    const camera = this.#scene.activeCamera;
    if (!camera || !canPaintLabels()) return;
    const engine = this.#scene.getEngine();
    const toScreen = camera.getViewMatrix().multiply(camera.getProjectionMatrix());
    const toWorld = toScreen.clone().invert();
    const view: LabelView = {
      height: engine.getRenderHeight() * engine.getHardwareScalingLevel() * camera.viewport.height,
      aspect: engine.getAspectRatio(camera),
      project: ({ x, y, z }) => Vector3.TransformCoordinates(new Vector3(x, y, z), toScreen),
    };
    const labelled = labelledTurrets(turrets, view);
    for (const [index, turret] of labelled.entries()) {
      const material = this.#materialFor(turret.status);
      this.#planes[index] ??= addPlane(material);
      const plane = Object.assign(this.#planes[index], { material });
      // One label's height up the screen, and at the same depth, gives both its place and its size in the world.
      const { x, y, z } = view.project(turret.position);
      const [foot, middle] = [y, y + labelHeight(view)].map((up) =>
        Vector3.TransformCoordinates(new Vector3(x, up, z), toWorld),
      );
      plane.position.copyFrom(middle);
      plane.scaling.setAll(Vector3.Distance(foot, middle));
    }
    for (const spare of this.#planes.splice(labelled.length)) spare.dispose();
  }

  destroy(): void {
    for (const plane of this.#planes) plane.dispose();
    for (const material of this.#materials.values()) material.dispose(false, true);
  }

  #materialFor(status: TurretStatus): StandardMaterial {
    const known = this.#materials.get(status);
    if (known) return known;
    const material = unlitMaterial(this.#scene, "gunnery label");
    const texture = new DynamicTexture("gunnery label", paintLabel(status), this.#scene, true);
    texture.hasAlpha = true;
    texture.update();
    Object.assign(material, { diffuseTexture: texture, useAlphaFromDiffuseTexture: true });
    this.#materials.set(status, material);
    return material;
  }
}

function addPlane(material: StandardMaterial): Mesh {
  const plane = addDrawing(material, "gunnery label");
  CreatePlaneVertexData({ width: LABEL_PICTURE.width / LABEL_PICTURE.height, height: 1 }).applyToMesh(plane);
  return Object.assign(plane, { billboardMode: Mesh.BILLBOARDMODE_ALL, renderingGroupId: TOP_GROUP });
}
