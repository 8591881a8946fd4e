import { gunSpecOf } from "../aiming/gun-spec.js";
import { withoutMissing } from "../engine/missing-functions.js";
import type { Option, OptionTable } from "../options/option.js";
import { TURRET_OPTIONS } from "../options/turret-options.js";
import type { Gun } from "../turrets/gun.js";
import type { QueryContext } from "./query-context.js";

/** Changes some of a gun's options, or none if any is bad. `prefix` goes before each one's name in an error. */
export function changeOptions(queries: QueryContext, gun: Gun, prefix: string, changes: object): void {
  const { engine } = queries;
  const { state, spec: old } = gun;
  const named = TURRET_OPTIONS.keysIn(changes);
  const changed = named.filter((key) => !TURRET_OPTIONS.isSame(key, old.given, Reflect.get(changes, key)));
  if (changed.length > 0) {
    const given: Record<string, unknown> = { ...old.given };
    for (const key of changed) {
      const option = optionOf(key);
      const value = Reflect.get(changes, key);
      if (value === undefined && !option.isRequired) delete given[key];
      else given[key] = option.check(prefix + key, value, queries);
    }
    engine.registry.changeOptions(gun, gunSpecOf(prefix, Object.freeze(given), queries));
  }
  if (named.includes("priority")) engine.missingFunctions = withoutMissing(engine.missingFunctions, gun);
  if (changed.every((key) => optionOf(key).isInert)) return;

  const { spec } = gun;
  spec.limits.confine(state.barrel, state.barrel);
  state.barrel.power = 1;
  state.reloader.adapt(old, spec, engine.scene.start);
  state.resumesFrom = undefined;
  state.hasNews = true;
}

function optionOf(key: string): Option<unknown, unknown> {
  return (TURRET_OPTIONS.table as OptionTable)[key];
}
