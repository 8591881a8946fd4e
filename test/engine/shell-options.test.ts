import { describe, expect, it } from "vitest";
import { distanceBetween, field, hitsOn, idsHit } from "../support/field.js";
import { hitsOf, LONG, play, shotsOf, steadily } from "../support/play.js";
import { seeded } from "../support/random.js";
import { add, mul, size, sub } from "../support/reference.js";
import { anyPoint, toArray, toVector } from "../support/scenarios.js";

/** Where a shell gets to, and how far it flies, by the midpoint rule in tiny steps. */
function reference(dimensions, start, gravity, wind, { drag = 0, thrust, curve = 0 }, seconds) {
  const steps = 20_000;
  const dt = seconds / steps;
  const accelerationAt = (velocity) => {
    const air = sub(velocity, wind);
    const turning = dimensions === 2 ? [-velocity[1], velocity[0], 0] : [velocity[2], 0, -velocity[0]];
    const push = thrust && size(velocity) < thrust.maxSpeed ? thrust.acceleration / size(velocity) : 0;
    return add(add(gravity, mul(air, -drag * size(air))), add(mul(turning, curve), mul(velocity, push)));
  };
  let [position, velocity, length] = [[0, 0, 0], start, 0];
  for (let step = 0; step < steps; step++) {
    const middle = add(velocity, mul(accelerationAt(velocity), dt / 2));
    [position, length] = [add(position, mul(middle, dt)), length + size(middle) * dt];
    velocity = add(velocity, mul(accelerationAt(middle), dt));
  }
  return { position, length };
}

function anyFlight(random) {
  const thrust = { acceleration: random.pick([50, 400, 2000]), maxSpeed: random.pick([250, 900]) };
  const options = {
    thrust,
    curve: random.pick([-1, 1]) * random.pick([0.2, 1, 6]),
    drag: random.pick([0.0003, 0.002]),
  };
  const kept = random.pick([
    ["thrust"],
    ["curve"],
    ["thrust", "curve"],
    ["thrust", "drag"],
    ["curve", "drag"],
    Object.keys(options),
  ]);
  return Object.fromEntries(kept.map((key) => [key, options[key]]));
}

