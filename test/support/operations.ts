// Every call that a game can make, each drawn from a seed and the world alone, so that it can be replayed on a copy.
import { draws } from "./draws.js";
import { libraryOf } from "./field.js";
import { pick, plain, throughJson } from "./plain.js";
import { seeded } from "./random.js";

export const HISTORY = 0.3;

const pastTime = (world, draw) => world.time - draw.between(0, Math.min(world.time, 0.9 * HISTORY));
const assign = (thing, values) => void (thing && Object.assign(thing, values));

function shellsOf(world) {
  const shells = [];
  world.shells.forEach(
    (shell) => void shells.push(plain(pick(shell, ["id", "position", "velocity", "radius", "age", "team", "data"]))),
  );
  return shells.sort((a, b) => a.id - b.id);
}

const anyShell = (world, draw) => draw.pick([1, ...shellsOf(world).map(({ id }) => id)]);

/** These change nothing. */
export const QUESTIONS = {
  cast: (world, { vector, some, body }) =>
    world.cast({ from: vector(100), to: vector(100), ...some(0.4, { radius: () => 4, ignore: body, mask: () => 2 }) }),
  "cast into the past": (world, draw) =>
    world.cast({ from: draw.vector(100), to: draw.vector(100), time: pastTime(world, draw) }),
  blast: (world, { vector, pick, body }) =>
    world.blast({ position: vector(100), radius: pick([0, 80]), ignore: pick([undefined, body()]) }),
  overlap: (world, { vector, pick, body }) =>
    world.overlap({ position: vector(100), radius: pick([0, 80]), ignore: pick([undefined, body()]) }),
  trace: (world, { shot, turret }) => [world.trace(shot()), turret()?.trace()],
  solve: (_, { turret, anyBody }) => {
    const [gun, target] = [turret(), anyBody()];
    return target && [gun?.solve(target), gun?.openings?.(target)];
  },
};

export const CHANGES = {
  add: (world, { shape, vector, rotation, team, traits }) =>
    world.addBody({ shape: shape(), position: vector(150), rotation: rotation(), team: team(), ...traits() }),
  part: (world, { shape, vector, rotation, traits, pick, body, turret }) =>
    world.addBody({
      parent: pick([body, turret])(),
      shape: shape(),
      position: vector(40),
      rotation: rotation(),
      ...traits(),
    }),
  turret: (world, { turretShell, gunOptions, vector }) =>
    world.addTurret({ shell: turretShell(), position: vector(150), team: "red", turnRate: 9, ...gunOptions(0.25) }),
  move: (_, { body, vector, rotation, pick }) => body()?.moveTo(vector(100), rotation(), pick([undefined, vector(50)])),
  teleport: (_, { body, vector, rotation }) => body()?.teleport(vector(100), rotation()),
  reshape: (_, { body, shape }) => assign(body(), { shape: shape() }),
  "change sides": (_, { body, team }) => assign(body()?.root, { team: team() }),
  "change traits": (_, { body, traits }) => assign(body(), traits()),
  "edit tiles": (world, { pick, whole, chance }) => {
    const map = pick([...world.bodies].filter(({ shape }) => shape.kind === "tiles"))?.shape;
    map?.setSolid(whole(0, map.columns - 1), whole(0, map.rows - 1), chance(0.5));
  },
  set: (_, { turret, gunOptions, chance }) =>
    chance(0.5) ? turret()?.set(gunOptions(0.1)) : assign(turret(), gunOptions(0.1)),
  ally: (world, { pick, chance }) => world.setAllied(3, pick(["red", "blue"]), chance(0.7)),
  weather: (world, { some, vector }) => assign(world, some(0.6, { gravity: () => vector(60), wind: () => vector(60) })),
  referee: (world, { resolver }) => assign(world, { resolveHit: resolver() }),
  fire: (world, { shot }) => world.fire(shot()),
  "fire late": (world, draw) => world.fire({ ...draw.shot(), time: pastTime(world, draw) }),
  steer: (world, draw) =>
    void world.shells.set(
      anyShell(world, draw),
      draw.some(0.7, { position: () => draw.vector(100), velocity: () => draw.vector(200) }),
    ),
  "change shell": (world, draw) =>
    void world.shells.set(anyShell(world, draw), {
      ...draw.shell(),
      ...draw.some(0.3, { team: draw.team, owner: draw.body }),
    }),
  "remove shell": (world, draw) => {
    const id = anyShell(world, draw);
    return world.shells.remove(id) ? id : undefined;
  },
  order: (_, { turret, anyBody, vector, pick }) => {
    const [gun, target] = [turret(), anyBody()];
    const orders = [
      () => target && gun.attack(target),
      () => gun.aimAt(vector(100)),
      () => gun.fireOnce(),
      () => gun.release(),
      () => assign(gun, { trigger: true }),
      () => assign(gun, { enabled: !gun.enabled }),
      () => assign(gun, { ammo: gun.magazine ? pick([0, 1]) : Infinity }),
      () => assign(gun, { reloadLeft: pick([0, 0.3]) }),
    ];
    if (gun) pick(orders)();
  },
  remove: (_, { pick, body, turret }) => pick([body, turret])()?.remove(),
  step: (world, { pick }) => world.step(pick([0, 1e-9, 1 / 60, 1 / 60, 0.5])),
  /** Long enough for guns to form a view of how things move. */
  drive: (world, { body, between, pick }, betweenSteps) => {
    const [mover, speed, frame] = [body()?.root, between(-3, 3), pick([1 / 60, 1 / 20])];
    return Array.from({ length: 12 }, (_, tick) => {
      mover?.moveTo({ ...mover.position, x: mover.position.x + speed, y: mover.position.y + (tick % 6) - 2 });
      betweenSteps();
      return world.step(frame);
    }).flat();
  },
};

