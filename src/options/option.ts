import type { Collider } from "../bodies/collider.js";
import { bodyPlace, type Codec, fields, mapped, number, optional, plain, vector } from "../codecs/codecs.js";
import { data } from "../codecs/data.js";
import { BaseShape } from "../collision/shape.js";
import {
  checkChoice,
  checkFlag,
  checkFunction,
  checkNumber,
  checkOptions,
  checkPositive,
  checkWhole,
  refuse,
} from "../input/checks.js";
import { readVector } from "../input/vectors.js";
import type { Space } from "../math/space.js";
import { Vec } from "../math/vec.js";

/** What reading a game's options needs of its world. */
export interface OptionContext {
  readonly space: Space;
  /** The engine's side of a body of this world. */
  colliderOf(name: string, body: unknown, mayBeRemoved?: boolean): Collider;
}

/** All that the engine knows of one option. `Given` is its value as a game sees it, and `Value` as the engine does. */
export interface Option<Given, Value = Given> {
  /** Its value when it is left out. */
  readonly fallback: Value;
  /** It cannot be left out. */
  readonly isRequired?: boolean;
  /** Changing this option does not make a gun check its aim again. */
  readonly isInert?: boolean;
  /** Refuses a bad value. Returns a copy that shares nothing which the game could change later. */
  check(name: string, value: unknown, context: OptionContext): Given;
  resolve(given: Given, context: OptionContext): Value;
  /** Whether an unchecked value from the game equals one that was given before. */
  equals(given: Given, value: unknown): boolean;
  /** Its saved form. What is read is then checked as a game's value is. */
  readonly codec: Codec<Given>;
}

type Check<Value> = (name: string, value: unknown, context: OptionContext) => Value;
type AnyOption = Option<unknown, unknown>;
export type OptionTable = Readonly<Record<string, AnyOption>>;

/** A table with an entry for each option of a public type. An option that only one of the two has is a compile error. */
export type TableFor<Options> = { readonly [Key in keyof Options]-?: AnyOption };

/** The options of a table as a game gave them, and as the engine uses them, with the defaults filled in. */
export type Given<Table> = {
  readonly [Key in keyof Table]?: Table[Key] extends Option<infer Is, unknown> ? Is : never;
};
export type Resolved<Table> = { readonly [Key in keyof Table]: Table[Key] extends { fallback: infer Is } ? Is : never };

const asItIs = plain((_name, json) => json);

/** An option that is a number, a string or a boolean, or is kept by reference. */
export function option<Value, const Fallback>(
  fallback: Fallback,
  check: Check<Value>,
  codec = asItIs as Codec<Value>,
): Option<Value, Value | Fallback> {
  return { fallback, check, codec, resolve: (given) => given, equals: (given, value) => given === value };
}

export function numberOption<Fallback extends number | undefined>(
  fallback: Fallback,
  check: Check<number>,
): Option<number, number | Fallback> {
  return option(fallback, check, number());
}

export const between =
  (min: number, max?: number): Check<number> =>
  (name, value) =>
    checkNumber(name, value, min, max);
export const positive =
  (max: number): Check<number> =>
  (name, value) =>
    checkPositive(name, value, max);
export const wholeBetween =
  (min: number, max: number): Check<number> =>
  (name, value) =>
    checkWhole(name, value, min, max);

export const flagOption = (fallback: boolean): Option<boolean> => option(fallback, checkFlag);

export function choiceOption<const Choice>(choices: readonly Choice[]): Option<Choice> {
  return option(choices[0], (name, value) => checkChoice(name, value, choices));
}

export function required<Is, Value>(base: Option<Is, Value | undefined>): Option<Is, Value> {
  return { ...base, isRequired: true } as Option<Is, Value>;
}

/** A number that the engine holds to a limit, where a larger one would mean the same. */
export function capped(base: Option<number>, most: number): Option<number> {
  return { ...base, resolve: (given) => Math.min(given, most) };
}

export function dataOption(kind: "body" | "turret" | "shell"): Option<unknown> {
  return { ...option(undefined, (_name, value) => value, data(kind)), isInert: true };
}

/** A game's function. A save holds only that it was set. */
export function functionOption<Callback>(): Option<Callback, Callback | undefined> {
  const unsaved = { encode: () => undefined, decode: (name: string, json: unknown) => refuse(name, "left out", json) };
  return { ...option(undefined, (name, value) => checkFunction(name, value as Callback), unsaved), isInert: true };
}

