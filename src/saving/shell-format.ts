import type { Scene } from "../bodies/scene.js";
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
  orNew,
  type SavedFields,
  team,
  usually,
  type ValueOf,
  vector,
  whole,
} from "../codecs/codecs.js";
import { data } from "../codecs/data.js";
import { NO_WALLS } from "../collision/parabola.js";
import type { Engine } from "../engine/engine.js";
import { ShellSource } from "../flight/shell-source.js";
import { checkNumber, checkWhole } from "../input/checks.js";
import { assign } from "../math/assign.js";
import { Vec, ZERO } from "../math/vec.js";
import type { OptionContext } from "../options/option.js";
import { SHELL_OPTIONS, type ShellSpec, shellSpecOf } from "../options/shell-options.js";
import { FRESH, Shell, type ShellState } from "../shells/shell.js";
import { placeShellBody } from "../shells/shell-body.js";
import type { Gun } from "../turrets/gun.js";
import { turretPlace } from "./turret-format.js";

/** What shells have in common is stored once. */
export const SHELL_KIND = fields({
  options: SHELL_OPTIONS.codec,
  team: optional(team),
  owner: optional(bodyPlace),
  turret: optional(turretPlace),
});

const PASSED = mapped(
  list(fields({ id: whole(1), until: usually(Infinity, number(0)) })),
  (passed: ReadonlyMap<number, number>) => [...passed].map(([id, until]) => ({ id, until })),
  (entries): ReadonlyMap<number, number> => new Map(entries.map(({ id, until }) => [id, until])),
);

const STATE_FIELDS = {
  target: optional(bodyPlace),
  victim: optional(bodyPlace),
  claimed: usually(0, number(0, Number.MAX_VALUE)),
  missesAt: usually(Infinity, number(0)),
  armedAt: usually(-Infinity, number()),
  landsAt: usually(-Infinity, number()),
  shellBody: optional(bodyPlace),
  bounces: usually(0, whole()),
  pierces: usually(0, whole()),
  passed: optional(PASSED),
  pierced: usually(NO_WALLS, list(fields({ id: whole(1), face: whole() }))),
  piercedAge: usually(0, number(0, HUGE)),
  wall: optional(bodyPlace),
  normal: optional(direction),
  push: usually(0, number(-HUGE, HUGE)),
  pinches: usually(0, whole()),
  isSliding: usually(false, flag),
} satisfies SavedFields<ShellState>;

/** A shell's `spec` and `source` are in its kind, its `ball` is its parabola, and its `state` is spread out. */
const SHELL_FIELDS = {
  id: whole(1),
  data: data("shell"),
  firedAt: number(0, HUGE),
  startedAt: number(0, HUGE),
  expiresAt: number(0, HUGE),
  travelled: usually(0, number(0)),
  sighting: orNew(Vec, vector()),
  sightedAt: usually(-Infinity, number(-Infinity, HUGE)),
} satisfies SavedFields<Shell, "spec" | "source" | "ball" | "state" | "hasOwnAcceleration" | "givenTarget">;

export const SHELL = fields({
  ...SHELL_FIELDS,
  kind: whole(),
  /** Where its present parabola began, and how fast. */
  position: vector(),
  velocity: vector(),
  /** If more than gravity bends it: the acceleration, and the seconds until that is decided again. */
  bend: optional(fields({ acceleration: vector(), duration: number(0) })),
  isLate: usually(false, flag),
  ...STATE_FIELDS,
});

type SavedKind = ValueOf<typeof SHELL_KIND>;
type SavedShell = ValueOf<typeof SHELL>;

/** The shells by id, and their kinds in the order that they first come. */
export function describeShells(
  { shellSystem: { store, late } }: Engine,
  keyOf: (kind: SavedKind) => string,
): { kinds: SavedKind[]; shells: SavedShell[] } {
  const slots = Array.from({ length: store.length }, (_, slot) => slot).filter((slot) => store.idAt(slot) > 0);
  const keys = new Catalogue<string>();
  const kinds: SavedKind[] = [];
  const lateIds = new Set(late);
  let last: { spec: ShellSpec; source: ShellSource; kind: number } | undefined;
  const kindOf = ({ spec, source }: Shell): number => {
    if (spec === last?.spec && source === last.source) return last.kind;
    // Each shell has its own lifetime and data, and a target that may no longer be the one that it was given.
    const homing = spec.given.homing && { ...spec.given.homing, target: undefined };
    const options = { ...spec.given, homing, lifetime: undefined, data: undefined };
    const described = { options, team: source.team, owner: source.owner, turret: source.turret as Gun | undefined };
    last = { spec, source, kind: keys.placeOf(keyOf(described)) };
    kinds[last.kind] ??= described;
    return last.kind;
  };
  const describe = (slot: number): SavedShell => {
    const shell = new Shell();
    store.load(slot, shell);
    const { state } = shell;
    const { origin: position, velocity, acceleration, duration } = shell.ball.parabola;
    const bend = shell.hasOwnAcceleration ? { acceleration, duration } : undefined;
    const hasSeen = state.target !== undefined && shell.sightedAt > -Infinity;
    const seen = hasSeen ? {} : { sighting: ZERO, sightedAt: -Infinity };
    return {
      kind: kindOf(shell),
      position,
      velocity,
      bend,
      isLate: lateIds.has(shell.id),
      ...state,
      ...shell,
      ...seen,
    };
  };
  return { kinds, shells: slots.sort((a, b) => store.idAt(a) - store.idAt(b)).map(describe) };
}

