import { expect, it } from "vitest";
import { fingersOn, middleOf } from "../games/fingers.js";
import { exportsOf } from "../games/modules.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

/** Opens the page with its clock stopped, and presses Play. Input is the browser's own, but time passes only in `run`. */
async function open(options = {}) {
  const { page } = await site.open("recipes/first-person/", { viewport: { width: 480, height: 320 }, ...options });
  const main = await exportsOf(page, ["main", "scene", "fighters", "battle"]);
  await main.evaluate((game) => {
    const { scene, gunnery, player } = game;
    scene.getEngine().stopRenderLoop();
    let seed = 1;
    Math.random = () => {
      seed = (seed * 16807) % 2147483647;
      return seed / 2147483647;
    };
    const log = [];
    gunnery.on("afterStep", (_, events) => log.push(...events));
    window.game = {
      ...game,
      log,
      run(seconds, isDone = () => false) {
        for (let frame = 0; frame < 60 * seconds && !isDone(); frame++) gunnery.update(1 / 60);
      },
      lookAt({ x, y, z }) {
        const eye = player.feet.position;
        player.feet.rotation.y = Math.atan2(x - eye.x, z - eye.z);
        player.head.rotation.x = Math.atan2(player.head.position.y - y, Math.hypot(x - eye.x, z - eye.z));
      },
      partOf: (enemy, surface) =>
        gunnery.bodies.find(({ root, parent, data }) => parent && root === enemy.body && data === surface),
      /** Leaves one soldier in the yard, who is kept on one spot, and no sentry. */
      duel(weapon, soldierAt, playerAt) {
        for (const enemy of game.enemies) enemy.root.dispose();
        game.enemies.clear();
        game.battle.nextArrival = Infinity;
        const soldier = game.addSoldier(0, weapon);
        player.feet.position.set(...playerAt);
        gunnery.on("beforeStep", () => soldier.root.position.set(...soldierAt));
        return soldier;
      },
    };
  });
  await page.click("#play");
  return page;
}

it("kills with one shot to the head, and takes four to the body", async () => {
  const page = await open();
  const shots = await page.evaluate(() =>
    ["head", "torso"].map((surface) => {
      const { duel, run, lookAt, partOf, player, battle } = window.game;
      const soldier = duel("rifle", [18, 0, -25], [18, 0, -30]);
      soldier.gun.holdFire = true;
      run(0.2);
      let count = 0;
      for (; count < 9 && !soldier.body.removed; count++) {
        lookAt(partOf(soldier, surface).position);
        run(0.1);
        player.carbine.fireOnce();
        run(0.2);
      }
      return [count, battle.headShots];
    }),
  );
  expect(shots).toEqual([
    [1, 1],
    [4, 1],
  ]);
});

it("has a soldier who winds up, then shoots through a fence in bursts of a magazine", async () => {
  const page = await open();
  const { times, pierced, health } = await page.evaluate(() => {
    const { duel, run, log, player } = window.game;
    duel("rifle", [15, 0, -20], [15, 0, -25]);
    run(4.5);
    const times = log.filter(({ type }) => type === "fire").map(({ time }) => time);
    return { times, pierced: log.filter(({ outcome }) => outcome === "pierce").length, health: player.body.health };
  });
  expect(times[0]).toBeGreaterThanOrEqual(0.8);
  expect([times[4] - times[0], times[5] - times[4]]).toEqual([expect.closeTo(0.8, 1), expect.closeTo(2.2, 1)]);
  expect(pierced).toBeGreaterThan(4);
  expect(health).toBeLessThan(85);
});

it("has a thrower who hurts a player behind a wall that stops a rifle", async () => {
  const page = await open();
  const healths = await page.evaluate(() =>
    ["rifle", "thrower"].map((weapon) => {
      const { duel, run, player } = window.game;
      duel(weapon, [18, 0, -14], [18, 0, -23.6]);
      run(12, () => player.body.health < 100);
      return player.body.health;
    }),
  );
  expect(healths[0]).toBe(100);
  expect(healths[1]).toBeLessThan(100);
});

it("walks, fires, reloads, throws and pauses from the keyboard", async () => {
  const page = await open();
  const after = (seconds) =>
    page.evaluate((seconds) => {
      const { run, player, gunnery } = window.game;
      run(seconds);
      return {
        z: player.feet.position.z,
        rounds: player.carbine.ammo,
        grenades: player.hand.ammo,
        time: gunnery.world.time,
      };
    }, seconds);
  await page.keyboard.down("w");
  // The wall ahead is 7 away.
  expect((await after(2)).z).toBeCloseTo(-23.45, 1);
  await page.keyboard.up("w");
  await page.keyboard.press("f");
  await page.keyboard.press("g");
  expect(await after(0.1)).toMatchObject({ rounds: 14, grenades: 2 });
  await page.keyboard.press("r");
  expect([(await after(0.5)).rounds, (await after(1.5)).rounds]).toEqual([0, 15]);
  await page.keyboard.press("p");
  const { time } = await after(0);
  expect([(await after(1)).time, await page.textContent("#title")]).toEqual([time, "Paused"]);
  await page.click("#play");
  expect((await after(1)).time).toBeGreaterThan(time);
});

it("is played by touch: one thumb walks while the other looks and fires", async () => {
  const page = await open({ hasTouch: true, isMobile: true });
  const fingers = await fingersOn(page);
  await fingers.put(0, 80, 200);
  await fingers.put(0, 80, 150);
  await fingers.put(1, 330, 150);
  await fingers.put(1, 370, 150);
  await fingers.lift(1);
  await fingers.put(1, ...(await middleOf(page.locator("#fire"))));
  const seen = await page.evaluate(() => {
    const { run, player } = window.game;
    run(0.3);
    return { heading: player.feet.rotation.y, z: player.feet.position.z, rounds: player.carbine.ammo };
  });
  expect(seen).toEqual({ heading: expect.closeTo(0.2), z: expect.closeTo(-28.5, 1), rounds: 12 });
});

it("is lost by standing still, and won by a player who turns to each enemy in sight", async () => {
  const endings = [];
  for (const fights of [false, true]) {
    const page = await open();
    await page.evaluate((fights) => {
      const { run, gunnery, enemies, player, battle, lookAt } = window.game;
      gunnery.on("beforeStep", () => {
        if (!fights) return;
        const shots = [...enemies].flatMap(({ body }) => player.carbine.solve(body) ?? []);
        const [nearest] = shots.sort((a, b) => a.flightTime - b.flightTime);
        player.carbine.trigger = nearest !== undefined;
        if (enemies.size > 0) lookAt(nearest?.aimPoint ?? [...enemies].at(-1).body.position);
        // It paces along the back wall, and goes after the sentry at the end.
        const isLast = battle.wave === 3 && enemies.size === 1;
        player.feet.position.set(18 + 9 * Math.sin(gunnery.world.time / 2), 0, isLast ? -20 : -30);
      });
      run(180, () => battle.isOver);
    }, fights);
    endings.push(await page.textContent("#title"));
  }
  expect(endings).toEqual(["You are down", "The yard is yours"]);
});
