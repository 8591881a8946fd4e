import { BodyTable } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import type { BaseShape } from "../collision/shape.js";
import type { TileData, TileVersion } from "../collision/tile-data.js";
import { assign } from "../math/assign.js";
import type { Engine } from "./engine.js";
import type { Registry } from "./registry.js";

/** For each world, the copy that it has made of each tile map that it shared. */
const ownCopies = new WeakMap<Engine, WeakMap<TileData, BaseShape<string>>>();

/** Returns a function that puts the world back as it is now. It can be called any number of times. */
export function capture(engine: Engine): () => void {
  const { scene, registry, shellSystem, flightModel } = engine;
  scene.noticeEdits();
  const restoreBodies = captureBodies(engine);
  const restoreGuns = captureGuns(registry);
  const { resolveHit, undelivered, missingFunctions } = engine;
  const { lastId, start, end, stepEnd, teamBodyEditedAt } = scene;
  const { alliances } = scene.teams;
  const frames = scene.history?.frames;
  const [gravity, wind] = [flightModel.air.gravity.clone(), flightModel.air.wind.clone()];
  const { late } = shellSystem;
  const shells = shellSystem.store.snapshot();
  const shellBodies = [...shellSystem.shellBodies];

  return () => {
    assign(engine, { resolveHit, undelivered, missingFunctions });
    assign(scene, { lastId, start, end, stepEnd, teamBodyEditedAt });
    scene.teams.alliances = alliances;
    if (scene.history && frames) scene.history.frames = frames;
    flightModel.air.gravity.copy(gravity);
    flightModel.air.wind.copy(wind);
    restoreGuns(restoreBodies());
    shellSystem.late = late;
    shellSystem.store.restore(shells);
    shellSystem.shellBodies.clear();
    for (const body of shellBodies) shellSystem.shellBodies.add(body);
    shellSystem.openSpan();
  };
}

/** Returns the function that restores the guns. `hadOtherBodies` is the result of restoring the bodies. */
function captureGuns(registry: Registry): (hadOtherBodies: boolean) => void {
  const { list: guns, lastGunId } = registry;
  const copies = guns.map(({ spec, turretFrame, state }) => ({ spec, turretFrame, state: state.clone() }));
  return (hadOtherBodies) => {
    let isChanged = hadOtherBodies || guns !== registry.list;
    if (guns !== registry.list) for (const gun of registry.list) gun.removed = true;
    for (const [index, gun] of guns.entries()) {
      const { spec, turretFrame, state } = copies[index];
      isChanged ||= spec.mount !== gun.spec.mount;
      assign(gun, { spec, turretFrame, state: state.clone(), removed: false });
    }
    for (const gun of registry.list) if (gun.removed) gun.standDown();
    registry.lastGunId = lastGunId;
    if (isChanged) registry.relist(guns);
  };
}

/** Returns the function that restores the bodies. That returns true if any had been added or removed since. */
function captureBodies(engine: Engine): () => boolean {
  const { scene } = engine;
  const { broadPhase, versions } = scene;
  const bodies = scene.all();
  const copies = bodies.map((body) => ({ at: body.at, layer: body.layer, restoreFields: captureFields(body) }));
  const table = new BodyTable<Collider>().copy(scene.table);
  const active = scene.active.filter((body) => !body.removed);

  return () => {
    const present = scene.all();
    for (const body of scene.active) body.active = false;
    for (const body of present) {
      scene.register(body, -1);
      body.removed = true;
    }
    for (const [index, body] of bodies.entries()) {
      const { at, layer, restoreFields } = copies[index];
      if (body.at !== at || body.layer !== layer) broadPhase.remove(body);
      restoreFields();
    }
    const later = present.filter((body) => body.removed);
    for (const body of later) {
      broadPhase.remove(body);
      body.inPlay = false;
      body.moveRow();
    }
    broadPhase.revision++;
    scene.table.copy(table);
    scene.active = active.slice();
    scene.versions = new Map([...versions].map(([tiles, version]) => restoreTiles(engine, tiles, version, bodies)));
    for (const body of bodies) {
      scene.register(body, 1);
      scene.updateBroadPhase(body);
    }
    return later.length > 0 || present.length !== bodies.length;
  };
}

/**
 * Returns the function that puts an object's own fields back as they are now. Few of them change, and writing only
 * those is several times as fast as `Object.assign`.
 */
function captureFields(object: object): () => void {
  const fields = object as Record<string, unknown>;
  const keys = Object.keys(fields);
  const values = Object.values(fields);
  return () => {
    for (let index = 0; index < keys.length; index++) {
      if (!Object.is(fields[keys[index]], values[index])) fields[keys[index]] = values[index];
    }
  };
}

/**
 * Rewinds a tile map. If another world shares the map, that world must not change. So this world's bodies get a copy,
 * which also receives the game's later edits to the original.
 */
function restoreTiles(
  engine: Engine,
  tiles: TileData,
  version: TileVersion,
  bodies: readonly Collider[],
): [TileData, TileVersion] {
  if (tiles.users === 0 || tiles.version === version) {
    tiles.rewind(version);
    return [tiles, version];
  }
  const users = bodies.filter((body) => body.geometry.tiles === tiles);
  const copies = ownCopies.get(engine) ?? new WeakMap();
  const shape = copies.get(tiles) ?? engine.space.makeShape(users[0].shape.describe());
  const own = shape.geometry.tiles as TileData;
  if (!copies.has(tiles)) tiles.followers.add(new WeakRef(own));
  ownCopies.set(engine, copies.set(tiles, shape));

  const wanted = tiles.values.slice();
  for (const index of tiles.changedSince(version)) wanted[index] ^= 1;
  for (let index = 0; index < wanted.length; index++) own.set(index, wanted[index]);
  for (const body of users) {
    engine.scene.history?.remember(body);
    body.setShape(shape);
  }
  return [own, own.version];
}