/** Marks the bodies that shells carry, which must be known before they join the world. */
export function markShellBodies(shells: readonly SavedShell[], kinds: readonly SavedKind[]): void {
  for (const [index, { id, kind, shellBody }] of shells.entries()) {
    const { owner, turret } = kinds[checkWhole(`load: shells[${index}].kind`, kind, 0, kinds.length - 1)];
    if (!shellBody) continue;
    if (shellBody.kind !== "body" || shellBody.parent || shellBody.removed) {
      throw new RangeError(`load: shells[${index}].shellBody must be a body in the world that nothing else carries`);
    }
    assign(shellBody, { kind: "shellBody", shell: id, firedBy: owner ?? turret, moving: false });
  }
}

export function buildShells(
  shells: readonly SavedShell[],
  kinds: readonly SavedKind[],
  engine: Engine,
  context: OptionContext,
): void {
  const { scene, space, shellSystem, flightModel } = engine;
  const built = kinds.map(({ options, team, owner, turret }, index) => ({
    spec: shellSpecOf(SHELL_OPTIONS.read(`load: shellKinds[${index}].options.`, options, context), context),
    source: new ShellSource(scene.teams, team, owner, turret),
  }));
  const late: number[] = [];
  const shell = new Shell();
  const { parabola } = shell.ball;
  for (const [index, saved] of shells.entries()) {
    const { kind, position, velocity, bend, isLate, sighting, ...rest } = saved;
    const { id, data, firedAt, startedAt, expiresAt, travelled, sightedAt, ...state } = rest;
    checkTimes(`load: shells[${index}]`, saved, scene);
    checkWhole(`load: shells[${index}].id`, id, (shells[index - 1]?.id ?? 0) + 1, shellSystem.store.lastId);

    const isFresh = Object.entries(state).every(([key, value]) => value === FRESH[key as keyof ShellState]);
    Object.assign(shell, built[kind], { id, data, firedAt, startedAt, expiresAt, travelled, sightedAt });
    shell.state = isFresh ? FRESH : FRESH.with(state);
    shell.sighting.copy(sighting);
    parabola.origin.copy(position);
    parabola.velocity.copy(velocity);
    parabola.acceleration.copy(flightModel.air.gravity).scale(shell.spec.gravityScale);
    parabola.duration = bend?.duration ?? Infinity;
    if (bend) parabola.acceleration.copy(bend.acceleration);
    shellSystem.store.add(shell);
    shellSystem.largestSplash = Math.max(shellSystem.largestSplash, shell.spec.splash);

    const { victim, shellBody } = state;
    if (victim) victim.claims++;
    if (isLate) late.push(id);
    if (!shellBody) continue;
    shellSystem.shellBodies.add(shellBody);
    placeShellBody(scene, space, shellBody, shell);
    scene.updateBroadPhase(shellBody);
  }
  shellSystem.late = late;
}

function checkTimes(
  name: string,
  { firedAt, startedAt, expiresAt, bend, isLate }: SavedShell,
  { start, history }: Scene,
): void {
  const flownTo = isLate ? (history?.frames[0]?.start ?? start) : start;
  checkNumber(`${name}.startedAt`, startedAt, isLate ? flownTo : 0, start + 1e-6);
  checkNumber(`${name}.firedAt`, firedAt, 0, startedAt);
  checkNumber(`${name}.expiresAt`, expiresAt, flownTo - 1e-6);
  checkNumber(
    `${name}.startedAt plus its bend's duration`,
    startedAt + (bend?.duration ?? Infinity),
    flownTo - 1e-6,
    Infinity,
  );
}
