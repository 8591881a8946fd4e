import { checkBits, checkFlag, checkNumber, checkSize, checkWhole } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_BOUNCES } from "../input/limits.js";
import { DEFAULT_LIFETIME, type ShellSpec } from "../shells/shell.js";
import type { ShellOptions } from "./options.js";

export const SHELL_OPTIONS = [
  "radius",
  "lifetime",
  "data",
  "fuse",
  "gravityScale",
  "pierce",
  "bounce",
  "restitution",
  "friendlyFire",
  "mask",
] as const;

/** The name to blame for each option, made once so that firing builds no strings. */
export type ShellNames = Readonly<Record<string, string>>;

export function shellNames(prefix: string): ShellNames {
  return Object.fromEntries(SHELL_OPTIONS.map((option) => [option, prefix + option]));
}

/** The most that the store can hold, and more bodies than a shell can meet. */
const MOST_PIERCED = 0x3fffffff;

export function readShellOptions(names: ShellNames, options: ShellOptions, spec: ShellSpec): ShellSpec {
  const { radius, fuse, lifetime, gravityScale, pierce, bounce, restitution, friendlyFire, mask } = options;
  spec.radius = radius === undefined ? 0 : checkSize(names.radius, radius);
  spec.reach = fuse === undefined ? spec.radius : Math.max(spec.radius, checkSize(names.fuse, fuse));
  spec.lifetime = lifetime === undefined ? DEFAULT_LIFETIME : checkNumber(names.lifetime, lifetime, 0, LARGEST_LENGTH);
  spec.gravityScale = gravityScale === undefined ? 1 : checkNumber(names.gravityScale, gravityScale, -1e6, 1e6);
  spec.pierce = pierce === undefined ? 0 : Math.min(MOST_PIERCED, checkWhole(names.pierce, pierce, 0, Infinity));
  spec.bounce = bounce === undefined ? 0 : Math.min(MOST_BOUNCES, checkWhole(names.bounce, bounce, 0, Infinity));
  spec.restitution = restitution === undefined ? 1 : checkNumber(names.restitution, restitution, 0, 1);
  spec.friendlyFire = friendlyFire === undefined || checkFlag(names.friendlyFire, friendlyFire);
  spec.mask = mask === undefined ? -1 : checkBits(names.mask, mask) | 0;
  spec.data = options.data;
  return spec;
}
