import { refuse } from "../input/checks.js";
import type { Archive, Codec } from "./codecs.js";

const DEEPEST = 100;

/** A copy of a value that JSON would give back the same. A property that is `undefined` is left out. */
function copyJson(name: string, value: unknown, above: readonly unknown[]): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value + 0;
  const prototype = typeof value === "object" ? Object.getPrototypeOf(value) : undefined;
  const isPlain =
    Array.isArray(value) || prototype === null || (prototype && Object.getPrototypeOf(prototype) === null);
  if (!isPlain) refuse(name, "JSON, or be turned into that by the option mapData", value, TypeError);
  if (above.includes(value) || above.length === DEEPEST) {
    throw new TypeError(`${name} must be JSON, but holds itself or is more than ${DEEPEST} deep`);
  }
  const path = [...above, value];
  if (Array.isArray(value)) return Array.from(value, (item, index) => copyJson(`${name}[${index}]`, item, path));
  const entries = Object.entries(value as object).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, copyJson(`${name}.${key}`, item, path)]));
}

const copy = (name: string, value: unknown): unknown => (value === undefined ? undefined : copyJson(name, value, []));

/** Any JSON, or nothing. */
export const json: Codec<unknown> = { encode: (value) => copy("save: a body's note", value), decode: copy };

/** A game's own `data`. */
export function data(kind: "body" | "turret" | "shell"): Codec<unknown> {
  const map = (value: unknown, { mapData }: Archive): unknown =>
    mapData && value !== undefined ? mapData(value, kind) : value;
  return {
    encode: (value, archive) => copy(`save: a ${kind}'s data`, map(value, archive)),
    decode: (name, json, archive) => map(copy(name, json), archive),
  };
}