export function vectorOption<Fallback extends Vec | undefined>(fallback: Fallback): Option<object, Vec | Fallback> {
  const toVec = (given: object): Vec => Object.assign(new Vec(), given);
  return {
    fallback,
    check: (name, value, { space }) => Object.freeze(space.vector(readVector(name, value, space.dimensions))),
    resolve: toVec,
    equals: (given, value) => Object.entries(given).every(([axis, at]) => Reflect.get(Object(value), axis) === at),
    codec: mapped(vector(), toVec, (stored): object => stored),
  };
}

export function bodyOption(check: Check<Collider>): Option<unknown, Collider | undefined> {
  return {
    fallback: undefined,
    check: (name, value, context) => check(name, value, context).handle,
    resolve: (given, context) => context.colliderOf("", given, true),
    equals: (given, value) => given === value,
    codec: mapped(
      bodyPlace,
      (given: unknown, archive) => archive.colliderOf(given),
      ({ handle }) => handle,
    ),
  };
}

export function checkShape(name: string, shape: unknown, { space }: Pick<OptionContext, "space">): BaseShape<string> {
  if (shape instanceof BaseShape && shape.dimensions === space.dimensions) return shape;
  refuse(name, `a shape from gunnery/${space.dimensions}d`, shape, TypeError);
}

/** A set of options. It is an option itself, such as `homing`, or all that one call takes. */
export class OptionGroup<Table extends OptionTable> implements Option<Given<Table>, Resolved<Table> | undefined> {
  readonly fallback: Resolved<Table> | undefined;
  readonly options: Table;
  readonly keys: readonly string[];
  readonly codec: Codec<Given<Table>>;
  readonly #defaults: Resolved<Table>;
  readonly #required: readonly string[];

  constructor(table: Table) {
    const each = <Value>(pick: (one: AnyOption) => Value): Record<string, Value> =>
      Object.fromEntries(Object.entries(table).map(([key, one]) => [key, pick(one)]));
    this.options = table;
    this.keys = Object.keys(table);
    this.codec = fields(each(({ codec }) => optional(codec))) as Codec<never>;
    this.#defaults = each(({ fallback }) => fallback) as Resolved<Table>;
    this.#required = this.keys.filter((key) => table[key].isRequired);
  }

  check(name: string, value: unknown, context: OptionContext): Given<Table> {
    checkOptions(name, value, this.keys);
    return this.read(`${name}.`, value as object, context);
  }

  /** Checks those of an object's fields that are in the table. `prefix` goes before each one's name in an error. */
  read(prefix: string, options: object, context: OptionContext): Given<Table> {
    const given: Record<string, unknown> = {};
    for (const key of this.keysIn(options)) {
      const value = Reflect.get(options, key);
      if (value !== undefined) given[key] = this.options[key].check(prefix + key, value, context);
    }
    for (const key of this.#required) if (!(key in given)) this.options[key].check(prefix + key, undefined, context);
    return Object.freeze(given) as Given<Table>;
  }

  /** The options that an object names. A plain one has few of them, but one of a class may have any as a getter. */
  keysIn(options: object): string[] {
    return Object.getPrototypeOf(options) === Object.prototype
      ? Object.keys(options).filter((key) => Object.hasOwn(this.options, key))
      : this.keys.filter((key) => key in options);
  }

  resolve(given: Given<Table>, context: OptionContext): Resolved<Table> {
    const resolved: Record<string, unknown> = { ...this.#defaults };
    for (const key in given) resolved[key] = this.options[key].resolve(given[key], context);
    return resolved as Resolved<Table>;
  }

  equals(given: Given<Table>, value: unknown): boolean {
    if (typeof value !== "object" || value === null) return false;
    for (const key in value) if (!Object.hasOwn(this.options, key)) return false;
    return this.keys.every((key) => this.isSame(key, given, Reflect.get(value, key)));
  }

  /** Those of some keys whose values in a game's object differ from the ones in `given`. */
  changedKeys(keys: readonly string[], given: Given<Table>, changes: object): string[] {
    return keys.filter((key) => !this.isSame(key, given, Reflect.get(changes, key)));
  }

  /** A copy of `given` with some keys taken from a game's object. One that is `undefined` there goes back to its default. */
  change(
    prefix: string,
    keys: readonly string[],
    given: Given<Table>,
    changes: object,
    context: OptionContext,
  ): Given<Table> {
    const changed: Record<string, unknown> = { ...given };
    for (const key of keys) {
      const value = Reflect.get(changes, key);
      if (value === undefined && !this.options[key].isRequired) delete changed[key];
      else changed[key] = this.options[key].check(prefix + key, value, context);
    }
    return Object.freeze(changed) as Given<Table>;
  }

  /** Whether a game's value for the option `key` equals the one in `given`. */
  isSame(key: string, given: Given<Table>, value: unknown): boolean {
    const known = given[key];
    return known === undefined || value === undefined ? known === value : this.options[key].equals(known, value);
  }
}
