import { angleDelta, degToRad, radToDeg } from "gunnery";
import { MathUtils, PerspectiveCamera, Vector3, type Vector3Like } from "three";
import { ahead, bearingTo, distanceBetween, type Place } from "../rules/chart.js";
import { groundHeight, type Island } from "../rules/land.js";
import type { Unit } from "../rules/unit.js";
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
/** The lens widens to keep the ship's middle and its ends above these rows, and within about this share of the width. */
const FRAME = { middle: 0.78, ends: 0.94, width: 0.78 };
/** Metres between the camera and the ground: enough to clear the pines, and the least, while it is still moving in. */
const HEADROOM = { usual: 28, least: 14 };
/** Metres between the places at which the ground behind the ship is measured. */
const GROUND_STEP = 5;
/** How quickly the camera moves in to avoid land and back out again, as damping rates. */
const DOLLY = { in: 12, out: 3 };

type Ship = Pick<Unit, "position" | "sailing">;

/** How far back the camera can stand with no land under it or in its view of the ship. */
function clearDistance({ distance, height }: Stance, groundAt: (distance: number) => number): number {
  let farthest = distance;
  for (let back = GROUND_STEP; back < farthest; back += GROUND_STEP) {
    const ground = groundAt(back);
    if (ground + HEADROOM.usual > height) return back;
    // By similar triangles, this ground hides the waterline from any farther back.
    if (ground > 0) farthest = Math.min(farthest, (back * height) / ground);
  }
  return farthest;
}

/** Circles the player's ship, and zooms. With land behind the ship, it moves in and widens its lens. */
export class ChaseCamera {
  readonly lens = new PerspectiveCamera(42, 1, 12, HORIZON * 1.3);
  /** The way that it looks. */
  bearing = 0;
  stance = CHASING;
  #magnification = 1;
  #pivotRow = SIGHT_LINE;
  #shake = 0;
  #distance = 0;
  /** The tangent of half the upward field of view that the ship needs. */
  #shipNeeds = 0;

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

  /** With `seconds` of 0 it jumps to its place. */
  follow(ship: Ship, islands: readonly Island[], seconds: number): void {
    const { lens, stance } = this;
    const behind = (distance: number): Place => ahead(ship.position, this.bearing, -distance);
    const groundAt = (distance: number): number => {
      const { x, z } = behind(distance);
      return Math.max(...islands.map((island) => groundHeight(island, x, z)));
    };
    const clear = clearDistance(stance, groundAt);
    const rate = clear < this.#distance ? DOLLY.in : DOLLY.out;
    this.#distance = seconds > 0 ? MathUtils.damp(this.#distance, clear, rate, seconds) : clear;
    const { x, z } = behind(this.#distance);
    const height = Math.max(stance.height, groundAt(this.#distance) + HEADROOM.least);
    lens.position.set(x, height, z);
    this.#shipNeeds = this.#lensFor(ship);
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
    return Math.max(LENS.upward, LENS.across / this.lens.aspect, this.#shipNeeds) / magnification;
  }

  /** The least `#halfHeight` that keeps the ship in its `FRAME`, with the sea at fighting range on the sight line. */
  #lensFor({ position, sailing }: Ship): number {
    const height = this.lens.position.y;
    const halfLength = (sailing?.handling.length ?? 0) / 2;
    const turn = (sailing?.heading ?? 0) - this.bearing;
    const distance = distanceBetween(this.lens.position, position);
    const nearEnd = distance - halfLength * Math.abs(Math.cos(turn));
    // tan(a + b) is at least tan(a) + tan(b), so this errs toward a wider lens.
    const toFit = (range: number, row: number): number =>
      Math.tan(Math.atan2(height, range) - Math.atan2(height, FIGHTING_RANGE)) / (2 * (row - SIGHT_LINE));
    const across = (halfLength * Math.abs(Math.sin(turn))) / Math.hypot(nearEnd, height) / FRAME.width;
    return Math.max(toFit(distance, FRAME.middle), toFit(nearEnd, FRAME.ends), across / this.lens.aspect);
  }
}
