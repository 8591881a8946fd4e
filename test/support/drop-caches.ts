import type { Engine } from "../../src/engine/engine.js";
import { Shell } from "../../src/shells/shell.js";

/** Makes a world forget all that it keeps only for speed. No result may change. It needs the source, not the built package. */
export function dropCaches(world) {
  const engine: Engine = world.queries.engine;
  const { scene, registry, forecaster, shellSystem } = engine;

  const bodies = [...scene.bodies.values()].reverse();
  for (const body of bodies) scene.broadPhase.remove(body);
  scene.broadPhase.grid = undefined;
  for (const body of bodies) scene.updateBroadPhase(body);
  scene.active.reverse();

  // The shells are packed afresh, in another order.
  const { store } = shellSystem;
  const shells = Array.from({ length: store.length }, () => new Shell()).filter((shell, slot) =>
    store.load(slot, shell),
  );
  store.restore({ pages: [], length: 0, holes: [], lastId: store.lastId });
  for (const shell of shells.reverse()) store.add(shell);

  forecaster.cache = new WeakMap();
  engine.scratch.clear();
  engine.turretSystem = undefined;
  for (const gun of registry.list) gun.barrelBlocker = 0;
}
