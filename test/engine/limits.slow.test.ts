import { box, circle, polyline, tiles, World } from "gunnery/2d";
import * as solid from "gunnery/3d";
import { expect, it } from "vitest";
import { inOwnProcess } from "../support/in-own-process.js";
import { expectVector, hitsOf, LONG, play, points, v } from "../support/play.js";

it("refuses shapes past the limits before it copies anything", () => {
  const { messages, grown } = inOwnProcess(
    `import { polygon, tiles } from "gunnery/2d";
    import { mesh } from "gunnery/3d";
    const huge = new Array(4e9);
    const before = process.memoryUsage().arrayBuffers;
    const messages = [
      () => polygon(huge),
      () => mesh(huge),
      () => mesh([0, 0, 0], huge),
      () => tiles({ columns: 1e5, rows: 1e5, tileWidth: 1, tileHeight: 1, solid: huge }),
    ].map((make) => { try { make(); } catch (error) { return error.message; } });
    console.log(JSON.stringify({ messages, grown: process.memoryUsage().arrayBuffers - before }));`,
    64,
  );
  expect(messages).toEqual(
    ["to 4000000,", "to 36000000,", "to 12000000,", "to 16000000,"].map((limit) => expect.stringContaining(limit)),
  );
  expect(grown).toBeLessThan(1e6);
});

it("holds four million shells in under 160 bytes each, then refuses more and holds its turrets' fire", () => {
  const result = inOwnProcess(`import { World, circle } from "gunnery/2d";
    const used = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
    const world = new World();
    world.addBody({ shape: circle(5), position: { x: 100, y: 0 }, team: "blue" });
    world.addTurret({ team: "red", shell: { speed: 1 }, range: 200 });
    const shot = { position: { x: 0, y: 1000 }, velocity: { x: 1, y: 0 } };
    const before = used();
    for (let count = 0; count < 4e6; count++) world.fire(shot);
    world.shells.remove(5e6);
    const bytes = (used() - before) / 4e6;
    let message;
    try { world.fire(shot); } catch (error) { message = error.message; }
    const whenFull = world.step(0.01).length;
    world.shells.remove(1);
    console.log(JSON.stringify({ bytes, message, whenFull, withRoom: world.step(0.01).length }));`);
  expect(result).toMatchObject({ message: expect.stringContaining("4000000"), whenFull: 0, withRoom: 1 });
  expect(result.bytes).toBeLessThan(160);
});

it("takes a shell across the whole world, and a whole tile map, in a step", () => {
  const world = new World();
  const solidTiles = new Uint8Array(16e6);
  solidTiles[16e6 - 1] = 1;
  world.addBody({ shape: tiles({ columns: 4000, rows: 4000, tileWidth: 1, tileHeight: 1, solid: solidTiles }) });
  world.fire({ position: v(-1e9, -1e9), velocity: v(1e15, 1e15), lifetime: 600 });
  world.fire({ position: v(-1e9, 5), velocity: v(1e15, 0), lifetime: 600 });
  const [hit, expiry] = world.step(600);
  expectVector(hit.point, v(3999, 3999), 3);
  expect(expiry).toMatchObject({ type: "expire", position: { x: expect.closeTo(6e17, -10) } });
});

it("is not held up by a shell that rests a hair from a turning body", () => {
  const world = new solid.World();
  const deck = world.addBody({ shape: solid.box(200, 2, 200), position: v(0, -1, 0) });
  const ball = world.addBody({ shape: solid.sphere(1e6), position: v(0, 1e6 + 1, 0) });
  world.fire({ position: v(50, 1e-7, 0), velocity: v(0, 0, 0), lifetime: 100 });
  world.fire({ position: v(0, 1 - 1e-6, 0), velocity: v(0, 0, 0), lifetime: 100 });
  const events = play(world, 2, 60, (time) => {
    for (const body of [deck, ball])
      body.moveTo(body.position, { x: 0, y: Math.sin(90 * time), z: 0, w: Math.cos(90 * time) });
  });
  expect(events).toEqual([]);
});

it.each([
  ["between walls that close on it", 0],
  ["in a corridor of its own width", 10],
])("ends a shell that rebounds without end %s", (_where, radius) => {
  const world = new World();
  world.addBody({ shape: polyline(points([-10, -1e4], [-10, 1e4])) });
  const jaw = world.addBody({ shape: polyline(points([0, -1e4], [0, 1e4])), position: v(10, 0) });
  if (radius === 0) jaw.moveTo(v(-20, 0));
  world.fire({ position: v(0, 0), velocity: v(50, 1), radius, bounce: Infinity });
  const hits = hitsOf(world.step(1));
  expect([hits.at(-1).outcome, world.shells.count]).toEqual(["stop", 0]);
  expect(hits.length).toBeLessThanOrEqual(100_001);
  expect(hits.every(({ position }) => position.x > -10.001 && position.x < 10.001)).toBe(true);
});

it("fires a thousand shots a second through a long step", () => {
  const world = new World();
  world.addBody({ shape: circle(5), position: v(100, 0), team: "blue" });
  world.addBody({ shape: box(5, 5), position: v(0, 100) });
  world.addTurret({ team: "red", reload: 0.001, shell: { speed: 1e9 } });
  expect(hitsOf(world.step(59.9995))).toHaveLength(60_000);
});

it.each([2, 3])("holds no more memory after a long %dD battle than after its first minute", (dimensions) => {
  const { early, late } = inOwnProcess(
    `import { getHeapSnapshot } from "node:v8";
    import { startSkirmish } from "./test/support/skirmish.ts";
    // Bytes of objects, arrays and numbers. Compiled code and its nameless tables are left out: they grow as V8 learns.
    function held() {
      const { nodes, strings, snapshot: { meta } } = JSON.parse(getHeapSnapshot().read());
      const kinds = ["object", "array", "closure", "number", "native"].map((kind) => meta.node_types[0].indexOf(kind));
      const size = meta.node_fields.indexOf("self_size");
      let bytes = 0;
      for (let at = 0; at < nodes.length; at += meta.node_fields.length) {
        if (kinds.includes(nodes[at]) && strings[nodes[at + 1]] !== "") bytes += nodes[at + size];
      }
      return bytes;
    }
    const step = startSkirmish(${dimensions});
    const run = (minutes) => { for (let frame = 0; frame < minutes * 600; frame++) step(0.1); };
    held();
    run(1);
    const early = held();
    run(${LONG ? 59 : 4});
    console.log(JSON.stringify({ early, late: held() }));
    step();`,
    1024,
  );
  if (LONG) console.log({ dimensions, early, late });
  // What is alive differs by about this much from moment to moment. Four minutes see 3,000 shells and 100 ships.
  expect(late - early).toBeLessThan(30_000);
});

it("allocates nothing for a shell in flight", () => {
  const bytes = inOwnProcess(`import { getHeapStatistics } from "node:v8";
    import { bytesPerShellStep } from "./bench/scenes/near-misses.ts";
    console.log(JSON.stringify(bytesPerShellStep(() => getHeapStatistics().used_heap_size)));`);
  // One boxed number for each shell that takes the exact sweep would come to 1.6.
  expect(Math.max(...bytes)).toBeLessThan(0.5);
});
