import { byId, type Collider } from "../bodies/collider.js";
import type { Recipe } from "../collision/shape.js";
import type { Engine } from "../engine/engine.js";
import { checkDepth } from "../engine/roster.js";
import { blaming, checkFunction, checkList, checkOptions, checkWhole, refuse } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_SHELLS } from "../input/limits.js";
import type { Context } from "../options/context.js";
import type { SaveOptions } from "../options/types.js";
import { Gun, GunSpec } from "../turrets/gun.js";
import { BODY, buildBody, describeBody, type SavedBody } from "./body-format.js";
import {
  type Archive,
  Catalogue,
  fields,
  HUGE,
  list,
  number,
  optional,
  shapePlace,
  team,
  vector,
  whole,
} from "./codecs.js";
import { buildHistory, describeHistory, HISTORY } from "./history-format.js";
import { buildShells, describeShells, markCargo, SHELL, SHELL_KIND } from "./shell-format.js";
import { buildTurret, describeTurret, type SavedTurret, TURRET } from "./turret-format.js";

const FORMAT = 1;
/** Seconds: thirty thousand years. Beyond it the clock could not tell one tick from the next. */
const LATEST_TIME = 1e12;

const WORLD = fields({
  time: number(0, LATEST_TIME),
  seed: number(-Number.MAX_VALUE, Number.MAX_VALUE),
  gravity: vector(LARGEST_LENGTH),
  wind: vector(LARGEST_LENGTH),
  allies: list(list(team, 2, 2)),
  lastIds: fields({ body: whole(), turret: whole(), shell: whole() }),
  stirredAt: number(-Infinity, HUGE),
  searches: whole(),
});

const SECTIONS = ["format", "dimensions", "world", "shapes", "bodies", "turrets", "shellKinds", "shells", "history"];

/** A world and the way to its bodies. */
interface Subject extends Context {
  readonly engine: Engine;
}

function openArchive(call: string, { space }: Subject, options: SaveOptions): Archive {
  checkOptions(call, options, ["mapData"]);
  const mapData = options.mapData === undefined ? undefined : checkFunction(`${call}: mapData`, options.mapData);
  const { dimensions } = space;
  return { dimensions, mapData, shapes: new Catalogue(), bodies: new Catalogue(), turrets: new Catalogue() };
}

export function saveWorld(subject: Subject, options: SaveOptions): { format: number; [section: string]: unknown } {
  const archive = openArchive("save", subject, options);
  const { engine } = subject;
  const { scene, roster, flights, course, seed, fireControl } = engine;
  if (engine.undelivered.length > 0) {
    throw new RangeError(
      "save: the last step ended in an error, and its events must be read first; step(0) returns them",
    );
  }
  scene.noticeEdits();
  const live = [...scene.bodies.values()].filter(({ id }) => id > 0).sort(byId);
  for (const body of live) archive.bodies.placeOf(body);
  for (const gun of roster.list) archive.turrets.placeOf(gun);
  const { kinds, shells } = describeShells(engine, (kind) => JSON.stringify(SHELL_KIND.write(kind, archive)));
  const pairs = [...scene.teams.pacts].flatMap(([a, allies]) => allies.map((b) => [a, b]));
  const world = {
    ...{ ...course.air, time: scene.start, seed, stirredAt: scene.stirredAt },
    ...{ searches: fireControl.searches },
    allies: pairs.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)),
    lastIds: { body: scene.lastId, turret: roster.lastGunId, shell: flights.store.lastId },
  };
  const rest = {
    shellKinds: list(SHELL_KIND).write(kinds, archive),
    shells: list(SHELL).write(shells, archive),
    ...(scene.history && { history: HISTORY.write(describeHistory(scene.history, live), archive) }),
  };
  // Each of these lists grows while it is written, by the removed bodies that are named and the shapes that are used.
  const turrets = Array.from(archive.turrets.items.values(), (gun) => TURRET.write(describeTurret(gun), archive));
  const bodies = Array.from(archive.bodies.items.values(), (body) => BODY.write(describeBody(body, engine), archive));
  const shapes = archive.shapes.items.map(({ recipe, original }) => ({
    ...JSON.parse(JSON.stringify(recipe())),
    ...(original && { of: shapePlace.write(original, archive) }),
  }));
  const { dimensions } = archive;
  return { format: FORMAT, dimensions, world: WORLD.write(world, archive), shapes, bodies, turrets, ...rest };
}

function checkHeading(saved: unknown, { dimensions }: Archive): Record<string, unknown> {
  if (typeof saved !== "object" || saved === null || Array.isArray(saved)) {
    refuse("load: saved", "the object that world.save() gave, or JSON.parse of its text", saved, TypeError);
  }
  const sections = saved as Record<string, unknown>;
  if (checkWhole("load: format", sections.format, 1, Infinity) > FORMAT) {
    throw new RangeError(
      `load: this save has format ${sections.format}, from a newer gunnery; this one reads format ${FORMAT}`,
    );
  }
  if (checkWhole("load: dimensions", sections.dimensions, 2, 3) !== dimensions) {
    throw new RangeError(
      `load: this is the save of a ${sections.dimensions}D world; load it with gunnery/${sections.dimensions}d`,
    );
  }
  checkOptions("load: saved", saved, SECTIONS);
  return sections;
}

