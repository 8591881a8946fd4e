import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { type Site, startSite, type Visit } from "../../scripts/site.js";

let site: Site;
let visit: Visit;

beforeAll(async () => {
  site = await startSite();
});
afterEach(async () => {
  await visit.page.close();
  expect(visit.errors).toEqual([]);
});
afterAll(() => site?.close());

async function open(options?) {
  visit = await site.open("range/index.html", options);
  return visit.page;
}

/** Scrolls to a canvas, and returns the way from its board units to the window. */
async function boardAt(page: Page, selector: string, width: number) {
  const canvas = page.locator(`${selector} canvas`);
  await canvas.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const box = await canvas.boundingBox();
  return ([x, y]: number[]) => ({ x: box.x + (x * box.width) / width, y: box.y + (y * box.width) / width });
}

async function drag(page: Page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

const shows = (page: Page, selector: string, text: RegExp) => page.locator(selector, { hasText: text }).waitFor();
const verdicts = (page: Page) => page.locator(".methods output").allTextContents();

const [THROUGH, FIRST, MISS] = ["Passes straight through", "Bursts at first contact", "A true miss"];
const LATE = expect.stringMatching(/^Bursts \d+ units late$/);

test("the swept fuse: dragging the path and the hull changes what each method makes of the shot", async () => {
  const page = await open();
  const at = await boardAt(page, "#vertices", 340);
  await shows(page, "#sweep output", /first contact/);
  expect(await verdicts(page)).toEqual([THROUGH, LATE, FIRST]);

  // Level the hull by its bow, then shoot straight down between two vertices.
  await drag(page, at([276, 84]), at([320, 140]));
  await drag(page, at([86, 52]), at([190, 40]));
  await drag(page, at([196, 258]), at([190, 250]));
  await page.getByLabel("Fuse radius").press("Home");
  expect(await verdicts(page)).toEqual([THROUGH, THROUGH, FIRST]);
  await page.getByLabel("Travel per frame").press("Home");
  expect(await verdicts(page)).toEqual([LATE, THROUGH, FIRST]);

  const again = await boardAt(page, "#overlap", 340);
  await drag(page, again([170, 140]), again([20, 140]));
  expect(await verdicts(page)).toEqual([MISS, MISS, MISS]);

  // Seen from the hull, which is back in the middle, the path lies 150 units further right.
  await page.getByLabel("hull's frame").check();
  const fromHull = await boardAt(page, "#sweep", 340);
  await drag(page, fromHull([332, 250]), fromHull([100, 250]));
  expect((await verdicts(page))[2]).toBe(FIRST);
});

test("on a phone, a finger drags the path instead of scrolling the page", async () => {
  const page = await open({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });
  await shows(page, "#sweep output", /first contact/);
  const at = await boardAt(page, "#sweep", 340);
  const scrolled = await page.evaluate(() => scrollY);
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at([196, 258])] });
  for (const y of [200, 120, 30]) {
    await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at([196, y])] });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shows(page, "#sweep output", /true miss/);
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([scrolled, 390]);
});

test("finding a shot: the gun hits through a slit, is blocked when it closes, and leads a tank that drives", async () => {
  const page = await open();
  const at = await boardAt(page, "#openings", 920);
  const output = (name) => `#openings output[name="${name}"]`;
  await shows(page, output("hits"), /^([2-9]|\d\d+) of \1$/);
  expect(await page.textContent(output("openings"))).toMatch(/^[01]\.\d\d°$/);

  await drag(page, at([600, 110]), at([600, 126]));
  await shows(page, output("status"), /blocked/);
  expect(await page.textContent(output("openings"))).toBe("none");

  await drag(page, at([770, 120]), at([300, 200]));
  await shows(page, output("status"), /reloading/);
  expect(await page.textContent(output("lead-distance"))).toBe("0 units");
  await page.getByLabel("Tank's speed").press("End");
  await shows(page, output("lead-distance"), /^[1-9]\d units$/);
  await page.getByLabel("Lead the target").uncheck();
  await shows(page, output("lead-distance"), /^0 units$/);
});

test("100,000 shells: the slider sets the number in flight, and the large hull can be dragged into them", async () => {
  const page = await open();
  const output = (name) => `#swarm output[name="${name}"]`;
  const slider = page.locator("#swarm input");
  await slider.press("End");
  await boardAt(page, "#swarm", 920);
  await shows(page, output("live"), /^100,000$/);
  await shows(page, output("step-time"), /^(?!0\.00)\d+\.\d\d ms$/);
  await slider.press("Home");
  const at = await boardAt(page, "#swarm", 920);
  await shows(page, output("live"), /^0$/);

  // On top of a gun it stops all of that gun's shells, which is more than everything else stops.
  await drag(page, at([460, 180]), at([140, 180]));
  const read = () =>
    page
      .locator("#swarm dd")
      .evaluateAll((cells) => cells.slice(2).map((cell) => Number(cell.textContent.replaceAll(",", ""))));
  const [hitsBefore, shieldBefore] = await read();
  await slider.press("PageUp");
  await boardAt(page, "#swarm", 920);
  await expect.poll(async () => (await read())[0], { timeout: 120_000 }).toBeGreaterThan(hitsBefore + 5000);
  const [hits, shield] = await read();
  expect(shield - shieldBefore).toBeGreaterThan(0.7 * (hits - hitsBefore));
});
