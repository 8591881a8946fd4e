import { describe, expect, it } from "vitest";
import { field, hitsOn, idsHit } from "../support/field.js";
import { expectVector, hitsOf, play, rad, shotsOf } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  /** A blue hull at (400, 0), and a way to put balls on things. */
  function ship(options) {
    const scene = field(dimensions);
    const { world, at, ball, enemy } = scene;
    const part = (parent, x, y, more) => world.addBody({ parent, shape: ball(5), position: at(x, y), ...more });
    return { ...scene, part, hull: enemy(400, 0, options) };
  }

  it("carries parts on parts, posed relative to their parents and read in the world", () => {
    const { world, at, turn, hull, part } = ship();
    const arm = part(hull, 50, 0, { rotation: turn(rad(90)) });
    const hand = part(arm, 20, 0);
    expectVector(hand.position, at(450, 20));
    hull.moveTo(at(400, 100), turn(rad(90)));
    hand.moveTo(at(30, 0));
    world.step(1);
    expectVector(hand.position, at(370, 150));
    arm.teleport(at(10, 0), turn(0));
    expectVector(hand.position, at(400, 140));
    expect(world.cast({ from: at(400, 300), to: at(400, 0) }).body).toBe(hand);
    for (const body of [hull, arm, hand]) expect(body.root).toBe(hull);
  });

  it("turns a part with its turret's traverse, about the pivot", () => {
    const { world, at, gun, hull, part } = ship();
    const turret = gun({ mount: hull, position: at(50, 0) });
    const house = part(turret, 20, 0);
    turret.aimAt(at(450, 1000, 500));
    play(world, 2);
    expectVector(house.position, at(450, 20), 6);
    expect(house.root).toBe(hull);
  });

  it("is one team, and goes as one", () => {
    const { world, gun, hull, part } = ship();
    const turret = gun({ mount: part(hull, 50, 0), team: undefined });
    const house = part(turret, 0, 0);
    hull.team = "green";
    expect([house.team, turret.team]).toEqual(["green", "green"]);
    hull.remove();
    expect([house.removed, turret.removed, world.bodies.size, world.turrets.size]).toEqual([true, true, 0, 0]);
  });

  it("is one target", () => {
    const { world, gun, hull, part } = ship();
    part(hull, -50, 30);
    const asked = new Set();
    const turret = gun({ priority: (body) => asked.add(body.id).size });
    play(world, 1);
    expect([...asked]).toEqual([hull.id]);
    expect(turret.target).toBe(hull);
  });

  it("is shot at by a part that shows, when its root is hidden", () => {
    const { world, gun, wall, hull, part } = ship();
    const mast = part(hull, 0, 100, { shape: hull.shape });
    wall(300, 310, -100, 50);
    gun();
    expect(new Set(idsHit(play(world, 3)))).toEqual(new Set([mast.id]));
  });

  it("is one owner, and is pierced once", () => {
    const { world, enemy, hull, part, shoot } = ship();
    const [bow, stern, beyond] = [part(hull, -50, 0), part(hull, 50, 0), enemy(600, 0)];
    for (const owner of [hull, stern]) {
      shoot({ owner });
      expect(idsHit(world.step(1))).toEqual([beyond.id]);
    }
    shoot({ pierce: 1 });
    expect(idsHit(world.step(1))).toEqual([bow.id, beyond.id]);
  });

  it("damages a part that has health, and otherwise the root", () => {
    const { world, at, hull, part, shoot } = ship({ health: 3 });
    const [armour, fin] = [part(hull, -50, 0, { health: 1 }), part(hull, 0, 50)];
    const fire = (y) =>
      shoot({ position: at(0, y) }) && hitsOf(world.step(1)).map(({ body, killed }) => [body.id, killed]);
    expect([fire(0), armour.health, hull.health]).toEqual([[[armour.id, true]], 0, 3]);
    expect([fire(0), hull.health]).toEqual([[[hull.id, false]], 2]);
    expect([fire(50), fire(50), hull.health]).toEqual([[[fin.id, false]], [[fin.id, true]], 0]);
    expect(fire(50)).toEqual([]);
  });

  it("splashes a whole once, however many of its parts are in reach", () => {
    const { world, at, hull, part, shoot } = ship({ health: 10 });
    for (const x of [-20, 0, 20]) part(hull, x, 25);
    shoot({ position: at(400, 50), velocity: at(0, 0), lifetime: 0.1, splash: 100 });
    world.step(1);
    expect(hull.health).toBeCloseTo(10 - 0.8, 6);
  });

  it("hits an engine that it was told to attack, where it shows behind the hull", () => {
    const { world, ball, slab, gun, hull, part } = ship();
    hull.shape = slab(40, 60);
    const engine = part(hull, 40, 28, { shape: ball(14) });
    gun({ reload: 0.1 }).attack(engine);
    const events = play(world, 3);
    expect(hitsOn(events, engine).length).toBeGreaterThanOrEqual(20);
    expect(hitsOn(events, hull)).toHaveLength(0);
  });

  it("takes a body that is not enabled out of the fight, with its parts and guns", () => {
    const { world, at, gun, ally, hull, part, shoot } = ship();
    part(hull, -50, 0);
    ally(400, 300);
    const [own, other] = [gun({ mount: hull, team: undefined, turnRate: Infinity }), gun()];
    hull.enabled = false;
    shoot({ lifetime: 0.9 });
    expect(play(world, 1).map(({ type }) => type)).toEqual(["expire"]);
    expect(world.cast({ from: at(0, 0), to: at(900, 0) })).toBeNull();
    hull.enabled = true;
    expect(new Set(shotsOf(play(world, 0.5)).map(({ turret }) => turret.id))).toEqual(new Set([own.id, other.id]));
  });

  it("refuses a parent that is removed, or of another world", () => {
    const { hull, part } = ship();
    expect(() => part(ship().hull, 0, 0)).toThrow(/^addBody: parent/);
    hull.remove();
    expect(() => part(hull, 0, 0)).toThrow(/^addBody: parent/);
  });
});
