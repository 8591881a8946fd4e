// The sixth promise: a gun minds only its own fight.
import { describe, expect, it } from "vitest";
import { ARSENAL } from "../support/arsenal.js";
import { field } from "../support/field.js";
import { plain } from "../support/plain.js";
import { LONG, play, shotsOf, steadily } from "../support/play.js";
import { seeded } from "../support/random.js";

const WEAPONS = Object.keys(ARSENAL);
const SCENES = LONG ? 40 : 2;

/** Some guns, walls and enemies that walk behind them, so far along x. It returns what moves them. */
function skirmish(scene, random, weapon, offset, enemies) {
  const { at, gun, enemy, ally, wall } = scene;
  for (let count = 0; count < 3; count++) {
    const [x, y] = [offset + random.between(100, 300), random.around(200)];
    wall(x, x + 10, y - 50, y + 50);
  }
  const { gravity: _gravity, ...options } = weapon;
  const guns = [-40, 40].map((y) =>
    gun({ mount: ally(offset, y), barrelLength: 12, turnRate: 4, reload: 0.4, ...options }),
  );
  const moves = Array.from({ length: enemies }, () =>
    steadily(
      enemy(offset + random.between(350, 550), random.around(250), { health: 3 }),
      at(random.around(30), random.around(90)),
    ),
  );
  return { guns, moves };
}

describe.each([2, 3])("in %dD", (dimensions) => {
  it.each(WEAPONS)("has a %s gun fire the same shots whatever goes on out of its reach", (name) => {
    let shots = 0;
    for (let seed = 0; seed < SCENES; seed++) {
      const [alone, accompanied] = [false, true].map((hasCompany) => {
        const scene = field(dimensions, { gravity: ARSENAL[name].gravity ?? 0, seed });
        const random = seeded(seed + 100 * WEAPONS.indexOf(name));
        const { guns, moves } = skirmish(scene, random, ARSENAL[name], 0, seed % 2 ? 14 : 4);
        if (hasCompany) {
          for (let index = 0; index < 16; index++) scene.gun({ position: scene.at(-1e7, index), lead: "learn" });
          moves.push(...skirmish(scene, random, ARSENAL[random.pick(WEAPONS)], 1e7, 10).moves);
        }
        const events = play(scene.world, 2.5, 60, (end) => {
          for (const move of moves) move(end);
          if (hasCompany && random.chance(0.2))
            scene.shoot({ position: scene.enemy(-2e7, random.around(900)).position });
        });
        const own = shotsOf(events).filter(({ turret }) => guns.includes(turret));
        return own.map(({ time, position, velocity, target, turret }) =>
          plain({ time, position, velocity, target, turret }),
        );
      });
      expect(accompanied, `scene ${seed}`).toEqual(alone);
      shots += alone.length;
    }
    expect(shots).toBeGreaterThan(SCENES);
  });

  it.each(WEAPONS)("has a %s gun find, among hidden enemies, each shot that it finds without them", (name) => {
    const { gravity = 0, ...options } = ARSENAL[name];
    let found = 0;
    for (let seed = 0; seed < 2 * SCENES; seed++) {
      const random = seeded(seed + 100 * WEAPONS.indexOf(name));
      const isInView = seed % 2 === 0;
      const [x, edge, opensAt, crowd] = [
        random.between(400, 600),
        random.between(1, 4),
        random.between(0, 1),
        random.whole(9, 40),
      ];
      const firstShot = (hidden) => {
        const { world, at, gun, enemy, wall } = field(dimensions, { gravity });
        // They are nearer than the target, and sealed in rock. Only a mortar needs them to be out of range instead.
        const [near, far] = name === "mortar" ? [-60, -20] : [-300, -100];
        wall(near - 20, far + 20, -200, 200);
        for (let index = 0; index < hidden; index++)
          enemy(near + ((far - near) * index) / hidden, 7 * index - 150, { shape: field(dimensions).ball(2) });
        const target = enemy(x, 0, { enabled: false });
        if (!isInView) wall(x - 30, x - 25, -100, edge);
        gun({ turnRate: Infinity, minRange: name === "mortar" ? 250 : 0, ...options, position: at(30, 0) });
        play(world, opensAt);
        target.enabled = true;
        const limit = hidden === 0 ? 2 : 2.5 + 0.05 * hidden;
        while (world.time < opensAt + limit) {
          const shot = shotsOf(world.step(1 / 60)).find((one) => one.target === target);
          if (shot) return shot.time;
        }
        return undefined;
      };
      const alone = firstShot(0);
      if (alone === undefined) continue;
      found++;
      // A shot that only the last resort finds may take a whole sweep of it.
      const allowed = isInView ? 0.5 : 0.5 + 0.05 * crowd + (options.indirect || options.shell.homing ? 2 : 0);
      expect(firstShot(crowd), `scene ${seed}`).toBeLessThanOrEqual(alone + allowed);
    }
    expect(found).toBeGreaterThanOrEqual(SCENES);
  });

  it.each(WEAPONS)("has a %s gun that stands behind a friend find its shot in a crowd", (name) => {
    const { gravity = 0, ...options } = ARSENAL[name];
    const { world, at, gun, enemy, ally, slab, ball } = field(dimensions, { gravity });
    // The nearest enemies are inside one large friend, so that no weapon has a safe shot at them.
    ally(-200, 0, { shape: slab(240, 400) });
    for (let index = 0; index < 30; index++) enemy(-300 + 7 * index, 7 * index - 150, { shape: ball(2) });
    const target = enemy(500, 0, { enabled: false });
    const turret = gun({ turnRate: Infinity, ...options, position: at(30, 0) });
    play(world, 2);
    expect(turret.status).toBe("blocked");
    target.enabled = true;
    expect(shotsOf(play(world, 0.5 + (options.windUp ?? 0))).map((shot) => shot.target.id)).toContain(target.id);
  });
});
