import type { Collider } from "../bodies/collider.js";
import type { Gun } from "../turrets/gun.js";

/**
 * A save holds only that a function was set. These are the bodies, guns or world that had one, each with the name to
 * give in an error, until the game has set it again. The map is replaced, never edited.
 */
export type MissingFunctions = ReadonlyMap<FunctionOwner, string>;
export type FunctionOwner = Collider | Gun | "world";

export function withoutMissing(missing: MissingFunctions, owner: FunctionOwner): MissingFunctions {
  return missing.has(owner) ? new Map([...missing].filter(([other]) => other !== owner)) : missing;
}

export function refuseMissingFunctions(missing: MissingFunctions): void {
  if (missing.size === 0) return;
  const names = [...missing].filter(([owner]) => owner === "world" || !owner.removed).map(([, name]) => name);
  if (names.length === 0) return;
  const list = names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} more`] : names;
  throw new TypeError(
    `step: functions are not saved, so after a load set each again, or set it to undefined: ${list.join(", ")}`,
  );
}
