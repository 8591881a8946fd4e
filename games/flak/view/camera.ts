import type { Vector } from "gunnery/2d";
import type Phaser from "phaser";
import { clamp } from "../../common/vectors.js";
import type { Level } from "../rules/level.js";

/** A window of any shape shows this much of the world, in square units. */
const AREA = 1120 * 630;
/** How quickly it catches up and how quickly a shake dies down, each second. */
const FOLLOW_RATE = 5;
const SETTLE_RATE = 7;

/** Follows a point, fits the window, stays on the map and shakes. */
export class Camera {
  #camera: Phaser.Cameras.Scene2D.Camera;
  #level: Level;
  #centre: Vector;
  #isBehindTitle: boolean;
  #shake = 0;
  #isSteady = matchMedia("(prefers-reduced-motion: reduce)").matches;

  constructor(scene: Phaser.Scene, level: Level, start: Vector, isBehindTitle: boolean) {
    this.#isBehindTitle = isBehindTitle;
    this.#camera = scene.cameras.main;
    this.#level = level;
    this.#centre = start;
    this.follow(start, 0);
  }

  /** Canvas pixels to a unit. */
  get zoom(): number {
    const { width, height } = this.#camera;
    return Math.max(Math.sqrt((width * height) / AREA), width / this.#level.width, height / this.#level.height);
  }

  /** The part of the world in view. */
  get frame(): Vector & { width: number; height: number } {
    return { ...this.#centre, width: this.#camera.width / this.zoom, height: this.#camera.height / this.zoom };
  }

  /** `pointer` runs from 0 to 1 across and down the window. */
  toWorld(pointer: Vector): Vector {
    const { x, y, width, height } = this.frame;
    return { x: x + (pointer.x - 0.5) * width, y: y + (pointer.y - 0.5) * height };
  }

  shake(units: number): void {
    if (!this.#isSteady) this.#shake = Math.max(this.#shake, units);
  }

  follow(target: Vector, seconds: number): void {
    const { x, y } = this.#centre;
    const share = 1 - Math.exp(-FOLLOW_RATE * seconds);
    const offset = this.#offset();
    this.#centre = this.#onMap(x + (target.x + offset.x - x) * share, y + (target.y + offset.y - y) * share);
    this.#shake *= Math.exp(-SETTLE_RATE * seconds);
    const jolt = (): number => this.#shake * (2 * Math.random() - 1);
    const shown = this.#onMap(this.#centre.x + jolt(), this.#centre.y + jolt());
    this.#camera.setZoom(this.zoom).centerOn(shown.x, shown.y);
  }

  /** The title covers the left of a wide window and the bottom of a tall one, so the action is kept off them. */
  #offset(): Vector {
    const { width, height } = this.frame;
    if (!this.#isBehindTitle) return { x: 0, y: 0 };
    return width > height ? { x: -0.22 * width, y: 0 } : { x: 0, y: 0.28 * height };
  }

  #onMap(x: number, y: number): Vector {
    const { width, height } = this.frame;
    const offset = this.#offset();
    return {
      x: clamp(x, width / 2 + offset.x, this.#level.width - width / 2),
      y: clamp(y, height / 2, this.#level.height - height / 2 + offset.y),
    };
  }
}
