import { MathUtils } from "three";
import { CHART_RADIUS, distanceToLine, type Place } from "./chart.js";
import { noise } from "./noise.js";

/** Land within about `radius` of a spine, rising to about `height` along it. */
export interface Island {
  from: Place;
  to: Place;
  radius: number;
  height: number;
}

/** Roughly how far a place is from the island's beach; negative ashore. */
export function offshore({ from, to, radius }: Island, x: number, z: number): number {
  const distance = distanceToLine(from, to, { x, z });
  // The bays are too small to matter from far out, and the captains ask often.
  if (distance > radius + 300) return distance - radius;
  const bays = (noise(x / 110, z / 110) - 0.5) * 0.5 + (noise(x / 42, z / 42) - 0.5) * 0.16;
  return distance - radius * (1 + bays);
}

/** The height of the ground: a beach, then slopes that crags break up. Negative under water. */
export function groundHeight(island: Island, x: number, z: number): number {
  const inland = -offshore(island, x, z);
  if (inland < 0) return inland * 0.3;
  const rise = MathUtils.smoothstep(inland / island.radius, 0.04, 1);
  const ridges = 1 - Math.abs(2 * noise(x / 95 + 40, z / 95) - 1);
  const crags = 0.55 + 0.42 * ridges + 0.16 * noise(x / 28, z / 28 + 17);
  return Math.min(inland * 0.3, 3.5) + island.height * rise * crags;
}

/** How far a ship could go from here before it met land or the edge of the chart. */
export function seaRoom(islands: readonly Island[], { x, z }: Place): number {
  let room = CHART_RADIUS - Math.hypot(x, z);
  for (const island of islands) room = Math.min(room, offshore(island, x, z));
  return room;
}
