// `Math.sin` and its kin give different bits in different engines. These use arithmetic alone.

export const FULL_TURN = 2 * Math.PI;
const QUARTER_TURN = Math.PI / 2;

/** An angle with its sine and cosine. A record, so that hot code gets both without allocating. */
export class Phase {
  angle = 0;
  sin = 0;
  cos = 1;

  set(angle: number): this {
    this.angle = angle;
    return this.resolve();
  }

  /** Taylor series about the nearest quarter turn, where they are exact to rounding. */
  resolve(): this {
    const angle = Math.abs(this.angle) > FULL_TURN ? this.angle % FULL_TURN : this.angle;
    const quarters = Math.floor(angle / QUARTER_TURN + 0.5);
    const x = angle - quarters * QUARTER_TURN;
    const s = x * x;
    const sinTail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000)));
    const cosTail = 1 / 3628800 - s * (1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000)));
    const sin = x - x * s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * sinTail)));
    const cos = 1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * (1 / 40320 - s * cosTail))));
    const sign = quarters & 2 ? -1 : 1;
    this.sin = sign * (quarters & 1 ? cos : sin);
    this.cos = sign * (quarters & 1 ? -sin : cos);
    return this;
  }
}

const ARCTAN_OF_EIGHTHS = Float64Array.of(
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.35877067027057225,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
);

/** The angle of (x, y), in [−π, π]. Uses atan(t) = atan(k) + atan((t − k) / (1 + t·k)) with k the nearest eighth. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  if (up === 0) return x < 0 ? Math.PI : 0;
  const tangent = up > across ? across / up : up / across;
  const eighths = (tangent * 8 + 0.5) | 0;
  const rest = (tangent - eighths / 8) / (1 + (tangent * eighths) / 8);
  const s = rest * rest;
  const series = 1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * (1 / 11 - s * (1 / 13)))));
  const inOctant = ARCTAN_OF_EIGHTHS[eighths] + (rest - rest * s * series);
  const inQuadrant = up > across ? QUARTER_TURN - inOctant : inOctant;
  const angle = x < 0 ? Math.PI - inQuadrant : inQuadrant;
  return y < 0 ? -angle : angle;
}