const BODY_READINGS = [
  "id",
  "position",
  "rotation",
  "velocity",
  "team",
  "health",
  "incoming",
  "enabled",
  "root",
  "shell",
  "data",
];
const TURRET_READINGS = [
  "id",
  "angle",
  "elevation",
  "muzzle",
  "target",
  "blockedBy",
  "status",
  "aimPoint",
  "flightTime",
  "reloadLeft",
  "ammo",
];

/** Does one operation, and returns what it gave and all that can then be read. A call may be refused, but not a step. */
export function perform(world, dimensions, [name, seed], betweenSteps) {
  const outcome = { name, start: world.time };
  try {
    outcome.result = (CHANGES[name] ?? QUESTIONS[name])(world, draws(world, dimensions, seeded(seed)), betweenSteps);
  } catch (error) {
    const isClear =
      /^[\w.]+(: | must )/.test(error.message) && (error instanceof RangeError || error instanceof TypeError);
    if (!isClear || error.message.startsWith("step")) throw error;
    outcome.refusal = error.message;
  }
  const bodies = [...world.bodies].map((body) => pick(body, BODY_READINGS));
  const turrets = [...world.turrets].map((turret) => pick(turret, TURRET_READINGS));
  return plain({ ...outcome, time: world.time, count: world.shells.count, shells: shellsOf(world), bodies, turrets });
}

/** Saves a world now. Returns a function that loads it, and sets again the functions that it had. */
export function store(world, dimensions) {
  const saved = throughJson(world.save());
  const { resolveHit } = world;
  const predictions = [...world.bodies].filter(({ predict }) => predict).map(({ id, predict }) => [id, predict]);
  const priorities = [...world.turrets].filter(({ priority }) => priority).map(({ id, priority }) => [id, priority]);
  return () => {
    const loaded = libraryOf(dimensions).World.load(saved);
    loaded.resolveHit = resolveHit;
    for (const [id, predict] of predictions) loaded.body(id).predict = predict;
    for (const [id, priority] of priorities) loaded.turret(id).priority = priority;
    return loaded;
  };
}
