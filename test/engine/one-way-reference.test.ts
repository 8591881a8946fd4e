import { expect, it } from "vitest";
import { field } from "../support/field.js";
import { hitsOf, LONG, play } from "../support/play.js";
import { seeded } from "../support/random.js";
import { add, cross, dot, mul, sub, toLocal, toWorld, unit } from "../support/reference.js";
import { anyPoint, SHAPES, toVector } from "../support/scenarios.js";

const SHOTS = LONG ? 50_000 : 500;

/** Every time that a straight path crosses an edge or a triangle, with the normal on the side that it comes from. */
function crossings(model, start, travel) {
  return model.pieces
    .flatMap((piece) => {
      const [a, b, c = add(a, [0, 0, 1])] = piece;
      const [side, other, offset] = [sub(b, a), sub(c, a), sub(start, a)];
      const normal = cross(side, other);
      const rate = -dot(travel, normal);
      const time = dot(offset, normal) / rate;
      const [u, v] = [dot(other, cross(offset, travel)) / rate, -dot(side, cross(offset, travel)) / rate];
      const isOn = u >= 0 && (piece.length === 2 ? u <= 1 : v >= 0 && u + v <= 1);
      return isOn && time > 0 && time < 1 ? [{ time, normal: mul(normal, Math.sign(rate)) }] : [];
    })
    .sort((first, second) => first.time - second.time);
}

it.each([
  ["concave polygon", "a direction"],
  ["concave polygon", "true"],
  ["polyline", "a direction"],
  ["triangle soup", "a direction"],
])("stops a shell at the first surface of a %s that faces it, when oneWay is %s", (name, kind) => {
  let [hits, passes] = [0, 0];
  for (let seed = 0; seed < SHOTS; seed++) {
    const random = seeded(seed);
    const { shape, model } = SHAPES[name](random);
    const { dimensions } = shape;
    const vector = (point) => toVector(dimensions, point);
    const { world, turn, shoot } = field(dimensions);
    const axis = dimensions === 2 ? [0, 0, 1] : [0, 1, 0];
    const [position, velocity, facing] = [100, 50, 1].map((extent) => anyPoint(random, dimensions, extent));
    const motion = { position, velocity, startAxis: axis, startAngle: random.around(3), axis, turnRate: 0 };
    const oneWay = kind === "true" || vector(facing);
    const body = world.addBody({ shape, position: vector(position), rotation: turn(motion.startAngle), oneWay });

    const spot = toWorld(motion, add(random.pick(model.corners), anyPoint(random, dimensions, 15)), 0.3);
    const flight = mul(unit(anyPoint(random, dimensions, 1)), 120);
    const from = sub(spot, mul(flight, random.pick([0.05, 0.3])));
    shoot({ position: vector(from), velocity: vector(flight) });
    const move = (time) => body.moveTo(vector(toWorld(motion, [0, 0, 0], time)));
    const [hit] = hitsOf(play(world, 1, random.pick([1, 60]), move));

    const start = toLocal(motion, from, 0);
    const travel = sub(toLocal(motion, add(from, flight), 1), start);
    const all = crossings(model, start, travel);
    const first = all.find(
      ({ time, normal }) =>
        !model.contains(add(start, mul(travel, time - 1e-7))) && (oneWay === true || dot(normal, facing) > 0),
    );
    expect(hit?.time, `shot ${seed}`).toEqual(first && expect.closeTo(first.time, 7));
    if (first) hits++;
    if (first !== all[0]) passes++;
  }
  expect(hits).toBeGreaterThan(SHOTS / 10);
  expect(passes).toBeGreaterThan(SHOTS / 20);
});
