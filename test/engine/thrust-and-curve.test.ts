// The contacts of rockets and curving shells, against closed forms and a slow integration that owe nothing to the engine.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { field } from "../support/field.js";
import { expectVector, hitsOf, LONG, play } from "../support/play.js";
import { seeded } from "../support/random.js";
import { add, cross, dot, mul, size, sub, toLocal, toWorld, unit } from "../support/reference.js";
import { anyPoint, lump, SHAPES, star, toArray, toVector } from "../support/scenarios.js";

const SHOTS = LONG ? 10_000 : 80;
const SAMPLES = 2000;
/** The promise: a flight is within this share of its length of the true curve. */
const ACCURACY = 0.001;
const ORIGIN = [0, 0, 0];

/** The axis about which a shell curves. */
const axisOf = (dimensions) => (dimensions === 2 ? [0, 0, 1] : [0, 1, 0]);

/** A wall with no thickness, square to `normal`, that reaches so far each way from its centre. */
function sheet(dimensions, normal, reach) {
  const side = mul(unit(cross(normal, dimensions === 2 ? [0, 0, 1] : [0.3, 0.5, 0.8])), reach);
  if (dimensions === 2) return flat.polyline([side, mul(side, -1)].map((end) => toVector(2, end)));
  const up = cross(normal, side);
  return solid.mesh([add(side, up), sub(side, up), mul(add(side, up), -1), sub(up, side)].flat(), [0, 1, 2, 0, 2, 3]);
}

/** With a curve and gravity: a cycloid about the axis, and a parabola along it. */
function curvingFall(axis, velocity, gravity, curve) {
  const along = (vector) => mul(axis, dot(vector, axis));
  const drift = mul(cross(axis, gravity), 1 / curve);
  const circling = sub(sub(velocity, along(velocity)), drift);
  return (time) => {
    const angle = curve * time;
    const round = add(mul(circling, Math.sin(angle)), mul(cross(axis, circling), 1 - Math.cos(angle)));
    const steady = add(add(drift, along(velocity)), mul(along(gravity), time / 2));
    return add(mul(round, 1 / curve), mul(steady, time));
  };
}

/** With a curve and thrust: the heading turns steadily while the speed grows steadily, and then holds. */
function spiral(axis, velocity, { acceleration, maxSpeed }, curve) {
  const [speed, heading] = [size(velocity), unit(velocity)];
  const rise = mul(axis, dot(heading, axis));
  const [ahead, aside] = [sub(heading, rise), cross(axis, heading)];
  /** An antiderivative of (start + gain × time) × the heading at that time. */
  const integral = (start, gain, time) => {
    const [sin, cos, now] = [Math.sin(curve * time), Math.cos(curve * time), start + gain * time];
    const round = add(mul(ahead, now * sin + (gain * cos) / curve), mul(aside, (gain * sin) / curve - now * cos));
    return add(mul(round, 1 / curve), mul(rise, (start + (gain * time) / 2) * time));
  };
  const over = (start, gain, from, to) => sub(integral(start, gain, to), integral(start, gain, from));
  const burn = (maxSpeed - speed) / acceleration;
  return (time) =>
    add(over(speed, acceleration, 0, Math.min(time, burn)), over(maxSpeed, 0, burn, Math.max(time, burn)));
}

/** A second of any flight, by the midpoint rule. */
function integrate(axis, start, gravity, { drag = 0, thrust, curve = 0 }) {
  const parts = 10;
  const dt = 1 / SAMPLES / parts;
  const accelerationAt = (velocity) => {
    const speed = size(velocity);
    const push = thrust && speed < thrust.maxSpeed ? thrust.acceleration / speed : 0;
    return add(add(gravity, mul(velocity, push - drag * speed)), mul(cross(axis, velocity), curve));
  };
  const path = [ORIGIN];
  let [position, velocity] = [ORIGIN, start];
  for (let step = 1; step <= SAMPLES * parts; step++) {
    const middle = add(velocity, mul(accelerationAt(velocity), dt / 2));
    [position, velocity] = [add(position, mul(middle, dt)), add(velocity, mul(accelerationAt(middle), dt))];
    if (step % parts === 0) path.push(position);
  }
  return path;
}

const sampled = (positionAt) => Array.from({ length: SAMPLES + 1 }, (_, sample) => positionAt(sample / SAMPLES));

/**
 * Judges a second of flight against the true `path`. `gap` is the distance from a shell at a point and a time to the
 * body, and is negative once it is inside or beyond. The flight may stray by its accuracy; the contact may not.
 */
