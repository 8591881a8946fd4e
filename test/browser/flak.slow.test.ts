import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { openFlak } from "../flak/page.js";
import { fingersOn, nextPaint } from "../games/fingers.js";
import { serveSite } from "../games/site.js";

const site = serveSite();
let flak: Awaited<ReturnType<typeof openFlak>>;

async function open(options?: BrowserContextOptions) {
  flak = await openFlak(site, options);
  return flak.page;
}

const choice = (name: string) => flak.page.getByRole("button", { name });
const pageState = () => flak.page.locator("body").getAttribute("data-state");
const meter = (name: string) => flak.page.getByRole("meter", { name }).getAttribute("aria-valuenow");

test("behind the title the game plays itself, and every level starts", async () => {
  await open();
  const { enemies } = await flak.read();
  await flak.runUntil((now) => now.enemies < enemies);
  expect(await pageState()).toBe("title");
  for (const name of ["Winter Citadel", "The Rail Yard", "Harvest Lane"]) {
    await choice(name).click();
    expect(await flak.run(60)).toMatchObject({ level: name, health: 100, shots: 0 });
    await flak.page.keyboard.press("Escape");
    await choice("Choose a battle").click();
  }
});

test("an 88 shoots a tank in the open, spares a hidden one, and hits a corner left sticking out", async () => {
  const page = await open();
  await choice("Harvest Lane").click();
  await flak.run(1);
  // The first gun stands at (800, 896). A barn covers x 541 to 611 and y 864 to 960.
  await flak.driveTo({ x: 440, y: 800 });
  const inTheOpen = await flak.runUntil((now) => now.health < 100);
  expect(inTheOpen.isCentreHidden).toBe(false);
  expect(await meter("Armour")).toBe(String(inTheOpen.health));

  await flak.driveTo({ x: 500, y: 915 });
  const hidden = await flak.run(60);
  const stillHidden = await flak.run(600);
  expect(stillHidden).toMatchObject({ status: "blocked", health: hidden.health, shotsAtUs: hidden.shotsAtUs });

  let edging = stillHidden;
  for (let nudge = 0; nudge < 200 && edging.status === "blocked"; nudge++) {
    await page.keyboard.down("KeyW");
    await flak.run(4);
    await page.keyboard.up("KeyW");
    edging = await flak.run(8);
  }
  const punished = await flak.runUntil((now) => now.health < hidden.health);
  expect(punished.isCentreHidden).toBe(true);
  expect(punished.shotsAtUs).toBe(hidden.shotsAtUs + 1);
  expect(punished.lastWound?.y).toBeLessThan(punished.y - 10);
});

test("keys and mouse win the first level, which leads to the second", async () => {
  const page = await open();
  await page.keyboard.press("Enter");
  await flak.run(1);
  const advise = await flak.adviser();
  for (let now = await flak.read(); !now.isOver && now.time < 240; now = await flak.run(12)) {
    const { move, target } = await advise();
    await flak.steer(move);
    if (!target) continue;
    await page.mouse.move(target.x, target.y);
    if (now.isLoaded) await page.mouse.click(target.x, target.y);
  }
  await flak.steer({ x: 0, y: 0 });
  expect(await flak.run(180)).toMatchObject({ enemies: 0 });
  expect(await pageState()).toBe("won");
  await choice("Next battle").click();
  expect(await flak.run(1)).toMatchObject({ level: "The Rail Yard", health: 100 });
});

test("it pauses, shows how it works, mutes, is lost and is retried", async () => {
  const page = await open();
  await choice("Harvest Lane").click();
  await page.keyboard.press("KeyH");
  const start = await flak.run(60);
  expect(start.showsOverlay).toBe(true);
  await page.keyboard.press("KeyM");
  expect(await choice("Mute").getAttribute("aria-pressed")).toBe("true");

  for (const pause of [() => page.keyboard.press("Escape"), () => page.evaluate("dispatchEvent(new Event('blur'))")]) {
    const { time } = await flak.read();
    await pause();
    expect((await flak.run(30)).time).toBe(time);
    await choice("Resume").click();
    expect((await flak.run(30)).time).toBeCloseTo(time + 0.5);
  }

  await flak.driveTo({ x: 440, y: 800 });
  await flak.runUntil((now) => now.isOver);
  await flak.run(180);
  expect(await pageState()).toBe("lost");
  await choice("Retry").click();
  expect(await flak.run(1)).toMatchObject({ health: 100, x: start.x, y: start.y, isOver: false });
});

test("two thumbs drive, aim and fire on a phone", async () => {
  const page = await open({ viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true });
  await choice("Harvest Lane").tap();
  const start = await flak.run(1);
  await choice("Change round").tap();
  const fingers = await fingersOn(page);
  await fingers.put(0, 150, 280);
  await fingers.put(1, 600, 280);
  await fingers.put(0, 210, 280);
  await fingers.put(1, 600, 220);
  const aiming = await flak.run(40);
  expect(aiming).toMatchObject({ shots: 0, round: "ricochet" });
  expect(aiming.x).toBeGreaterThan(start.x + 50);
  expect(aiming.gunAngle).toBeCloseTo(-Math.PI / 2);
  await fingers.lift(0);
  await fingers.lift(1);
  expect(await flak.run(120)).toMatchObject({ shots: 1, speed: 0 });
  await choice("Pause").tap();
  expect(await pageState()).toBe("paused");

  await page.setViewportSize({ width: 390, height: 844 });
  await expect
    .poll(() => page.locator("canvas").boundingBox(), { timeout: 60_000 })
    .toMatchObject({ width: 390, height: 844 });
});

test("a gamepad works the menus and the tank, and the hints follow it", async () => {
  const page = await open();
  const pad = async (axes: number[], ...pressed: number[]) => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: pressed.includes(index) }));
    await page.evaluate(
      (state) => {
        navigator.getGamepads = () => [null, state as unknown as Gamepad];
      },
      { axes, buttons, mapping: "standard" },
    );
    await nextPaint(page);
  };
  const [A, RT, START, DOWN] = [0, 7, 9, 13];
  expect(await page.locator(".hints").textContent()).toContain("WASD");
  await pad([], DOWN);
  await pad([], A);
  const start = await flak.run(1);
  expect(start.level).toBe("The Rail Yard");
  expect(await page.locator(".hints").textContent()).toContain("Left stick");

  await pad([1, 0, 0, 1], RT);
  const moved = await flak.run(40);
  expect(moved.x).toBeGreaterThan(start.x + 50);
  expect(moved.gunAngle).toBeCloseTo(Math.PI / 2);
  expect(moved.shots).toBe(1);
  await pad([], START);
  expect(await pageState()).toBe("paused");
});
