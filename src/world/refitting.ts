import { type AnyTurretOptions, readGunSpec } from "../options/turret-options.js";
import type { Gun } from "../turrets/gun.js";
import type { Desk } from "./desk.js";

/** Options that change nothing about a shot. */
const INERT = ["data", "priority"];

/** Changes some of a gun's options, or none if any is bad. `prefix` goes before each one's name in an error. */
export function refit(desk: Desk, gun: Gun, prefix: string, changes: object): void {
  const { state, spec: old } = gun;
  if (Object.entries(changes).every(([key, value]) => value === old.options[key])) return;
  const options = { ...old.options, ...changes } as unknown as AnyTurretOptions;
  const spec = readGunSpec(prefix, options, desk, gun.removed);
  desk.engine.roster.refit(gun, spec);
  if (Object.keys(changes).every((key) => INERT.includes(key) || isSame(old.options[key], spec.options[key]))) return;
  spec.traverse.confine(state.barrel, state.barrel);
  state.nextBarrel %= spec.barrels.length;
  state.burstLeft = spec.burstInterval > 0 ? Math.min(state.burstLeft, spec.burstCount - 1) : 0;
  state.misses = [];
  state.resumesFrom = undefined;
  state.isAlert = true;
}

/** Compares kept options: they are frozen as far down as they are the library's own copies. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || !Object.isFrozen(a) || !Object.isFrozen(b))
    return false;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => key === "data" || isSame(Reflect.get(a, key), Reflect.get(b, key)));
}
