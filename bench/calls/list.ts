import type * as Flat from "gunnery/2d";
import type { Scene } from "./scene.js";

export interface Call {
  /** Prepares a batch, untimed, and returns its call. `undefined` if this dimension has no such call. */
  readonly prepare: (scene: Scene) => ((index: number) => unknown) | undefined;
  /** The most calls in a batch, for one that uses something up or would make the scene another one. */
  readonly most?: (scene: Scene) => number;
}

type Calls = Record<string, Call["prepare"] | Call>;

const eachBody = ({ size }: Scene): number => 0.8 * size.bodies;
const eachTurret = ({ size }: Scene): number => size.turrets;
const eachShell = ({ size }: Scene): number => size.shells;

/** Assigns to a property of one thing after another. Each pass over them takes the next value, so that it is a change. */
function assigning<Thing, Key extends keyof Thing>(
  pick: (index: number) => Thing,
  count: number,
  key: Key,
  values: Thing[Key][],
): (index: number) => void {
  return (index) => {
    pick(index)[key] = values[Math.floor(index / count) % values.length];
  };
}

const setBody =
  <Key extends keyof Flat.Body>(key: Key, ...values: Flat.Body[Key][]) =>
  (scene: Scene) =>
    assigning(scene.body, eachBody(scene), key, values);
const setTurret =
  <Key extends keyof Flat.Turret>(key: Key, ...values: Flat.Turret[Key][]) =>
  (scene: Scene) =>
    assigning(scene.turret, eachTurret(scene), key, values);

const WORLD: Calls = {
  "new World":
    ({ gunnery }) =>
    () =>
      new gunnery.World(),
  "world.step, with every moveTo": { prepare: ({ moveAndStep }) => moveAndStep, most: () => 10 },
  "world.addBody": {
    prepare:
      ({ world, ball, sample }) =>
      (i) =>
        world.addBody({ shape: ball, position: sample(i).position, team: "red" }),
    most: ({ size }) => size.bodies / 5,
  },
  "world.addTurret": {
    prepare:
      ({ world, turretOptions, sample }) =>
      (i) =>
        world.addTurret(turretOptions(sample(i).position, i)),
    most: eachTurret,
  },
  "world.fire": {
    prepare:
      ({ world, sample }) =>
      (i) =>
        world.fire({ position: sample(i).position, velocity: sample(i).velocity }),
    most: eachShell,
  },
  "world.trace":
    ({ world, sample }) =>
    (i) =>
      world.trace({ position: sample(i).position, velocity: sample(i).velocity, lifetime: 0.5 }),
  "world.cast":
    ({ world, sample }) =>
    (i) =>
      world.cast({ from: sample(i).position, to: sample(i).near }),
  "world.blast":
    ({ world, sample }) =>
    (i) =>
      world.blast({ position: sample(i).position, radius: 30 }),
  "world.overlap":
    ({ world, sample }) =>
    (i) =>
      world.overlap({ position: sample(i).position, radius: 30 }),
  "world.body":
    ({ world, size }) =>
    (i) =>
      world.body(1 + (i % size.bodies)),
  "world.turret":
    ({ world, size }) =>
    (i) =>
      world.turret(1 + (i % size.turrets)),
  "world.bodies":
    ({ world }) =>
    () =>
      world.bodies.size,
  "world.isAllied":
    ({ world }) =>
    () =>
      world.isAllied("red", "blue"),
  "world.setAllied":
    ({ world }) =>
    (i) =>
      world.setAllied("red", "blue", i % 2 === 0),
  "world.gravity =": ({ world, vector }) => assigning(() => world, 1, "gravity", [vector(0, 1), vector(0, 2)]),
  "world.wind =": ({ world, vector }) => assigning(() => world, 1, "wind", [vector(0, 1), vector(0, 2)]),
  "world.resolveHit =": ({ world }) => assigning(() => world, 1, "resolveHit", [() => undefined, undefined]),
  "world.snapshot":
    ({ world }) =>
    () =>
      world.snapshot(),
  "world.restore":
    ({ world, start }) =>
    () =>
      world.restore(start),
  "world.save":
    ({ world }) =>
    () =>
      world.save(),
  "World.load": ({ gunnery, world }) => {
    const saved = world.save();
    return () => gunnery.World.load(saved);
  },
};

