import type { Filter } from "../bodies/caster.js";
import { byId, type Collider } from "../bodies/collider.js";
import {
  type Archive,
  Catalogue,
  fields,
  flag,
  list,
  number,
  optional,
  plain,
  shapePlace,
  team,
  usually,
  vector,
  whole,
} from "../codecs/codecs.js";
import type { ShapeDescription } from "../collision/shape.js";
import type { Engine } from "../engine/engine.js";
import type { FunctionOwner } from "../engine/missing-functions.js";
import { checkDepth } from "../engine/registry.js";
import type { TurretContext } from "../engine/rules.js";
import { blaming, checkFunction, checkObject, checkOptions, checkWhole, refuse } from "../input/checks.js";
import { LARGEST_ID, LARGEST_LENGTH, MOST_SHELLS } from "../input/limits.js";
import { assign } from "../math/assign.js";
import type { SaveOptions } from "../options/types.js";
import type { Gun } from "../turrets/gun.js";
import { BODY, buildBody, describeBody, type SavedBody } from "./body-format.js";
import { migrateFormat1 } from "./format-1.js";
import { buildHistory, describeHistory, HISTORY } from "./history-format.js";
import { buildShells, describeShells, markShellBodies, SHELL, SHELL_KIND } from "./shell-format.js";
import { buildTurret, checkMount, describeTurret, type SavedTurret, turretCodec } from "./turret-format.js";

const FORMAT = 2;
/** Seconds: thirty thousand years. Beyond it the clock could not tell one tick from the next. */
const LATEST_TIME = 1e12;

const WORLD = fields({
  time: number(0, LATEST_TIME),
  seed: number(-Number.MAX_VALUE, Number.MAX_VALUE),
  gravity: vector(LARGEST_LENGTH),
  wind: vector(LARGEST_LENGTH),
  allies: list(list(team, 2, 2)),
  lastIds: fields({ body: whole(0, LARGEST_ID), turret: whole(0, LARGEST_ID), shell: whole(0, LARGEST_ID) }),
  hasResolveHit: usually(false, flag),
});

const SECTIONS = ["format", "dimensions", "world", "shapes", "bodies", "turrets", "shellKinds", "shells", "history"];

/** A world and the way to its bodies. */
interface Subject extends TurretContext {
  readonly engine: Engine;
}

function openArchive(call: string, subject: Subject, options: SaveOptions): Archive {
  checkOptions(call, options, ["mapData"]);
  const mapData = options.mapData === undefined ? undefined : checkFunction(`${call}: mapData`, options.mapData);
  const colliderOf = (body: unknown): Collider => subject.colliderOf(call, body, true);
  return {
    dimensions: subject.space.dimensions,
    mapData,
    colliderOf,
    shapes: new Catalogue(),
    bodies: new Catalogue(),
    turrets: new Catalogue(),
  };
}

