// Battles of boxes, as plain data, so that gunnery and the baseline are given the same one.
import type { TurretOptions, Vector } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";
import { houses, movers, type Piece, rectangle } from "./field.js";

export interface Unit extends Piece {
  /** None for scenery. */
  readonly team?: "red" | "blue";
  /** It carries a gun. */
  readonly armed?: boolean;
}

export interface Battle {
  readonly units: readonly Unit[];
  /** Red guns that stand on the ground. */
  readonly posts: readonly Vector[];
  /** What differs from the defaults. */
  readonly gun?: Pick<TurretOptions, "barrelLength" | "range" | "lob" | "spread">;
  /** The guns prefer the enemy that is furthest along x. */
  readonly hasPriority?: boolean;
  /** Along +y. */
  readonly gravity?: number;
}

export const SHELL = { speed: 900 };
/** In 3D. Guns stand at half of a tank's. */
export const HEIGHTS = { tank: 16, house: 40 };

const STILL = { angle: 0, vx: 0, vy: 0, spin: 0 };
const TANK = rectangle(40, 24);
const WALKER = rectangle(20, 20);

/** Two blocks, 1.25 times as wide as deep, whose front ranks start 500 apart. */
export function army(perSide: number): Battle {
  const random = seeded(8);
  const files = Math.round(Math.sqrt(1.5 * perSide));
  const block = (team: Unit["team"], side: number): Unit[] =>
    Array.from({ length: perSide }, (_, index) => ({
      ...TANK,
      ...STILL,
      x: side * (250 + 60 * Math.floor(index / files)),
      y: 50 * ((index % files) - (files - 1) / 2),
      angle: side > 0 ? Math.PI : 0,
      vx: -30 * side,
      team,
      armed: true,
    }));
  const between = Array.from({ length: Math.round(perSide / 25) }, () => ({
    ...rectangle(random.between(40, 80), random.between(40, 80)),
    ...STILL,
    x: random.around(30),
    y: random.around(25 * files),
  }));
  return { units: [...between, ...block("red", -1), ...block("blue", 1)], posts: [], gun: { barrelLength: 24 } };
}

/** No shot exists, high or low: gravity runs along the wall. */
export function wall(gravity: number): Battle {
  const random = seeded(9);
  const walkers = movers(300, 2000, WALKER, 20, 40, 0).map(
    (walker): Unit => ({ ...walker, x: 300 + walker.x / 2, team: "blue" }),
  );
  return {
    units: [{ ...rectangle(20, 40_000), ...STILL, x: 0, y: 1000 }, ...walkers],
    posts: Array.from({ length: 300 }, () => ({ x: random.between(-1100, -100), y: random.between(0, 2000) })),
    gravity,
  };
}

/** `size` multiplies the guns, the walkers, the houses and the area. */
export function town(size: number): Battle {
  const random = seeded(4);
  const side = 7900 * Math.sqrt(size);
  const walkers = movers(500 * size, side, WALKER, 30, 60, 0).map((walker): Unit => ({ ...walker, team: "blue" }));
  return {
    units: [...houses(2000 * size, side), ...walkers],
    posts: Array.from({ length: 1000 * size }, () => ({ x: random.between(0, side), y: random.between(0, side) })),
  };
}

/** The town, with its walkers moved far beyond the guns' range. */
export function outOfRange(size: number): Battle {
  const { units, posts } = town(size);
  return {
    units: units.map((unit) => (unit.team ? { ...unit, x: unit.x + 50_000 } : unit)),
    posts,
    gun: { range: 600 },
  };
}

/** Mortars that must not scatter their shells on the friends who are among the enemy. */
export function dangerClose(): Battle {
  const melee = movers(20, 300, WALKER, 5, 15, 0).map(
    (walker, index): Unit => ({ ...walker, x: 900 + walker.x, y: walker.y - 150, team: index % 2 ? "red" : "blue" }),
  );
  return {
    units: melee,
    posts: [0, 40, 80, 120].map((x) => ({ x, y: 0 })),
    gun: { lob: true, spread: 0.03 },
    gravity: 500,
  };
}
