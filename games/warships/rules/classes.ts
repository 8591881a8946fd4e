import type { Handling } from "./sailing.js";

export type Team = "blue" | "red";

/** Far stronger than Earth's, so that shells arc visibly over a short range. */
export const GRAVITY = { x: 0, y: -40, z: 0 };

/** What a shell carries. */
export interface Charge {
  damage: number;
  /** How far its burst reaches past where it lands, in metres. */
  blast: number;
  /** The size of its flash and its splash; 1 for a destroyer's. */
  calibre: number;
  /** It falls steeply, from behind cover. */
  lobbed?: boolean;
}

export interface Armament {
  charge: Charge;
  /** Each barrel's offset to the side, in metres. A salvo fires them all. */
  barrels: readonly number[];
  barrelLength: number;
  speed: number;
  range: number;
  minRange?: number;
  reload: number;
  /** Degrees a second, and degrees each way. */
  turnRate: number;
  spread: number;
  /** Each mount's arc in degrees, as its middle and its reach each way. Without them, mounts turn all round. */
  arcs?: readonly (readonly [middle: number, reach: number])[];
}

export interface UnitClass {
  name: string;
  model: "corvette" | "destroyer" | "cruiser" | "fort";
  health: number;
  armament: Armament;
  /** Ships only: how it sails, and the range at which its captain likes to fight. */
  ship?: Handling & { fightingRange: number };
}

const TWIN: Armament = {
  charge: { damage: 20, blast: 16, calibre: 1 },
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
  armament: { ...TWIN, charge: { damage: 15, blast: 0, calibre: 1 }, speed: 270, range: 950, reload: 5.5, spread: 1.6 },
  ship: { ...DESTROYER_HULL, topSpeed: 22, turnRate: 0.17, fightingRange: 520 },
};

export const CORVETTE: UnitClass = {
  name: "Corvette",
  model: "corvette",
  health: 640,
  armament: {
    charge: { damage: 17, blast: 0, calibre: 0.8 },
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
    charge: { damage: 28, blast: 0, calibre: 1.45 },
    barrels: [-2.1, 0, 2.1],
    barrelLength: 14,
    speed: 270,
    range: 1100,
    reload: 9,
    turnRate: 18,
    spread: 1.8,
  },
  ship: { length: 168, beam: 22, topSpeed: 16, turnRate: 0.1, fightingRange: 700 },
};

export const BATTERY: UnitClass = {
  name: "Battery",
  model: "fort",
  health: 520,
  armament: {
    charge: { damage: 28, blast: 0, calibre: 1.3 },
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
    charge: { damage: 130, blast: 55, calibre: 2.1, lobbed: true },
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
