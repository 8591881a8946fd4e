import { tiles } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { field, isEnd, lengthOf } from "../support/field.js";
import { expectVector, play } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  /** A grenade that lies on a floor through the origin, which rises along +x by `slope` radians. */
  function rink({ slope = 0, speed = 0, length = 4000, ...options }) {
    const scene = field(dimensions, { gravity: 100 });
    const { at, turn, wall, shoot } = scene;
    const floor = wall(-length / 2, length / 2, 0, 0, { rotation: turn(slope) });
    const position = at(-1.001 * Math.sin(slope), 1.001 * Math.cos(slope));
    const id = shoot({ position, velocity: at(speed, 0), radius: 1, bounce: Infinity, restitution: 0, ...options });
    return { ...scene, floor, grenade: () => scene.world.shells.get(id) };
  }

  it("lets a timed grenade bounce, slide, rest and expire on time, the same at any frame rate", () => {
    const [expected, ...others] = [60, 1, 144].map((fps) => {
      const { world, at, wall, shoot } = field(dimensions, { gravity: 500 });
      wall(-1000, 1000, -20, 0);
      shoot({ position: at(0, 30), velocity: at(200, 0), radius: 3, bounce: Infinity, restitution: 0.4, lifetime: 3 });
      const events = play(world, 4, fps);
      expect(events.length).toBeLessThan(30);
      expect(events.filter(isEnd)).toMatchObject([{ type: "expire", time: 3 }]);
      return events.at(-1);
    });
    expect(lengthOf(expected.velocity)).toBeLessThan(1e-6);
    expect(expected.position.y).toBeCloseTo(3, 2);
    for (const { position } of others) expectVector(position, expected.position, 2);
  });

  it.each([
    [undefined, 100],
    [0.25, 200],
    [0, 600],
  ])("slides with friction %s for %d", (friction, distance) => {
    const { world, grenade } = rink({ speed: 100, friction });
    play(world, 6);
    expect(grenade().position.x / distance).toBeCloseTo(1, 1.7);
  });

  it("stays on a gentle slope, and slides down a steep one as friction allows", () => {
    const [gentle, steep] = [0.4, 0.6].map((slope) => {
      const { world, grenade } = rink({ slope });
      play(world, 3);
      return lengthOf(grenade().velocity);
    });
    expect(gentle).toBeLessThan(1e-6);
    expect(steep / (300 * (Math.sin(0.6) - 0.5 * Math.cos(0.6)))).toBeCloseTo(1, 1);
  });

  it("falls off the end of the floor", () => {
    const { world, grenade } = rink({ speed: 100, length: 100, friction: 0 });
    play(world, 1.5);
    expect(grenade().position.y).toSatisfy((y) => y < -40 && y > -50);
  });

  it.each(["removed", "teleported"])("falls when the ground under it is %s", (fate) => {
    const { world, at, floor, grenade } = rink({});
    play(world, 2);
    if (fate === "removed") floor.remove();
    else floor.teleport(at(0, -900));
    play(world, 1);
    expect(grenade().position.y).toSatisfy((y) => y < -35 && y > -50);
  });

  it("hits what it slides into, and what drives into it at rest", () => {
    const sliding = rink({ speed: 100 });
    const bystander = sliding.enemy(60, 5);
    expect(play(sliding.world, 3).find(isEnd).body).toBe(bystander);
    const resting = rink({});
    const tank = resting.enemy(-100, 5);
    play(resting.world, 2);
    tank.moveTo(resting.at(100, 5));
    expect(resting.world.step(0.01).find(isEnd).body).toBe(tank);
  });

  it("stops at the floor with no bounces left", () => {
    expect(play(rink({ speed: 100, bounce: 0 }).world, 1)).toMatchObject([{ outcome: "stop" }]);
  });
});

it("falls when the tile under it is knocked out", () => {
  const { world, at, shoot } = field(2, { gravity: 100 });
  const shape = tiles({ columns: 9, rows: 1, tileWidth: 20, tileHeight: 20, solid: Array(9).fill(1) });
  world.addBody({ shape, position: at(0, -20) });
  const id = shoot({ position: at(10, 1.001), velocity: at(100, 0), radius: 1, bounce: Infinity, restitution: 0 });
  play(world, 3);
  expectVector(world.shells.get(id).position, at(110, 1), -0.5);
  shape.setSolid(5, 0, false);
  play(world, 1);
  expect(world.shells.get(id).position.y).toBeLessThan(-35);
});
