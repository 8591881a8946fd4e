import { describe, expect, it } from "vitest";
import { distanceBetween, field, hitsOn, idsHit, lengthOf } from "../support/field.js";
import { expectVector, play, steadily } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  function chase(fps, before = () => {}) {
    const { world, at, enemy, shoot } = field(dimensions);
    const target = enemy(0, 0, { position: at(-300, 300, 100) });
    const id = shoot({ velocity: at(400, 0), homing: { turnRate: 2, target } });
    const move = steadily(target, at(-60, 80));
    const events = play(world, 8, fps, (end) => {
      before(world.shells.get(id));
      move(end);
    });
    return hitsOn(events, target);
  }

  it("turns round to meet a moving target, at its own speed and no faster than its turn rate", () => {
    const velocities = [];
    expect(chase(4, (shell) => shell && velocities.push(shell.velocity))).toHaveLength(1);
    for (const velocity of velocities) expect(lengthOf(velocity) / 400).toBeCloseTo(1, 1);
    const turns = velocities
      .slice(1)
      .map((velocity, at) => 2 * Math.asin(distanceBetween(velocity, velocities[at]) / 800));
    expect(Math.max(...turns) * 4).toSatisfy((rate) => rate > 1.9 && rate < 2.1);
  });

  it("flies the same path from 1 to 240 fps", () => {
    const [expected] = chase(60);
    for (const fps of [1, 7, 144, 240]) expectVector(chase(fps)[0].position, expected.position, 3);
  });

  it("heads for where it will meet its target, not for the target's tail", () => {
    const { world, at, enemy, shoot } = field(dimensions);
    const target = enemy(800, 0);
    shoot({ velocity: at(500, 0), homing: { turnRate: 20, target } });
    // The straight way takes 2 s, and a pursuit 2.5.
    expect(hitsOn(play(world, 3, 60, steadily(target, at(0, 300))), target)[0].time).toBeLessThan(2.1);
  });

  it.each(["removed", "killed"])("flies on when its target is %s", (fate) => {
    const { world, at, enemy, shoot } = field(dimensions);
    const target = enemy(0, 2000);
    const id = shoot({ velocity: at(300, 0), homing: { turnRate: 0.5, target } });
    play(world, 1);
    if (fate === "removed") target.remove();
    else target.health = 0;
    play(world, 0.5);
    const { velocity } = world.shells.get(id);
    play(world, 2);
    expectVector(world.shells.get(id).velocity, velocity);
    expect(distanceBetween(velocity, at(300, 0))).toBeGreaterThan(100);
  });

  it("follows the turret's target by default, through a dodge", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const target = enemy(600, 0);
    gun({ reload: 9, shell: { speed: 300, homing: { turnRate: 3 } } });
    play(world, 0.5);
    target.teleport(at(600, 200));
    enemy(400, -100);
    expect(idsHit(play(world, 3))).toEqual([target.id]);
  });

  it("refuses what makes no sense, by name", () => {
    const { gun, enemy, shoot } = field(dimensions);
    expect(() => shoot({ homing: { turnRate: -1, target: enemy(9, 9) } })).toThrow(/homing\.turnRate/);
    expect(() => shoot({ homing: { turnRate: 1, target: {} } })).toThrow(/homing\.target/);
    expect(() => gun({ shell: { speed: Infinity, homing: { turnRate: 1 } } })).toThrow(/homing/);
  });
});
