import { type Container, Graphics, Text } from "pixi.js";
import type { Vector } from "../2d/index.js";
import type { Painter } from "../adapter/flat/engine.js";
import { LABEL_SIZE, TOP_DEPTH } from "../adapter/style.js";
import { addSheet } from "./sheet.js";

export class PixiPainter implements Painter {
  readonly #root: Container;
  readonly #sheet: Container;
  readonly #graphics = new Graphics();
  readonly #labels: Text[] = [];
  #labelCount = 0;
  /** The style of the lines that wait to be stroked. Stroking many at once is quicker. */
  #style: { width: number; color: number; alpha: number } | undefined;
  /** The screen's units to a CSS pixel, which differ when the page scales the canvas. */
  #density = 1;

  constructor(root: Container, label: string) {
    this.#root = root;
    this.#sheet = addSheet(root, label, TOP_DEPTH + 1);
    this.#sheet.addChild(this.#graphics);
    this.#sheet.onRender = (renderer): void => {
      const shown = renderer && "clientHeight" in renderer.canvas ? Number(renderer.canvas.clientHeight) : 0;
      this.#density = shown > 0 ? renderer.screen.height / shown : 1;
    };
  }

  get isLost(): boolean {
    return !this.#sheet.parent;
  }

  get pixel(): number {
    let zoom = 1;
    for (let holder: Container | null = this.#root; holder; holder = holder.parent) zoom *= Math.abs(holder.scale.y);
    return this.#density / (zoom || 1);
  }

  begin(): void {
    this.#graphics.clear();
    this.#labelCount = 0;
  }

  line(points: readonly Vector[], width: number, color: number, alpha = 1): void {
    const style = this.#style;
    if (style?.width !== width || style.color !== color || style.alpha !== alpha) this.#stroke();
    this.#style = { width, color, alpha };
    for (const [index, { x, y }] of points.entries()) this.#graphics[index === 0 ? "moveTo" : "lineTo"](x, y);
  }

  label(text: string, point: Vector, color: number): void {
    this.#labels[this.#labelCount] ??= this.#sheet.addChild(
      new Text({
        anchor: { x: 0.5, y: 0 },
        resolution: 2,
        style: {
          fontFamily: "sans-serif",
          fontWeight: "bold",
          fontSize: LABEL_SIZE,
          fill: 0xffffff,
          stroke: { color: 0x000000, width: 3, join: "round" },
        },
      }),
    );
    Object.assign(this.#labels[this.#labelCount++], { text, tint: color, position: point, scale: this.pixel });
  }

  end(): void {
    this.#stroke();
    for (const spare of this.#labels.splice(this.#labelCount)) spare.destroy();
  }

  destroy(): void {
    for (const drawn of [this.#graphics, ...this.#labels, this.#sheet]) if (!drawn.destroyed) drawn.destroy();
  }

  #stroke(): void {
    if (this.#style) this.#graphics.stroke(this.#style);
    this.#style = undefined;
  }
}
