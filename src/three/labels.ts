import { type Camera, CanvasTexture, type Group, Sprite, SpriteMaterial, SRGBColorSpace, Vector3 } from "three";
import type { Solid, TurretStatus } from "../3d/index.js";
import type { AnyTurret } from "../adapter/core.js";
import { cssColor, LABEL_SIZE, OVERLAY_COLORS } from "../adapter/style.js";

/** Of the picture of one word, in pixels. */
const WIDTH = 224;
const HEIGHT = 48;
const FONT_SIZE = 34;

/** Writes each turret's status over it. Where there is no canvas, as on a server, it writes nothing. */
export class Labels {
  readonly #group: Group;
  readonly #sprites: Sprite[] = [];
  readonly #materials = new Map<TurretStatus, SpriteMaterial>();

  constructor(group: Group) {
    this.#group = group;
  }

  /** Where labels would overlap, only the nearest is shown. `viewHeight` is in CSS pixels. */
  draw(turrets: Iterable<AnyTurret<Solid>>, camera: Camera, viewHeight: number): void {
    if (typeof OffscreenCanvas === "undefined") return;
    const { 0: zoomX, 5: zoomY } = camera.projectionMatrix.elements;
    // On a screen that runs from −1 to 1.
    const height = (2 * LABEL_SIZE * HEIGHT) / FONT_SIZE / viewHeight;
    const width = (height * WIDTH) / HEIGHT;
    const sceneScale = this.#group.getWorldScale(new Vector3());
    const candidates = Array.from(turrets, (turret) => ({
      turret,
      seen: new Vector3().copy(turret.position).applyMatrix4(this.#group.matrixWorld).project(camera),
    }))
      .filter(({ seen }) => Math.max(Math.abs(seen.x), Math.abs(seen.y), Math.abs(seen.z)) <= 1)
      .sort((first, second) => first.seen.z - second.seen.z);
    const taken: Vector3[] = [];
    for (const { turret, seen } of candidates) {
      const overlaps = ({ x, y }: Vector3): boolean =>
        Math.abs(x - seen.x) < (width * zoomX) / zoomY && Math.abs(y - seen.y) < height;
      if (taken.some(overlaps)) continue;
      this.#sprites[taken.length] ??= this.#addSprite();
      const sprite = this.#sprites[taken.length];
      sprite.material = this.#materialFor(turret.status);
      sprite.position.copy(turret.position);
      sprite.scale.set(width / zoomY, height / zoomY, 1).divide(sceneScale);
      taken.push(seen);
    }
    for (const spare of this.#sprites.splice(taken.length)) spare.removeFromParent();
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
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = canvas.getContext("2d");
  if (context) {
    context.font = `bold ${FONT_SIZE}px sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineWidth = 7;
    context.lineJoin = "round";
    context.fillStyle = cssColor(OVERLAY_COLORS.status[status]);
    context.strokeText(status, WIDTH / 2, HEIGHT / 2);
    context.fillText(status, WIDTH / 2, HEIGHT / 2);
  }
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
