// What a game does to a world between steps.
import { box, circle, polyline, World } from "gunnery/2d";
import * as solid from "gunnery/3d";
import { seeded } from "../../test/support/random.js";
import { countHits, STEP, type Step } from "../timing.js";
import { stage } from "./battle-on-gunnery.js";
import { SHELL, town } from "./battles.js";

/** Each step replaces a tenth of the tanks, guns and all. The world itself is not stepped. */
export function removals(count: number): Step {
  const world = new World();
  const random = seeded(12);
  const shape = box(40, 24);
  const side = 200 * Math.sqrt(count);
  const launch = (): { remove(): void } => {
    const mount = world.addBody({ shape, position: { x: random.around(side), y: random.around(side) }, team: "red" });
    world.addTurret({ mount, shell: SHELL });
    return mount;
  };
  const tanks = Array.from({ length: count }, launch);
  return () => {
    for (let loss = 0; loss < count / 10; loss++) {
      const index = random.whole(0, count - 1);
      tanks[index].remove();
      tanks[index] = launch();
    }
    return 0;
  };
}

/** A fence round the whole town jumps a little at every step. */
export function teleports(size: number): Step {
  const { world, step } = stage({ ...town(size), gun: { range: 600 } });
  const [near, far] = [-500, 7900 * Math.sqrt(size) + 500];
  const corners = [near, near, far, far, near].map((x, index) => ({ x, y: index === 1 || index === 2 ? far : near }));
  const fence = world.addBody({ shape: polyline(corners) });
  return () => {
    fence.teleport({ x: 10 * Math.sin(world.time), y: 0 });
    return step();
  };
}

/** 200 bodies, 100 guns and 2,000 shells. With `rewinds`, each step is taken, undone and taken again. */
export function rollback(rewinds: boolean, world = new World()): Step {
  const random = seeded(13);
  const anywhere = (): { x: number; y: number } => ({ x: random.around(1500), y: random.around(1500) });
  for (let house = 0; house < 100; house++) world.addBody({ shape: box(60, 60), position: anywhere() });
  const tanks = Array.from({ length: 100 }, (_, index) => {
    const body = world.addBody({ shape: circle(15), position: anywhere(), team: index % 2 });
    world.addTurret({ mount: body, shell: SHELL });
    return { body, start: body.position, vx: random.around(40), vy: random.around(40) };
  });
  const step = (): number => {
    const time = world.time + STEP;
    for (const { body, start, vx, vy } of tanks) body.moveTo({ x: start.x + vx * time, y: start.y + vy * time });
    return countHits(world.step(STEP));
  };
  return () => {
    while (world.shells.count < 2000) {
      world.fire({ position: anywhere(), velocity: { x: random.around(600), y: random.around(600) }, lifetime: 3 });
    }
    if (rewinds) {
      const snapshot = world.snapshot();
      step();
      world.restore(snapshot);
    }
    return step();
  };
}

/** The same battle, two seconds in. Each call takes a snapshot, and restores one of a step earlier or later. */
export function snapshotAndRestore(): Step {
  const world = new World();
  const step = rollback(false, world);
  for (let frame = 0; frame < 120; frame++) step();
  let other = world.snapshot();
  step();
  return () => {
    const present = world.snapshot();
    world.restore(other);
    other = present;
    return 0;
  };
}

/** 100 guns behind a wall in 3D. `isPestered` adds changes that are nothing to them: a far pebble, the same shell. */
export function blocked(isPestered: boolean): Step {
  const world = new solid.World();
  const pebble = world.addBody({ shape: solid.sphere(1), position: { x: 1e6, y: 0, z: 0 } });
  world.addBody({ shape: solid.box(10, 2000, 2000), position: { x: 200, y: 0, z: 0 } });
  world.addBody({ shape: solid.box(40, 20, 20), position: { x: 400, y: 0, z: 0 }, team: "blue" });
  const guns = Array.from({ length: 100 }, (_, z) =>
    world.addTurret({ position: { x: 0, y: 0, z }, team: "red", shell: SHELL }),
  );
  return () => {
    if (isPestered) {
      pebble.teleport({ x: 1e6, y: world.time, z: 0 });
      for (const gun of guns) gun.shell = SHELL;
    }
    return countHits(world.step(STEP));
  };
}
