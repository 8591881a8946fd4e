import { describe, expect, it } from "vitest";
import { distanceBetween, field, hitsOn, idsHit, lengthOf } from "../support/field.js";
import { plain } from "../support/plain.js";
import { hitsOf, play, polar, rad, shotsOf, steadily } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it("never picks a body whose priority is −Infinity, even alone", () => {
    const { world, gun, enemy } = field(dimensions);
    const spared = enemy(100, 0);
    gun({ priority: (body) => (body === spared ? -Infinity : -1e300) });
    expect(play(world, 2)).toHaveLength(0);
    const other = enemy(300, 300);
    expect(idsHit(play(world, 1.4))).toEqual([other.id]);
  });

  it("drops a body that is not targetable, though shells still hit it", () => {
    const { world, gun, enemy } = field(dimensions);
    const [cloaked, turret] = [enemy(500, 0), gun()];
    play(world, 0.1);
    cloaked.targetable = false;
    const events = play(world, 3);
    expect([shotsOf(events).length, idsHit(events), turret.status]).toEqual([0, [cloaked.id], "idle"]);
    cloaked.targetable = true;
    expect(shotsOf(play(world, 0.1))).toHaveLength(1);
  });

  it("shoots the enemy in the open when the one it prefers is behind an enemy's cover", () => {
    const { world, gun, enemy, wall } = field(dimensions);
    const rampart = wall(200, 210, -60, 60, { team: "blue", cover: true });
    const [preferred, open] = [enemy(400, 0), enemy(0, 400)];
    gun({ priority: (body) => [rampart, open, preferred].indexOf(body) });
    expect(new Set(idsHit(play(world, 10)))).toEqual(new Set([open.id]));
  });

  it("hides a body behind cover from fuses and blasts", () => {
    const { world, at, enemy, wall, shoot } = field(dimensions);
    const rampart = wall(-1000, 1000, 20, 21, { team: "red", cover: true });
    const hidden = enemy(300, 40);
    const isCovered = () =>
      world.blast({ position: at(300, 0), radius: 60 }).find(({ body }) => body === hidden).covered;
    const bursts = () => shoot({ team: "red", fuse: 50, lifetime: 0.6 }) && idsHit(play(world, 1));
    expect([isCovered(), bursts()]).toEqual([true, []]);
    rampart.cover = false;
    expect([isCovered(), bursts()]).toEqual([false, [hidden.id]]);
  });

  it("treats an allied team as its own, until the alliance ends", () => {
    const { world, gun, enemy, shoot } = field(dimensions);
    const [friend, foe, turret] = [enemy(200, 0, { team: "green" }), enemy(400, 0), gun()];
    world.setAllied("green", "red");
    expect([world.isAllied("red", "green"), world.isAllied("red", "blue")]).toEqual([true, false]);
    expect(play(world, 6)).toHaveLength(0);
    expect(turret.blockedBy).toBe(friend);
    shoot({ team: "red", friendlyFire: false, fuse: 30 });
    expect(idsHit(play(world, 1))).toEqual([foe.id]);
    world.setAllied("red", "green", false);
    expect(idsHit(play(world, 1))).toEqual([friend.id]);
  });

  it("tracks while it holds fire", () => {
    const { world, gun, enemy } = field(dimensions);
    enemy(0, 300);
    const turret = gun({ holdFire: true });
    expect(play(world, 2)).toHaveLength(0);
    expect([turret.status, turret.angle]).toEqual(["ready", expect.closeTo(rad(90), 6)]);
    turret.holdFire = false;
    expect(shotsOf(world.step(1 / 60))).toHaveLength(1);
  });

  it("fires a player's gun only on its aim, with waitForAim", () => {
    const [eager, patient] = [false, true].map((waitForAim) => {
      const { world, at, gun } = field(dimensions);
      const turret = gun({ waitForAim });
      turret.aimAt(at(0, 300));
      turret.trigger = true;
      return shotsOf(play(world, 1.5))[0].time;
    });
    expect(eager).toBe(0);
    expect(patient).toBeCloseTo(1, 1);
  });

  it("lobs with auto only while the low shot is blocked", () => {
    const { world, gun, enemy, wall } = field(dimensions, { gravity: 200 });
    const [target, ridge] = [enemy(500, 0), wall(240, 260, -100, 150)];
    gun({ lob: "auto", reload: 6, shell: { speed: 400 } });
    const isHigh = (events) => shotsOf(events).map(({ velocity }) => velocity.y > velocity.x);
    const over = play(world, 5.5);
    expect([isHigh(over), idsHit(over)]).toEqual([[true], [target.id]]);
    ridge.remove();
    const direct = play(world, 5.5);
    expect([isHigh(direct), idsHit(direct)]).toEqual([[false], [target.id]]);
  });

  it("solves a shot that hits, or null, and changes nothing", () => {
    const { world, at, ball, gun, enemy, wall } = field(dimensions);
    const [target, hidden] = [enemy(400, 0, { shape: ball(1) }), enemy(-400, 0)];
    wall(-210, -200, -100, 100);
    const turret = gun({ barrelLength: 20, holdFire: true });
    const move = steadily(target, at(0, 100));
    play(world, 1, 60, move);
    const before = world.save();
    const { position, velocity, aimPoint, flightTime } = turret.solve(target);
    expect(turret.solve(hidden)).toBeNull();
    expect(world.save()).toEqual(before);
    expect([lengthOf(position), lengthOf(velocity)]).toEqual([expect.closeTo(20, 6), expect.closeTo(1000, 6)]);
    world.fire({ position, velocity });
    const [hit] = hitsOn(play(world, 1, 60, move), target);
    expect(hit.time).toBeCloseTo(1 + flightTime, 2);
    expect(distanceBetween(hit.point, aimPoint)).toBeLessThan(1.1);
  });

  it("leaves a fly that it cannot catch up with for a parked tank", () => {
    const { world, at, ball, gun, enemy } = field(dimensions);
    const orbit = (time) => at(...Object.values(polar(100, 20 + 35 * time)));
    const [fly, tank] = [enemy(0, 0, { shape: ball(2), position: orbit(0) }), enemy(0, -250)];
    gun({ turnRate: rad(30) });
    const events = play(world, 60, 60, (end) => fly.moveTo(orbit(end)));
    expect(hitsOn(events, tank).length).toBeGreaterThan(40);
  });

  it("turns in time to fire as an enemy comes in range", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const target = enemy(-900, 0);
    gun({ range: 300, turnRate: rad(30) });
    // Its near side is 300 away at 11.8 s, and a shell takes 0.3 s to get there.
    expect(shotsOf(play(world, 13, 60, steadily(target, at(50, 0))))[0].time).toBeCloseTo(11.5, 1);
  });

  it("waits on the bearing that creeps come from, and rests in the end", () => {
    const { world, gun, enemy } = field(dimensions);
    const turret = gun();
    for (let wave = 0; wave < 4; wave++) {
      const creep = enemy(0, 300);
      play(world, 1.5);
      creep.remove();
      play(world, 1.5);
      expect(turret.angle).toBeCloseTo(rad(90), 6);
    }
    play(world, 15);
    expect(turret.angle).toBeCloseTo(0, 9);
  });

  it("tells the team in every event, and the plan in a fire event", () => {
    const { world, at, gun, enemy, shoot } = field(dimensions);
    const target = enemy(400, 0);
    gun({ reload: 9 });
    shoot({ team: 7, velocity: at(0, 1), lifetime: 0.5 });
    const events = play(world, 1);
    expect(events.map(({ type, team }) => `${type} ${team}`)).toEqual(["fire red", "hit red", "expire 7"]);
    expect(plain(events[0])).toMatchObject({
      target: plain(target),
      flightTime: expect.closeTo(hitsOf(events)[0].time, 1),
    });
    expect(distanceBetween(events[0].aimPoint, target.position)).toBeLessThan(10.001);
  });
});
