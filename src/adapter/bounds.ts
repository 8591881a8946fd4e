/** A box that is aligned with the axes: its lowest and highest coordinate along each of two or three. */
export interface Bounds {
  readonly min: readonly number[];
  readonly max: readonly number[];
}

/** The bounds of some points, or `undefined` if there are none. */
export function boundsAround(points: Iterable<{ x: number; y: number; z?: number }>): Bounds | undefined {
  const [min, max]: number[][] = [[], []];
  for (const { x, y, z } of points) {
    (z === undefined ? [x, y] : [x, y, z]).forEach((value, axis) => {
      min[axis] = Math.min(min[axis] ?? value, value);
      max[axis] = Math.max(max[axis] ?? value, value);
    });
  }
  return min.length > 0 ? { min, max } : undefined;
}

export function longestSide({ min, max }: Bounds): number {
  return Math.max(...max.map((high, axis) => high - min[axis]));
}

export function overlaps(first: Bounds, second: Bounds): boolean {
  return first.min.every((low, axis) => low < second.max[axis] && second.min[axis] < first.max[axis]);
}

export function containsCentreOf(outer: Bounds, inner: Bounds): boolean {
  return inner.min.every((low, axis) => {
    const centre = (low + inner.max[axis]) / 2;
    return outer.min[axis] <= centre && centre <= outer.max[axis];
  });
}

/** True if, along every axis, the two share at least half of the stretch that they cover together. */
export function nearlyCoincide(first: Bounds, second: Bounds): boolean {
  return first.min.every((low, axis) => {
    const shared = Math.min(first.max[axis], second.max[axis]) - Math.max(low, second.min[axis]);
    const covered = Math.max(first.max[axis], second.max[axis]) - Math.min(low, second.min[axis]);
    return shared >= covered / 2;
  });
}
