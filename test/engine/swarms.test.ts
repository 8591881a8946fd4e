import { expect, it } from "vitest";
import { libraryOf } from "../support/field.js";
import { plain } from "../support/plain.js";
import { LONG } from "../support/play.js";
import { seeded } from "../support/random.js";
import { anyPoint, SHAPES, toVector } from "../support/scenarios.js";

const SCENES = LONG ? 400 : 16;
/** Many shells are sifted by a map of the ground, and few by the tree alone. */
const [MANY, FEW] = [600, 200];

/** The events of each shell that is fired, in a scene that is the same whichever those are. */
function fates(seed, isFired) {
  const random = seeded(seed);
  const dimensions = 2 + (seed % 2);
  const [side, far] = [random.pick([150, 600]), random.pick([0, 0, 3e4, 1e8])];
  const near = (extent) => toVector(dimensions, anyPoint(random, dimensions, extent));
  const anywhere = () => ({ ...near(side), x: far + random.around(side) });
  const rotation = (angle) => (dimensions === 2 ? angle : { x: Math.sin(angle), y: 0.6, z: 0.3, w: Math.cos(angle) });
  const world = new (libraryOf(dimensions).World)({ gravity: near(random.pick([0, 300])) });
  const shapes = Object.values(SHAPES)
    .map((make) => make(random).shape)
    .filter((shape) => shape.dimensions === dimensions);

  const bodies = [];
  const moves = Array.from({ length: 60 }, () => {
    const parent = bodies.length > 0 && random.chance(0.25) ? random.pick(bodies) : undefined;
    const [start, velocity] = [parent ? near(40) : anywhere(), near(random.pick([0, 50, 2000]))];
    const [angle, spin] = [random.around(3), random.pick([0, 1, 30])];
    const shape = random.pick(shapes.filter(({ kind }) => kind !== "plane" || bodies.length === 0));
    const body = world.addBody({ shape, parent, position: start, rotation: rotation(angle) });
    if (dimensions === 2) body.mirrored = random.chance(0.2);
    bodies.push(body);
    return (time) => {
      const position = Object.fromEntries(
        Object.keys(start).map((axis) => [axis, start[axis] + velocity[axis] * time]),
      );
      if (random.chance(0.8)) body.moveTo(position, rotation(angle + spin * time));
      else if (random.chance(0.1)) body.teleport(parent ? near(40) : anywhere());
      else if (random.chance(0.15)) body.enabled = !body.enabled;
    };
  });
  for (let data = 0; data < MANY; data++) {
    const stepped = [
      { drag: 0.002 },
      { curve: random.pick([1, -20]) },
      { thrust: { acceleration: 5000, maxSpeed: 2000 } },
    ];
    const extra = random.pick([{}, {}, { bounce: 2 }, { gravityScale: 0 }, ...stepped]);
    const flight = { position: anywhere(), velocity: near(random.chance(0.05) ? 9000 : 900) };
    const shell = { ...flight, radius: random.pick([0, 3]), lifetime: random.between(0.2, 2), data, ...extra };
    if (isFired(data)) world.fire(shell);
  }
  const events = Array.from({ length: 20 }, () => {
    const seconds = random.pick([1 / 60, 1 / 60, 1 / 62, 1 / 144, 1 / 20]);
    for (const move of moves) move(world.time + seconds);
    return world.step(seconds);
  });
  return events.flat().map(({ data, type, body, position }) => plain({ data, type, body, position }));
}

it("gives each of many shells the fate that it has among few", () => {
  const byShell = (events) => events.sort((a, b) => a.data - b.data);
  let hits = 0;
  for (let seed = 0; seed < SCENES; seed++) {
    const together = fates(seed, () => true);
    const apart = [0, 1, 2].flatMap((batch) => fates(seed, (shell) => Math.floor(shell / FEW) === batch));
    hits += together.filter(({ type }) => type === "hit").length;
    expect(byShell(together), `scene ${seed}`).toEqual(byShell(apart));
  }
  expect(hits).toBeGreaterThan(50 * SCENES);
});
