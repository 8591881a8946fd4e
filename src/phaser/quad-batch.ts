import type Phaser from "phaser";
import type { QuadBatch } from "../adapter/flat/engine.js";
import { TOP_DEPTH } from "../adapter/style.js";
import { isOnDisplayList } from "./display-list.js";

/** Draws each quad as two triangles of a Graphics, which every renderer of Phaser 3 and 4 can draw without triangulating. */
export class PhaserQuadBatch implements QuadBatch {
  readonly #graphics: Phaser.GameObjects.Graphics;
  /** The Graphics' own commands, which are written in place because a call for each triangle takes five times as long. */
  readonly #commands: number[] = [];
  readonly #fillTriangle: number;

  constructor(scene: Phaser.Scene, name: string) {
    this.#graphics = scene.add.graphics().setName(name).setDepth(TOP_DEPTH);
    // A command is its code and then its arguments.
    this.#fillTriangle = this.#graphics.fillTriangle(0, 0, 0, 0, 0, 0).commandBuffer.at(-7);
  }

  get isLost(): boolean {
    return !isOnDisplayList(this.#graphics);
  }

  draw(corners: Float32Array, count: number, color: number): void {
    const commands = this.#commands;
    const fillTriangle = this.#fillTriangle;
    const graphics = this.#graphics;
    graphics.commandBuffer = [];
    let next = 0;
    for (const value of graphics.fillStyle(color).commandBuffer) commands[next++] = value;
    for (let at = 0; at < 8 * count; at += 8) {
      for (let second = at + 2; second <= at + 4; second += 2) {
        commands[next++] = fillTriangle;
        commands[next++] = corners[at];
        commands[next++] = corners[at + 1];
        commands[next++] = corners[second];
        commands[next++] = corners[second + 1];
        commands[next++] = corners[second + 2];
        commands[next++] = corners[second + 3];
      }
    }
    commands.length = next;
    graphics.commandBuffer = commands;
  }

  destroy(): void {
    this.#graphics.destroy();
  }
}
