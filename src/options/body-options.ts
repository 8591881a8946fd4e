import type { Collider } from "../bodies/collider.js";
import { checkBits, checkFlag, checkFunction, checkNumber, checkTeam, refuse } from "../input/checks.js";
import { readVector } from "../input/vectors.js";
import type { Space } from "../math/space.js";
import type { Vec } from "../math/vec.js";
import type { Dimension } from "./dimension.js";
import type { BodyOptionsOf } from "./types.js";

function readOneWay(name: string, value: unknown, { dimensions }: Space): Vec | true | undefined {
  if (value === undefined || typeof value === "boolean") return value || undefined;
  if (typeof value !== "object") refuse(name, "a direction, true or false", value, TypeError);
  const direction = readVector(name, value, dimensions);
  return direction.length() > 0 ? direction.normalize() : refuse(name, "a direction of some length", value, RangeError);
}

function readMirrored(name: string, value: unknown, { dimensions }: Space): boolean {
  return (
    checkFlag(name, value) &&
    (dimensions === 2 || refuse(name, "false in 3D, where a shape is mirrored by `scaled`", value))
  );
}

type SettingName = Exclude<
  keyof BodyOptionsOf<Dimension, unknown>,
  "shape" | "position" | "rotation" | "parent" | "data"
>;

/** The options of a body that are kept as they are read, and that can be set later. */
export const BODY_SETTINGS = {
  team: checkTeam,
  layer: checkBits,
  health: (name: string, value: unknown): number => checkNumber(name, value, -Number.MAX_VALUE, Infinity),
  cover: checkFlag,
  targetable: checkFlag,
  enabled: checkFlag,
  oneWay: readOneWay,
  mirrored: readMirrored,
  predict: (name: string, value: unknown): Collider["predict"] =>
    value === undefined ? undefined : checkFunction(name, value as Collider["predict"]),
} satisfies { [Key in SettingName]: (name: string, value: unknown, space: Space) => Collider[Key] };

export type BodySetting = keyof typeof BODY_SETTINGS;

export type BodySettings = Partial<Pick<Collider, BodySetting>>;
export const BODY_OPTIONS = ["shape", "position", "rotation", "parent", "data", ...Object.keys(BODY_SETTINGS)];

/** Those of the settings that are given, checked. */
export function readBodySettings(prefix: string, options: object, space: Space): BodySettings {
  const settings: Record<string, unknown> = {};
  for (const key in BODY_SETTINGS) {
    const value = Reflect.get(options, key);
    if (value !== undefined) settings[key] = BODY_SETTINGS[key as BodySetting](prefix + key, value, space);
  }
  return settings;
}
