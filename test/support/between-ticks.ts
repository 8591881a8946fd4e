import { field } from "./field.js";
import { play } from "./play.js";

/** A world whose last step ended between two ticks, with guns part of the way through their turns and searches. */
export function betweenTicks(dimensions) {
  const { world, at, ball, turn, gun, enemy, wall, shoot } = field(dimensions, { gravity: 20 });
  const post = (y, data, options) => gun({ position: at(0, y), range: 400, holdFire: true, data, ...options });

  enemy(200, 50);
  const second = enemy(200, -50);
  post(0, "fickle", {
    turnRate: Infinity,
    priority: (body) => +((body === second) === (world.time > 0.2 && world.time < 0.45)),
  });
  post(1000, "lobber", { lob: true, lead: "learn", shell: { speed: 100 } });
  const drifter = enemy(200, 1000);
  post(2000, "peeper");
  enemy(200, 2000);
  wall(150, 155, 1900, 2004);
  post(3000, "searcher", { indirect: true, shell: { bounce: 1 } });
  wall(95, 105, 2500, 3500);
  for (let index = 0; index < 12; index++) enemy(200 + 5 * index, 3000);
  const launcher = post(4000, "launcher", { holdFire: false, shell: { speed: 100, body: { shape: ball(1) } } });
  launcher.aimAt(at(300, 4000));

  const hull = enemy(0, 5000);
  const [rack, pod] = [20, 40].map((x) =>
    world.addBody({ shape: ball(1), parent: hull, position: at(x, 0), health: 1 }),
  );
  Object.assign(pod, { note: { kind: "part", owner: hull.id, key: "pod" }, hurtsParent: true });
  shoot({ position: at(0, 5100), velocity: at(10, 0), owner: rack });
  rack.remove();
  shoot({ position: at(-50, 6000), damage: 5 });
  enemy(0, 6000, { health: 5 });
  const lift = wall(-50, 50, 6990, 7000);
  shoot({ position: at(0, 7003), velocity: at(0, 0), radius: 1, bounce: Infinity, restitution: 0.5 });

  const move = (end) => {
    drifter.moveTo(at(200, 1000 + 5 * end), turn(Math.max(end, 3 * end - 0.6)));
    lift.moveTo(at(0, 6995 + 10 * end));
  };
  play(world, 0.52, 47, move);
  launcher.fireOnce();
  play(world, 0.004, 47, move);
  return world;
}
