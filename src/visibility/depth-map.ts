import { FULL_TURN } from "../math/trig.js";

/** Radians. A gap narrower than this is a seam between two shadows, which rounding has pulled apart. */
const SEAM = 1e-9;

/** For every bearing, the seconds by which a shot along it has certainly been stopped. */
export class DepthMap {
  /** Piece i runs from bound i to bound i + 1. */
  #bounds = [-Math.PI, Math.PI];
  #depths = [Infinity];

  clear(): this {
    this.#bounds = [-Math.PI, Math.PI];
    this.#depths = [Infinity];
    return this;
  }

  copy(other: DepthMap): this {
    this.#bounds = other.#bounds.slice();
    this.#depths = other.#depths.slice();
    return this;
  }

  /** Stops the bearings of a span by a time. The span may run past ±π. */
  shade(from: number, to: number, depth: number): void {
    if (to > Math.PI) this.#shade(-Math.PI, to - FULL_TURN, depth);
    if (from < -Math.PI) this.#shade(from + FULL_TURN, Math.PI, depth);
    this.#shade(from, to, depth);
  }

  /** Whether every bearing of a span is stopped before a time. */
  isShut(from: number, to: number, time: number): boolean {
    if (to > Math.PI && !this.#isShut(-Math.PI, to - FULL_TURN, time)) return false;
    if (from < -Math.PI && !this.#isShut(from + FULL_TURN, Math.PI, time)) return false;
    return this.#isShut(from, to, time);
  }

  #isShut(from: number, to: number, time: number): boolean {
    const bounds = this.#bounds;
    const depths = this.#depths;
    for (let piece = this.#pieceAt(from); piece < depths.length && bounds[piece] <= to; piece++) {
      if (depths[piece] >= time && bounds[piece + 1] - bounds[piece] > SEAM) return false;
    }
    return true;
  }

  #shade(from: number, to: number, depth: number): void {
    const bounds = this.#bounds;
    const depths = this.#depths;
    for (let piece = this.#pieceAt(from); piece < depths.length && bounds[piece] < to; piece++) {
      if (depths[piece] <= depth) continue;
      if (bounds[piece] < from) this.#split(piece++, from);
      if (bounds[piece + 1] > to) this.#split(piece, to);
      depths[piece] = depth;
    }
  }

  #split(piece: number, bearing: number): void {
    const bounds = this.#bounds;
    const depths = this.#depths;
    for (let at = depths.length; at > piece; at--) {
      bounds[at + 1] = bounds[at];
      depths[at] = depths[at - 1];
    }
    bounds[piece + 1] = bearing;
  }

  #pieceAt(bearing: number): number {
    const bounds = this.#bounds;
    let low = 0;
    for (let high = bounds.length - 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (bounds[middle] <= bearing) low = middle;
      else high = middle;
    }
    return low;
  }
}