/** `isDefaultData` accepts the bodies whose `data` is left out, unless `mapData` makes something else of it. */
export function saveWorld(
  subject: Subject,
  options: SaveOptions,
  isDefaultData: Filter,
): { format: number; [section: string]: unknown } {
  const archive = openArchive("save", subject, options);
  const { engine } = subject;
  const { scene, registry, shellSystem, flightModel, seed } = engine;
  if (engine.undelivered.length > 0) {
    throw new RangeError(
      "save: the last step ended in an error, and its events must be read first; step(0) returns them",
    );
  }
  scene.noticeEdits();
  const live = [...scene.bodies.values()].sort(byId);
  for (const body of live) archive.bodies.placeOf(body);
  for (const gun of registry.list) archive.turrets.placeOf(gun);
  const { kinds, shells } = describeShells(engine, (kind) => JSON.stringify(SHELL_KIND.encode(kind, archive)));
  const pairs = [...scene.teams.alliances].flatMap(([a, allies]) => allies.map((b) => [a, b]));
  const world = {
    ...{ ...flightModel.air, time: scene.start, seed },
    hasResolveHit: engine.resolveHit !== undefined || engine.missingFunctions.has("world"),
    allies: pairs.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)),
    lastIds: { body: scene.lastId, turret: registry.lastGunId, shell: shellSystem.store.lastId },
  };
  const rest = {
    shellKinds: list(SHELL_KIND).encode(kinds, archive),
    shells: list(SHELL).encode(shells, archive),
    ...(scene.history && { history: HISTORY.encode(describeHistory(scene.history, live), archive) }),
  };
  // Each of these lists grows while it is written, by the removed bodies that are named and the shapes that are used.
  const turret = turretCodec(engine.space);
  const turrets = Array.from(archive.turrets.items.values(), (gun) =>
    turret.encode(describeTurret(gun as Gun, engine), archive),
  );
  const bodies = Array.from(archive.bodies.items.values(), (body) => {
    const mapData = (data: unknown): unknown => {
      const json = archive.mapData ? archive.mapData(data, "body") : data;
      return json === data && isDefaultData(body) ? undefined : json;
    };
    return BODY.encode(describeBody(body, engine), { ...archive, mapData });
  });
  const shapes = archive.shapes.items.map(({ describe, original }) => ({
    ...JSON.parse(JSON.stringify(describe())),
    ...(original && { of: shapePlace.encode(original, archive) }),
  }));
  const { dimensions } = archive;
  return { format: FORMAT, dimensions, world: WORLD.encode(world, archive), shapes, bodies, turrets, ...rest };
}

function checkHeading(saved: unknown, { dimensions }: Archive): Record<string, unknown> {
  const sections = checkObject("load: saved", saved, "the object that world.save() gave, or JSON.parse of its text");
  if (checkWhole("load: format", sections.format, 1, Infinity) > FORMAT) {
    throw new RangeError(
      `load: this save has format ${sections.format}, from a newer gunnery; this one reads up to format ${FORMAT}`,
    );
  }
  if (checkWhole("load: dimensions", sections.dimensions, 2, 3) !== dimensions) {
    throw new RangeError(
      `load: this is the save of a ${sections.dimensions}D world; load it with gunnery/${sections.dimensions}d`,
    );
  }
  checkOptions("load: saved", saved, SECTIONS);
  return sections.format === 1 ? migrateFormat1(sections) : sections;
}

/** Fills a new world. */
export function loadWorld(subject: Subject, saved: unknown, options: SaveOptions): void {
  const archive = openArchive("load", subject, options);
  const sections = checkHeading(saved, archive);
  const { engine } = subject;
  const { scene, registry, shellSystem, flightModel } = engine;
  const world = WORLD.decode("load: world", sections.world, archive);
  scene.start = scene.end = scene.stepEnd = world.time;
  scene.lastId = world.lastIds.body;
  registry.lastGunId = world.lastIds.turret;
  shellSystem.store.lastId = world.lastIds.shell;
  shellSystem.openSpan();
  flightModel.air.gravity.copy(world.gravity);
  flightModel.air.wind.copy(world.wind);
  for (const [a, b] of world.allies) scene.teams.setAllied(a, b, a !== b);

  listThings(engine, sections, archive);
  const turrets = list(turretCodec(engine.space)).decode("load: turrets", sections.turrets, archive);
  const guns = turrets.map((turret, index) => buildTurret(`load: turrets[${index}]`, turret, subject));
  for (const gun of guns) archive.turrets.placeOf(registry.withGunHandle(gun));
  const bodies = list(BODY).decode("load: bodies", sections.bodies, archive);
  const kinds = list(SHELL_KIND).decode("load: shellKinds", sections.shellKinds, archive);
  const shells = list(SHELL, 0, MOST_SHELLS).decode("load: shells", sections.shells, archive);
  const history = optional(HISTORY).decode("load: history", sections.history, archive);
  checkIds("load: bodies", bodies, scene.lastId);
  checkIds("load: turrets", turrets, registry.lastGunId);

  for (const [index, body] of archive.bodies.items.entries()) {
    buildBody(`load: bodies[${index}]`, bodies[index], body, engine);
  }
  markShellBodies(shells, kinds);
  for (const [index, gun] of guns.entries()) checkMount(`load: turrets[${index}]`, gun);
  assemble(engine, archive, bodies, turrets);
  scene.noticeEdits();
  if (history?.seconds) scene.history = buildHistory(history, world.time, scene.versions);
  buildShells(shells, kinds, engine, subject);

  scene.teamBodyEditedAt = world.time;
  engine.seed = world.seed;

  const missing = new Map<FunctionOwner, string>(world.hasResolveHit ? [["world", "world.resolveHit"]] : []);
  for (const [index, { id, hasPriority }] of turrets.entries()) {
    if (hasPriority) missing.set(guns[index], `the priority of turret ${id}`);
  }
  for (const [index, body] of archive.bodies.items.entries()) {
    // Joining the world has counted as an edit.
    body.changedAt = bodies[index].changedAt;
    if (bodies[index].hasPredict) missing.set(body, `the predict of body ${body.id}`);
  }
  engine.missingFunctions = missing;
}