describe.each([2, 3])("in %dD", (dimensions) => {
  it("flies a rocket and a circle as their closed forms say", () => {
    const { world, at, shoot, onPlane } = field(dimensions);
    shoot({ velocity: at(100, 0), thrust: { acceleration: 200, maxSpeed: 500 }, lifetime: 3 });
    shoot({ velocity: at(100, 0), curve: 1, lifetime: Math.PI });
    const [rocket, circle] = world.step(4);
    expect([rocket.position.x, rocket.velocity.x, rocket.travelled]).toEqual(
      [1100, 500, 1100].map((value) => expect.closeTo(value, 9)),
    );
    expect(distanceBetween(onPlane(circle.position), { x: 0, y: 200 })).toBeLessThan(0.001 * 100 * Math.PI);
  });

  it("flies any mix of thrust, curve, drag and gravity within 0.1% of its length, at any frame rate", () => {
    for (let seed = 0; seed < (LONG ? 1000 : 40); seed++) {
      const random = seeded(seed);
      const [gravity, flight, seconds] = [random.pick([0, 10, 200]), anyFlight(random), random.between(0.5, 4)];
      const [start, wind] = [anyPoint(random, dimensions, 300), anyPoint(random, dimensions, 30)];
      const ends = [1, 60].map((fps) => {
        const { world, shoot } = field(dimensions, { gravity, wind: toVector(dimensions, wind) });
        shoot({ velocity: toVector(dimensions, start), lifetime: seconds, ...flight });
        return play(world, 4, fps)[0];
      });
      const { position, length } = reference(dimensions, start, [0, -gravity, 0], wind, flight, seconds);
      const name = `scene ${seed}: ${JSON.stringify(flight)}, gravity ${gravity}`;
      expect(size(sub(toArray(ends[0].position), position)) / length, name).toBeLessThan(0.001);
      expect(Math.abs(ends[0].travelled / length - 1), name).toBeLessThan(0.001);
      expect(ends[1].position).toEqual(ends[0].position);
    }
  });

  it("hits a steady mover with the first shell, whatever bends the flight", () => {
    let fired = 0;
    for (let seed = 0; seed < (LONG ? 1000 : 40); seed++) {
      const random = seeded(seed);
      const flight = anyFlight(random);
      if (flight.curve) flight.curve = Math.sign(flight.curve) * 0.5;
      const { world, at, ball, gun, enemy } = field(dimensions, { gravity: random.pick([0, 30]) });
      const target = enemy(random.between(150, 300), random.around(100), { shape: ball(1) });
      gun({ turnRate: Infinity, reload: 99, barrelLength: 5, shell: { speed: 300, ...flight } });
      const events = play(world, 4, 20, steadily(target, at(random.around(30), random.around(30))));
      fired += +(shotsOf(events)[0]?.time === 0);
      expect(hitsOn(events, target).length, `scene ${seed}`).toBe(shotsOf(events).length);
    }
    expect(fired).toBe(LONG ? 1000 : 40);
  });

  it.each([1, 60, 240])("cuts again after `rehit`, at %i fps", (fps) => {
    const { world, at, ball, enemy, shoot } = field(dimensions);
    enemy(0, 50, { shape: ball(200) });
    shoot({ velocity: at(100, 0), curve: 2, pierce: Infinity, rehit: 0.3, lifetime: 1 });
    shoot({ velocity: at(100, 0), curve: 2, pierce: Infinity, lifetime: 1 });
    const hits = hitsOf(play(world, 2, fps)).map(({ shell, time }) => [shell, +time.toFixed(6)]);
    expect(hits).toEqual([
      [1, 0],
      [2, 0],
      [1, 0.3],
      [1, 0.6],
      [1, 0.9],
    ]);
  });

  it("passes through what it is told to ignore, parts and all", () => {
    const { world, at, ball, enemy, wall, shoot } = field(dimensions);
    const [first, screen, last] = [enemy(100, 0), wall(200, 210, -9, 9), enemy(400, 0)];
    world.addBody({ parent: first, shape: ball(5), position: at(40, 0) });
    shoot({ ignore: [first, screen] });
    shoot({ ignore: first });
    expect(idsHit(world.step(1))).toEqual([screen.id, last.id]);
  });

  it.each([false, true])(
    "homes on the nearest enemy, and with retarget %s on the next when that is gone",
    (retarget) => {
      const { world, at, enemy, ally, shoot } = field(dimensions);
      ally(0, 100);
      enemy(0, -150, { targetable: false });
      const [near, far] = [enemy(0, 400), enemy(0, -600)];
      shoot({ team: "red", velocity: at(300, 0), damage: 3, homing: { turnRate: 1.5, retarget } });
      expect([near.incoming, far.incoming]).toEqual([3, 0]);
      play(world, 0.3);
      near.remove();
      play(world, 0.1);
      expect(far.incoming).toBe(retarget ? 3 : 0);
      expect(idsHit(play(world, 9))).toEqual(retarget ? [far.id] : []);
    },
  );

  it("gives a player's missile the nearest enemy", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const target = enemy(300, 200);
    const turret = gun({ shell: { speed: 300, homing: { turnRate: 4 } } });
    turret.aimAt(at(100, 0));
    turret.fireOnce();
    expect(idsHit(play(world, 3))).toEqual([target.id]);
  });

  it("parries a shell: changes its side, its owner, its options and its data in flight", () => {
    const { world, at, ball, enemy, ally, shoot } = field(dimensions);
    const [thrower, player] = [ally(0, 0, { health: 10 }), enemy(500, 0)];
    const id = shoot({ owner: thrower, data: "bolt", lifetime: 0.5 });
    world.step(0.25);
    const change = { velocity: at(-1000, 0), owner: player, team: "blue", damage: 7, data: "parried", lifetime: 2 };
    expect(() => world.shells.set(id, { ...change, radius: -1 })).toThrow(/^shells.set: radius/);
    expect(world.shells.get(id)).toMatchObject({ team: "red", data: "bolt", age: 0.25 });
    world.shells.set(id, { ...change, body: { shape: ball(1) } });
    expect([...world.bodies].at(-1)).toMatchObject({ shell: id, team: "blue" });
    world.shells.set(id, { body: undefined });
    const [hit] = hitsOf(world.step(1));
    expect(hit).toMatchObject({ team: "blue", data: "parried", damage: 7, travelled: expect.closeTo(490, 9) });
    expect([hit.owner === player, thrower.health, world.bodies.size]).toEqual([true, 3, 2]);
  });

  it("gives a missile another target", () => {
    const { world, at, enemy, shoot } = field(dimensions);
    const [first, second] = [enemy(600, 0), enemy(600, 400)];
    const id = shoot({ velocity: at(300, 0), homing: { turnRate: 3, target: first } });
    world.step(0.5);
    world.shells.set(id, { homing: { turnRate: 3, target: second } });
    expect([first.incoming, second.incoming, idsHit(world.step(5))]).toEqual([0, 1, [second.id]]);
  });
});
