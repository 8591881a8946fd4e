import type { Collider } from "../bodies/collider.js";
import type { Engine } from "../engine/engine.js";
import { ShellSpec } from "../flight/shell-spec.js";
import { Source } from "../flight/source.js";
import { checkNumber, checkWhole } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_BOUNCES } from "../input/limits.js";
import { placeCargo } from "../shells/cargo.js";
import { FRESH, type Progress, Shell } from "../shells/shell.js";
import {
  bodyPlace,
  Catalogue,
  direction,
  fields,
  flag,
  HUGE,
  list,
  mapped,
  number,
  optional,
  team,
  turretPlace,
  usually,
  type ValueOf,
  vector,
  whole,
} from "./codecs.js";
import { data } from "./data.js";

const size = usually(0, number(0, LARGEST_LENGTH));

/** What shells have in common is stored once. */
export const SHELL_KIND = fields({
  radius: size,
  fuse: size,
  damage: usually(1, number(0, 1e300)),
  splash: size,
  gravityScale: usually(1, number(-1e6, 1e6)),
  drag: usually(0, number(0, 1e3)),
  turnRate: usually(0, number(0, 1e3)),
  pierce: usually(0, whole()),
  bounce: usually(0, whole(0, MOST_BOUNCES)),
  restitution: usually(1, number(0, 1)),
  friction: usually(0.5, number(0, 1e6)),
  friendlyFire: usually(true, flag),
  mask: usually(-1, whole(-0x80000000, 0x7fffffff)),
  team: optional(team),
  owner: optional(bodyPlace),
  turret: optional(turretPlace),
});

const bodySet = mapped(
  list(bodyPlace),
  (bodies: ReadonlySet<Collider>) => [...bodies],
  (bodies): ReadonlySet<Collider> => new Set(bodies),
);

export const SHELL = fields({
  id: whole(1),
  kind: whole(),
  /** Its present parabola: when that began, where, and how fast. */
  time: number(0, HUGE),
  position: vector(),
  velocity: vector(),
  /** If more than gravity bends it: the acceleration, and the seconds until that is decided again. */
  bend: optional(fields({ acceleration: vector(), duration: number(0) })),
  /** If it homes: where it last saw its target, and when. */
  sighting: optional(fields({ position: vector(), time: number(-Infinity, HUGE) })),
  expiresAt: number(0, HUGE),
  isLate: usually(false, flag),
  data: data("shell"),
  target: optional(bodyPlace),
  victim: optional(bodyPlace),
  missesAt: usually(Infinity, number(0)),
  armedAt: usually(-Infinity, number()),
  landsAt: usually(-Infinity, number()),
  cargo: optional(bodyPlace),
  bounces: usually(0, whole()),
  pierces: usually(0, whole()),
  passed: optional(bodySet),
  wall: optional(bodyPlace),
  normal: optional(direction),
  push: usually(0, number(-HUGE, HUGE)),
  pinches: usually(0, whole()),
  isSliding: usually(false, flag),
});

type SavedKind = ValueOf<typeof SHELL_KIND>;
type SavedShell = ValueOf<typeof SHELL>;

/** The shells by id, and their kinds in the order that they first come. */
export function describeShells({ flights, roster }: Engine, keyOf: (kind: SavedKind) => string) {
  const { store, late } = flights;
  const slots = Array.from({ length: store.length }, (_, slot) => slot).filter((slot) => store.idAt(slot) > 0);
  const keys = new Catalogue<string>();
  const kinds: SavedKind[] = [];
  const lateIds = new Set(late);
  const shells = slots
    .sort((a, b) => store.idAt(a) - store.idAt(b))
    .map((slot): SavedShell => {
      const shell = new Shell();
      store.load(slot, shell);
      const { id, spec, source, progress, data, launchedAt: time, expiresAt } = shell;
      const { origin: position, velocity, acceleration, duration } = shell.ball.parabola;
      const turret = source.turret as ReturnType<typeof roster.guns.get>;
      const described = {
        ...spec,
        fuse: spec.reach > spec.radius ? spec.reach : 0,
        team: source.team,
        owner: source.owner,
        turret,
      };
      const kind = keys.placeOf(keyOf(described));
      kinds[kind] ??= described;
      const bend = shell.isBent ? { acceleration, duration } : undefined;
      const sighting = progress.target && { position: shell.sighting, time: shell.sightedAt };
      return {
        ...progress,
        id,
        kind,
        time,
        position,
        velocity,
        bend,
        sighting,
        expiresAt,
        isLate: lateIds.has(id),
        data,
      };
    });
  return { kinds, shells };
}

/** Marks the bodies that shells carry, which must be known before they join the world. */
export function markCargo(shells: readonly SavedShell[], kinds: readonly SavedKind[]): void {
  for (const [index, { id, kind, cargo }] of shells.entries()) {
    const { owner, turret } = kinds[checkWhole(`load: shells[${index}].kind`, kind, 0, kinds.length - 1)];
    if (!cargo) continue;
    if (cargo.shell > 0 || cargo.parent || cargo.removed) {
      throw new RangeError(`load: shells[${index}].cargo must be a body in the world that nothing else carries`);
    }
    Object.assign(cargo, { shell: id, firedBy: owner ?? turret, moving: false });
  }
}

export function buildShells(shells: readonly SavedShell[], kinds: readonly SavedKind[], engine: Engine): void {
  const { scene, space, flights, course } = engine;
  const built = kinds.map(({ fuse, team, owner, turret, ...options }) => ({
    spec: Object.assign(new ShellSpec(), options, { reach: Math.max(fuse, options.radius) }),
    source: new Source(scene.teams, team, owner, turret),
  }));
  const late: number[] = [];
  const shell = new Shell();
  const { parabola } = shell.ball;
  for (const [index, saved] of shells.entries()) {
    const { id, kind, time, position, velocity, bend, sighting, expiresAt, isLate, data, ...progress } = saved;
    const name = `load: shells[${index}]`;
    const flownTo = isLate ? (scene.history?.frames[0]?.start ?? scene.start) : scene.start;
    checkWhole(`${name}.id`, id, (shells[index - 1]?.id ?? 0) + 1, flights.store.lastId);
    checkNumber(`${name}.time`, time, isLate ? flownTo : 0, scene.start + 1e-6);
    checkNumber(`${name}.expiresAt`, expiresAt, flownTo - 1e-6);
    checkNumber(
      `${name}'s time plus its bend's duration`,
      time + (bend?.duration ?? Infinity),
      flownTo - 1e-6,
      Infinity,
    );
    const isFresh = Object.entries(progress).every(([key, value]) => value === FRESH[key as keyof Progress]);
    Object.assign(shell, built[kind], { id, data, launchedAt: time, expiresAt });
    shell.progress = isFresh ? FRESH : FRESH.with(progress);
    parabola.origin.copy(position);
    parabola.velocity.copy(velocity);
    parabola.acceleration.copy(course.air.gravity).scale(shell.spec.gravityScale);
    parabola.duration = bend?.duration ?? Infinity;
    if (bend) parabola.acceleration.copy(bend.acceleration);
    if (sighting) shell.sighting.copy(sighting.position);
    shell.sightedAt = sighting?.time ?? -Infinity;
    flights.store.add(shell);

    const { victim, cargo } = progress;
    if (victim) victim.claims++;
    if (isLate) late.push(id);
    if (!cargo) continue;
    flights.cargo.add(cargo);
    placeCargo(scene, space, cargo, shell);
    scene.file(cargo);
  }
  flights.late = late;
}
