import { sphere } from "gunnery/3d";
import type { GunOptions } from "gunnery/three";
import { type Object3D, Vector3 } from "three";

export type Weapon = GunOptions<Object3D, unknown>;
export type Side = keyof typeof SIDES;

export const SIDES = {
  navy: { hull: 350, speed: 17, plate: "#aebccb", trim: "#2f6fc0", glow: "#5cc4ff" },
  raider: { hull: 220, speed: 9, plate: "#8f7f7a", trim: "#b5342a", glow: "#ff8a45" },
};
export const [SHIELD, ENGINE] = [500, 80];
/** Seconds: between salvoes, for a raider with both engines to jump, and before a shield starts to mend. */
export const [SALVO, JUMP, MENDING] = [9, 50, 6];
export const RAIDERS = 3;
export const TARGETS = ["Hull", "Port engine", "Starboard engine"];
export const UP = new Vector3(0, 1, 0);

export const isShip = ({ data }: { data?: Object3D }): boolean => data?.name === "ship";
/** A gun dips only a little below its own deck, so each side of the ship needs its own. */
const DECK = { elevationLimits: { min: -0.15 }, inheritVelocity: true };

export const CANNON: Weapon = {
  ...DECK,
  shell: { speed: 110, damage: 4, radius: 0.3, lifetime: 1.5, data: "cannon" },
  range: 105,
  arc: { from: -2.3, to: 2.3 }, // blind astern
  reload: 1.6,
  turnRate: 1.2,
  spread: 0.012,
  barrelLength: 3.6,
  barrels: [-0.45, 0.45],
  priority: (body) => (isShip(body) ? 0 : -Infinity),
};

export const POINT_DEFENCE: Weapon = {
  ...DECK,
  shell: { speed: 85, damage: 1, fuse: 0.5, lifetime: 0.6, data: "flak" },
  range: 42,
  reload: 0.28,
  turnRate: 4,
  spread: 0.07,
  barrelLength: 1.8,
  // Missiles first, then fighters, the nearest of each, and never a ship.
  priority(body, turret) {
    if (isShip(body)) return -Infinity;
    return (body.shell ? 1000 : 0) - new Vector3().copy(body.position).distanceTo(turret.position);
  },
};

export const STINGER: Weapon = {
  shell: { speed: 70, damage: 1.5, lifetime: 1, data: "stinger" },
  range: 45,
  reload: 0.9,
  turnRate: 5,
  priority: CANNON.priority,
};

/** With a body, it can be picked by guns and shot down. */
export const MISSILE = { damage: 14, lifetime: 8, body: { shape: sphere(0.6), health: 2 }, data: "missile" };
