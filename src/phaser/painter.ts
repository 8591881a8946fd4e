import type Phaser from "phaser";
import type { Vector } from "../2d/index.js";
import type { Painter } from "../adapter/flat/engine.js";
import { cssColor, LABEL_SIZE, TOP_DEPTH } from "../adapter/style.js";
import { isOnDisplayList } from "./display-list.js";

/** Labels are painted this many times too large, so that they are sharp on a dense screen. */
const OVERSAMPLING = 2;

export class PhaserPainter implements Painter {
  readonly #scene: Phaser.Scene;
  readonly #graphics: Phaser.GameObjects.Graphics;
  readonly #labels: Phaser.GameObjects.Text[] = [];
  #labelCount = 0;

  constructor(scene: Phaser.Scene, name: string) {
    this.#scene = scene;
    this.#graphics = scene.add.graphics().setName(name);
    this.#graphics.setDepth(TOP_DEPTH + 1);
  }

  get isLost(): boolean {
    return !isOnDisplayList(this.#graphics);
  }

  get pixel(): number {
    // The canvas has no size on the page until it is shown.
    const density = this.#scene.scale.displayScale.y;
    return (density > 0 && density < Infinity ? density : 1) / (this.#scene.cameras.main?.zoom || 1);
  }

  begin(): void {
    this.#graphics.clear();
    this.#labelCount = 0;
  }

  line(points: readonly Vector[], width: number, color: number, alpha = 1): void {
    const graphics = this.#graphics.lineStyle(width, color, alpha).beginPath();
    for (const { x, y } of points) graphics.lineTo(x, y);
    graphics.strokePath();
  }

  label(text: string, { x, y }: Vector, color: number): void {
    const font = `bold ${OVERSAMPLING * LABEL_SIZE}px sans-serif`;
    this.#labels[this.#labelCount] ??= this.#scene.add
      .text(0, 0, "", { font, stroke: "#000000", strokeThickness: 3 * OVERSAMPLING })
      .setOrigin(0.5, 0)
      .setDepth(this.#graphics.depth);
    const label = this.#labels[this.#labelCount++].setPosition(x, y).setScale(this.pixel / OVERSAMPLING);
    // Each change of a Text paints and uploads its texture.
    if (label.text !== text) label.setText(text).setColor(cssColor(color));
  }

  end(): void {
    for (const spare of this.#labels.splice(this.#labelCount)) spare.destroy();
  }

  destroy(): void {
    this.#graphics.destroy();
    for (const label of this.#labels) label.destroy();
  }
}
