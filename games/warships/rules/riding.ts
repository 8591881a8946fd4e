import type { Object3D } from "three";
import { ahead } from "./chart.js";
import type { Sailing } from "./sailing.js";
import { swellHeight } from "./swell.js";

export const SINKING_SECONDS = 16;
/** Radians of outward heel in a turn at full speed. */
const HEEL = 0.1;

/** Sets a hull on the swell: it heaves, pitches, rolls and heels, and when wrecked goes down by the stern. */
export function ride(hull: Object3D, sailing: Sailing, time: number, wreckedFor: number): void {
  const { length, beam, topSpeed } = sailing.handling;
  const water = (bearing: number, distance: number): number => {
    const { x, z } = ahead(sailing, sailing.heading + bearing, distance);
    return swellHeight(x, z, time);
  };
  const [bow, stern] = [water(0, length / 3), water(0, -length / 3)];
  const [port, starboard] = [water(Math.PI / 2, beam), water(Math.PI / 2, -beam)];
  const heave = (bow + stern + port + starboard) / 4;
  const pitch = (bow - stern) / ((2 * length) / 3);
  const roll = (port - starboard) / (2 * beam) - (HEEL * sailing.rudder * sailing.speed) / topSpeed;

  const sunk = Math.min(1, wreckedFor / SINKING_SECONDS);
  const depth = length * (0.06 * sunk + 0.42 * sunk ** 4);
  hull.position.set(sailing.x, heave - depth, sailing.z);
  hull.rotation.set(roll + 0.55 * sunk ** 0.8, sailing.heading, pitch + 0.75 * sunk ** 1.8, "YZX");
}
