import { gunSpecOf } from "../engine/gun-specs.js";
import { withoutMissing } from "../engine/missing-functions.js";
import type { OptionTable } from "../options/option.js";

import type { Gun } from "../turrets/gun.js";
import type { QueryContext } from "./query-context.js";

/** Changes some of a gun's options, or none if any is bad. `prefix` goes before each one's name in an error. */
export function changeOptions(queries: QueryContext, gun: Gun, prefix: string, changes: object): void {
  const { engine } = queries;
  const { state, spec: old } = gun;
  const { turretOptions } = engine.space;
  const named = turretOptions.keysIn(changes);
  const changed = turretOptions.changedKeys(named, old.given, changes);
  if (changed.length > 0) {
    const given = turretOptions.change(prefix, changed, old.given, changes, queries);
    engine.registry.changeOptions(gun, gunSpecOf(prefix, given, queries));
  }
  if (named.includes("priority")) engine.missingFunctions = withoutMissing(engine.missingFunctions, gun);
  if (changed.every((key) => (turretOptions.options as OptionTable)[key].isInert)) return;

  const { spec } = gun;
  spec.limits.confine(state.barrel, state.barrel);
  state.barrel.power = 1;
  state.reloader.adapt(old, spec, engine.scene.start);
  state.resumesFrom = undefined;
  state.hasNews = true;
}
