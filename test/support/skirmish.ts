// A small fight that can go on for hours.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { seeded } from "./random.js";

/** Returns a function that runs one step and gives its events. Bodies and turrets come and go. */
export function startSkirmish(dimensions, seed = 1) {
  const library = dimensions === 2 ? flat : solid;
  const random = seeded(seed);
  const vector = (x, y, height = 0) => (dimensions === 2 ? { x, y } : { x, y: height, z: y });
  const rotation = (turn) => (dimensions === 2 ? turn : { x: 0.05, y: (turn % 4) - 2, z: 0.02, w: 1 });
  const world = new library.World({ seed, gravity: vector(0, dimensions === 2 ? 5 : 0, -10) });
  if (dimensions === 3) world.addBody({ shape: solid.plane(), position: vector(0, 0, -6) });
  for (let house = 0; house < 8; house++) {
    world.addBody({
      shape: library.box(40, 25, 30),
      position: vector(random.around(250), random.around(250)),
      rotation: rotation(house),
    });
  }
  const launch = (index) => {
    const start = [random.around(300), random.around(300)];
    const body = world.addBody({ shape: library.box(30, 10, 12), position: vector(...start), team: index % 2 });
    const shell = {
      speed: 300,
      radius: 0.5,
      bounce: 2,
      restitution: 0.8,
      lifetime: 4,
      gravityScale: index % 3 ? 0 : 1,
    };
    const extras = random.pick([{}, { fuse: 6 }, { pierce: 1 }]);
    const turret = world.addTurret({
      mount: body,
      barrelLength: 8,
      barrels: [-1, 1],
      spread: 0.06,
      reload: 0.4,
      turnRate: 3,
      shell: { ...shell, ...extras },
      priority: index % 4 ? undefined : (enemy) => -enemy.position.x,
    });
    return { body, turret, start, velocity: [random.around(15), random.around(15)], born: world.time, health: 12 };
  };
  const ships = Array.from({ length: 6 }, (_, index) => launch(index));

  return (seconds = 1 / 30) => {
    for (const [index, ship] of ships.entries()) {
      const age = world.time + seconds - ship.born;
      ship.body.moveTo(
        vector(ship.start[0] + ship.velocity[0] * age, ship.start[1] + ship.velocity[1] * age),
        rotation(0.2 * age),
      );
      if (ship.health > 0 && age < 20) continue;
      ship.body.remove();
      ships[index] = launch(index);
    }
    const events = world.step(seconds);
    for (const ship of ships) ship.health -= events.filter((event) => event.body === ship.body).length;
    return { events, angles: ships.map(({ turret }) => turret.angle) };
  };
}