const BODY: Calls = {
  "body.position":
    ({ body }) =>
    (i) =>
      body(i).position,
  "body.rotation":
    ({ body }) =>
    (i) =>
      body(i).rotation,
  "body.velocity":
    ({ body }) =>
    (i) =>
      body(i).velocity,
  "body.incoming":
    ({ body }) =>
    (i) =>
      body(i).incoming,
  "body.toWorld":
    ({ body, sample }) =>
    (i) =>
      body(i).toWorld(sample(i).position),
  "body.toLocal":
    ({ body, sample }) =>
    (i) =>
      body(i).toLocal(sample(i).position),
  "body.moveTo":
    ({ body, path }) =>
    (i) =>
      body(i).moveTo(path(i).position),
  "body.moveTo, turning":
    ({ body, path }) =>
    (i) =>
      body(i).moveTo(path(i).position, path(i).rotation),
  "body.teleport":
    ({ body, sample }) =>
    (i) =>
      body(i).teleport(sample(i).position),
  "body.shape =": (scene) => setBody("shape", scene.wall, scene.ball)(scene),
  "body.team =": setBody("team", "green", "red"),
  "body.layer =": setBody("layer", 2, 1),
  "body.health =": setBody("health", 5, 10),
  "body.targetable =": setBody("targetable", false, true),
  "body.cover =": setBody("cover", true, false),
  "body.enabled =": setBody("enabled", false, true),
  "body.oneWay =": setBody("oneWay", true, false),
  "body.mirrored =": (scene) => ("circle" in scene.library ? setBody("mirrored", true, false)(scene) : undefined),
  "body.predict =": (scene) => setBody("predict", () => scene.vector(0, 0), undefined)(scene),
  "body.remove": {
    prepare:
      ({ body }) =>
      (i) =>
        body(i).remove(),
    most: (scene) => eachBody(scene) / 2,
  },
};

const TURRET: Calls = {
  "turret.position":
    ({ turret }) =>
    (i) =>
      turret(i).position,
  "turret.angle":
    ({ turret }) =>
    (i) =>
      turret(i).angle,
  "turret.direction":
    ({ turret }) =>
    (i) =>
      turret(i).direction,
  "turret.muzzle":
    ({ turret }) =>
    (i) =>
      turret(i).muzzle,
  "turret.status":
    ({ turret }) =>
    (i) =>
      turret(i).status,
  "turret.aimPoint":
    ({ turret }) =>
    (i) =>
      turret(i).aimPoint,
  "turret.range":
    ({ turret }) =>
    (i) =>
      turret(i).range,
  "turret.range =": setTurret("range", 100, 120),
  "turret.shell =": setTurret("shell", { speed: 100 }, { speed: 150 }),
  "turret.team =": setTurret("team", "green", "red"),
  "turret.holdFire =": setTurret("holdFire", true, false),
  "turret.enabled =": setTurret("enabled", false, true),
  "turret.trigger =": setTurret("trigger", true, false),
  "turret.reloadLeft =": setTurret("reloadLeft", 1, 0),
  "turret.set, with a new position":
    ({ turret, sample }) =>
    (i) =>
      turret(i).set({ position: sample(i).position }),
  "turret.set, with no change":
    ({ turret }) =>
    (i) =>
      turret(i).set({ range: 120, reload: 0.5 }),
  "turret.attack, then release":
    ({ turret, enemy }) =>
    (i) => [turret(i).attack(enemy(i)), turret(i).release()],
  "turret.aimAt":
    ({ turret, sample }) =>
    (i) =>
      turret(i).aimAt(sample(i).position),
  "turret.fireOnce":
    ({ turret }) =>
    (i) =>
      turret(i).fireOnce(),
  "turret.solve":
    ({ turret, enemy }) =>
    (i) =>
      turret(i).solve(enemy(i)),
  "turret.openings": ({ library, turret, enemy }) =>
    "circle" in library ? (i) => turret(i).openings(enemy(i)) : undefined,
  "turret.trace":
    ({ turret }) =>
    (i) =>
      turret(i).trace(),
  "turret.remove": {
    prepare:
      ({ turret }) =>
      (i) =>
        turret(i).remove(),
    most: eachTurret,
  },
};

