import { isObject } from "../input/checks.js";

// Turns the JSON of format 1 into that of format 2, which is then checked like any other save. So this trusts nothing
// that it reads: whatever is not as format 1 had it is passed on as it is, to be refused by name.

type Json = Record<string, unknown>;

const mapObject = (value: unknown, change: (object: Json) => Json): unknown =>
  isObject(value) ? change(value) : value;
const mapList = (value: unknown, change: (object: Json) => Json): unknown =>
  Array.isArray(value) ? value.map((item) => mapObject(item, change)) : value;
const itemOf = (list: unknown, place: unknown): Json => {
  const item = Array.isArray(list) && typeof place === "number" ? list[place] : undefined;
  return isObject(item) ? item : {};
};

export function migrateFormat1(saved: Json): Json {
  return {
    ...saved,
    world: mapObject(saved.world, ({ stirredAt: _stirredAt, searches: _searches, ...world }) => world),
    bodies: mapList(saved.bodies, migrateBody),
    turrets: mapList(saved.turrets, (turret) => migrateTurret(turret, saved)),
    shellKinds: mapList(saved.shellKinds, ({ team, owner, turret, turnRate, ...options }) => ({
      ...{ team, owner, turret },
      options: { ...options, homing: turnRate === undefined ? undefined : { turnRate } },
    })),
    shells: mapList(saved.shells, (shell) => migrateShell(shell, saved)),
  };
}

function migrateBody({ pace, swervedAt, isVelocityGiven, track, note, ...body }: Json): Json {
  return {
    ...body,
    maxSpeed: pace,
    velocityChangedAt: swervedAt,
    hasVelocity: isVelocityGiven,
    track: mapObject(track, ({ pace: maxSpeed, ...rest }) => ({ ...rest, maxSpeed })),
    note: typeof note === "string" ? migrateNote(note) : note,
  };
}

/** Format 1 had an adapter's note as text. */
function migrateNote(note: string): Json {
  const [, owner, key] = /^piece (\d+) (.*)$/s.exec(note) ?? [];
  if (key !== undefined) return { kind: "part", owner: Number(owner), key };
  return note === "traced"
    ? { kind: "traced" }
    : note === "stand"
      ? { kind: "mount" }
      : { kind: "mapObject", name: note };
}

/** A gun keeps its orders, its aim, its reload and what it reported. It forgets how far its search had got. */
function migrateTurret({ state, plan, house, ...turret }: Json, saved: Json): Json {
  const options = isObject(turret.options) ? turret.options : {};
  const teamOf = (place: unknown): unknown => itemOf(saved.bodies, place).team;
  const allies = isObject(saved.world) && Array.isArray(saved.world.allies) ? saved.world.allies : [];
  const own = options.team ?? teamOf(options.mount);
  const isFriend = (team: unknown): boolean =>
    team !== undefined && (team === own || allies.some((pair) => pair?.[0] === own && pair[1] === team));

  const migrateState = ({ lastShotAt, burstLeft, nextBarrel, spurned, spurnedAt, ...rest }: Json): Json => {
    const { isAlert: _1, isCrowded: _2, needsSearch: _3, tried: _4, misses: _5, ...kept } = rest;
    const wait = burstLeft && isObject(options.burst) ? options.burst.interval : (options.reload ?? 1);
    const cooledAt = typeof lastShotAt === "number" && typeof wait === "number" ? lastShotAt + wait : lastShotAt;
    return {
      ...kept,
      hasNews: true,
      isOrderedAtFriend: isFriend(teamOf(kept.orderedTarget)),
      recentlyDropped: spurned,
      droppedAt: spurnedAt,
      reloader: { cooledAt, burstLeft, nextBarrel },
      plan: isObject(plan) ? migratePlan(plan, options) : (plan ?? null),
    };
  };
  return { ...turret, frameAngle: house, state: mapObject(state, migrateState) };
}

function migratePlan({ shot, ...plan }: Json, { shell }: Json): Json {
  if (!isObject(shot)) return shot === undefined ? plan : { ...plan, aim: shot };
  const { isOffset, aim, ...rest } = shot;
  // A beam flew at 1e15 a second, and its age is now the distance.
  const isBeam = isObject(shell) && shell.speed === "Infinity";
  const timed = mapObject(aim, (old) =>
    isBeam && typeof old.time === "number" ? { ...old, time: old.time * 1e15 } : old,
  );
  return { ...plan, ...rest, aim: timed, tracking: plan.body === undefined ? "held" : isOffset ? "spot" : "centre" };
}

/** Format 1 did not keep when a shell was fired or how far it had flown, so both count from its present parabola. */
function migrateShell({ time, sighting, cargo, passed, ...shell }: Json, saved: Json): Json {
  const idOf = (place: unknown): unknown => ({ id: itemOf(saved.bodies, place).id });
  return {
    ...shell,
    firedAt: time,
    startedAt: time,
    shellBody: cargo,
    sighting: isObject(sighting) ? sighting.position : sighting,
    sightedAt: isObject(sighting) ? sighting.time : undefined,
    claimed: shell.victim === undefined ? undefined : (itemOf(saved.shellKinds, shell.kind).damage ?? 1),
    passed: Array.isArray(passed) ? passed.map(idOf) : passed,
  };
}
