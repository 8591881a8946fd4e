// Times one scene, or every call, through one 3D adapter: `tsx bench/spatial/worker.ts three.js "10 tanks in battle"`.
import { World } from "gunnery/3d";
import { seeded } from "../../test/support/random.js";
import { median } from "../flat/figures.js";
import { STEP } from "../timing.js";
import { SCENES, type SpatialScene, tankModels } from "./scenes.js";
import { STAGES, type Stage } from "./stages.js";

const WARM_UP_SECONDS = 1;
const ROUNDS = 5;
const STEPS_IN_A_ROUND = 20;

/** Milliseconds of processor time, which other programs disturb less than they do the clock. */
function timeOf(action: () => void): number {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Returns a function that tops up a world's shells. */
function gunfire(world: World<unknown>, { shells, extent }: SpatialScene): () => void {
  const { around, between } = seeded(5);
  return () => {
    for (let count = world.shells.count; count < shells; count++) {
      const position = { x: around(extent), y: around(2), z: around(extent) };
      world.fire({ position, velocity: { x: around(60), y: 0, z: around(60) }, radius: 0.1, lifetime: between(2, 4) });
    }
  };
}

/** Each side moves the same bodies, fires the same shells, steps, and copies the shells out for drawing. */
function compareSteps(stage: Stage, scene: SpatialScene): { core: number; adapter: number } {
  const { gunnery } = stage;
  const { movers } = scene;
  const advance = (time: number): void => {
    for (const mover of movers) mover.advance(time);
  };
  const fireThroughAdapter = gunfire(gunnery.world, scene);
  const stepAdapter = (): number => {
    advance(gunnery.world.time + STEP);
    for (const mover of movers) mover.show();
    return timeOf(() => {
      fireThroughAdapter();
      gunnery.update(STEP);
    });
  };

  // The core gets a copy of the adapter's own world, once the barrels that rise have become parts.
  for (let step = 0; step < 60; step++) stepAdapter();
  const world = World.load(gunnery.world.save({ mapData: () => null }));
  const bodies = movers.map(({ body }) => world.body(body.id));
  const rotations = movers.map(() => ({ x: 0, y: 0.5, z: 0, w: 0.5 }));
  const drawn = new Float32Array(6 * (scene.shells + 10 * world.turrets.size));
  const fireOnCore = gunfire(world, scene);
  const stepCore = (): number => {
    advance(world.time + STEP);
    for (const [index, { pose }] of movers.entries()) {
      rotations[index].y = Math.sin(pose.heading / 2);
      rotations[index].w = Math.cos(pose.heading / 2);
    }
    return timeOf(() => {
      fireOnCore();
      for (let index = 0; index < movers.length; index++)
        bodies[index]?.moveTo(movers[index].pose.position, rotations[index]);
      world.step(STEP);
      let at = 0;
      world.shells.forEach(({ position, velocity }) => {
        drawn[at++] = position.x;
        drawn[at++] = position.y;
        drawn[at++] = position.z;
        drawn[at++] = velocity.x;
        drawn[at++] = velocity.y;
        drawn[at++] = velocity.z;
      });
    });
  };

  for (let spent = 0; spent < 1000 * WARM_UP_SECONDS; ) spent += stepCore() + stepAdapter();
  const [core, adapter]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < STEPS_IN_A_ROUND; step++) core.push(stepCore());
    for (let step = 0; step < STEPS_IN_A_ROUND; step++) adapter.push(stepAdapter());
  }
  return { core: median(core), adapter: median(adapter) };
}

/** Microseconds for each call, on tanks, in a scene that already holds so many. */
function timeCalls(stage: Stage, crowd: number, rounds: number): Record<string, number> {
  const { gunnery } = stage;
  const makeTank = tankModels(stage);
  const { around } = seeded(7);
  const makeTanks = (count: number): ReturnType<typeof makeTank>[] =>
    Array.from({ length: count }, () => {
      const tank = makeTank();
      tank.hull.position.set(around(5000), 0, around(5000));
      return tank;
    });
  const gunOptions = { barrelLength: 3.5, shell: { speed: 200 } };
  for (const { hull, ...gun } of makeTanks(crowd)) {
    gunnery.addBody(hull, { team: "red" });
    gunnery.addTurret(gun, gunOptions);
  }
  const cubes = Array.from({ length: 100 }, (_, id) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5 * id, 50, 0, 1]);
  const matrices = new Float32Array(cubes.flat());
  const samples: Record<string, number[]> = {};
  for (let round = 0; round < rounds; round++) {
    const tanks = makeTanks(20);
    const once = (call: string, action: () => unknown, calls = 1): void => {
      samples[call] = [...(samples[call] ?? []), (1000 * timeOf(action)) / calls];
    };
    const each = (call: string, action: (tank: (typeof tanks)[0]) => unknown): void =>
      once(call, () => tanks.forEach(action), tanks.length);
    each("`addBody`, a tank", ({ hull }) => gunnery.addBody(hull, { team: "red" }));
    each("`addTurret`", ({ turret, barrel }) => gunnery.addTurret({ turret, barrel }, gunOptions));
    gunnery.update(STEP);
    each("`bindBody`", ({ hull }) => gunnery.bindBody(hull, gunnery.bodyOf(hull) as never));
    each("`bindTurret`", ({ turret, barrel }) =>
      gunnery.bindTurret({ turret, barrel }, gunnery.turretOf(turret) as never),
    );
    each("`bodyOf` and `identify`", ({ hull }) => gunnery.identify({ body: gunnery.bodyOf(hull) as never, part: 0 }));
    each("`refresh`", ({ hull }) => gunnery.refresh(hull));
    gunnery.update(STEP);
    const tankCount = crowd + tanks.length;
    once("`update`, for each still tank", () => gunnery.update(STEP), tankCount);
    once("`bodies`, for each tank", () => gunnery.bodies, tankCount);
    const snapshot = gunnery.world.snapshot();
    const restore = (): unknown => [gunnery.restore(snapshot), gunnery.update(STEP)];
    once("`restore` and the next step, for each tank", restore, tankCount);
    const swarm = stage.instances(matrices);
    once("`addInstances`, for each instance", () => gunnery.addInstances(swarm), matrices.length / 16);
    stage.destroy(swarm);
    gunnery.update(STEP);
    for (const { hull } of tanks) stage.destroy(hull);
    once("`update` after 20 have left, for each tank", () => gunnery.update(STEP), tankCount);
  }
  return Object.fromEntries(Object.entries(samples).map(([call, times]) => [call, median(times)]));
}

const [engine, name] = process.argv.slice(2);
const makeStage = await STAGES[engine]();
if (name === "calls") {
  // The first scene, whose times are dropped, warms the code.
  timeCalls(makeStage(), 20, 30);
  const large = timeCalls(makeStage(), 2000, 7);
  const small = timeCalls(makeStage(), 20, 21);
  console.log(JSON.stringify({ small, large }));
} else {
  const stage = makeStage();
  console.log(JSON.stringify(compareSteps(stage, SCENES[name](stage))));
}