const SHELLS: Calls = {
  "shells.get":
    ({ world, shell }) =>
    (i) =>
      world.shells.get(shell(i)),
  "shells.set, with a new velocity":
    ({ world, shell, sample }) =>
    (i) =>
      world.shells.set(shell(i), { velocity: sample(i).velocity }),
  "shells.set, with a new option": {
    prepare:
      ({ world, shell }) =>
      (i) =>
        world.shells.set(shell(i), { damage: 2 }),
    most: eachShell,
  },
  "shells.remove": {
    prepare:
      ({ world, shell }) =>
      (i) =>
        world.shells.remove(shell(i)),
    most: eachShell,
  },
  "shells.forEach":
    ({ world }) =>
    () => {
      let sum = 0;
      world.shells.forEach(({ position }) => {
        sum += position.x;
      });
      return sum;
    },
};

/** The corners of a star, which is concave. It has a corner for each five bodies of the scene. */
function star({ size, vector }: Scene): Flat.Vector[] {
  const count = size.bodies / 5;
  return Array.from({ length: count }, (_, index) => {
    const [angle, radius] = [(2 * Math.PI * index) / count, index % 2 ? 9 : 10];
    return vector(radius * Math.cos(angle), radius * Math.sin(angle), index % 3);
  });
}

function map({ library, size }: Scene): (() => Flat.Tiles) | undefined {
  const solid = Array.from({ length: 10 * size.bodies }, (_, index) => index % 7 < 2);
  const options = { columns: 50, rows: solid.length / 50, tileWidth: 8, tileHeight: 8, solid };
  return "tiles" in library ? () => library.tiles(options) : undefined;
}

const fromStar =
  (name: "polygon" | "polyline" | "pointCloud"): Call["prepare"] =>
  (scene) => {
    const points = star(scene);
    return name in scene.library ? () => scene.gunnery[name](points) : undefined;
  };

const FUNCTIONS: Calls = {
  intercept: ({ gunnery, sample, vector }) => {
    const [targetVelocity, gravity] = [vector(5, 5), vector(0, 10, -10)];
    return (i) =>
      gunnery.intercept({ from: sample(i).position, target: sample(i).near, targetVelocity, gravity, speed: 150 });
  },
  "degToRad, then back":
    ({ gunnery }) =>
    (i) =>
      gunnery.radToDeg(gunnery.degToRad(i)),
  angleDelta:
    ({ gunnery }) =>
    (i) =>
      gunnery.angleDelta(i, 1),
  turnToward:
    ({ gunnery }) =>
    (i) =>
      gunnery.turnToward(i, 1, 0.1),
  "circle, or sphere in 3D":
    ({ library }) =>
    () =>
      "circle" in library ? library.circle(2) : library.sphere(2),
  box:
    ({ library }) =>
    () =>
      "circle" in library ? library.box(1, 2) : library.box(1, 2, 3),
  capsule:
    ({ library }) =>
    () =>
      library.capsule(1, 2),
  plane: ({ library }) => ("plane" in library ? () => library.plane() : undefined),
  polygon: fromStar("polygon"),
  polyline: fromStar("polyline"),
  pointCloud: fromStar("pointCloud"),
  mesh: (scene) => {
    const { library } = scene;
    const points = star(scene).map(Object.values);
    const positions = points.flatMap((point, index) => [0, 5, 0, ...point, ...points[(index + 1) % points.length]]);
    return "mesh" in library ? () => library.mesh(positions) : undefined;
  },
  tiles: map,
  "tiles.setSolid": (scene) => {
    const shape = map(scene)?.();
    if (!shape) return undefined;
    scene.world.addBody({ shape });
    return (i) => shape.setSolid(i % 50, 3, !shape.isSolid(i % 50, 3));
  },
};

export const CALLS: readonly (readonly [name: string, call: Call])[] = Object.entries({
  ...WORLD,
  ...BODY,
  ...TURRET,
  ...SHELLS,
  ...FUNCTIONS,
}).map(([name, call]) => [name, typeof call === "function" ? { prepare: call } : call]);
