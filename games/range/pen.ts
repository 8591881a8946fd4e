import type { Body, Vector } from "gunnery/2d";
import { add, polar } from "../common/vectors.js";

export const INK = "#0e151b";
export const PAPER = "#f3ecd9";
export const FAINT = "#9fb0bb";
export const ACCENT = "#ffb62e";
export const GOOD = "#9bd35a";
export const BAD = "#ff5d43";
export const SKY = "#6cc8ff";
export const VIOLET = "#c792ff";
export const STEEL = "#3b5568";

export interface Style {
  fill?: string;
  stroke?: string;
  /** Of the stroke; 1.5 by default. */
  width?: number;
  dashed?: boolean;
  alpha?: number;
  /** Goes under what is already drawn. */
  behind?: boolean;
}

/** The few marks that the Range's diagrams are made of. */
export class Pen {
  /** In board units. */
  textSize = 13;

  constructor(readonly context: CanvasRenderingContext2D) {}

  line(points: readonly Vector[], style: Style): void {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    this.#paint(style);
  }

  circle({ x, y }: Vector, radius: number, style: Style): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.#paint(style);
  }

  /** A rounded rectangle about its centre. */
  block({ x, y }: Vector, width: number, height: number, style: Style): void {
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - height / 2, width, height, 2);
    this.#paint(style);
  }

  /** Exactly the outline that the engine tests. */
  body<Data>(body: Body<Data>, style: Style): void {
    this.inFrame(body.position, body.rotation, () => {
      for (const outline of body.shape.outlines()) this.line(outline, style);
    });
  }

  arrow(from: Vector, to: Vector, style: Style): void {
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    this.line([from, to], style);
    this.line([add(to, polar(angle + 2.7, 8)), to, add(to, polar(angle - 2.7, 8))], { ...style, dashed: false });
  }

  burst(centre: Vector, radius: number, alpha: number = 1): void {
    const star = (size: number): Vector[] =>
      Array.from({ length: 18 }, (_, tip) => add(centre, polar((tip * Math.PI) / 9, tip % 2 ? size * 0.45 : size)));
    this.line(star(radius), { fill: BAD, alpha });
    this.line(star(radius * 0.65), { fill: "#ffe9a8", alpha });
  }

  handle(centre: Vector): void {
    this.circle(centre, 11, { fill: PAPER, alpha: 0.16 });
    this.circle(centre, 5.5, { fill: PAPER, stroke: INK });
  }

  /** Upright however the pen is turned. Centred on the point, or clear of it by `drop` down the page (up if negative). */
  text(words: string, at: Vector, color: string, drop: number = 0): void {
    const { context } = this;
    const { a, b } = context.getTransform();
    this.inFrame(at, -Math.atan2(b, a), () => {
      Object.assign(context, {
        font: `600 ${this.textSize}px system-ui, sans-serif`,
        textAlign: "center",
        textBaseline: "middle",
      });
      Object.assign(context, { fillStyle: color, strokeStyle: INK, lineWidth: 3, lineJoin: "round", globalAlpha: 1 });
      context.setLineDash([]);
      const y = drop + (Math.sign(drop) * this.textSize) / 2;
      context.strokeText(words, 0, y);
      context.fillText(words, 0, y);
    });
  }

  /** Graph paper over the square that reaches `reach` each way from the origin. */
  grid(reach: number): void {
    this.context.beginPath();
    for (let offset = -reach; offset <= reach; offset += 40) {
      this.context.moveTo(offset, -reach);
      this.context.lineTo(offset, reach);
      this.context.moveTo(-reach, offset);
      this.context.lineTo(reach, offset);
    }
    this.#paint({ stroke: SKY, width: 1, alpha: 0.07 });
  }

  inFrame({ x, y }: Vector, rotation: number, draw: () => void): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(rotation);
    draw();
    this.context.restore();
  }

  #paint({ fill, stroke, width = 1.5, dashed = false, alpha = 1, behind = false }: Style): void {
    const { context } = this;
    context.globalAlpha = alpha;
    context.globalCompositeOperation = behind ? "destination-over" : "source-over";
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (!stroke) return;
    Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineJoin: "round", lineCap: "round" });
    context.setLineDash(dashed ? [4, 5] : []);
    context.stroke();
  }
}
