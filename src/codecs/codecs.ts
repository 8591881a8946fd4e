import type { Collider } from "../bodies/collider.js";
import type { Team } from "../bodies/teams.js";
import type { BaseShape } from "../collision/shape.js";
import {
  checkChoice,
  checkFlag,
  checkGivenTeam,
  checkList,
  checkNumber,
  checkObject,
  checkOptions,
  checkWhole,
  refuse,
} from "../input/checks.js";
import { Quat } from "../math/quat.js";
import type { Dimensions } from "../math/space.js";
import { Vec } from "../math/vec.js";

/** Things that a save lists once, and names elsewhere by their place in the list. */
export class Catalogue<Item> {
  readonly items: Item[] = [];
  readonly #places = new Map<Item, number>();

  placeOf(item: Item): number {
    if (!this.#places.has(item)) this.#places.set(item, this.items.push(item) - 1);
    return this.#places.get(item) as number;
  }
}

/** A save that is being written or read. */
export interface Archive {
  readonly dimensions: Dimensions;
  readonly mapData: ((data: unknown, kind: "body" | "turret" | "shell") => unknown) | undefined;
  readonly shapes: Catalogue<BaseShape<string>>;
  readonly bodies: Catalogue<Collider>;
  readonly turrets: Catalogue<{ readonly id: number }>;
  /** The engine's side of a public `Body`, which may have been removed. */
  colliderOf(body: unknown): Collider;
}

/** Turns a value into JSON and back. Reading checks it, and blames `name`. */
export interface Codec<Value> {
  encode(value: Value, archive: Archive): unknown;
  decode(name: string, json: unknown, archive: Archive): Value;
}

/** Beyond any position or speed that a shell can get to. */
export const HUGE = 1e60;

/** The numbers that JSON has no way to write are strings. */
const UNWRITABLE = new Map<unknown, number>([
  ["Infinity", Infinity],
  ["-Infinity", -Infinity],
  ["-0", -0],
]);

export function number(min = -Infinity, max = Infinity): Codec<number> {
  return {
    encode: (value) => (Object.is(value, -0) ? "-0" : Number.isFinite(value) ? value : String(value)),
    decode: (name, json) => checkNumber(name, UNWRITABLE.get(json) ?? json, min, max),
  };
}

export function plain<Value>(check: (name: string, json: unknown) => Value): Codec<Value> {
  return { encode: (value) => value, decode: check };
}

export const whole = (min = 0, max = Number.MAX_SAFE_INTEGER): Codec<number> =>
  plain((name, json) => checkWhole(name, json, min, max));
export const choice = <Value>(choices: readonly Value[]): Codec<Value> =>
  plain((name, json) => checkChoice(name, json, choices));
export const flag = plain(checkFlag);
export const text = plain((name, json) =>
  typeof json === "string" ? json : refuse(name, "a string", json, TypeError),
);
export const team = plain<Team>(checkGivenTeam);

export function list<Item>(item: Codec<Item>, least = 0, most = Infinity): Codec<readonly Item[]> {
  return {
    encode: (values, archive) => values.map((value) => item.encode(value, archive)),
    decode: (name, json, archive) =>
      Array.from(checkList(name, json as unknown[], least, most), (one, index) =>
        item.decode(`${name}[${index}]`, one, archive),
      ),
  };
}

/** A codec for one type that is stored as another. */
export function mapped<Value, Stored>(
  codec: Codec<Stored>,
  toStored: (value: Value, archive: Archive) => Stored,
  fromStored: (stored: Stored, name: string, archive: Archive) => Value,
): Codec<Value> {
  return {
    encode: (value, archive) => codec.encode(toStored(value, archive), archive),
    decode: (name, json, archive) => fromStored(codec.decode(name, json, archive), name, archive),
  };
}

/** A field that is left out of the save when it has its usual value. */
export function usually<Value, Usual>(usual: Usual, codec: Codec<Value>): Codec<Value | Usual> {
  const isUsual = (value: unknown): boolean =>
    Object.is(value, usual) || (Array.isArray(usual) && (value as unknown[]).length === 0);
  return {
    encode: (value, archive) => (isUsual(value) ? undefined : codec.encode(value as Value, archive)),
    decode: (name, json, archive) => (json === undefined ? usual : codec.decode(name, json, archive)),
  };
}

export const optional = <Value>(codec: Codec<Value>): Codec<Value | undefined> => usually(undefined, codec);

/** A field that is left out of the save when it equals a new instance of its class. */
export function orNew<Value>(Class: new () => Value, codec: Codec<Value>): Codec<Value> {
  return {
    encode(value, archive) {
      const json = codec.encode(value, archive);
      return JSON.stringify(json) === JSON.stringify(codec.encode(new Class(), archive)) ? undefined : json;
    },
    decode: (name, json, archive) => (json === undefined ? new Class() : codec.decode(name, json, archive)),
  };
}

export type ValueOf<Of> = Of extends Codec<infer Value> ? Value : never;

/** The object that a table of codecs reads and writes. */
export type Decoded<Table> = { [Key in keyof Table]: ValueOf<Table[Key]> };

export function fields<Table extends Record<string, Codec<unknown>>>(table: Table): Codec<Decoded<Table>> {
  const keys = Object.keys(table);
  return {
    encode(value, archive) {
      const json: Record<string, unknown> = {};
      for (const key of keys) {
        const field = table[key].encode(value[key], archive);
        if (field !== undefined) json[key] = field;
      }
      return json;
    },
    decode(name, json, archive) {
      const object = checkObject(name, json);
      checkOptions(name, object, keys);
      const entries = keys.map((key) => [key, table[key].decode(`${name}.${key}`, object[key], archive)]);
      return Object.fromEntries(entries);
    },
  };
}

/** As many numbers as the world has dimensions. */
export function vector(limit = HUGE): Codec<Vec> {
  return mapped(
    list(number(-limit, limit), 2, 3),
    ({ x, y, z }, { dimensions }) => [x, y, z].slice(0, dimensions),
    (numbers, name, { dimensions }) => {
      checkWhole(`${name}.length`, numbers.length, dimensions, dimensions);
      return new Vec().set(numbers[0], numbers[1], numbers[2] ?? 0);
    },
  );
}

/** It is not made unit length again, as that could change its bits. */
function checkUnit(name: string, numbers: readonly number[]): void {
  const length = Math.sqrt(numbers.reduce((sum, value) => sum + value * value, 0));
  if (!(Math.abs(length - 1) < 1e-6)) refuse(`${name}'s length`, "1", length);
}

export const direction = mapped(
  vector(2),
  (value: Vec) => value,
  (value, name) => {
    checkUnit(name, [value.x, value.y, value.z]);
    return value;
  },
);

export const quaternion = mapped(
  list(number(-2, 2), 4, 4),
  ({ x, y, z, w }: Quat) => [x, y, z, w],
  (numbers, name) => {
    checkUnit(name, numbers);
    return new Quat().set(numbers[0], numbers[1], numbers[2], numbers[3]);
  },
);

export function placeIn<Item>(catalogueOf: (archive: Archive) => Catalogue<Item>): Codec<Item> {
  return {
    encode: (item, archive) => catalogueOf(archive).placeOf(item),
    decode(name, json, archive) {
      const { items } = catalogueOf(archive);
      return items[checkWhole(name, json, 0, items.length - 1)];
    },
  };
}

export const bodyPlace = placeIn(({ bodies }) => bodies);

const anyShapePlace = placeIn(({ shapes }) => shapes);

/** A scaled shape is listed after the one that it is a copy of. */
export const shapePlace: Codec<BaseShape<string>> = {
  encode(shape, archive) {
    if (shape.original) anyShapePlace.encode(shape.original, archive);
    return anyShapePlace.encode(shape, archive);
  },
  decode: anyShapePlace.decode,
};

/** The keys that are not methods. */
export type DataKeys<State> = {
  [Key in keyof State]-?: State[Key] extends (...args: never[]) => unknown ? never : Key;
}[keyof State];

/**
 * How each field of some state is saved. `Unsaved` names the caches, and the fields that loading works out from the
 * others. A field that is in neither is a compile error.
 */
export type SavedFields<State, Unsaved extends keyof State = never> = {
  readonly [Key in Exclude<DataKeys<State>, Unsaved>]: Codec<State[Key]>;
};

/**
 * Saves the objects of a class, field by field. It is left out of the declarations, as TypeScript 5.0 has no `NoInfer`.
 * @internal
 */
export function instance<State extends object, Unsaved extends keyof State = never>(
  Class: new () => State,
  table: SavedFields<State, NoInfer<Unsaved>>,
): Codec<State> {
  return mapped(
    fields(table as Record<string, Codec<unknown>>),
    (state: State) => state as Record<string, unknown>,
    (stored) => Object.assign(new Class(), stored),
  );
}
