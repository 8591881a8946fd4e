import type { Vector } from "gunnery/2d";
import type Phaser from "phaser";
import { add } from "../../common/vectors.js";
import { centreFor, type Frame, type Size, type Subject, scaleFor, usualScale } from "./framing.js";

/** How quickly it catches up, closes in again after backing off, and settles after a shake, each second. */
const FOLLOW_RATE = 5;
const CLOSING_RATE = 1;
const SETTLE_RATE = 7;

/** Eases toward the framing of its subject, and shakes. */
export class Camera {
  #scene: Phaser.Scene;
  #map: Size;
  #isBehindTitle: boolean;
  #centre: Vector;
  /** How many times the usual width it shows. */
  #breadth = 1;
  #shake = 0;
  #isSteady = matchMedia("(prefers-reduced-motion: reduce)").matches;

  constructor(scene: Phaser.Scene, map: Size, start: Vector, isBehindTitle: boolean) {
    this.#scene = scene;
    this.#map = map;
    this.#isBehindTitle = isBehindTitle;
    this.#centre = start;
    this.cutTo({ player: start, focus: start, threats: [] });
  }

  /** Canvas pixels to a unit. */
  get zoom(): number {
    return this.#scene.scale.width / this.frame.width;
  }

  /** The part of the world in view. */
  get frame(): Frame {
    const window = this.#window;
    const scale = this.#breadth * usualScale(window);
    return { ...this.#centre, width: scale * window.width, height: scale * window.height };
  }

  /** `pointer` runs from 0 to 1 across and down the window. */
  toWorld(pointer: Vector): Vector {
    const { x, y, width, height } = this.frame;
    return { x: x + (pointer.x - 0.5) * width, y: y + (pointer.y - 0.5) * height };
  }

  toWindow(point: Vector): Vector {
    const { x, y, width, height } = this.frame;
    return { x: 0.5 + (point.x - x) / width, y: 0.5 + (point.y - y) / height };
  }

  shake(units: number): void {
    if (!this.#isSteady) this.#shake = Math.max(this.#shake, units);
  }

  cutTo(subject: Subject): void {
    this.follow(subject, Infinity);
  }

  follow(subject: Subject, seconds: number): void {
    const ease = (from: number, to: number, rate: number): number => to + (from - to) * Math.exp(-rate * seconds);
    const window = this.#window;
    const breadth = scaleFor(subject, window) / usualScale(window);
    this.#breadth = ease(this.#breadth, breadth, breadth > this.#breadth ? FOLLOW_RATE : CLOSING_RATE);
    const goal = this.#isBehindTitle
      ? add(subject.focus, this.#titleOffset())
      : centreFor(subject, window, Math.max(breadth, this.#breadth) * usualScale(window), this.#map);
    this.#centre = { x: ease(this.#centre.x, goal.x, FOLLOW_RATE), y: ease(this.#centre.y, goal.y, FOLLOW_RATE) };
    this.#shake = ease(this.#shake, 0, SETTLE_RATE);
    const jolt = (): number => this.#shake * (2 * Math.random() - 1);
    this.#scene.cameras.main.setZoom(this.zoom).centerOn(this.#centre.x + jolt(), this.#centre.y + jolt());
  }

  /** In CSS pixels. */
  get #window(): Size {
    const { width, height, zoom } = this.#scene.scale;
    return { width: width * zoom, height: height * zoom };
  }

  /** The title covers the left of a wide window and the bottom of a tall one, so the action is kept off them. */
  #titleOffset(): Vector {
    const { width, height } = this.frame;
    return width > height ? { x: -0.22 * width, y: 0 } : { x: 0, y: 0.28 * height };
  }
}