function judge({ path, gap, hit, rounding }, name) {
  const length = path.reduce((sum, point, sample) => sum + size(sub(point, path[sample - 1] ?? point)), 0);
  const leeway = ACCURACY * length;
  const due = path.findIndex((point, sample) => gap(point, sample / SAMPLES) < -leeway);
  if (due >= 0) expect(hit?.time ?? Infinity, `${name} is late or missed`).toBeLessThanOrEqual(due / SAMPLES);
  if (!hit) return false;
  const position = toArray(hit.position);
  const room = gap(position, hit.time);
  expect(hit.time > 0 ? Math.abs(room) : room, `${name} is off the surface`).toBeLessThan(rounding);
  const sample = Math.min(SAMPLES - 1, Math.floor(hit.time * SAMPLES));
  const between = add(path[sample], mul(sub(path[sample + 1], path[sample]), hit.time * SAMPLES - sample));
  expect(size(sub(position, between)), `${name} is off its path`).toBeLessThan(leeway);
  return true;
}

function expectRight(trial) {
  const hits = Array.from({ length: SHOTS }, (_, seed) => judge(trial(seeded(seed)), `shot ${seed}`)).filter(Boolean);
  expect(hits.length).toBeGreaterThan(SHOTS / 4);
  expect(hits.length).toBeLessThan(SHOTS);
}

const anyCurve = (random) => random.pick([-1, 1]) * random.pick([0.3, 2, 15, 100]);

