import { box, circle, polygon, polyline, tiles, World } from "gunnery/2d";
import { expect, it } from "vitest";
import { hitsOf, LONG, play, shotsOf, steadily, v } from "../support/play.js";
import { seeded } from "../support/random.js";
import { anyPoint, star, toVector } from "../support/scenarios.js";

/** Radians. Two rays of the fan in a row mean an opening at least this wide, which the gun promises to find. */
const FAN_STEP = 0.0002;
const flatPoints = (list) => list.map((point) => toVector(2, point));

function house(random) {
  const makers = [
    () => box(random.between(5, 50), random.between(5, 50)),
    () => box(random.between(5, 50), random.between(5, 50)),
    () => circle(random.between(3, 20)),
    () => polygon(flatPoints(star(random, random.whole(3, 16), 35))),
    () => polyline(flatPoints([0, 1, 2].map(() => anyPoint(random, 2, 25)))),
    () =>
      tiles({
        columns: 5,
        rows: 5,
        tileWidth: 9,
        tileHeight: 9,
        solid: Array.from({ length: 25 }, () => random.chance(0.2)),
      }),
  ];
  return random.pick(makers)();
}

/** A gun at the origin, a target some way off, and houses that crowd the line between them and the target itself. */
function town(seed, { moving = false, gunOptions = (_random) => ({}) } = {}) {
  const random = seeded(seed);
  const world = new World();
  const bearing = random.around(Math.PI);
  const distance = random.between(200, 600);
  const at = (along, aside) =>
    v(along * Math.cos(bearing) - aside * Math.sin(bearing), along * Math.sin(bearing) + aside * Math.cos(bearing));
  const movers = [];
  const add = (options) => {
    const body = world.addBody({ rotation: random.around(3), ...options });
    const velocity = moving && random.chance(0.6) ? v(random.around(120), random.around(120)) : v(0, 0);
    movers.push({ options, body, velocity });
    return body;
  };
  const shape = random.pick([box(60, 40), box(60, 40), circle(25), polygon(flatPoints(star(random, 9, 45)))]);
  const target = add({ shape, position: at(distance, 0), team: "blue" });
  for (let count = random.whole(2, 7); count > 0; count--) {
    add({ shape: house(random), position: at(random.between(60, distance + 30), random.around(70)) });
  }
  const shell = { speed: 1000, radius: random.pick([0, 0, 0.5, 3]) };
  return {
    world,
    target,
    movers,
    bearing,
    distance,
    gun: { team: "red", shell, turnRate: 20, reload: 0.2, ...gunOptions(random) },
  };
}

function hasRun(bearings, isOpen) {
  let run = 0;
  return bearings.some((bearing) => {
    run = isOpen(bearing) ? run + 1 : 0;
    return run >= 2;
  });
}

const fan = (middle, halfWidth) =>
  Array.from({ length: Math.ceil((2 * halfWidth) / FAN_STEP) }, (_, step) => middle - halfWidth + step * FAN_STEP);

it("hits the target in every town that has an opening, and never a house", () => {
  const towns = LONG ? 10_000 : 1000;
  let withOpening = 0;
  let missedByCorners = 0;
  for (let seed = 0; seed < towns; seed++) {
    const { world, target, bearing, distance, gun } = town(seed);
    const reaches = (angle) =>
      world.cast({ from: v(0, 0), to: v(1000 * Math.cos(angle), 1000 * Math.sin(angle)), radius: gun.shell.radius })
        ?.body === target;
    const hasOpening = reaches(bearing) || hasRun(fan(bearing, Math.asin(50 / distance)), reaches);
    const corners = [v(0, 0), ...target.shape.outlines()[0]].map(({ x, y }) => target.toWorld(v(0.999 * x, 0.999 * y)));
    withOpening += +hasOpening;
    missedByCorners += +(hasOpening && !corners.some(({ x, y }) => reaches(Math.atan2(y, x))));

    world.addTurret(gun);
    const hits = hitsOf(play(world, 1.2, 30));
    expect(hits.filter((hit) => hit.body !== target).length, `houses hit in town ${seed}`).toBe(0);
    if (hasOpening) expect(hits.length, `hits in town ${seed}`).toBeGreaterThan(0);
  }
  console.log(
    `Of ${towns} towns, ${withOpening} have an opening. Centre and corners alone miss ${missedByCorners} of those.`,
  );
  expect(missedByCorners).toBeGreaterThan(0);
  expect(withOpening).toBeLessThan(0.9 * towns);
});

it("finds the openings among moving houses, from an offset barrel, with a fuse or a short range", () => {
  let searched = 0;
  for (let seed = 0; seed < (LONG ? 3000 : 150); seed++) {
    const gunOptions = (random) => ({
      barrelLength: random.pick([0, 25]),
      barrels: [random.pick([0, 6])],
      turnRate: Infinity,
    });
    const [real, proof] = [0, 1].map(() => town(seed, { moving: true, gunOptions }));
    const { barrelLength, barrels, shell } = real.gun;
    shell.fuse = seed % 5 === 0 ? 15 : 0;
    const range = seed % 7 === 0 ? real.distance - 10 : Infinity;
    const driving = ({ movers }) => {
      const moves = movers.map(({ body, velocity }) => steadily(body, velocity));
      return (time) => moves.map((move) => move(time));
    };

    // Real shells along the whole fan say where the openings are.
    const bearings = fan(real.bearing, 0.45);
    const isWalledIn = proof.world.blast({ position: v(0, 0), radius: barrelLength + 10 }).length > 0;
    if (isWalledIn) continue;
    for (const [index, angle] of bearings.entries()) {
      const [x, y] = [Math.cos(angle), Math.sin(angle)];
      const position = v(x * barrelLength - y * barrels[0], y * barrelLength + x * barrels[0]);
      proof.world.fire({
        position,
        velocity: v(1000 * x, 1000 * y),
        radius: shell.radius,
        fuse: shell.fuse,
        team: "red",
        data: index,
      });
    }
    const arrived = hitsOf(play(proof.world, 1, 1, driving(proof))).filter(
      ({ body, point }) => body === proof.target && Math.hypot(point.x, point.y) <= range,
    );
    const open = new Set(arrived.map((hit) => hit.data));
    const hasOpening = hasRun([...bearings.keys()], (index) => open.has(index));

    real.world.addTurret({ ...real.gun, range, reload: 10 });
    const events = play(real.world, 2, 30, driving(real));
    const [shot] = shotsOf(events);
    if (hasOpening) expect(shot?.time, `town ${seed}`).toBe(0);
    if (shot?.time < 1) expect(hitsOf(events)[0]?.body === real.target, `town ${seed}`).toBe(true);
    searched += +hasOpening;
  }
  expect(searched).toBeGreaterThan(30);
});

it("finds a way past a body that outruns the shell", () => {
  for (const startY of [-302, -300, -298]) {
    const world = new World();
    const target = world.addBody({ shape: circle(40), position: v(100, 0), team: "blue" });
    const train = world.addBody({ shape: box(0.2, 6), position: v(30, startY) });
    world.addTurret({ team: "red", turnRate: Infinity, reload: 10, shell: { speed: 50 } });
    const events = play(world, 3, 60, steadily(train, v(0, 500)));
    expect(events.map(({ time, body }) => (body ? body === target : time))).toEqual([0, true]);
  }
});
