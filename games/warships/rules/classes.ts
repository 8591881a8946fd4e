import type { Armament } from "./armament.js";
import type { Handling } from "./sailing.js";

export type Team = "blue" | "red";

/** Far stronger than Earth's, so that shells arc visibly over a short range. */
export const GRAVITY = { x: 0, y: -40, z: 0 };

export interface UnitClass {
  name: string;
  model: "corvette" | "destroyer" | "cruiser" | "fort";
  health: number;
  armament: Armament;
  /** Ships only: a mount on each side, which picks its own targets. */
  secondary?: Armament;
  /** Ships only: how it sails, and the range at which its captain likes to fight. */
  ship?: Handling & { fightingRange: number };
}

const TWIN: Armament = {
  charge: { kind: "shell", calibre: 1, damage: 20, splash: 16 },
  health: 160,
  barrels: [-1.1, 1.1],
  barrelLength: 9.5,
  speed: 340,
  range: 1050,
  reload: 3,
  turnRate: 55,
  spread: 0.45,
  arcs: [
    [0, 130],
    [0, 145],
    [180, 145],
    [180, 130],
  ],
};

/** Port and starboard. Neither bears right ahead or right astern. */
const BEAM_ARCS = [
  [90, 72],
  [-90, 72],
] as const;

export const FLAK: Armament = {
  charge: { kind: "flak", calibre: 0.4, damage: 1 },
  health: 160,
  barrels: [-0.5, 0.5],
  barrelLength: 4.5,
  speed: 480,
  range: 380,
  reload: 0.2,
  turnRate: 140,
  spread: 1.2,
  arcs: BEAM_ARCS,
};

const LAUNCHER: Armament = {
  charge: { kind: "missile", calibre: 1.9, damage: 65, splash: 20 },
  health: 150,
  barrels: [-1.2, 0, 1.2],
  barrelLength: 4.5,
  speed: 105,
  range: 1400,
  minRange: 150,
  reload: 26,
  turnRate: 30,
  spread: 2,
  arcs: BEAM_ARCS,
};

const DESTROYER_HULL = { length: 112, beam: 15, topSpeed: 27, turnRate: 0.25, fightingRange: 560 };

/** The player's ship. */
export const LEADER: UnitClass = {
  name: "Destroyer",
  model: "destroyer",
  health: 2000,
  armament: TWIN,
  ship: DESTROYER_HULL,
};

export const DESTROYER: UnitClass = {
  name: "Destroyer",
  model: "destroyer",
  health: 1000,
  armament: {
    ...TWIN,
    charge: { kind: "shell", calibre: 1, damage: 15 },
    health: 90,
    speed: 270,
    range: 950,
    reload: 5.5,
    spread: 1.6,
  },
  ship: { ...DESTROYER_HULL, topSpeed: 22, turnRate: 0.17, fightingRange: 520 },
};

export const CORVETTE: UnitClass = {
  name: "Corvette",
  model: "corvette",
  health: 640,
  armament: {
    charge: { kind: "shell", calibre: 0.8, damage: 17 },
    health: 70,
    barrels: [0],
    barrelLength: 8,
    speed: 270,
    range: 900,
    reload: 2.2,
    turnRate: 50,
    spread: 1.7,
    arcs: [
      [0, 140],
      [180, 140],
    ],
  },
  ship: { length: 76, beam: 12, topSpeed: 19, turnRate: 0.17, fightingRange: 430 },
};

export const CRUISER: UnitClass = {
  name: "Cruiser",
  model: "cruiser",
  health: 2400,
  armament: {
    ...TWIN,
    charge: { kind: "shell", calibre: 1.45, damage: 28 },
    health: 150,
    barrels: [-2.1, 0, 2.1],
    barrelLength: 14,
    speed: 270,
    range: 1100,
    reload: 9,
    turnRate: 18,
    spread: 1.8,
  },
  secondary: LAUNCHER,
  ship: { length: 168, beam: 22, topSpeed: 16, turnRate: 0.1, fightingRange: 700 },
};

export const BATTERY: UnitClass = {
  name: "Battery",
  model: "fort",
  health: 520,
  armament: {
    charge: { kind: "shell", calibre: 1.3, damage: 28 },
    health: 130,
    barrels: [0],
    barrelLength: 14,
    speed: 280,
    range: 1050,
    reload: 4.5,
    turnRate: 20,
    spread: 1,
  },
};

export const MORTARS: UnitClass = {
  name: "Mortars",
  model: "fort",
  health: 420,
  armament: {
    charge: { kind: "bomb", calibre: 2.1, damage: 130, splash: 55 },
    health: 130,
    barrels: [0],
    barrelLength: 7.5,
    speed: 215,
    range: 1100,
    minRange: 220,
    reload: 13,
    turnRate: 25,
    spread: 0.35,
  },
};