describe.each([2, 3])("in %dD", (dimensions) => {
  const vector = (point) => toVector(dimensions, point);
  const axis = axisOf(dimensions);
  const anyHeading = (random) => unit(anyPoint(random, dimensions, 1));

  it("flies a curving shell under gravity within 0.1% of its length, however slow it is and however gentle the curve", () => {
    for (let seed = 0; seed < SHOTS; seed++) {
      const random = seeded(seed);
      const velocity = mul(anyHeading(random), random.pick([0, 20, 150]));
      const gravity = mul(anyHeading(random), random.pick([10, 500]));
      const [curve, seconds] = [anyCurve(random) / 5, random.pick([0.3, 1, 3])];
      const { world, shoot } = field(dimensions);
      world.gravity = vector(gravity);
      shoot({ velocity: vector(velocity), curve, lifetime: seconds });
      const [{ position, travelled }] = world.step(4);
      const truth = curvingFall(axis, velocity, gravity, curve)(seconds);
      expect(size(sub(toArray(position), truth)) / travelled, `shot ${seed}`).toBeLessThan(ACCURACY);
    }
  });

  it.each([5e-324, -1e-300, 1e-20])("flies a curve of %d as if it had none", (curve) => {
    const { world, at, shoot } = field(dimensions, { gravity: 10 });
    shoot({ velocity: at(100, 0), curve, lifetime: 2 });
    expectVector(world.step(3)[0].position, at(200, -20), 6);
  });

  it("stops a rocket at a wall with no thickness at the time of the closed form, at any speed", () => {
    for (let seed = 0; seed < SHOTS; seed++) {
      const random = seeded(seed);
      const [speed, acceleration] = [10 ** random.between(-2, 13), 10 ** random.between(0, 9)];
      const maxSpeed = speed + acceleration * random.between(0.01, 1);
      const burn = (maxSpeed - speed) / acceleration;
      const time = Math.min(random.between(0.01, 1), 1e8 / maxSpeed);
      const burnt = Math.min(time, burn);
      const distance = (speed + (acceleration * burnt) / 2) * burnt + maxSpeed * (time - burnt);

      const { world, shoot } = field(dimensions);
      const heading = anyHeading(random);
      world.addBody({ shape: sheet(dimensions, heading, 10), position: vector(mul(heading, distance)) });
      const rocket = { velocity: vector(mul(heading, speed)), thrust: { acceleration, maxSpeed } };
      const [short, long] = [0.999, 1.001].map((share) => shoot({ ...rocket, lifetime: time * share }));
      const events = play(world, 2, random.pick([1, 60, 240]));
      expect(events, `shot ${seed}`).toMatchObject([
        { type: "expire", shell: short },
        { type: "hit", shell: long },
      ]);
      expect(events[1].time / time, `shot ${seed}`).toBeCloseTo(1, 6);
      expect(events[1].travelled / distance, `shot ${seed}`).toBeCloseTo(1, 6);
    }
  });

  it.each(["a circle", "a curving fall", "a spiral"])(
    "finds where %s first crosses such a wall, at any speed",
    (kind) => {
      expectRight((random) => {
        const speed = 10 ** random.between(-1, 8);
        const [velocity, curve] = [mul(anyHeading(random), speed), anyCurve(random)];
        const gravity = anyPoint(random, dimensions, kind === "a curving fall" ? speed : 0);
        const motor = { acceleration: speed * random.between(0.5, 8), maxSpeed: speed * random.between(1.1, 3) };
        const thrust = kind === "a spiral" ? motor : undefined;
        const path = sampled(
          thrust ? spiral(axis, velocity, thrust, curve) : curvingFall(axis, velocity, gravity, curve),
        );

        // The wall is near the furthest that the flight goes one way, so that many shots only just reach it.
        const normal = unit(path[random.whole(1, SAMPLES)]);
        const distance =
          Math.max(...path.map((point) => dot(point, normal))) * random.pick([0.3, 0.9, 0.99, 1.01, 1.1]);
        const { world, shoot } = field(dimensions);
        world.gravity = vector(gravity);
        world.addBody({ shape: sheet(dimensions, normal, 4 * speed), position: vector(mul(normal, distance)) });
        shoot({ velocity: vector(velocity), curve, thrust });
        const [hit] = hitsOf(play(world, 1, random.pick([1, 7, 60])));
        return { path, hit, gap: (point) => distance - dot(point, normal), rounding: 1e-6 * speed };
      });
    },
  );

  it("finds the first contact of any mix of thrust, curve and drag with any shape, moving and turning", () => {
    const isBounded = ({ shape, model }) => shape.dimensions === dimensions && model.reach < Infinity;
    const makers = Object.values(SHAPES).filter((make) => isBounded(make(seeded(0))));
    expectRight((random) => {
      const thrust = { acceleration: random.pick([100, 2000]), maxSpeed: random.pick([250, 600]) };
      const curve = anyCurve(random) / 5;
      const flight = { ...random.pick([{ thrust }, { curve }, { thrust, curve }]), drag: random.pick([0, 0.002]) };
      const velocity = mul(anyHeading(random), random.between(150, 500));
      const gravity = anyPoint(random, dimensions, random.pick([0, 100]));
      const path = integrate(axis, velocity, gravity, flight);

      const { shape, model } = random.pick(makers)(random);
      const [meeting, drift] = [random.between(0.3, 0.9), anyPoint(random, dimensions, random.pick([0, 100]))];
      const near = add(path[Math.round(meeting * SAMPLES)], anyPoint(random, dimensions, 18));
      const [position, turnRate] = [sub(near, mul(drift, meeting)), random.pick([0, random.around(3)])];
      const motion = { position, velocity: drift, startAxis: axis, startAngle: 0, axis, turnRate };

      const { world, turn, shoot } = field(dimensions);
      world.gravity = vector(gravity);
      const body = world.addBody({ shape, position: vector(position) });
      const radius = random.between(1, 4);
      shoot({ velocity: vector(velocity), radius, ...flight });
      const move = (time) => body.moveTo(vector(toWorld(motion, ORIGIN, time)), turn(turnRate * time));
      const [hit] = hitsOf(play(world, 1, random.pick([1, 7, 60]), move));
      const gap = (point, time) => {
        const local = toLocal(motion, point, time);
        if (size(local) > model.reach + radius + 1) return 1;
        return (model.contains(local) ? -1 : 1) * model.distance(local) - radius;
      };
      return { path, hit, gap, rounding: 0.005 };
    });
  });

  it("keeps rebounding rockets and curving shells inside a spiky cage with no thickness", () => {
    for (let seed = 0; seed < (LONG ? 300 : 8); seed++) {
      const random = seeded(seed);
      const [corners, { positions, indices }] = [star(random, 9, 40), lump(random, 3, 5, [40, 20, 30])];
      const shape =
        dimensions === 2 ? flat.polyline([...corners, corners[0]].map(vector)) : solid.mesh(positions, indices);
      const { world, turn, shoot } = field(dimensions, { gravity: random.pick([0, 50]) });
      const cage = world.addBody({ shape });
      for (let shell = 0; shell < 20; shell++) {
        const speed = 10 ** random.between(2, 7);
        const [thrust, curve] = [{ acceleration: 5 * speed, maxSpeed: 3 * speed }, anyCurve(random)];
        shoot({
          ...random.pick([{ thrust }, { curve }, { thrust, curve }]),
          velocity: vector(mul(anyHeading(random), speed)),
          bounce: 100,
          restitution: random.pick([1, 0.8, 0]),
          radius: random.pick([0, 0, 0.5]),
          lifetime: 2,
        });
      }
      const turnRate = random.pick([0, 3]);
      const events = play(world, 2.1, 30, (time) => cage.moveTo(vector(ORIGIN), turn(turnRate * time)));
      expect(events.length).toBeGreaterThan(200);
      expect(Math.max(...events.map(({ position }) => size(toArray(position)))), `cage ${seed}`).toBeLessThan(40.001);
    }
  });
});
