import Phaser from "phaser";
import type { Palette } from "./palette.js";

export function createContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // The hint keeps the canvas in main memory, where tens of thousands of small strokes are cheapest.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`The browser refused a canvas of ${width} × ${height}`);
  return context;
}

/** A canvas, a palette and seeded chance, so that a level looks the same each time that it is painted. */
export class Painter {
  readonly context: CanvasRenderingContext2D;
  readonly palette: Palette;
  #chance = new Phaser.Math.RandomDataGenerator(["flak"]);

  constructor(context: CanvasRenderingContext2D, palette: Palette) {
    this.context = context;
    this.palette = palette;
  }

  between(least: number, most: number): number {
    return this.#chance.realInRange(least, most);
  }

  pick<Choice>(choices: Choice[]): Choice {
    return this.#chance.pick(choices);
  }

  rectangle(colour: string, x: number, y: number, width: number, height: number): void {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  disc(colour: string, x: number, y: number, radius: number): void {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fill();
  }

  /** A disc that fades to nothing at its rim. `colour` is six hex digits. */
  stain(colour: string, x: number, y: number, radius: number): void {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, `${colour}90`);
    gradient.addColorStop(1, `${colour}00`);
    this.context.fillStyle = gradient;
    this.context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  line(colour: string, width: number, path: Path2D): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
    this.context.stroke(path);
  }

  /** Runs `paint`, then puts back the transform, clip and styles. */
  apart(paint: () => void): void {
    this.context.save();
    paint();
    this.context.restore();
  }
}

/** A line through points given as x, y, x, y and so on. */
export function pathThrough(...coordinates: number[]): Path2D {
  return new Path2D(`M${coordinates.join(" ")}`);
}
