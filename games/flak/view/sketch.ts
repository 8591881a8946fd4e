import type { Vector } from "gunnery/2d";
import Phaser from "phaser";
import { bearing, distance } from "../../common/vectors.js";
import { SHARPNESS } from "../art/sprites.js";

export interface Look {
  tint?: number;
  alpha?: number;
  angle?: number;
  /** Multiples of the drawing's own size. `stretch` is along x, and the same as `size` unless given. */
  size?: number;
  stretch?: number;
  glows?: boolean;
}

/** The drawing called "line" is this long, and half as thick. */
const LINE_LENGTH = 4;

/** Sprites that are laid out anew each frame. Lines are stretched sprites too, which smooths them for free. */
export class Sketch {
  #scene: Phaser.Scene;
  #depth: number;
  #images: Phaser.GameObjects.Image[] = [];
  #used = 0;

  constructor(scene: Phaser.Scene, depth: number) {
    this.#scene = scene;
    this.#depth = depth;
  }

  clear(): void {
    for (const image of this.#images) image.setVisible(false);
    this.#used = 0;
  }

  sprite(name: string, { x, y }: Vector, look: Look = {}): void {
    const { tint = 0xffffff, alpha = 1, angle = 0, size = 1, stretch = size, glows = false } = look;
    this.#images[this.#used] ??= this.#scene.add.image(x, y, name).setDepth(this.#depth);
    this.#images[this.#used++]
      .setTexture(name)
      .setPosition(x, y)
      .setRotation(angle)
      .setScale(stretch / SHARPNESS, size / SHARPNESS)
      .setTint(tint)
      .setAlpha(alpha)
      .setBlendMode(glows ? Phaser.BlendModes.ADD : Phaser.BlendModes.NORMAL)
      .setVisible(true);
  }

  line(from: Vector, to: Vector, { width, ...look }: Look & { width: number }): void {
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const stretch = distance(from, to) / LINE_LENGTH;
    this.sprite("line", middle, { ...look, angle: bearing(from, to), stretch, size: (2 * width) / LINE_LENGTH });
  }
}
