import { expect } from "vitest";

/** `npm run test:long` runs the same tests on far more cases. */
export const LONG = process.env.npm_lifecycle_event === "test:long";

export const v = (x, y, z?) => (z === undefined ? { x, y } : { x, y, z });
export const rad = (degrees) => (degrees * Math.PI) / 180;
export const deg = (radians) => (radians * 180) / Math.PI;
export const polar = (distance, degrees) => v(distance * Math.cos(rad(degrees)), distance * Math.sin(rad(degrees)));
export const points = (...pairs) => pairs.map(([x, y]) => v(x, y));
const ofType = (events, type) => events.filter((event) => event.type === type);
export const hitsOf = (events) => ofType(events, "hit");
export const shotsOf = (events) => ofType(events, "fire");

/** Steps for so long. `before` is given the time at which the coming step ends. */
export function play(world, seconds, fps = 60, before = (_end) => {}) {
  const events = [];
  const end = world.time + seconds;
  while (world.time < end - 1e-9) {
    const step = Math.min(1 / fps, end - world.time);
    before(world.time + step);
    for (const event of world.step(step)) events.push(event);
  }
  return events;
}

/** Returns a `before` for `play` that keeps a body at a steady velocity. */
export function steadily(body, velocity) {
  const start = body.position;
  const at = (time) =>
    Object.fromEntries(Object.keys(start).map((axis) => [axis, start[axis] + velocity[axis] * time]));
  return (end) => body.moveTo(at(end));
}

export function expectVector(actual, expected, digits = 9) {
  expect(Object.keys(actual)).toEqual(Object.keys(expected));
  for (const axis of Object.keys(expected)) expect(actual[axis], axis).toBeCloseTo(expected[axis], digits);
}
