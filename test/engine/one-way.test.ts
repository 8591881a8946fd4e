import { describe, expect, it } from "vitest";
import { field, hitsOn, idsHit } from "../support/field.js";
import { expectVector, play, rad } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it.each([0, 2])("passes a shell of radius %d up through a platform, and stops it on the way down", (radius) => {
    const { world, at, wall, shoot } = field(dimensions, { gravity: 100 });
    wall(-50, 50, 40, 50, { oneWay: at(0, 1) });
    shoot({ velocity: at(0, 200), radius });
    const hits = play(world, 5);
    expect(hits.map(({ velocity }) => Math.sign(velocity.y))).toEqual([-1]);
    expectVector(hits[0].point, at(0, 50), 2);
  });

  it("turns a platform's direction with it, and lets shells in by its sides", () => {
    const { world, at, turn, wall, shoot } = field(dimensions);
    wall(50, 150, -5, 5, { oneWay: at(0, 1), rotation: turn(rad(90)) });
    const fromLeft = shoot();
    shoot({ position: at(200, 0), velocity: at(-1000, 0) });
    shoot({ position: at(100, 200), velocity: at(0, -1000) });
    expect(world.step(1).map(({ shell }) => shell)).toEqual([fromLeft]);
  });

  it("lets a gun fire up through a platform, but not down", () => {
    const { world, at, gun, enemy, wall } = field(dimensions);
    const platform = wall(-900, 900, 100, 110, { oneWay: at(0, 1) });
    const target = enemy(100, 200);
    const [below, above] = [0, 400].map((y) => gun({ position: at(0, y), turnRate: Infinity, reload: 9 }));
    expect(hitsOn(play(world, 1), target)).toHaveLength(2);
    target.teleport(at(100, 50));
    play(world, 1);
    expect([below.status, above.status]).toEqual(["reloading", "blocked"]);
    expect(above.blockedBy).toBe(platform);
  });

  it.each([undefined, "red"])("fires out through a shield of team %s, which stops what comes in", (team) => {
    const { world, at, ball, gun, enemy, shoot } = field(dimensions);
    const shield = world.addBody({ shape: ball(80), oneWay: true, team });
    const target = enemy(400, 0);
    gun({ reload: 9 });
    expect(idsHit(play(world, 1))).toEqual([target.id]);
    shoot({ position: at(0, 300), velocity: at(0, -1000), team: "blue" });
    const [hit] = play(world, 1);
    expect(hit.body).toBe(shield);
    expectVector(hit.point, at(0, 80));
  });

  it("keeps a blast out of a shield, and lets one out", () => {
    const { world, at, ball, enemy } = field(dimensions);
    world.addBody({ shape: ball(80), oneWay: true });
    const [inside, outside] = [enemy(50, 0), enemy(120, 0)];
    const isCovered = (x, victim) =>
      world.blast({ position: at(x, 0), radius: 100 }).find(({ body }) => body === victim).covered;
    expect([isCovered(95, inside), isCovered(70, outside)]).toEqual([true, false]);
  });

  it("stops shells both ways again when it is unset", () => {
    const { world, at, wall, shoot } = field(dimensions);
    const gate = wall(100, 110, -50, 50, { oneWay: at(1, 0) });
    const fire = () => shoot({ lifetime: 0.5 }) && idsHit(play(world, 1));
    expect(fire()).toEqual([]);
    gate.oneWay = undefined;
    expect(fire()).toEqual([gate.id]);
  });
});
