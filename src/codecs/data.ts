import { refuse } from "../input/checks.js";
import type { Codec } from "./codecs.js";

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

/** Any JSON, or nothing. */
export const json: Codec<unknown> = {
  write: (value) => (value === undefined ? undefined : copyJson("save: a body's note", value, [])),
  read: (name, value) => (value === undefined ? undefined : copyJson(name, value, [])),
};

/** A game's own `data`. */
export function data(kind: "body" | "turret" | "shell"): Codec<unknown> {
  return {
    write(value, { mapData }) {
      const json = mapData && value !== undefined ? mapData(value, kind) : value;
      return json === undefined ? undefined : copyJson(`save: a ${kind}'s data`, json, []);
    },
    read(name, json, { mapData }) {
      const value = json === undefined ? undefined : copyJson(name, json, []);
      return mapData && value !== undefined ? mapData(value, kind) : value;
    },
  };
}
