import { Raycaster, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { Autopilot } from "../../games/warships/rules/autopilot.js";
import { Battle } from "../../games/warships/rules/battle.js";
import { ahead } from "../../games/warships/rules/chart.js";
import { CORVETTE, LEADER, MORTARS } from "../../games/warships/rules/classes.js";
import { findContacts, layGuns } from "../../games/warships/rules/director.js";
import { MISSIONS } from "../../games/warships/rules/missions.js";
import { SINKING_SECONDS } from "../../games/warships/rules/riding.js";
import { gapBetween } from "./hulls.js";
import { anchor, fight, STEP, stage } from "./stage.js";

describe.each(MISSIONS)("$name", (mission) => {
  it("is won by the autopilot, with no enemy run aground", () => {
    const battle = new Battle(mission, 1);
    const autopilot = new Autopilot(battle);
    fight(battle, 400, () => {
      autopilot.update();
      expect(battle.enemiesOf(battle.player).filter(({ sailing }) => sailing?.touching === "shore")).toHaveLength(0);
    });
    expect(battle.outcome).toBe("won");
  });

  it("is lost by a player who neither sails nor fires", () => {
    const battle = new Battle(mission, 1);
    battle.player.sailing.helm.throttle = 0;
    fight(battle, 400, () => layGuns(battle.player, { x: 0, y: 0, z: 0 }, false));
    expect(battle.outcome).toBe("lost");
  });
});

describe("the player's guns", () => {
  it.each([
    ["ahead", 0, [2, 2, 0, 0]],
    ["abeam", Math.PI / 2, [2, 2, 2, 2]],
    ["astern", Math.PI, [0, 0, 2, 2]],
  ])("fire %s from the twin turrets that bear", (_, bearing, expected) => {
    const battle = stage({ type: CORVETTE, x: 0, z: 1500, heading: 0, waits: 99 });
    const { player } = battle;
    const point = { ...ahead(player.position, bearing, 700), y: 0 };
    fight(battle, 5, () => layGuns(player, point, false));
    const shots = [0, 0, 0, 0];
    fight(battle, 1, ({ events }) => {
      layGuns(player, point, true);
      for (const { type, turret } of events) if (type === "fire") shots[player.guns.indexOf(turret)]++;
    });
    expect(shots).toEqual(expected);
  });

  it("hit a crossing ship by its lead marker, and miss astern without it", () => {
    const hits = (useMarker: boolean) => {
      const battle = stage({ type: CORVETTE, x: -200, z: -900, heading: 0 });
      const enemy = battle.units[1];
      fight(battle, 14, () => {
        Object.assign(enemy.sailing, { heading: 0, rudder: 0, speed: 25 });
        const [{ lead }] = findContacts(battle);
        layGuns(battle.player, useMarker && lead ? lead : enemy.bullseye, battle.world.time > 3);
      });
      return battle.tally.hits;
    };
    expect(hits(true)).toBeGreaterThan(12);
    expect(hits(false)).toBe(0);
  });
});

describe("a ship under fire", () => {
  it("is hit on the mesh that is drawn", () => {
    const { player, world, scene } = stage({ type: CORVETTE, x: 0, z: 1500, heading: 0 });
    scene.updateMatrixWorld();
    for (let x = -50; x <= 50; x += 2.5) {
      const [from, to] = [new Vector3(x, 3, 100), new Vector3(x, 3, 0)];
      const [drawn] = new Raycaster(from, new Vector3(0, 0, -1)).intersectObject(player.object, false);
      expect(drawn.point.distanceTo(world.cast({ from, to }).point)).toBeLessThan(1e-3);
    }
  });

  it("burns where it was struck, then sinks and leaves the world", () => {
    const battle = stage({ type: CORVETTE, x: 0, z: -500, heading: 0 });
    const enemy = battle.units[1];
    const autopilot = new Autopilot(battle);
    const struck = [];
    fight(battle, 120, ({ events }) => {
      autopilot.update();
      for (const event of events) if (event.type === "hit" && event.body === enemy.body) struck.push(event.localPoint);
    });
    expect(enemy.condition.fires.some(({ localPoint }) => struck.includes(localPoint))).toBe(true);
    for (let time = 0; time < SINKING_SECONDS + 1; time += STEP) battle.update(STEP);
    expect(enemy.position.y).toBeLessThan(-30);
    expect(enemy.body.removed).toBe(true);
  });
});

it("a burning wreck stops a ship until it has gone under", () => {
  const battle = stage({ type: CORVETTE, x: 200, z: 0, heading: 90 });
  const [{ sailing: player }, wreck] = battle.units;
  wreck.sailing.speed = 0;
  wreck.body.health = 0;
  player.helm.throttle = 1;
  const touches = new Set();
  while (!wreck.body.removed) {
    expect(gapBetween(player, wreck.sailing)).toBeGreaterThan(LEADER.ship.beam);
    touches.add(player.touching);
    battle.update(STEP);
  }
  expect(touches).toContain("hull");
  Object.assign(player, { x: 200, z: 0 });
  battle.update(STEP);
  expect(player.touching).toBeUndefined();
});

it("calls an enemy masked when land stops the shells, and not when they arc over a hill that hides it", () => {
  const cases = [0, 30, 45, 90, 160].map((height) => {
    const hill = { from: { x: -200, z: -450 }, to: { x: 200, z: -450 }, radius: 100, height };
    const battle = stage({ type: CORVETTE, x: 0, z: -900, heading: 0 }, [hill]);
    const [player, enemy] = battle.units;
    fight(battle, 10, () => {
      for (const { sailing } of battle.units) Object.assign(sailing, { x: 0, heading: 0, speed: 0 });
      layGuns(player, enemy.bullseye, battle.world.time > 3);
    });
    const [{ masked }] = findContacts(battle);
    expect(masked, `a hill of ${height} m`).toBe(battle.tally.hits === 0);
    return { masked, seen: battle.canSee(player, enemy) };
  });
  expect(cases).toContainEqual({ masked: false, seen: false });
  expect(cases).toContainEqual({ masked: true, seen: false });
});

it.each([1040, 1060, 1200])(
  "gives an enemy %i m off a marker, or calls it masked, only if the guns reach it",
  (range) => {
    const [inTheOpen, behindLand] = [0, 160].map((height) => {
      const hill = { from: { x: -200, z: -450 }, to: { x: 200, z: -450 }, radius: 100, height };
      // Bow on, so that at 1060 m only its bow is in range.
      const battle = stage({ type: CORVETTE, x: 0, z: -range, heading: -90 }, [hill]);
      const [player, enemy] = battle.units;
      fight(battle, 3, () => {
        anchor(battle);
        layGuns(player, enemy.bullseye, true);
      });
      return { ...findContacts(battle)[0], hasFired: battle.tally.fired > 0 };
    });
    expect(inTheOpen.hasFired).toBe(range === 1040);
    expect([inTheOpen.masked, !!inTheOpen.lead, behindLand.masked]).toEqual([
      false,
      inTheOpen.hasFired,
      inTheOpen.hasFired,
    ]);
  },
);

it("hits over a ridge with the guns that find a shot, when the sight is on the marker", () => {
  const ridge = { from: { x: -200, z: -170 }, to: { x: 200, z: -170 }, radius: 100, height: 30 };
  const count = { shots: 0, hits: 0 };
  for (let x = -320; x <= 320; x += 80) {
    const battle = stage({ type: CORVETTE, x, z: -900, heading: 0 }, [ridge]);
    const [player, enemy] = battle.units;
    fight(battle, 3, () => {
      anchor(battle);
      layGuns(player, findContacts(battle)[0].lead, false, enemy);
    });
    for (const gun of player.guns.filter((gun) => gun.solve(enemy.body))) {
      count.shots++;
      if (gun.trace().events.some(({ type, body }) => type === "hit" && body.data === enemy)) count.hits++;
    }
  }
  expect(count.shots).toBeGreaterThan(15);
  expect(count.hits / count.shots).toBeGreaterThan(0.9);
});

describe("a decided battle", () => {
  const DECK = { x: 0, y: 5, z: 0 };

  it.each([
    ["won", 0],
    ["lost", 1],
  ])("stays %s, with its time, tally and hulls, whatever still burns or is in the air", (outcome, survivorIndex) => {
    const battle = stage({ type: CORVETTE, x: 0, z: -500, heading: 0 });
    const [survivor, loser] = [battle.units[survivorIndex], battle.units[1 - survivorIndex]];
    const autopilot = new Autopilot(battle);
    fight(battle, 6, () => autopilot.update());
    survivor.condition.suffer(survivor.body.health - 60, DECK);
    survivor.body.health = 60;
    loser.body.health = 0;
    battle.update(STEP);
    const record = () => [battle.outcome, battle.duration, survivor.condition.health, { ...battle.tally }];
    const decided = record();
    expect(decided.slice(0, 2)).toEqual([outcome, battle.world.time]);
    expect(survivor.condition.fires).not.toEqual([]);
    for (let time = 0; time < 10; time += STEP) {
      layGuns(battle.player, battle.units[1].bullseye, true);
      battle.update(STEP);
    }
    expect(record()).toEqual(decided);
    expect(survivor.alive).toBe(true);
    expect(loser.position.y).toBeLessThan(-3);
  });
});

describe("mortars", () => {
  const narrows = MISSIONS[1];
  const mortars = narrows.forces.find(({ type }) => type === MORTARS);

  /** The harm done to a ship behind the ridge that shifts by `dodge` metres once the first bombs are in the air. */
  function bombard(dodge: number) {
    const battle = stage(mortars, narrows.islands, { x: -450, z: -200 });
    const [player, enemy] = battle.units;
    player.sailing.speed = player.sailing.helm.throttle = 0;
    const damages = [];
    fight(battle, 22, ({ blows }) => {
      if (battle.world.time > 11 && damages.length === 0) player.sailing.z = -200 + dodge;
      layGuns(player, enemy.bullseye, true);
      damages.push(...blows.filter(({ mount }) => !mount).map(({ damage }) => damage));
    });
    expect(battle.canSee(player, enemy)).toBe(false);
    expect(battle.tally.fired).toBeGreaterThan(20);
    expect(enemy.condition.share).toBe(1);
    return damages;
  }

  it("lob over a ridge that the player cannot shoot through", () => {
    expect(bombard(0)).toHaveLength(2);
  });

  it("hurt less by a near miss, and not at all outside the blast", () => {
    const nearMisses = bombard(35);
    expect(nearMisses).toHaveLength(2);
    // They fall some 30 m from the ship's side, and the splash fades to nothing at 55.
    const { damage, splash } = MORTARS.armament.charge;
    for (const harm of nearMisses) expect(splash * (1 - harm / damage)).toBeCloseTo(28, -1);
    expect(bombard(90)).toEqual([]);
  });
});
