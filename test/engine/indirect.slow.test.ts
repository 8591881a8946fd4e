import { describe, expect, it } from "vitest";
import { field, hitsOn } from "../support/field.js";
import { hitsOf, LONG, play, polar, shotsOf } from "../support/play.js";
import { seeded } from "../support/random.js";

const hurts = (event, body) =>
  event.body === body || !!event.splash?.some((one) => one.body === body && one.damage > 0);

const SCENES = {
  /** A walled room, with a screen between the gun and its target. */
  rooms(dimensions, random) {
    const scene = field(dimensions);
    const [width, height] = [random.between(350, 500), random.between(150, 300)];
    for (const side of [-1, 1]) {
      scene.wall(-200, width + 100, side * height - 5, side * height + 5);
      scene.wall(side > 0 ? width + 90 : -200, side > 0 ? width + 100 : -190, -height, height);
    }
    const y = random.around(height / 2);
    scene.wall(150, 160, y / 2 - random.between(40, 90), y / 2 + random.between(40, 90));
    for (let count = 0; count < 2; count++) {
      const [x, along] = [random.between(40, width - 60), random.around(height)];
      scene.wall(x, x + 20, along, along + 30);
    }
    return { ...scene, target: scene.enemy(width, y), shell: { speed: 900, bounce: random.whole(1, 2), lifetime: 2 } };
  },
  /** A grenade, and a target that is under a roof and behind a ridge. */
  hills(dimensions, random) {
    const scene = field(dimensions, { gravity: 200 });
    const x = random.between(250, 400);
    scene.wall(-900, 900, -40, -20);
    scene.wall(x / 2, x / 2 + 30, -20, random.between(30, 80));
    scene.wall(x - random.between(30, 60), x + 40, 20, 25);
    if (random.chance(0.5)) scene.wall(x + 90, x + 100, -20, 200);
    const shell = {
      speed: random.between(280, 340),
      bounce: random.pick([0, 3]),
      restitution: 0.5,
      splash: 70,
      lifetime: 4,
    };
    return { ...scene, target: scene.enemy(x, -9), shell };
  },
};

describe.each([2, 3])("an indirect gun in %dD", (dimensions) => {
  it.each(Object.keys(SCENES))(
    "finds within 2 s at least 95% of the windows of 1° in random %s, and every shot hurts",
    (kind) => {
      let [possible, found] = [0, 0];
      for (let seed = 0; seed < (LONG ? 600 : 50); seed++) {
        const proof = SCENES[kind](dimensions, seeded(seed));
        const { speed, ...options } = proof.shell;
        if (proof.gun({ shell: proof.shell, holdFire: true }).solve(proof.target)) continue;
        for (let data = 0; data < 720; data++) {
          proof.shoot({ ...options, data, team: "red", velocity: proof.at(...Object.values(polar(speed, data / 2))) });
        }
        const good = new Set(
          proof.world
            .step(5)
            .filter((event) => hurts(event, proof.target))
            .map(({ data }) => data),
        );
        if (![...good].some((index) => good.has(index + 1) && good.has(index + 2))) continue;
        possible++;

        const { world, gun, target, shell } = SCENES[kind](dimensions, seeded(seed));
        gun({ shell, indirect: true, turnRate: Infinity, reload: 99 });
        const events = [];
        while (world.time < 2 && events.length === 0) events.push(...world.step(1 / 60));
        if (events.length === 0) continue;
        found++;
        world.turret(1).remove();
        expect(
          [...events, ...world.step(5)].some((event) => hurts(event, target)),
          `scene ${seed}`,
        ).toBe(true);
      }
      expect(possible).toBeGreaterThan(20);
      expect(found / possible).toBeGreaterThanOrEqual(0.95);
    },
  );

  function corridor(options) {
    const scene = field(dimensions);
    scene.wall(-100, 500, 100, 110);
    scene.wall(190, 210, -900, 40);
    return {
      ...scene,
      target: scene.enemy(400, 0),
      turret: scene.gun({ indirect: true, shell: { bounce: 1 }, ...options }),
    };
  }

  it("keeps a bank shot on a target that walks, and prefers a direct one", () => {
    const { world, at, target, turret } = corridor({ reload: 0.25 });
    const events = play(world, 6, 60, (end) => target.moveTo(at(400, -5 * end)));
    expect(shotsOf(events).length).toBeGreaterThan(12);
    expect(hitsOn(events, target).length).toBeGreaterThanOrEqual(shotsOf(events).length - 2);
    expect(hitsOf(turret.trace().events).map(({ outcome }) => outcome)).toEqual(["bounce", "stop"]);
    target.teleport(at(100, 0));
    play(world, 1);
    expect(hitsOf(play(world, 1)).map(({ outcome }) => outcome)).not.toContain("bounce");
  });

  it.each([0, 0.03])("spares an ally that stands on the second leg, with a spread of %f", (spread) => {
    const { world, ball, ally } = corridor({ spread });
    const friend = ally(300, spread > 0 ? 72 : 50, { shape: ball(spread > 0 ? 8 : 30) });
    expect(hitsOn(play(world, 6), friend)).toHaveLength(0);
    friend.remove();
    expect(shotsOf(play(world, 3)).length).toBeGreaterThan(0);
  });
});