/** Makes the shapes, and a bare body for each entry, so that entries can name each other in any order. */
function listThings({ scene, space, registry }: Engine, sections: Record<string, unknown>, archive: Archive): void {
  const each = (section: string, make: (name: string, entry: Record<string, unknown>) => void): void => {
    list(plain((name, entry) => make(name, checkObject(name, entry)))).decode(
      `load: ${section}`,
      sections[section],
      archive,
    );
  };
  each("shapes", (name, entry) => {
    const of = optional(shapePlace).decode(`${name}.of`, entry.of, archive);
    archive.shapes.placeOf(blaming(name, () => space.makeShape({ ...entry, ...(of && { of }) } as ShapeDescription)));
  });
  each("bodies", (name, { shape, id }) => {
    const body = scene.create(
      shapePlace.decode(`${name}.shape`, shape, archive),
      whole(1).decode(`${name}.id`, id, archive),
    );
    archive.bodies.placeOf(registry.withHandle(body));
  });
}

function checkIds(name: string, entries: readonly { id: number; removed: boolean }[], lastId: number): void {
  let last = 0;
  for (const [index, { id, removed }] of entries.entries()) {
    if (!removed) last = checkWhole(`${name}[${index}].id`, id, last + 1, lastId);
  }
}

/** Puts the bodies in the world, each after what it rides on, and then the guns. */
function assemble(
  engine: Engine,
  archive: Archive,
  bodies: readonly SavedBody[],
  turrets: readonly SavedTurret[],
): void {
  const { scene, registry } = engine;
  const guns = archive.turrets.items as Gun[];
  const frames = guns.flatMap((gun, index) => {
    const { frameAngle } = turrets[index];
    return frameAngle === undefined || gun.removed ? [] : [registry.buildTurretFrame(gun, frameAngle)];
  });
  for (const [index, body] of archive.bodies.items.entries()) {
    const { turret } = bodies[index];
    if (turret)
      body.parent =
        turret.turretFrame ?? refuse(`load: bodies[${index}].turret`, "a turret that has a frameAngle", turret.id);
    const isStray = body.parent && (body.removed || body.parent.removed || body.parent.kind === "shellBody");
    if (isStray)
      throw new RangeError(`load: bodies[${index}] must be in the world, on something that is and can carry it`);
  }
  const all = [...archive.bodies.items, ...frames];
  for (const body of all) checkDepth("load: a body's parent", body.parent);
  const add = (body: Collider | undefined): void => {
    if (!body || body.removed || scene.has(body)) return;
    add(body.parent);
    registry.addBody(body);
  };
  for (const body of all) add(body);
  for (const [index, body] of archive.bodies.items.entries()) {
    if (!body.removed) continue;
    const { at } = body;
    const { root = body } = bodies[index];
    assign(body, { root, assembly: root.assembly, isFlipped: body.mirrored }).moveRow();
    scene.table.free(at);
  }
  registry.relist(guns.filter((gun) => !gun.removed));
}
