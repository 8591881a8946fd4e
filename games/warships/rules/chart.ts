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

/** Bearings and headings are three's `rotation.y`: 0 is east, and they grow to port. */
export function bearingTo(from: Place, to: Place): number {
  return Math.atan2(from.z - to.z, to.x - from.x);
}

export function ahead(from: Place, bearing: number, distance: number): Place {
  return { x: from.x + Math.cos(bearing) * distance, z: from.z - Math.sin(bearing) * distance };
}
