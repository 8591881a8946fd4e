/** Coefficients, from the constant term up. */
type Polynomial = readonly number[];

function valueAt(polynomial: Polynomial, x: number): number {
  let value = 0;
  for (let power = polynomial.length - 1; power >= 0; power--) value = value * x + polynomial[power];
  return value;
}

function positiveQuadraticRoots(c: number, b: number, a: number): number[] {
  const discriminant = b * b - 4 * a * c;
  if (discriminant < -1e-14 * b * b) return [];
  // This form loses no digits when b is large, and gives the one root of a straight line when a is 0.
  const root = Math.sqrt(Math.max(discriminant, 0));
  const q = -0.5 * (b < 0 ? b - root : b + root);
  const low = Math.min(c / q, q / a);
  const high = Math.max(c / q, q / a);
  if (!(high > 0)) return [];
  if (high === Infinity) return low > 0 && low < Infinity ? [low] : [];
  return low > 0 ? [low, high] : [high];
}

/** Newton's method, kept inside a bracket over which the sign changes once. */
function rootBetween(polynomial: Polynomial, slope: Polynomial, low: number, high: number): number {
  const rising = valueAt(polynomial, low) < 0;
  let x = (low + high) / 2;
  for (let round = 0; round < 400; round++) {
    const value = valueAt(polynomial, x);
    if (value < 0 === rising) low = x;
    else high = x;
    const next = x - value / valueAt(slope, x);
    if (Math.abs(next - x) <= 1e-15 * x || high - low <= 1e-15 * x) break;
    x = next > low && next < high ? next : (low + high) / 2;
  }
  return x;
}

/** The roots above 0, in rising order. A curve that touches zero to within rounding has a root there. */
export function positiveRoots(polynomial: Polynomial): number[] {
  const degree = polynomial.length - 1;
  if (degree === 2) return positiveQuadraticRoots(polynomial[0], polynomial[1], polynomial[2]);
  if (polynomial[degree] === 0) return positiveRoots(polynomial.slice(0, degree));

  // Between two turning points there is at most one root.
  const slope = polynomial.slice(1).map((coefficient, power) => coefficient * (power + 1));
  const sizes = polynomial.map(Math.abs);
  const roots: number[] = [];
  let low = 0;
  let lowSign = Math.sign(polynomial[0]);
  for (const high of positiveRoots(slope)) {
    const value = valueAt(polynomial, high);
    const sign = Math.abs(value) <= 1e-14 * valueAt(sizes, high) ? 0 : Math.sign(value);
    if (sign === 0) roots.push(high);
    else if (sign === -lowSign) roots.push(rootBetween(polynomial, slope, low, high));
    low = high;
    lowSign = sign;
  }
  if (Math.sign(polynomial[degree]) === -lowSign) {
    let high = 2 * low || 1;
    while (Math.sign(valueAt(polynomial, high)) === lowSign) high *= 2;
    roots.push(rootBetween(polynomial, slope, low, high));
  }
  return roots;
}
