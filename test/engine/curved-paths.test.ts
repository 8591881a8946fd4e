// The slow reference against flights and bodies that follow no single formula.
import { describe, expect, it } from "vitest";
import { field } from "../support/field.js";
import { hitsOf, LONG, play } from "../support/play.js";
import { seeded } from "../support/random.js";
import { add, mul, shellAt, size, sub, toLocal, toWorld, unit } from "../support/reference.js";
import { anyPoint, SHAPES, toArray, toVector } from "../support/scenarios.js";

const SHOTS = LONG ? 10_000 : 100;
const SAMPLES = 1000;
/** How deep a sample must be in a body to prove a contact. */
const DEPTH = 0.005;
const STILL = [0, 0, 0];

function anyShape(random, dimensions) {
  for (;;) {
    const made = random.pick(Object.values(SHAPES))(random);
    if (made.shape.dimensions === dimensions && made.model.reach < Infinity) return made;
  }
}

/**
 * Judges a second of flight. `path` has where the shell would be at each sample with nothing in its way, and `inBody`
 * takes a point at a time into the body's frame. Returns whether it hit.
 */
function judge({ path, radius, model, inBody, hit }, name) {
  const gap = (point, time) => {
    const local = inBody(point, time);
    if (size(local) > model.reach + radius + 1) return 1;
    return (model.contains(local) ? -1 : 1) * model.distance(local) - radius;
  };
  const due = path.findIndex((point, sample) => gap(point, sample / SAMPLES) < -DEPTH);
  if (due >= 0) expect(hit?.time, `${name} is late or missed`).toBeLessThanOrEqual(due / SAMPLES);
  if (!hit) return false;
  const position = toArray(hit.position);
  expect(gap(position, hit.time), `${name} is invented`).toBeLessThan(DEPTH);
  const sample = Math.min(SAMPLES - 1, Math.floor(hit.time * SAMPLES));
  const between = add(path[sample], mul(sub(path[sample + 1], path[sample]), hit.time * SAMPLES - sample));
  expect(size(sub(position, between)), `${name} is off its path`).toBeLessThan(DEPTH);
  return true;
}

function expectRight(trial) {
  const hits = Array.from({ length: SHOTS }, (_, seed) => judge(trial(seeded(seed)), `shot ${seed}`)).filter(Boolean);
  expect(hits.length).toBeGreaterThan(SHOTS / 4);
  expect(hits.length).toBeLessThan(SHOTS);
}

describe.each([2, 3])("in %dD", (dimensions) => {
  const vector = (point) => toVector(dimensions, point);
  /** The axis of `field`'s turns. */
  const axis = dimensions === 2 ? [0, 0, 1] : [0, 1, 0];
  const mover = (position, velocity, turnRate) => ({
    position,
    velocity,
    startAxis: axis,
    startAngle: 0,
    axis,
    turnRate,
  });
  const follow = (body, motion, turn) => (time) =>
    body.moveTo(vector(toWorld(motion, STILL, time)), turn(motion.turnRate * time));

  it.each(["drag", "homing", "both"])("finds the first contact of a flight bent by %s", (kind) => {
    expectRight((random) => {
      const [velocity, gravity, wind] = [400, 200, 80].map((extent) => vector(anyPoint(random, dimensions, extent)));
      const [radius, lure] = [random.between(0.3, 3), mul(unit(anyPoint(random, dimensions, 1)), 2000)];
      const launch = () => {
        const scene = field(dimensions, { wind });
        scene.world.gravity = gravity;
        const homing =
          kind === "drag" ? undefined : { turnRate: 4, target: scene.enemy(0, 0, { position: vector(lure) }) };
        return { ...scene, id: scene.shoot({ velocity, radius, homing, drag: kind === "homing" ? 0 : 0.004 }) };
      };
      const free = launch();
      const path = Array.from({ length: SAMPLES + 1 }, (_, sample) => {
        if (sample > 0) free.world.step(1 / SAMPLES);
        return toArray(free.world.shells.get(free.id).position);
      });

      const { shape, model } = anyShape(random, dimensions);
      const [meeting, drift] = [random.whole(300, 900), anyPoint(random, dimensions, random.pick([0, 100]))];
      const start = sub(add(path[meeting], anyPoint(random, dimensions, 18)), mul(drift, meeting / SAMPLES));
      const motion = mover(start, drift, random.pick([0, random.around(3)]));
      const { world, turn } = launch();
      const body = world.addBody({ shape, position: vector(start) });
      const [hit] = hitsOf(play(world, 1, random.pick([1, 7, 60]), follow(body, motion, turn)));
      return { path, radius, model, hit, inBody: (point, time) => toLocal(motion, point, time) };
    });
  });

  it.each(["a turning turret", "a turning hull", "a turning turret on a turning hull"])(
    "finds the first contact with a part on %s",
    (carrier) => {
      expectRight((random) => {
        const { world, at, ball, turn, gun, shoot } = field(dimensions);
        const { shape, model } = anyShape(random, dimensions);
        const [pivot, offset, drift] = [40, 40, 60].map((extent) => anyPoint(random, dimensions, extent));
        const sailing = mover(STILL, drift, carrier.endsWith("hull") ? -random.between(0.1, 0.4) : 0);
        const traverse = mover(pivot, STILL, carrier.includes("turret") ? random.between(0.5, 2) : 0);
        const hull = world.addBody({ shape: ball(0.1), layer: 2 });
        const turret = gun({ mount: hull, position: vector(pivot), turnRate: traverse.turnRate });
        // Too far round for it to arrive within the second.
        turret.aimAt(at(1e6 * Math.cos(2.6), 1e6 * Math.sin(2.6)));
        const rides =
          traverse.turnRate > 0 ? { parent: turret, position: offset } : { parent: hull, position: add(pivot, offset) };
        world.addBody({ shape, parent: rides.parent, position: vector(rides.position) });

        const meeting = random.between(0.3, 0.9);
        const spot = toWorld(
          sailing,
          toWorld(traverse, add(offset, anyPoint(random, dimensions, 18)), meeting),
          meeting,
        );
        const velocity = mul(unit(anyPoint(random, dimensions, 1)), 400);
        const shot = { position: sub(spot, mul(velocity, meeting)), velocity, gravity: STILL };
        const radius = random.between(0.3, 3);
        shoot({ position: vector(shot.position), velocity: vector(velocity), radius, mask: 1 });
        const [hit] = hitsOf(play(world, 1, random.pick([7, 60]), follow(hull, sailing, turn)));
        const path = Array.from({ length: SAMPLES + 1 }, (_, sample) => shellAt(shot, sample / SAMPLES));
        const inBody = (point, time) => sub(toLocal(traverse, toLocal(sailing, point, time), time), offset);
        return { path, radius, model, hit, inBody };
      });
    },
  );
});
