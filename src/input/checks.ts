import { LARGEST_LENGTH } from "./limits.js";

// Each check takes the name to blame, such as "fire: radius", and returns the value if it is good.

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Throws a `RangeError` for a number and a `TypeError` for anything else, unless told which. */
export function refuse(
  name: string,
  wanted: string,
  value: unknown,
  Kind: new (message: string) => Error = typeof value === "number" ? RangeError : TypeError,
): never {
  throw new Kind(`${name} must be ${wanted}, but is ${describe(value)}`);
}

function refuseNumber(name: string, value: unknown, min: number, max: number, noun = "number"): never {
  const bounded = max < Number.MAX_VALUE;
  const range = bounded ? ` from ${min} to ${max}` : min > -Number.MAX_VALUE ? ` of ${min} or more` : "";
  refuse(name, `a ${max === Number.MAX_VALUE ? "finite " : ""}${noun}${range}`, value);
}

export function checkNumber(name: string, value: unknown, min = -Number.MAX_VALUE, max = Number.MAX_VALUE): number {
  return typeof value === "number" && value >= min && value <= max ? value : refuseNumber(name, value, min, max);
}

export function checkPositive(name: string, value: unknown, max: number): number {
  if (typeof value === "number" && value > 0 && value <= max) return value;
  refuse(name, `a number above 0 and up to ${max}`, value);
}

export function checkWhole(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === "number" && value >= min && value <= max && Math.floor(value) === value) return value;
  refuseNumber(name, value, min, max, "whole number");
}

export function checkSize(name: string, value: unknown): number {
  return checkNumber(name, value, 0, LARGEST_LENGTH);
}

/** 32 bits, signed (as `~4` is) or not. */
export function checkBits(name: string, value: unknown): number {
  return checkWhole(name, value, -0x80000000, 0xffffffff);
}

export function checkFlag(name: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value, TypeError);
}

export function checkFunction<Callback>(name: string, value: Callback): Callback {
  return typeof value === "function" ? value : refuse(name, "a function", value, TypeError);
}

export function checkTeam(name: string, value: unknown): string | number | undefined {
  if (value === undefined || typeof value === "string" || Number.isFinite(value)) return value as string | undefined;
  refuse(name, "a string or a finite number", value);
}

/** A team that cannot be left out. */
export function checkGivenTeam(name: string, value: unknown): string | number {
  return checkTeam(name, value) ?? refuse(name, "a team", value);
}

export function checkChoice<Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const words = choices.map(describe);
  refuse(name, `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`, value, TypeError);
}

/** A plain or typed array. Its length is checked before any item is read. */
export function checkList<Item>(name: string, value: ArrayLike<Item>, least: number, most: number): ArrayLike<Item> {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) refuse(name, "a list", value, TypeError);
  checkWhole(`${name}.length`, value.length, least, most);
  return value;
}

/** An object that is not a list. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function checkObject(name: string, value: unknown, wanted = "an object"): Record<string, unknown> {
  return isObject(value) ? value : refuse(name, wanted, value, TypeError);
}

/** Refuses anything but an object, and any option that is not allowed, so that a misspelling cannot pass unseen. */
export function checkOptions(call: string, options: unknown, allowed: readonly string[]): void {
  if (!isObject(options)) refuse(`${call}: options`, "an object", options, TypeError);
  for (const key in options) {
    if (!allowed.includes(key) && Object.hasOwn(options, key)) {
      throw new TypeError(`${call}: there is no option "${key}". The options are ${allowed.join(", ")}`);
    }
  }
}

/** Runs `action`, and puts a name for the thing in front of any refusal that comes of it. */
export function blaming<Result>(subject: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof TypeError) throw new TypeError(`${subject}: ${error.message}`, { cause: error });
    if (error instanceof RangeError) throw new RangeError(`${subject}: ${error.message}`, { cause: error });
    throw error;
  }
}

/** The value, or the default if it was left out. Unlike `??`, it lets `null` through to be refused. */
export function orDefault<Value>(value: Value | undefined, fallback: Value): Value {
  return value === undefined ? fallback : value;
}
