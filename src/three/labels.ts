import { type Camera, CanvasTexture, type Group, Sprite, SpriteMaterial, SRGBColorSpace, Vector3 } from "three";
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

/** Writes each turret's status over it. Where there is no canvas, as on a server, it writes nothing. */
export class Labels {
  readonly #group: Group;
  readonly #sprites: Sprite[] = [];
  readonly #materials = new Map<TurretStatus, SpriteMaterial>();

  constructor(group: Group) {
    this.#group = group;
  }

  /** `viewHeight` is in CSS pixels. */
  draw(turrets: Iterable<AnyTurret<Solid>>, camera: Camera, viewHeight: number): void {
    if (!canPaintLabels()) return;
    const { 0: zoomX, 5: zoomY } = camera.projectionMatrix.elements;
    const view: LabelView = {
      height: viewHeight,
      aspect: zoomY / zoomX,
      project: (point) => new Vector3().copy(point).applyMatrix4(this.#group.matrixWorld).project(camera),
    };
    const height = labelHeight(view) / zoomY;
    const width = (height * LABEL_PICTURE.width) / LABEL_PICTURE.height;
    const sceneScale = this.#group.getWorldScale(new Vector3());
    const labelled = labelledTurrets(turrets, view);
    for (const [index, turret] of labelled.entries()) {
      this.#sprites[index] ??= this.#addSprite();
      const sprite = this.#sprites[index];
      sprite.material = this.#materialFor(turret.status);
      sprite.position.copy(turret.position);
      sprite.scale.set(width, height, 1).divide(sceneScale);
    }
    for (const spare of this.#sprites.splice(labelled.length)) spare.removeFromParent();
  }

  destroy(): void {
    for (const material of this.#materials.values()) {
      material.map?.dispose();
      material.dispose();
    }
  }

  #addSprite(): Sprite {
    const sprite = new Sprite();
    sprite.renderOrder = Number.MAX_SAFE_INTEGER;
    sprite.center.set(0.5, -0.5);
    this.#group.add(sprite);
    return sprite;
  }

  #materialFor(status: TurretStatus): SpriteMaterial {
    const material =
      this.#materials.get(status) ??
      new SpriteMaterial({
        map: paint(status),
        sizeAttenuation: false,
        depthTest: false,
        fog: false,
        toneMapped: false,
      });
    this.#materials.set(status, material);
    return material;
  }
}

function paint(status: TurretStatus): CanvasTexture<OffscreenCanvas> {
  const texture = new CanvasTexture(paintLabel(status));
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
