import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { openFlak } from "../flak/page.js";
import { fingersOn } from "../games/fingers.js";
import { PHONE } from "../games/games.js";
import { serveSite } from "../games/site.js";

const site = serveSite();
let flak: Awaited<ReturnType<typeof openFlak>>;

const choice = (name: string) => flak.page.getByRole("button", { name });

async function start(level: string, options?: BrowserContextOptions) {
  flak = await openFlak(site, options);
  await (options?.hasTouch ? choice(level).tap() : choice(level).click());
  await flak.run(1);
  return flak.page;
}

test("only a lift from a firm push fires, and the shortest lob spares the tank", async () => {
  const page = await start("Winter Citadel", PHONE);
  const fingers = await fingersOn(page);
  for (const _ of [1, 2]) {
    await choice("Change round").tap();
    await flak.run(1);
  }
  const aim = async () => {
    await fingers.put(0, 500, 250);
    await fingers.put(0, 548, 250);
    await flak.run(20);
  };

  await aim();
  for (const x of [530, 512, 503]) {
    await fingers.put(0, x, 250);
    await flak.run(10);
  }
  await fingers.lift(0);
  expect(await flak.run(50)).toMatchObject({ round: "mortar", shots: 0 });

  await aim();
  await fingers.cancel();
  expect((await flak.run(50)).shots).toBe(0);

  await aim();
  await page.evaluate("dispatchEvent(new Event('blur'))");
  await fingers.lift(0);
  await choice("Resume").tap();
  expect((await flak.run(50)).shots).toBe(0);

  await aim();
  await fingers.put(0, 520, 250);
  await fingers.lift(0);
  expect(await flak.run(120)).toMatchObject({ shots: 1, health: 100 });
});

test("a thumb that stays down through Pause and Resume drives on", async () => {
  const page = await start("Harvest Lane", PHONE);
  const fingers = await fingersOn(page);
  await fingers.put(0, 120, 220);
  await fingers.put(0, 160, 220);
  await fingers.tap(1, choice("Pause"));
  const paused = await flak.run(2);
  expect((await flak.run(20)).x).toBe(paused.x);
  await fingers.tap(1, choice("Resume"));
  expect((await flak.run(30)).x).toBeGreaterThan(paused.x + 10);

  // One that lifts during the pause does not.
  await fingers.tap(1, choice("Pause"));
  await fingers.lift(0);
  await fingers.tap(1, choice("Resume"));
  expect((await flak.run(50)).speed).toBe(0);
});

test("a flick between two frames fires the way that it went", async () => {
  const fingers = await fingersOn(await start("Harvest Lane", PHONE));
  await fingers.put(0, 500, 280);
  await fingers.put(0, 500, 230);
  await fingers.lift(0);
  expect(await flak.run(50)).toMatchObject({ shots: 1, gunAngle: expect.closeTo(-Math.PI / 2) });
});

test("a click early in a reload fires once the gun is loaded, unless the game is paused first", async () => {
  const page = await start("Harvest Lane");
  const click = () => page.mouse.click(480, 60);
  await click();
  for (let frames = 0; frames < 60 && (await flak.run(1)).shots === 0; frames++);
  await click();
  expect(await flak.run(50)).toMatchObject({ shots: 1, isLoaded: false });
  expect((await flak.run(15)).shots).toBe(2);
  expect((await flak.run(150)).shots).toBe(2);

  await click();
  await flak.run(5);
  await click();
  await flak.run(1);
  await page.keyboard.press("Escape");
  await choice("Resume").click();
  expect((await flak.run(150)).shots).toBe(3);
});

test("on an upright phone, a distant gun is on the screen when its shell hits", async () => {
  await start("Harvest Lane", { ...PHONE, viewport: { width: 320, height: 568 } });
  const shooters = await flak.main.evaluateHandle(({ scene }) => {
    const seen: { range: number; isInView: boolean }[] = [];
    scene.gunnery.on("hit", ({ body, owner }) => {
      if (body.team !== "allies" || owner?.team !== "garrison") return;
      const { x, y, width, height } = scene.view.camera.frame;
      const { position } = owner;
      const isInView = Math.abs(position.x - x) < width / 2 && Math.abs(position.y - y) < height / 2;
      seen.push({ range: Math.hypot(position.x - body.position.x, position.y - body.position.y), isInView });
    });
    return seen;
  });
  // The first gun stands at (800, 896), and the usual view reaches 315 to each side.
  await flak.driveTo({ x: 440, y: 800 });
  await flak.runUntil((now) => now.health < 100);
  const hits = await shooters.jsonValue();
  expect(Math.max(...hits.map(({ range }) => range))).toBeGreaterThan(330);
  expect(hits.filter(({ isInView }) => !isInView)).toEqual([]);
});

test("the meters turn see-through while they hide a gun that has a shot", async () => {
  const page = await start("Harvest Lane", { ...PHONE, viewport: { width: 568, height: 320 } });
  const backing = () => page.locator(".panel").evaluate((panel) => getComputedStyle(panel).backgroundColor);
  const usual = await backing();
  await flak.driveTo({ x: 440, y: 800 });
  await flak.runUntil((now) => now.shotsAtUs > 0);
  expect(await backing()).toBe(usual);
  const [gun] = await flak.main.evaluate(({ scene }) => scene.view.threatsInWindow);
  await page.addStyleTag({ content: `.panel { translate: ${gun.x * 568 - 70}px ${gun.y * 320 - 60}px }` });
  await flak.run(1);
  expect(await backing()).toBe("rgba(0, 0, 0, 0)");
});

test("a window that is resized while paused is filled by the view that play resumes with", async () => {
  const page = await start("Harvest Lane", { viewport: { width: 320, height: 568 } });
  await page.keyboard.press("Escape");
  await flak.run(1);
  await page.setViewportSize({ width: 1100, height: 500 });
  await page.waitForFunction(({ game }) => game.scale.width === 1100, flak.main);
  await flak.run(60);
  const { shown, meant } = await flak.main.evaluate(({ scene }) => {
    const { centerX, centerY, width, height } = scene.cameras.main.worldView;
    return { shown: { x: centerX, y: centerY, width, height }, meant: scene.view.camera.frame };
  });
  for (const measure of ["x", "y", "width", "height"]) expect(shown[measure]).toBeCloseTo(meant[measure], -1);
  expect(await page.locator("canvas").boundingBox()).toEqual({ x: 0, y: 0, width: 1100, height: 500 });
});

test("a crate is explained when the tank comes near it", async () => {
  const page = await start("Harvest Lane");
  await flak.main.evaluate(({ scene: { battle } }) => {
    const { x, y } = battle.player.position;
    battle.crates.push({ kind: "repairs", position: { x: x + 100, y } });
  });
  await page.clock.install();
  const notice = async () => {
    await page.clock.runFor(1000);
    await flak.run(1);
    return page.getByRole("status").textContent();
  };
  await expect.poll(notice, { timeout: 120_000, interval: 0 }).toContain("green crate");
});
