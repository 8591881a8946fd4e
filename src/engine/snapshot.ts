import { Plan } from "../aiming/plan.js";
import { Aim } from "../aiming/traverse.js";
import { BodyTable } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import type { Cells, Version } from "../collision/cells.js";
import type { BaseShape } from "../collision/shape.js";
import type { Engine } from "./engine.js";

/** For each world, the copy that it has made of each tile map that it shared. */
const ownCopies = new WeakMap<Engine, WeakMap<Cells, BaseShape<string>>>();

/** Returns a function that puts the world back as it is now. It can be called any number of times. */
export function capture(engine: Engine): () => void {
  const { scene, roster, flights, fireControl, course } = engine;
  scene.noticeEdits();
  const restoreBodies = captureBodies(engine);
  const guns = roster.list;
  const gunFields = guns.map(({ spec, house, state }) => ({
    spec,
    house,
    values: valuesOf(state),
    barrel: new Aim().copy(state.barrel),
    plan: new Plan().copy(state.plan),
  }));
  const shells = flights.store.snapshot();
  const cargo = [...flights.cargo];
  const [gravity, wind] = [course.air.gravity.clone(), course.air.wind.clone()];
  const { searches } = fireControl;
  const frames = scene.history?.frames;
  const fields = [
    keep(engine, "resolveHit", "undelivered"),
    keep(scene, "lastId", "start", "end", "stepEnd", "stirredAt"),
    keep(scene.teams, "pacts"),
    keep(roster, "lastGunId"),
    keep(flights, "late"),
  ];

  return () => {
    for (const restore of fields) restore();
    engine.fireControl.searches = searches;
    if (scene.history && frames) scene.history.frames = frames;
    course.air.gravity.copy(gravity);
    course.air.wind.copy(wind);
    let isChanged = restoreBodies() || guns !== roster.list;
    if (guns !== roster.list) for (const gun of roster.list) gun.removed = true;
    for (const [index, gun] of guns.entries()) {
      const { spec, house, values, barrel, plan } = gunFields[index];
      isChanged ||= spec.mount !== gun.spec.mount;
      gun.spec = spec;
      gun.house = house;
      gun.removed = false;
      putBack(gun.state, values);
      gun.state.barrel.copy(barrel);
      gun.state.plan.copy(plan);
    }
    for (const gun of roster.list) if (gun.removed) gun.state.standDown();
    if (isChanged) roster.relist(guns);
    flights.store.restore(shells);
    flights.cargo.clear();
    for (const body of cargo) flights.cargo.add(body);
    flights.openSpan();
  };
}

function keep<Owner extends object>(owner: Owner, ...keys: (keyof Owner)[]): () => void {
  const values = keys.map((key) => owner[key]);
  return () => {
    for (const [index, key] of keys.entries()) owner[key] = values[index];
  };
}

/** `for…in` reads an object's fields several times as fast as a spread or `Object.values` does. */
function valuesOf(owner: object): unknown[] {
  const values: unknown[] = [];
  for (const key in owner) values.push(owner[key as keyof object]);
  return values;
}

/** Writes only the fields that have changed, which are few. */
function putBack(owner: object, values: readonly unknown[]): void {
  const fields = owner as Record<string, unknown>;
  let index = 0;
  for (const key in fields) {
    const value = values[index++];
    if (!Object.is(fields[key], value)) fields[key] = value;
  }
}

/** The function that it returns says whether the world had other bodies than these. */
function captureBodies(engine: Engine): () => boolean {
  const { scene } = engine;
  const { broadPhase, versions } = scene;
  const bodies = [...scene.bodies.values()];
  const fields = bodies.map((body) => ({ at: body.at, values: valuesOf(body) }));
  const table = new BodyTable<Collider>().copy(scene.table);
  const listed = scene.listed.filter((body) => !body.removed);

  return () => {
    const present = [...scene.bodies.values()];
    for (const body of scene.listed) body.listed = false;
    for (const body of present) {
      scene.enrol(body, -1);
      body.removed = true;
    }
    for (const [index, body] of bodies.entries()) {
      if (body.at !== fields[index].at) broadPhase.remove(body);
      putBack(body, fields[index].values);
    }
    const later = present.filter((body) => body.removed);
    for (const body of later) {
      broadPhase.remove(body);
      body.inPlay = false;
      body.moveRow();
    }
    broadPhase.revision++;
    scene.table.copy(table);
    scene.listed = listed.slice();
    scene.versions = new Map([...versions].map(([cells, version]) => restoreTiles(engine, cells, version, bodies)));
    for (const body of bodies) {
      scene.enrol(body, 1);
      scene.file(body);
    }
    return later.length > 0 || present.length !== bodies.length;
  };
}

/**
 * Takes a tile map back. Where another world has it too, that one must not change, so this world's bodies get a copy,
 * which goes on taking the edits made to the original.
 */
function restoreTiles(engine: Engine, cells: Cells, version: Version, bodies: readonly Collider[]): [Cells, Version] {
  if (cells.users === 0 || cells.version === version) {
    cells.rewind(version);
    return [cells, version];
  }
  const users = bodies.filter((body) => body.geometry.cells === cells);
  const copies = ownCopies.get(engine) ?? new WeakMap();
  const shape = copies.get(cells) ?? engine.space.makeShape(users[0].shape.recipe());
  const own = shape.geometry.cells as Cells;
  if (!copies.has(cells)) cells.followers.add(new WeakRef(own));
  ownCopies.set(engine, copies.set(cells, shape));

  const wanted = cells.values.slice();
  for (const index of cells.changedSince(version)) wanted[index] ^= 1;
  for (let index = 0; index < wanted.length; index++) own.set(index, wanted[index]);
  for (const body of users) {
    engine.scene.history?.remember(body);
    body.setShape(shape);
  }
  return [own, own.version];
}

/** Forgets all that is kept only for speed. No result may change. */
export function dropCaches(engine: Engine): void {
  const { scene, forecaster, flights } = engine;
  const bodies = [...scene.bodies.values()].reverse();
  for (const body of bodies) scene.broadPhase.remove(body);
  scene.broadPhase.occupancy = undefined;
  for (const body of bodies) scene.file(body);
  scene.listed.reverse();
  forecaster.dropCaches();
  flights.store.dropCaches();
  engine.renewTools();
}
