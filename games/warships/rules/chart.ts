/** A place on the chart, in metres. East is +x and south is +z. */
export interface Place {
  x: number;
  z: number;
}

/** Ships are kept within this distance of the chart's centre. */
export const CHART_RADIUS = 1700;

export function distanceBetween(from: Place, to: Place): number {
  return Math.hypot(to.x - from.x, to.z - from.z);
}

/** To the nearest place on the line between `from` and `to`. */
export function distanceToLine(from: Place, to: Place, { x, z }: Place): number {
  const lineX = to.x - from.x;
  const lineZ = to.z - from.z;
  const along = ((x - from.x) * lineX + (z - from.z) * lineZ) / (lineX * lineX + lineZ * lineZ || 1);
  const fraction = Math.min(1, Math.max(0, along));
  return Math.hypot(x - from.x - lineX * fraction, z - from.z - lineZ * fraction);
}

/** Bearings and headings are three's `rotation.y`: 0 is east, and they grow to port. */
export function bearingTo(from: Place, to: Place): number {
  return Math.atan2(from.z - to.z, to.x - from.x);
}

export function ahead(from: Place, bearing: number, distance: number): Place {
  return { x: from.x + Math.cos(bearing) * distance, z: from.z - Math.sin(bearing) * distance };
}