/** Fills a new world. */
export function loadWorld(subject: Subject, saved: unknown, options: SaveOptions): void {
  const archive = openArchive("load", subject, options);
  const sections = checkHeading(saved, archive);
  const { engine } = subject;
  const { scene, roster, flights, course } = engine;
  const world = WORLD.read("load: world", sections.world, archive);
  scene.start = scene.end = scene.stepEnd = world.time;
  scene.lastId = world.lastIds.body;
  roster.lastGunId = world.lastIds.turret;
  flights.store.lastId = world.lastIds.shell;
  flights.openSpan();
  course.air.gravity.copy(world.gravity);
  course.air.wind.copy(world.wind);
  for (const [a, b] of world.allies) scene.teams.setAllied(a, b, a !== b);

  listThings(engine, sections, archive);
  const bodies = list(BODY).read("load: bodies", sections.bodies, archive);
  const turrets = list(TURRET).read("load: turrets", sections.turrets, archive);
  const kinds = list(SHELL_KIND).read("load: shellKinds", sections.shellKinds, archive);
  const shells = list(SHELL, 0, MOST_SHELLS).read("load: shells", sections.shells, archive);
  const history = optional(HISTORY).read("load: history", sections.history, archive);
  checkIds("load: bodies", bodies, scene.lastId);
  checkIds("load: turrets", turrets, roster.lastGunId);

  for (const [index, body] of archive.bodies.items.entries()) {
    buildBody(`load: bodies[${index}]`, bodies[index], body, engine);
    Object.assign(body, { removed: bodies[index].removed, parent: bodies[index].parent });
  }
  markCargo(shells, kinds);
  for (const [index, gun] of archive.turrets.items.entries())
    buildTurret(`load: turrets[${index}]`, turrets[index], gun, subject);
  assemble(engine, archive, bodies, turrets);
  scene.noticeEdits();
  if (history?.seconds) scene.history = buildHistory(history, world.time, scene.versions);
  buildShells(shells, kinds, engine);
  for (const [index, body] of archive.bodies.items.entries()) body.changedAt = bodies[index].changedAt;
  scene.stirredAt = world.stirredAt;
  engine.fireControl.searches = world.searches;
  engine.seed = world.seed;
}

/** Makes the shapes, and a bare body and gun for each entry, so that entries can name each other in any order. */
function listThings({ scene, space, roster }: Engine, sections: Record<string, unknown>, archive: Archive): void {
  const each = (section: string, make: (name: string, entry: Record<string, unknown>) => void): void => {
    for (const [index, entry] of Array.from(
      checkList(`load: ${section}`, sections[section] as unknown[], 0, Infinity),
    ).entries()) {
      const name = `load: ${section}[${index}]`;
      make(
        name,
        typeof entry === "object" && entry
          ? (entry as Record<string, unknown>)
          : refuse(name, "an object", entry, TypeError),
      );
    }
  };
  each("shapes", (name, entry) => {
    const of = optional(shapePlace).read(`${name}.of`, entry.of, archive);
    archive.shapes.placeOf(blaming(name, () => space.makeShape({ ...entry, ...(of && { of }) } as Recipe)));
  });
  each("bodies", (name, { shape, id }) => {
    const body = scene.create(
      shapePlace.read(`${name}.shape`, shape, archive),
      whole(1).read(`${name}.id`, id, archive),
    );
    archive.bodies.placeOf(roster.name(body));
  });
  each("turrets", (name, { id }) => {
    archive.turrets.placeOf(roster.nameGun(new Gun(whole(1).read(`${name}.id`, id, archive), new GunSpec())));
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
  const { scene, roster } = engine;
  const guns = archive.turrets.items;
  const houses = guns.flatMap((gun, index) => {
    const { house } = turrets[index];
    return house === undefined || gun.removed ? [] : [roster.buildHouse(gun, house)];
  });
  for (const [index, body] of archive.bodies.items.entries()) {
    const { turret } = bodies[index];
    if (turret)
      body.parent = turret.house ?? refuse(`load: bodies[${index}].turret`, "a turret that has a house", turret.id);
    const isStray = body.parent && (body.removed || body.parent.removed || body.parent.shell > 0);
    if (isStray)
      throw new RangeError(`load: bodies[${index}] must be in the world, on something that is and can carry it`);
  }
  const all = [...archive.bodies.items, ...houses];
  for (const body of all) checkDepth("load: a body's parent", body.parent);
  const add = (body: Collider | undefined): void => {
    if (!body || body.removed || scene.bodies.get(body.id) === body) return;
    add(body.parent);
    roster.addBody(body);
  };
  for (const body of all) add(body);
  for (const [index, body] of archive.bodies.items.entries()) {
    if (!body.removed) continue;
    const { at } = body;
    const { root = body } = bodies[index];
    Object.assign(body, { root, whole: root.whole, isFlipped: body.mirrored }).moveRow();
    scene.table.free(at);
  }
  roster.relist(guns.filter((gun) => !gun.removed));
}
