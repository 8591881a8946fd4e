import type { Vector } from "gunnery/2d";
import type Phaser from "phaser";
import { clamp } from "../../common/vectors.js";
import { PALETTES } from "../art/palette.js";
import { paintScenery } from "../art/scenery.js";
import { SHARPNESS } from "../art/sprites.js";
import type { Level } from "../rules/level.js";
import { tileCentre } from "../rules/town.js";
import { DEPTH } from "./depths.js";
import type { Look } from "./sketch.js";

/** The widest texture that every phone takes. */
const LARGEST_TEXTURE = 4096;
const WALL_HEIGHT = 13;
const OUT_OF_BOUNDS = 0x989ca4;

/** The scenery. It is one texture, and tracks and craters are stamped into it, so they cost nothing once made. */
export class TownView {
  #ground: Phaser.GameObjects.RenderTexture;
  #scale: number;
  #walls = new Map<number, Phaser.GameObjects.Image[]>();

  constructor(scene: Phaser.Scene, level: Level, zoom: number) {
    this.#scale = Math.min(clamp(Math.ceil(2 * zoom) / 2, 1, 2), LARGEST_TEXTURE / Math.max(level.width, level.height));
    // The clean picture is kept, so that a retry starts at once.
    const key = `${level.name} at ${this.#scale}`;
    if (!scene.textures.exists(key)) {
      for (const old of scene.textures.getTextureKeys()) if (old.includes(" at ")) scene.textures.remove(old);
      scene.textures.addCanvas(key, paintScenery(level, this.#scale));
    }
    const { width, height } = scene.textures.getFrame(key);
    this.#ground = scene.add.renderTexture(0, 0, width, height).setOrigin(0).setDepth(DEPTH.ground);
    this.#ground.setScale(1 / this.#scale).setRenderMode("all");
    const repaint = (): void => void this.#ground.stamp(key, undefined, 0, 0, { originX: 0, originY: 0 });
    repaint();
    // A phone may take the GPU's memory back while another app is in front.
    scene.renderer.on("restorewebgl", repaint);
    scene.events.once("shutdown", () => scene.renderer.off("restorewebgl", repaint));

    this.#surround(scene, level, key);

    const { sun } = PALETTES[level.season];
    level.walls.forEach((isWall, tile) => {
      if (!isWall) return;
      const { x, y } = tileCentre(level, tile);
      const shadow = scene.add.image(x + sun.x * WALL_HEIGHT, y + sun.y * WALL_HEIGHT, "wall");
      const images = [
        shadow.setTint(0x0a0a30).setAlpha(0.36).setDepth(DEPTH.shadows),
        scene.add.image(x, y, "wall").setDepth(DEPTH.walls),
      ];
      for (const image of images) image.setDisplaySize(level.tileSize, level.tileSize);
      this.#walls.set(tile, images);
    });
  }

  /** Leaves a mark for good. */
  mark(name: string, { x, y }: Vector, { size = 1, alpha = 1, angle = Math.random() * 7 }: Look = {}): void {
    const scale = (size * this.#scale) / SHARPNESS;
    this.#ground.stamp(name, undefined, x * this.#scale, y * this.#scale, { scale, alpha, rotation: angle });
  }

  removeWall(tile: number): void {
    for (const image of this.#walls.get(tile) ?? []) image.destroy();
  }

  /** Near an edge the camera looks past the map, so the land goes on there, as the map's dim mirror image. */
  #surround(scene: Phaser.Scene, { width, height }: Level, picture: string): void {
    for (const column of [-1, 0, 1]) {
      for (const row of column === 0 ? [-1, 1] : [-1, 0, 1]) {
        scene.add
          .image((column + 0.5) * width, (row + 0.5) * height, picture)
          .setDisplaySize(width, height)
          .setFlip(column !== 0, row !== 0)
          .setTint(OUT_OF_BOUNDS)
          .setDepth(DEPTH.ground);
      }
    }
  }
}
