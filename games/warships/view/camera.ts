import { angleDelta, degToRad, radToDeg } from "gunnery";
import { MathUtils, PerspectiveCamera, Vector3, type Vector3Like } from "three";
import { ahead, bearingTo, type Place } from "../rules/chart.js";
import { groundHeight, type Island } from "../rules/land.js";
import { HORIZON } from "./sea.js";

/** From 0 to 1, across and down the window. */
export interface ScreenPoint {
  x: number;
  y: number;
}

/** Where the camera stands. */
export interface Stance {
  distance: number;
  height: number;
  /** How far to the right of the middle the ship appears, in radians. */
  offset: number;
}

export const CHASING: Stance = { distance: 165, height: 56, offset: 0 };
export const ADMIRING: Stance = { distance: 185, height: 42, offset: 0.27 };

/** The tangent of half the field of view: upward, and the least across, which decides it on a phone held upright. */
const LENS = { upward: Math.tan(degToRad(21)), across: Math.tan(degToRad(25)) };
const MAGNIFICATION = 3;
/** The sea at a usual fighting range stays this far down the window. */
export const SIGHT_LINE = 0.37;
const FIGHTING_RANGE = 800;

/** Circles the player's ship, and zooms. */
export class ChaseCamera {
  readonly lens = new PerspectiveCamera(42, 1, 12, HORIZON * 1.3);
  /** The way that it looks. */
  bearing = 0;
  stance = CHASING;
  #magnification = 1;
  #pivotRow = SIGHT_LINE;
  #shake = 0;

  get magnification(): number {
    return this.#magnification;
  }

  /** Zooms about `pivot`, so that what is under the sight stays under it. */
  zoom(zoomed: boolean, pivot: ScreenPoint, seconds: number): void {
    const offAxis = (): number => Math.atan((2 * pivot.x - 1) * this.lens.aspect * this.#halfHeight());
    const before = offAxis();
    if (this.#magnification < 1.02) this.#pivotRow = MathUtils.clamp(pivot.y, 0.28, 0.45);
    this.#magnification = MathUtils.damp(this.#magnification, zoomed ? MAGNIFICATION : 1, 11, seconds);
    this.bearing += offAxis() - before;
  }

  /** Eases round to look past the ship at a place. */
  swingToward(ship: Place, place: Place, briskness: number, seconds: number): void {
    this.bearing += angleDelta(this.bearing, bearingTo(ship, place)) * (1 - Math.exp(-briskness * seconds));
  }

  jolt(metres: number): void {
    this.#shake = Math.max(this.#shake, metres);
  }

  follow(ship: Place, islands: readonly Island[], seconds: number): void {
    const { lens, stance } = this;
    const { x, z } = ahead(ship, this.bearing, -stance.distance);
    const clear = Math.max(stance.height, ...islands.map((island) => groundHeight(island, x, z) + 38));
    const height = seconds > 0 ? MathUtils.damp(lens.position.y, clear, 8, seconds) : clear;
    lens.position.set(x, height, z);
    this.#shake = MathUtils.damp(this.#shake, 0, 7, seconds);
    const tremble = (): number => (MathUtils.randFloatSpread(this.#shake) * 0.01) / this.#magnification;
    const above = (row: number, magnification: number): number =>
      Math.atan((1 - 2 * row) * this.#halfHeight(magnification));
    const zoomTilt = above(this.#pivotRow, this.#magnification) - above(this.#pivotRow, 1);
    const dip = Math.atan(height / FIGHTING_RANGE) + above(SIGHT_LINE, 1) + zoomTilt;
    const offset = lens.aspect > 1 ? stance.offset : 0;
    lens.rotation.set(tremble() - dip, this.bearing + offset - Math.PI / 2 + tremble(), 0, "YXZ");
    lens.fov = 2 * radToDeg(Math.atan(this.#halfHeight()));
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }

  /** Where a point appears, or undefined if it is behind the camera. */
  project(point: Vector3Like): ScreenPoint | undefined {
    const { x, y, z } = new Vector3().copy(point).project(this.lens);
    return z < 1 ? { x: (x + 1) / 2, y: (1 - y) / 2 } : undefined;
  }

  /** The direction in the world that a point of the window shows. */
  rayThrough({ x, y }: ScreenPoint): Vector3 {
    return new Vector3(2 * x - 1, 1 - 2 * y, 0.5).unproject(this.lens).sub(this.lens.position).normalize();
  }

  #halfHeight(magnification: number = this.#magnification): number {
    return Math.max(LENS.upward, LENS.across / this.lens.aspect) / magnification;
  }
}
