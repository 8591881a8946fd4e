import { tiles } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { field, idsOf } from "../support/field.js";
import { plain } from "../support/plain.js";
import { hitsOf, play, v } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it("brings the same objects back to life, removes later ones and turns the counters back", () => {
    const { world, gun, enemy, ally, shoot } = field(dimensions);
    const mount = ally(0, 0);
    const turret = gun({ mount });
    const snapshot = world.snapshot();
    mount.remove();
    const [laterBody, laterTurret, laterShell] = [enemy(300, 0), gun(), shoot()];
    play(world, 0.1);
    world.restore(snapshot);
    expect([mount, turret, laterBody, laterTurret].map((thing) => thing.removed)).toEqual([false, false, true, true]);
    expect(world.body(mount.id)).toBe(mount);
    expect(world.turret(turret.id)).toBe(turret);
    expect([world.time, world.shells.count, idsOf(world.bodies)]).toEqual([0, 0, [mount.id]]);
    expect([enemy(300, 0).id, gun().id, shoot()]).toEqual([laterBody.id, laterTurret.id, laterShell]);

    // Their ids now belong to others, whom they must not touch.
    laterBody.remove();
    laterTurret.remove();
    expect([world.bodies.size, world.turrets.size]).toEqual([2, 2]);
  });

  it("goes back and forward to any snapshot, any number of times", () => {
    const { world, gun, enemy } = field(dimensions, { seed: 3 });
    enemy(300, 100, { health: 9 });
    gun({ spread: 0.05, reload: 0.1 });
    const seconds = [0, 1, 2].map(() => ({ snapshot: world.snapshot(), events: plain(play(world, 0.5)) }));
    expect(hitsOf(seconds[1].events).length).toBeGreaterThan(0);
    for (const index of [0, 2, 1, 1, 0, 2]) {
      world.restore(seconds[index].snapshot);
      expect(plain(play(world, 0.5))).toEqual(seconds[index].events);
    }
  });

  it("keeps data and functions by reference", () => {
    const { world, at, gun, enemy, shoot } = field(dimensions);
    const [data, priority, predict, resolveHit] = [new Map(), () => 1, () => at(9, 0), () => ({})];
    const [body, turret, shell] = [enemy(9, 0, { data, predict }), gun({ data, priority }), shoot({ data })];
    world.resolveHit = resolveHit;
    const snapshot = world.snapshot();
    Object.assign(body, { data: 1, predict: undefined });
    Object.assign(turret, { data: 1, priority: undefined });
    world.resolveHit = undefined;
    world.restore(snapshot);
    for (const holder of [body, turret, world.shells.get(shell)]) expect(holder.data).toBe(data);
    expect([turret.priority, body.predict, world.resolveHit]).toEqual([priority, predict, resolveHit]);
  });

  it("refuses what is not a snapshot of this world", () => {
    const { world } = field(dimensions);
    for (const wrong of [field(dimensions).world.snapshot(), world.save(), {}, undefined]) {
      expect(() => world.restore(wrong)).toThrow(/^restore: /);
    }
  });
});

const door = () => tiles({ columns: 2, rows: 1, tileWidth: 20, tileHeight: 20, solid: [1, 0] });
const reaches = (world) => world.cast({ from: v(-50, 10), to: v(100, 10) })?.point.x;

it("undoes and redoes tile edits", () => {
  const { world } = field(2);
  const body = world.addBody({ shape: door() });
  const before = world.snapshot();
  body.shape.setSolid(0, 0, false);
  body.shape.setSolid(1, 0, true);
  const after = world.snapshot();
  world.restore(before);
  expect([body.shape.isSolid(0, 0), body.shape.isSolid(1, 0), reaches(world)]).toEqual([true, false, 0]);
  world.restore(after);
  expect([body.shape.isSolid(0, 0), body.shape.isSolid(1, 0), reaches(world)]).toEqual([false, true, 20]);
});

it("never changes another world's tiles by a restore: it refuses to share them, or keeps them apart", () => {
  const [ours, theirs, shape] = [field(2).world, field(2).world, door()];
  ours.addBody({ shape });
  let seen = null;
  try {
    theirs.addBody({ shape });
    const snapshot = ours.snapshot();
    shape.setSolid(0, 0, false);
    seen = { before: reaches(theirs) };
    ours.restore(snapshot);
    expect(reaches(ours)).toBe(0);
  } catch (error) {
    expect(error.message).toMatch(/^(addBody|snapshot|restore): .*world/);
  }
  if (seen) expect(reaches(theirs)).toBe(seen.before);
});
