import { Raycaster, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { LAYERS } from "../../games/warships/rules/armament.js";
import { ahead } from "../../games/warships/rules/chart.js";
import { CORVETTE, CRUISER, FLAK, GRAVITY, LEADER } from "../../games/warships/rules/classes.js";
import { findContacts, layGuns } from "../../games/warships/rules/director.js";
import { MISSIONS } from "../../games/warships/rules/missions.js";
import { MENDING_SECONDS } from "../../games/warships/rules/mount.js";
import { anchor, fight, STEP, stage } from "./stage.js";

const FAR_OFF = { type: CORVETTE, x: 0, z: 1500, heading: 0 };

/** Lays the player's guns on a bearing from the bow, and returns the number of shots that each then fires. */
function train(battle, bearing: number, seconds: number, firing = false) {
  const { player } = battle;
  const shots = [0, 0, 0, 0];
  fight(battle, seconds, ({ events }) => {
    anchor(battle);
    layGuns(player, { ...ahead(player.position, bearing, 700), y: 0 }, firing);
    for (const { type, turret } of events) if (type === "fire") shots[player.guns.indexOf(turret)]++;
  });
  return shots;
}

/** Fires a shell at a house from 12 m off, and returns what became of it. */
function shoot(battle, { house }, from: Vector3, damage: number) {
  const position = from.clone().setLength(12).add(house.position);
  const velocity = from.clone().setLength(-3000);
  battle.world.fire({ position, velocity, damage, data: CORVETTE.armament.charge });
  return battle.update(STEP);
}

describe("a gun house", () => {
  it.each([0.8, Math.PI / 2, -2])("is hit on the mesh that is drawn, when trained to %f", (bearing) => {
    const battle = stage(FAR_OFF);
    const { object, house, gun } = battle.player.mounts[0];
    train(battle, bearing, 3);
    expect(gun.localAngle).toBeCloseTo(bearing, 0);
    battle.scene.updateMatrixWorld();
    for (const along of [-1.5, 0, 1.5]) {
      const to = new Vector3(along, 0, 0).add(house.position);
      const from = new Vector3(0, 0, 50).add(to);
      const [drawn] = new Raycaster(from, new Vector3(0, 0, -1)).intersectObject(object.children[0]);
      const hit = battle.world.cast({ from, to });
      expect(hit.body).toBe(house);
      expect(drawn.point.distanceTo(hit.point)).toBeLessThan(1e-2);
    }
  });

  it("takes half as much from where it points, and spares the hull", () => {
    const battle = stage(FAR_OFF);
    const [mount] = battle.player.mounts;
    train(battle, Math.PI / 2, 3);
    shoot(battle, mount, new Vector3(0, 0, -1), 20);
    expect(mount.house.health).toBe(LEADER.armament.health - 10);
    shoot(battle, mount, new Vector3(0, 0, 1), 20);
    expect(mount.house.health).toBe(LEADER.armament.health - 30);
    expect(battle.player.condition.share).toBe(1);
  });

  it("is knocked out, still stops shells, and is mended only by our side", () => {
    const battle = stage(FAR_OFF);
    const { player } = battle;
    const mounts = battle.units.map((unit) => unit.mounts[0]);
    const above = new Vector3(0, 1, 0);
    for (const mount of mounts) expect(shoot(battle, mount, above, 500).knockedOut).toHaveLength(1);
    shoot(battle, mounts[0], above, 20);
    expect(player.condition.health).toBe(LEADER.health - 20);
    expect(train(battle, Math.PI / 2, 3, true).map(Boolean)).toEqual([false, true, true, true]);
    train(battle, Math.PI / 2, MENDING_SECONDS);
    expect(train(battle, Math.PI / 2, 1, true)).toEqual([2, 2, 2, 2]);
    expect(mounts.map(({ isOut }) => isOut)).toEqual([false, true]);
  });
});

it("puts no shell through its own ship, at any bearing or range", () => {
  const battle = stage(FAR_OFF);
  const { player, scene, world } = battle;
  // Every shot falls at the end of a step, when the ship is where it is drawn.
  for (const gun of player.guns) gun.set({ reload: 0.1, burst: undefined, turnRate: Infinity });
  let [shots, refusals] = [0, 0];
  while (world.time < 24) {
    anchor(battle);
    layGuns(player, { ...ahead(player.position, (world.time * Math.PI) / 6, world.time < 12 ? 130 : 600), y: 0 }, true);
    for (const { type, position, velocity, turret } of battle.update(1 / 60).events) {
      if (type !== "fire" || !player.guns.includes(turret)) continue;
      scene.updateMatrixWorld();
      const houses = player.mounts.filter(({ gun }) => gun !== turret).map(({ object }) => object.children[0]);
      const at = (age) =>
        new Vector3()
          .copy(position)
          .addScaledVector(velocity, age)
          .addScaledVector(GRAVITY, age ** 2 / 2);
      for (let age = 0.01; age < 0.4; age *= 2) {
        const [from, to] = [at(age - 0.01), at(2 * age - 0.01)];
        const ray = new Raycaster(from, to.clone().sub(from).normalize(), 0, from.distanceTo(to));
        expect(
          ray.intersectObjects([player.object, ...houses], false).map(({ point }) => player.body.toLocal(point)),
        ).toEqual([]);
      }
      shots++;
    }
    refusals += player.guns.filter(({ status }) => status === "blocked").length;
  }
  expect(shots).toBeGreaterThan(400);
  expect(refusals).toBeGreaterThan(0);
});

it("marks the lead on a ship at anchor steadily, though it rides the swell", () => {
  const battle = stage({ type: CORVETTE, x: 0, z: -900, heading: 0 });
  const enemy = battle.units[1];
  fight(battle, 12, () => {
    anchor(battle);
    layGuns(battle.player, findContacts(battle)[0].lead, battle.world.time > 3);
    enemy.body.health = CORVETTE.health;
  });
  expect(battle.tally.hits).toBeGreaterThan(0.55 * battle.tally.fired);
});

describe("missiles", () => {
  /** What becomes of a cruiser's missiles, fired at a ship that lies at some heading 700 m off. */
  function raid(heading: number, secondary) {
    const launchers = { ...CRUISER, armament: { ...CRUISER.armament, range: 1 } };
    const battle = stage({ type: launchers, x: 0, z: -700, heading: 0 }, [], {
      type: { ...LEADER, secondary },
      heading,
    });
    const count = { fired: 0, shotDown: 0, hits: 0 };
    fight(battle, 19, ({ events }) => {
      anchor(battle);
      layGuns(battle.player, { x: 0, y: 0, z: 500 }, false);
      for (const { type, shotDown, body } of events.filter(({ data }) => data.kind === "missile")) {
        if (type === "fire") count.fired++;
        if (shotDown) count.shotDown++;
        if (body?.data === battle.player) count.hits++;
      }
    });
    expect(battle.tally.fired).toBe(0);
    return count;
  }

  it("all strike a ship with no flak", () => {
    const { fired, hits } = raid(0, undefined);
    expect(fired).toBeGreaterThanOrEqual(3);
    expect(hits).toBe(fired);
  });

  it("are shot down abeam, but not from right ahead", () => {
    const [abeam, ahead] = [raid(0, FLAK), raid(90, FLAK)];
    expect(abeam.shotDown).toBeGreaterThan(0.7 * abeam.fired);
    // Those from the far launcher swing wide, into the arcs.
    expect(ahead.hits).toBeGreaterThanOrEqual(3);
    expect(ahead.hits).toBeGreaterThan(abeam.hits);
  });

  it.each([-1, 0, 1])("never fly through their own ship, at any bearing, with its rudder at %i", (rudder) => {
    const launchers = { ...CRUISER, armament: { ...CRUISER.armament, range: 1 } };
    const battle = stage({ type: launchers, x: 0, z: 0, heading: 0 });
    const { player, world } = battle;
    const cruiser = battle.units[1];
    const last = new Map();
    const through = [];
    for (let bearing = 0; bearing < 360; bearing += 20) {
      for (const { gun } of cruiser.mounts.slice(-2)) gun.set({ reload: 2, turnRate: Infinity });
      const place = ahead(
        cruiser.position,
        cruiser.sailing.heading + (bearing * Math.PI) / 180,
        bearing % 40 ? 220 : 600,
      );
      fight(battle, 4, () => {
        Object.assign(player.sailing, place, { speed: 0 });
        Object.assign(cruiser.sailing, { speed: 16, rudder });
        player.body.health = LEADER.health;
        layGuns(player, { x: 0, y: 0, z: 5000 }, false);
        for (const missile of battle.missiles) {
          // A shell cannot hit its owner, so the path is checked here, in the ship's frame and as wide as the model.
          const [from, to] = [last.get(missile), { ...missile.position }];
          const hit = from && world.cast({ from: cruiser.body.toWorld(from), to, radius: 0.7, mask: LAYERS.units });
          if (hit?.body.data === cruiser) through.push({ bearing, at: cruiser.body.toLocal(hit.point) });
          last.set(missile, cruiser.body.toLocal(to));
        }
      });
    }
    expect(last.size).toBeGreaterThan(60);
    expect(through).toEqual([]);
  });

  it("come only in the last battle, where every ship of ours has flak", () => {
    const kinds = MISSIONS.map(({ forces }) => forces.flatMap(({ type }) => type.secondary?.charge.kind ?? []));
    expect(kinds).toEqual([[], [], ["flak", "flak", "missile"]]);
  });
});
