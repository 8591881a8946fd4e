import type { Pen } from "../pen.js";
import { HEIGHT, type Swarm, WIDTH } from "./swarm.js";

/** Red, green and blue for each gun's shells. */
const COLORS = [
  [255, 182, 46],
  [108, 200, 255],
];
/** How much of a pixel's opacity one shell adds, out of 255, so that crowds glow. */
const SHELL_OPACITY = 130;

/** Plots shells straight into pixels: a canvas call for each would cost far more than simulating it. */
export class Dots {
  readonly #canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  readonly #image = new ImageData(WIDTH, HEIGHT);

  draw(pen: Pen, { world }: Swarm): void {
    const pixels = this.#image.data.fill(0);
    world.shells.forEach(({ position: { x, y }, data: gun = 0 }) => {
      if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return;
      const red = 4 * (Math.floor(y) * WIDTH + Math.floor(x));
      const color = COLORS[gun];
      pixels[red] = color[0];
      pixels[red + 1] = color[1];
      pixels[red + 2] = color[2];
      pixels[red + 3] += SHELL_OPACITY;
    });
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    pen.context.globalAlpha = 1;
    pen.context.drawImage(this.#canvas, 0, 0);
  }
}
