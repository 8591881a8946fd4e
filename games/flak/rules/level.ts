import { degToRad } from "gunnery/2d";

const SEASONS = ["summer", "autumn", "winter"] as const;
const CREWS = ["recruits", "veterans", "aces"] as const;
const GROUNDS = ["grass", "dirt", "cobbles", "field", "water", "bridge", "rails"] as const;
const STRUCTURES = ["house", "shed", "rampart", "wagon", "tower", "tree", "haystack"] as const;
const SPAWNS = ["player", "tank", "flak", "twin", "ricochet", "mortar", "fuel", "repairs", "ammunition"] as const;

export type Season = (typeof SEASONS)[number];
/** Recruits shoot at where a target is, and are slow. Veterans lead it. Aces also learn how it dodges. */
export type Crew = (typeof CREWS)[number];
export type Ground = (typeof GROUNDS)[number];
export type Structure = Placement<(typeof STRUCTURES)[number]>;
export type Spawn = Placement<(typeof SPAWNS)[number]>;

/** A thing on the map, by its centre. */
export interface Placement<Kind> {
  kind: Kind;
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
  isRound: boolean;
}

export interface Level {
  name: string;
  briefing: string;
  season: Season;
  crews: Crew;
  /** The special rounds that the player sets out with. */
  stock: { ricochet: number; mortar: number };
  columns: number;
  rows: number;
  tileSize: number;
  width: number;
  height: number;
  /** Both in row order. */
  ground: Ground[];
  walls: boolean[];
  structures: Structure[];
  spawns: Spawn[];
}

interface TiledObject {
  type: string;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation: number;
  ellipse?: boolean;
}

/** The parts of Tiled's JSON format that a level uses. */
export interface TiledMap {
  width: number;
  height: number;
  tilewidth: number;
  properties: { name: string; value: unknown }[];
  tilesets: { firstgid: number; tiles: { id: number; type: string }[] }[];
  layers: { name: string; data?: number[] | string; objects?: TiledObject[] }[];
}

/** The top bits of a tile's number say how it is flipped. */
const TILE_ID_BITS = 0x0fffffff;

function oneOf<Name extends string>(names: readonly Name[], value: unknown, what: string): Name {
  const name = names.find((candidate) => candidate === value);
  if (!name) throw new RangeError(`${what} must be one of ${names.join(", ")}, but is ${value}`);
  return name;
}

function tilesOf(map: TiledMap, name: string): number[] {
  const data = map.layers.find((layer) => layer.name === name)?.data;
  if (!Array.isArray(data)) throw new TypeError(`The map needs a tile layer "${name}", saved in CSV format`);
  return data.map((tile) => tile & TILE_ID_BITS);
}

function placementsOf<Kind extends string>(map: TiledMap, name: string, kinds: readonly Kind[]): Placement<Kind>[] {
  const objects = map.layers.find((layer) => layer.name === name)?.objects;
  if (!objects) throw new TypeError(`The map needs an object layer "${name}"`);
  return objects.map(({ type, x, y, width, height, rotation, ellipse }) => {
    // Tiled gives the top left corner, and turns an object about it.
    const angle = degToRad(rotation);
    return {
      kind: oneOf(kinds, type, `The class of an object in "${name}"`),
      x: x + (width * Math.cos(angle) - height * Math.sin(angle)) / 2,
      y: y + (width * Math.sin(angle) + height * Math.cos(angle)) / 2,
      width,
      height,
      angle,
      isRound: ellipse === true,
    };
  });
}

export function readLevel(map: TiledMap, seats = 1): Level {
  const property = (name: string): unknown => {
    const found = map.properties.find((candidate) => candidate.name === name);
    if (!found) throw new TypeError(`The map needs a property "${name}"`);
    return found.value;
  };
  const [{ firstgid, tiles }] = map.tilesets;
  const classOf = (tile: number): string | undefined => tiles.find(({ id }) => id === tile - firstgid)?.type;
  const spawns = placementsOf(map, "units", SPAWNS);
  const players = spawns.filter(({ kind }) => kind === "player").length;
  const wanted = seats === 1 ? "one player" : `${seats} players`;
  if (players !== seats) throw new RangeError(`The map needs ${wanted} in "units", but has ${players}`);
  return {
    name: String(property("name")),
    briefing: String(property("briefing")),
    season: oneOf(SEASONS, property("season"), "The season"),
    crews: oneOf(CREWS, property("crews"), "The crews"),
    stock: { ricochet: Number(property("ricochetRounds")), mortar: Number(property("mortarRounds")) },
    columns: map.width,
    rows: map.height,
    tileSize: map.tilewidth,
    width: map.width * map.tilewidth,
    height: map.height * map.tilewidth,
    ground: tilesOf(map, "ground").map((tile) => oneOf(GROUNDS, classOf(tile), 'The class of a tile in "ground"')),
    walls: tilesOf(map, "walls").map((tile) => tile !== 0),
    structures: placementsOf(map, "structures", STRUCTURES),
    spawns,
  };
}
