import { circle, degToRad, polygon, type Shape, type TurretOptions } from "gunnery/2d";
import { EMPLACEMENT, FUEL, TANK } from "./layers.js";
import {
  ENEMY_BOMB,
  ENEMY_RICOCHET,
  EXPLOSIVE,
  FLAK_SHELL,
  PLAYER_RANGE,
  type Shell,
  TANK_SHELL,
  TWIN_SHELL,
} from "./rounds.js";

export type UnitKind = "player" | "tank" | "flak" | "twin" | "ricochet" | "mortar" | "fuel";

export type Side = "allies" | "garrison";

type AimOption = "range" | "minRange" | "turnRate" | "indirect";
type FireOption = "reload" | "windUp" | "barrelLength" | "barrels" | "burst" | "spread";
type Gun = Pick<TurretOptions, AimOption | FireOption> & { shell: Shell };

export interface Blueprint {
  shape: Shape;
  layer: number;
  team?: Side;
  health: number;
  /** Units and radians a second, for what can drive. */
  engine?: { speed: number; turnRate: number };
  gun?: Gun;
}

const HULL = polygon([
  { x: 22, y: -12 },
  { x: 22, y: 12 },
  { x: 19, y: 15 },
  { x: -21, y: 15 },
  { x: -21, y: -15 },
  { x: 19, y: -15 },
]);

export const BLUEPRINTS: Record<UnitKind, Blueprint> = {
  player: {
    shape: HULL,
    layer: TANK,
    team: "allies",
    health: 100,
    engine: { speed: 145, turnRate: degToRad(230) },
    gun: { shell: EXPLOSIVE, range: PLAYER_RANGE, reload: 0.95, turnRate: degToRad(280), barrelLength: 32 },
  },
  tank: {
    shape: HULL,
    layer: TANK,
    team: "garrison",
    health: 80,
    engine: { speed: 80, turnRate: degToRad(130) },
    gun: { shell: TANK_SHELL, range: 360, reload: 2.4, turnRate: degToRad(80), barrelLength: 34, spread: degToRad(2) },
  },
  // Its slow traverse is its weakness: come at it from where it is not looking.
  flak: {
    shape: circle(27),
    layer: EMPLACEMENT,
    team: "garrison",
    health: 120,
    gun: { shell: FLAK_SHELL, range: 490, reload: 2.5, turnRate: degToRad(42), barrelLength: 52 },
  },
  twin: {
    shape: circle(22),
    layer: EMPLACEMENT,
    team: "garrison",
    health: 80,
    gun: {
      shell: TWIN_SHELL,
      range: 350,
      reload: 1.9,
      turnRate: degToRad(110),
      barrelLength: 30,
      barrels: [-4, 4],
      burst: { count: 6, interval: 0.11 },
      spread: degToRad(4),
    },
  },
  // It banks its shells off a wall to reach a tank in cover. The path is shown while it winds up, which is the warning.
  ricochet: {
    shape: circle(22),
    layer: EMPLACEMENT,
    team: "garrison",
    health: 80,
    gun: {
      shell: ENEMY_RICOCHET,
      indirect: true,
      windUp: 1.2,
      range: 460,
      reload: 3,
      turnRate: degToRad(90),
      barrelLength: 34,
    },
  },
  mortar: {
    shape: circle(22),
    layer: EMPLACEMENT,
    team: "garrison",
    health: 80,
    gun: {
      shell: ENEMY_BOMB,
      range: 480,
      minRange: 150,
      reload: 4.5,
      turnRate: degToRad(70),
      barrelLength: 14,
    },
  },
  fuel: { shape: circle(13), layer: FUEL, health: 1 },
};
