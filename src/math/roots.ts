const HIGHEST_DEGREE = 4;
const STRIDE = HIGHEST_DEGREE + 1;

/** Finds the roots above 0 of a polynomial of up to the fourth degree, without allocating. */
export class Roots {
  /** From the constant term up. Behind them come those of each derivative. */
  readonly coefficients = new Float64Array(STRIDE * HIGHEST_DEGREE);
  /** The result, in rising order. Behind it come the roots of each derivative. */
  readonly values = new Float64Array(STRIDE * HIGHEST_DEGREE);
  /** The bracket that `#refine` works in, and its result. */
  #low = 0;
  #high = 0;

  /** Returns how many there are, up to `wanted`. A curve that touches zero to within rounding has a root there. */
  find(wanted = HIGHEST_DEGREE): number {
    return this.#find(0, HIGHEST_DEGREE, wanted);
  }

  #find(at: number, degree: number, wanted: number): number {
    const { coefficients, values } = this;
    if (degree === 2) return this.#findQuadratic(at);
    if (coefficients[at + degree] === 0) return this.#find(at, degree - 1, wanted);

    // Between two turning points there is at most one root.
    const slope = at + STRIDE;
    for (let power = 1; power <= degree; power++) coefficients[slope + power - 1] = coefficients[at + power] * power;
    const turns = this.#find(slope, degree - 1, HIGHEST_DEGREE);
    let count = 0;
    let low = 0;
    let lowSign = Math.sign(coefficients[at]);
    for (let turn = 0; turn < turns && count < wanted; turn++) {
      const high = values[slope + turn];
      let value = 0;
      let size = 0;
      for (let power = degree; power >= 0; power--) {
        value = value * high + coefficients[at + power];
        size = size * high + Math.abs(coefficients[at + power]);
      }
      const sign = Math.abs(value) <= 1e-14 * size ? 0 : Math.sign(value);
      this.#low = low;
      this.#high = high;
      if (sign === 0) values[at + count++] = high;
      else if (sign === -lowSign) this.#refine(at, degree, lowSign, count++);
      low = high;
      lowSign = sign;
    }
    if (count === wanted || Math.sign(coefficients[at + degree]) !== -lowSign) return count;
    this.#low = low;
    this.#high = 2 * low || 1;
    while (this.#signAtHigh(at, degree) === lowSign) this.#high *= 2;
    this.#refine(at, degree, lowSign, count);
    return count + 1;
  }

  #signAtHigh(at: number, degree: number): number {
    let value = 0;
    for (let power = degree; power >= 0; power--) value = value * this.#high + this.coefficients[at + power];
    return Math.sign(value);
  }

  /** Newton's method, kept inside a bracket over which the sign changes once. */
  #refine(at: number, degree: number, lowSign: number, index: number): void {
    const { coefficients } = this;
    let low = this.#low;
    let high = this.#high;
    let x = (low + high) / 2;
    for (let round = 0; round < 400; round++) {
      let value = 0;
      let slope = 0;
      for (let power = degree; power >= 0; power--) {
        slope = slope * x + value;
        value = value * x + coefficients[at + power];
      }
      if (value < 0 === lowSign < 0) low = x;
      else high = x;
      const next = x - value / slope;
      if (Math.abs(next - x) <= 1e-15 * x || high - low <= 1e-15 * x) break;
      x = next > low && next < high ? next : (low + high) / 2;
    }
    this.values[at + index] = x;
  }

  #findQuadratic(at: number): number {
    const { coefficients, values } = this;
    const c = coefficients[at];
    const b = coefficients[at + 1];
    const a = coefficients[at + 2];
    const discriminant = b * b - 4 * a * c;
    if (discriminant < -1e-14 * b * b) return 0;
    // This form loses no digits when b is large, and gives the one root of a straight line when a is 0.
    const root = Math.sqrt(Math.max(discriminant, 0));
    const q = -0.5 * (b < 0 ? b - root : b + root);
    const low = Math.min(c / q, q / a);
    const high = Math.max(c / q, q / a);
    let count = 0;
    if (low > 0 && low < Infinity) values[at + count++] = low;
    if (high > 0 && high < Infinity) values[at + count++] = high;
    return count;
  }
}
