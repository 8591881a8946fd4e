import { describe, expect, it } from "vitest";
import { field, hitsOn, idsHit } from "../support/field.js";
import { expectVector, hitsOf, play } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  /** A blue missile that flies from (500, −200) along +y at 200 a second. */
  function raid({ body, ...options } = {}, worldOptions = {}) {
    const scene = field(dimensions, worldOptions);
    const { world, at, ball, shoot } = scene;
    const id = shoot({
      position: at(500, -200),
      velocity: at(0, 200),
      team: "blue",
      body: { shape: ball(4), ...body },
      ...options,
    });
    return { ...scene, id, missile: [...world.bodies].find((other) => other.shell === id) };
  }

  it("carries a body of its own team, which it does not hit, until it ends", () => {
    const { world, at, id, missile } = raid({ lifetime: 2, body: { layer: 4 } });
    expect(missile).toMatchObject({ team: "blue", health: 1, layer: 4 });
    expect(play(world, 1)).toHaveLength(0);
    expectVector(missile.position, at(500, 0));
    expect(world.cast({ from: at(0, 0), to: at(900, 0) }).body).toBe(missile);
    const [end] = play(world, 1.5);
    expect([end.type, end.shell, Boolean(end.shotDown)]).toEqual(["expire", id, false]);
    expect([missile.removed, world.bodies.size]).toEqual([true, 0]);
  });

  it("takes the body with it when it is removed", () => {
    const { world, id, missile } = raid();
    world.shells.remove(id);
    expect(missile.removed).toBe(true);
  });

  it.each([0.5, 60])("expires as shot down at the instant that its body is killed, at %d fps", (fps) => {
    const { world, at, id, missile, shoot } = raid({ body: { health: 2 } });
    for (const x of [-500, -501, -502]) shoot({ position: at(x, 0), lifetime: 1.9 });
    const events = play(world, 2, fps);
    const hits = hitsOn(events, missile);
    expect(hits.map(({ killed }) => killed)).toEqual([false, true]);
    const ends = events.filter(({ shell }) => shell === id);
    expect(ends).toMatchObject([{ type: "expire", shotDown: true, time: hits[1].time }]);
    expectVector(ends[0].position, at(500, 200 * hits[1].time - 200), 6);
  });

  it("is hit on its arc, not on the chord of a long step", () => {
    const { world, at, missile, shoot } = raid({}, { gravity: 200 });
    shoot({ position: at(-500, -100), gravityScale: 0 });
    expect(idsHit(world.step(2))).toEqual([missile.id]);
  });

  it("cannot be hit once its shell has ended, earlier in the same step", () => {
    const { world, at, missile, shoot } = raid({ lifetime: 0.9 });
    for (const y of [0, -20]) shoot({ position: at(-500, y) });
    expect(hitsOn(world.step(2), missile)).toHaveLength(0);
  });

  it("is shot down by a gun before it lands", () => {
    const { world, at, gun, ally, enemy, ball } = field(dimensions);
    const ship = ally(0, 0, { health: 100 });
    gun({ mount: ship, turnRate: 6, reload: 0.2, range: 400 });
    const shell = { speed: 200, homing: { turnRate: 1 }, body: { shape: ball(4) } };
    gun({ mount: enemy(800, 300), position: at(-20, 0), team: undefined, turnRate: Infinity, shell });
    expect(play(world, 10).filter(({ shotDown }) => shotDown).length).toBeGreaterThanOrEqual(6);
    expect(ship.health).toBe(100);
  });

  it("comes into play at the tick after a gun fires it, at any frame rate", () => {
    const endings = [1, 60, 144, 240].map((fps) => {
      const { world, at, gun, enemy, ball, shoot } = field(dimensions);
      enemy(2000, 0);
      gun({ reload: 0.101, shell: { speed: 600, body: { shape: ball(4) } } });
      // The second missile leaves at 0.101 s. These cross its path at 0.11 s and at 0.12 s, either side of a tick.
      shoot({ position: at(5.4, -550), velocity: at(0, 5000), team: "blue" });
      const later = shoot({ position: at(11.4, -600), velocity: at(0, 5000), team: "blue" });
      return hitsOf(play(world, 0.15, fps)).map(({ shell }) => shell === later);
    });
    expect(endings).toEqual([[true], [true], [true], [true]]);
  });

  it("sets off its neighbours with its splash when it is shot down", () => {
    const { world, at, ball, id, shoot } = raid({ splash: 50, damage: 10 });
    const neighbour = shoot({ position: at(520, -200), velocity: at(0, 200), team: "blue", body: { shape: ball(4) } });
    shoot({ position: at(-500, 0) });
    expect(
      world
        .step(2)
        .filter(({ shotDown }) => shotDown)
        .map(({ shell }) => shell),
    ).toEqual([id, neighbour]);
  });
});
