import { CanvasTexture, type Group, Sprite, SpriteMaterial, SRGBColorSpace } from "three";
import type { Turret, TurretStatus } from "../3d/index.js";
import { cssColor, STATUS_COLORS } from "../adapter/look.js";

/** Of the picture of one word, in pixels. */
const WIDTH = 256;
const HEIGHT = 48;
/** A label's height as seen from the camera, in radians. */
const SEEN_HEIGHT = 0.03;

/** Writes each turret's status over it. Where there is no canvas, as on a server, it writes nothing. */
export class Labels {
  readonly #group: Group;
  readonly #sprites: Sprite[] = [];
  readonly #materials = new Map<TurretStatus, SpriteMaterial>();

  constructor(group: Group) {
    this.#group = group;
  }

  draw<B, S>(turrets: readonly Turret<B, S>[]): void {
    if (typeof OffscreenCanvas === "undefined") return;
    for (const spare of this.#sprites.splice(turrets.length)) spare.removeFromParent();
    for (const [index, { position, status }] of turrets.entries()) {
      this.#sprites[index] ??= this.#addSprite();
      this.#sprites[index].material = this.#materialFor(status);
      this.#sprites[index].position.copy(position);
    }
  }

  destroy(): void {
    for (const material of this.#materials.values()) {
      material.map?.dispose();
      material.dispose();
    }
  }

  #addSprite(): Sprite {
    const sprite = new Sprite();
    sprite.scale.set((SEEN_HEIGHT * WIDTH) / HEIGHT, SEEN_HEIGHT, 1);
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
    context.font = "bold 34px sans-serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineWidth = 7;
    context.lineJoin = "round";
    context.fillStyle = cssColor(STATUS_COLORS[status]);
    context.strokeText(status, WIDTH / 2, HEIGHT / 2);
    context.fillText(status, WIDTH / 2, HEIGHT / 2);
  }
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
