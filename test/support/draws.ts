// Random arguments for every call. The functions among them are pure, so that a loaded world can be given the same ones.
import { anyPoint, SHAPES, toVector } from "./scenarios.js";

const PRIORITIES = [
  () => 0,
  (body) => body.position.x,
  (body, turret) => -Math.abs(body.position.y - turret.position.y) - body.incoming,
  (body) => (body.id % 2 ? -Infinity : Math.min(body.health, 9)),
];

const RESOLVERS = [
  ({ normal, damage }) => ({ damage: normal.x > 0 ? 2 * damage : 0 }),
  ({ shell, body }) => ({ outcome: [undefined, "ignore", "stop", "pierce"][(shell + body.id) % 4] }),
  ({ body, time }) => (body.health < 9 && time % 0.2 < 0.1 ? { outcome: "bounce" } : {}),
];

const FLAT_SHAPES = [
  "circle",
  "2D box",
  "concave polygon",
  "self-touching polygon",
  "sliver polygon",
  "polyline",
  "2D point cloud",
  "2D capsule",
  "tiles",
];

/** Every getter draws afresh. */
export function draws(world, dimensions, random) {
  const { pick, chance } = random;
  // Round numbers make things coincide, which is where divisions by zero hide.
  const isRound = chance(0.5);
  const vector = (extent) =>
    toVector(
      dimensions,
      anyPoint(random, dimensions, extent).map((value) => (isRound ? 50 * Math.round(value / 50) : value)),
    );
  const direction = () => ({ ...vector(1), y: pick([-1, 1]) });
  const rotation = () => (dimensions === 2 ? pick([0, Math.PI, random.around(9)]) : { ...vector(1), w: 0.5 });
  const team = () => pick([undefined, "red", "blue", "blue", 3]);
  const anyBody = () => pick([...world.bodies]);
  /** A body that the game moves, as against one that a shell carries. */
  const body = () => pick([...world.bodies].filter(({ shell }) => shell === undefined));
  const turret = () => pick([...world.turrets]);
  const names = Object.keys(SHAPES).filter((name) => FLAT_SHAPES.includes(name) === (dimensions === 2));
  const newShape = (choices = names) => SHAPES[pick(choices)](random).shape;
  const shape = () => (chance(0.2) && body()?.shape) || newShape(dimensions === 2 && chance(0.2) ? ["tiles"] : names);
  /** Each option is drawn with that chance. */
  const some = (share, options) =>
    Object.fromEntries(Object.entries(options).flatMap(([name, draw]) => (chance(share) ? [[name, draw()]] : [])));
  const oneOf =
    (...values) =>
    () =>
      pick(values);

  const predict = () => {
    const [start, velocity] = [vector(100), vector(50)];
    return (seconds) => ({
      ...start,
      x: start.x + velocity.x * seconds,
      y: start.y + Math.min(seconds, 1) * velocity.y,
    });
  };
  const traits = () =>
    some(0.2, {
      health: oneOf(0, 1, 1, 4, Infinity),
      layer: oneOf(1, 2, 3),
      targetable: oneOf(true, false),
      cover: oneOf(true, false),
      oneWay: () => pick([undefined, true, direction()]),
      enabled: oneOf(true, true, false),
      predict: () => pick([undefined, predict()]),
      data: oneOf("tank", { crew: [1, 2] }),
      ...(dimensions === 2 && { mirrored: oneOf(true, false) }),
    });
  const shell = () => ({
    lifetime: pick([0, 2, 2, 5]),
    ...some(0.3, {
      radius: oneOf(0.5, 3),
      fuse: oneOf(20),
      pierce: oneOf(2, Infinity),
      bounce: oneOf(1, 9, 9, 200),
      restitution: oneOf(0, 0.5),
      friction: oneOf(0, 2),
      gravityScale: oneOf(0, -1),
      friendlyFire: oneOf(false),
      mask: oneOf(1, 2, 3),
      damage: oneOf(0, 0.3, 5),
      splash: oneOf(10, 60),
      data: oneOf(0, "round"),
    }),
    ...some(0.15, {
      drag: oneOf(0.001, 0.1),
      thrust: () => ({ acceleration: pick([0, 200]), maxSpeed: pick([20, 400]) }),
      curve: oneOf(-1, 4),
      rehit: oneOf(0.1),
      homing: () => ({
        turnRate: pick([0, 2, 50]),
        target: pick([undefined, anyBody(), anyBody()]),
        retarget: chance(0.4),
      }),
      body: () => ({ shape: newShape(names.slice(0, 3)), ...some(0.5, { health: oneOf(2), layer: oneOf(2) }) }),
    }),
  });
  const turretShell = () =>
    chance(0.1)
      ? { speed: Infinity, lifetime: 1, ...some(0.3, { pierce: oneOf(2), bounce: oneOf(3), splash: oneOf(20) }) }
      : {
          ...shell(),
          speed: pick([5, 50, 300, 300, 1e6]),
          ...some(0.15, { minSpeed: oneOf(4) }),
          ...pick([{}, {}, {}, { airburst: true }, { airburst: true, overfly: true }]),
        };
  const gunOptions = (share) =>
    some(share, {
      shell: turretShell,
      mount: body,
      position: () => vector(60),
      team,
      arc: oneOf(undefined, { from: 1, to: 1 }, { from: 2, to: -1 }),
      turnRate: oneOf(0, 3, Infinity, Infinity),
      range: oneOf(undefined, 120, Infinity),
      minRange: oneOf(0, 30),
      tolerance: oneOf(0, 0.5),
      reload: oneOf(0.1, 0.37),
      spread: oneOf(0, 0.2),
      barrelLength: oneOf(0, 50),
      barrels: oneOf([0], [-50, 5]),
      burst: () => ({ count: pick([1, 3]), interval: pick([0, 0.05]) }),
      lead: oneOf(true, false, "learn"),
      inheritVelocity: oneOf(true, false),
      lob: oneOf(true, false, "auto"),
      priority: oneOf(undefined, ...PRIORITIES),
      magazine: oneOf(undefined, { size: 2, reload: 0.5 }, { size: 3, reload: Infinity }),
      windUp: oneOf(0, 0.13),
      indirect: oneOf(true, false, false),
      spareAllies: oneOf(true, false),
      holdFire: oneOf(true, false, false),
      waitForAim: oneOf(true, false),
      data: oneOf("bow", null),
      ...(dimensions === 3 && {
        up: direction,
        elevationRate: oneOf(1, 9),
        elevationLimits: oneOf({ min: -0.2 }, { max: 0.5 }),
      }),
    });
  const shot = () => ({
    position: vector(100),
    velocity: vector(pick([0, 200, 200, 1e12])),
    ...shell(),
    ...some(0.5, { owner: body, team }),
    ...some(0.1, { ignore: body }),
  });
  return {
    ...random,
    ...{ vector, rotation, team, anyBody, body, turret, shape, some, traits, shell, turretShell, gunOptions, shot },
    resolver: oneOf(undefined, ...RESOLVERS),
  };
}
