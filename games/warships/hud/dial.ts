import { element } from "../../common/dom.js";

const SIZE = 132;

/** A round instrument. It is drawn in a frame whose rim is at radius 1, turned so that up is where the camera looks. */
export class Dial {
  readonly element = element("canvas", "dial");
  readonly #pen: CanvasRenderingContext2D;

  constructor(name: string, label: string) {
    this.element.classList.add(name);
    this.element.role = "img";
    this.element.ariaLabel = label;
    this.element.width = this.element.height = Math.round(SIZE * Math.min(2, devicePixelRatio));
    // Kept off the graphics card, which a machine without one would emulate at great cost.
    const pen = this.element.getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("This browser cannot draw on a canvas.");
    this.#pen = pen;
  }

  /** Wipes it, and returns a pen whose x and y run along the chart's x and z. */
  begin(viewBearing: number): CanvasRenderingContext2D {
    const pen = this.#pen;
    const radius = this.element.width / 2;
    pen.reset();
    pen.setTransform(radius, 0, 0, radius, radius, radius);
    pen.rotate(viewBearing - Math.PI / 2);
    return pen;
  }
}

/** A hull seen from above, bow along +x, from -1 to 1. */
export const HULL_PLAN = new Path2D("M1 0Q.6 .2 .1 .2H-.7Q-1 .18 -1 0Q-1 -.18 -.7 -.2H.1Q.6 -.2 1 0Z");
