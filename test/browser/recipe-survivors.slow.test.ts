import { expect, it } from "vitest";
import { exportsOf } from "../games/modules.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

/** Opens the page with seeded dice and its clock stopped. `run` plays so many seconds, draws, and reports. */
async function open(options?) {
  const { page } = await site.open("recipes/survivors/", options);
  const main = await exportsOf(page, ["main", "scene", "progress"]);
  await main.evaluate(async ({ app, ready }, random) => {
    await ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    app.ticker.stop();
    const { between } = (await Function("url", "return import(url)")(random)).seeded(1);
    Math.random = () => between(0, 1);
  }, site.urlOf("test/support/random.ts"));
  const run = (seconds) =>
    main.evaluate(({ app, game, hero, play }, seconds) => {
      for (let frame = 0; frame < 20 * seconds; frame++) play(1 / 20);
      app.ticker.update(app.ticker.lastTime + 1e-6);
      return { ...game, x: hero.x, y: hero.y };
    }, seconds);
  const set = (state) => main.evaluate(({ game }, state) => void Object.assign(game, state), state);
  return { page, main, run, set, heading: () => page.locator("#heading:visible").allTextContents() };
}

it("waits to be started, is steered by keys, pauses, levels up and ends", async () => {
  const { page, run, set, heading } = await open();
  expect((await run(1)).time).toBe(0);
  await page.keyboard.press("Enter");
  await page.keyboard.down("KeyD");
  await page.keyboard.down("ArrowUp");
  expect(await run(1)).toMatchObject({
    x: expect.closeTo(115 / Math.SQRT2, 1),
    y: expect.closeTo(-115 / Math.SQRT2, 1),
  });

  await page.keyboard.press("KeyP");
  expect([(await run(1)).time, await heading()]).toEqual([expect.closeTo(1), ["Paused"]]);
  await page.keyboard.press("Escape");
  await set({ experience: 8 });
  await run(1);
  await page.keyboard.press("KeyP");
  expect(await heading()).toEqual(["Level 2"]);
  await page.keyboard.press("Digit2");
  const { level, levels } = await run(0.1);
  expect([level, Object.values(levels).reduce((sum, one) => sum + one)]).toEqual([2, 3]);

  await set({ health: 0 });
  await run(0.1);
  expect(await heading()).toEqual(["Overrun"]);
  await page.keyboard.press("Enter");
  expect(await run(0.1)).toMatchObject({ health: 100, level: 1, time: expect.closeTo(0.1) });
  await set({ time: 150 });
  await run(0.1);
  expect(await heading()).toEqual(["Dawn!"]);
});

it("is played by touch on a phone", async () => {
  const { page, run, heading } = await open({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await page.getByRole("button", { name: "Start" }).tap();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 200, y: 400 });
  await touch("touchMove", { x: 120, y: 400 });
  await expect.poll(async () => (await run(0.05)).x, { timeout: 60_000 }).toBeLessThan(0);
  // A finger that lifts while it is moving makes a fling, and Chromium takes the next tap as the end of that.
  await page.waitForTimeout(300);
  await touch("touchEnd");
  await page.locator("#pause").tap();
  await expect.poll(heading).toEqual(["Paused"]);
  await page.getByRole("button", { name: "Resume" }).tap();
  expect((await run(0.5)).x).toBe((await run(0.5)).x);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

it("curves its sparks, cuts again with boomerangs and speeds up its rockets, among thousands", async () => {
  const { page, main, set } = await open();
  await page.keyboard.press("Enter");
  await set({ time: 135, level: 99, levels: { gun: 3, boomerang: 5, spark: 5, rocket: 3, boots: 0, heart: 0 } });
  const seen = await main.evaluate(({ game, gunnery, horde, play }) => {
    const seen = { monsters: 0, bullets: 0, rehits: 0, sparkTurn: 0, rocketSpeed: 0, curses: 0, ownGoals: 0, spare: 0 };
    const [cuts, headings] = [new Set(), new Map()];
    gunnery.on("hit", ({ shell, body, data }) => {
      if (data === "boomerang" && cuts.has(`${shell} ${body.id}`)) seen.rehits++;
      cuts.add(`${shell} ${body.id}`);
      if (body.team === "hero") seen[data === "curse" ? "curses" : "ownGoals"]++;
    });
    for (let frame = 0; frame < 140; frame++) {
      game.health = 100;
      play(0.1);
      seen.monsters = Math.max(seen.monsters, horde.particleChildren.length);
      seen.bullets = Math.max(seen.bullets, gunnery.world.shells.count);
      seen.spare += Math.abs(gunnery.bodies.length - 1 - horde.particleChildren.length) > 200 ? 1 : 0;
      gunnery.world.shells.forEach(({ id, velocity: { x, y }, data }) => {
        if (data === "rocket") seen.rocketSpeed = Math.max(seen.rocketSpeed, Math.hypot(x, y));
        if (data !== "spark" || frame > 1) return;
        if (headings.has(id)) seen.sparkTurn = Math.sin(Math.atan2(y, x) - headings.get(id)) / 0.1;
        headings.set(id, Math.atan2(y, x));
      });
    }
    return seen;
  });
  expect(Math.min(seen.monsters, seen.bullets)).toBeGreaterThan(2000);
  expect(Math.min(seen.rehits, seen.curses)).toBeGreaterThan(3);
  expect(seen.rocketSpeed).toBeGreaterThan(400);
  expect(seen).toMatchObject({ sparkTurn: expect.closeTo(-0.45, 1), ownGoals: 0, spare: 0 });
});
