import { type Body, box, circle, type Vector, World } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";
import { countHits, STEP, type Step } from "../timing.js";
import { SHELL } from "./battles.js";
import { HULL, houses, movers, populate } from "./field.js";

const polar = (length: number, angle: number): Vector => ({ x: length * Math.cos(angle), y: length * Math.sin(angle) });

/** The swarm's field, with 10,000 missiles that start off course, each after a hull of its own choosing. */
export function homing(): Step {
  const world = new World();
  const random = seeded(14);
  const move = populate(world, [...houses(2000, 20_000), ...movers(1000, 20_000, { corners: HULL }, 30, 120, 1)]);
  const hulls = [...world.bodies].filter((body) => body.team !== undefined);
  const launch = (target: Body): void => {
    const away = polar(random.between(300, 1500), random.around(Math.PI));
    world.fire({
      position: { x: target.position.x + away.x, y: target.position.y + away.y },
      velocity: polar(600, random.around(Math.PI)),
      radius: 3,
      lifetime: 5,
      homing: { turnRate: 3, target },
    });
  };
  const refill = (): void => {
    while (world.shells.count < 10_000) launch(random.pick(hulls));
  };
  refill();
  return () => {
    move(world.time + STEP);
    const hits = countHits(world.step(STEP));
    refill();
    return hits;
  };
}

/** 25 ships of four guns each, under 1,000 homing missiles. It counts the missiles that are shot down. */
export function pointDefence(): Step {
  const world = new World<unknown, "missile">();
  const random = seeded(15);
  const ships = Array.from({ length: 25 }, (_, index) => {
    const position = { x: 400 * (index % 5) - 800, y: 400 * Math.floor(index / 5) - 800 };
    const mount = world.addBody({ shape: box(120, 24), position, team: "red" });
    for (const x of [-45, -15, 15, 45]) {
      world.addTurret({ mount, position: { x, y: 0 }, reload: 0.2, turnRate: 6, range: 800, shell: SHELL });
    }
    return mount;
  });
  const body = { shape: circle(4) };
  const launch = (distance: number): void => {
    const bearing = random.around(Math.PI);
    world.fire({
      position: polar(distance, bearing),
      velocity: polar(-300, bearing + random.around(0.5)),
      team: "blue",
      lifetime: 20,
      homing: { turnRate: 1, target: random.pick(ships) },
      body,
      data: "missile",
    });
  };
  for (let missile = 0; missile < 1000; missile++) launch(random.between(1300, 3000));
  return () => {
    let downed = 0;
    for (const event of world.step(STEP)) {
      if (event.data !== "missile") continue;
      if (event.type === "expire" && event.shotDown) downed++;
      launch(3000);
    }
    return downed;
  };
}
