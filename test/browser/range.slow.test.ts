import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import type { Site, Visit } from "../../scripts/site.js";
import { joinSite } from "../games/site.js";

let site: Site;
let visit: Visit;

beforeAll(async () => {
  site = await joinSite();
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
  if (box.height > box.width) {
    return ([x, y]: number[]) => ({ x: box.x + (y * box.height) / width, y: box.y + box.height * (1 - x / width) });
  }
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
  await drag(page, fromHull([328, 250]), fromHull([100, 250]));
  expect((await verdicts(page))[2]).toBe(FIRST);
});

test("a shell is said to pass through only when it does", async () => {
  const page = await open();
  await page.getByLabel("Fuse radius").fill("14");
  const at = await boardAt(page, "#vertices", 340);
  // The hull lies level, with its upper side near y = 118 and no vertex near x = 190.
  await drag(page, at([276, 84]), at([320, 140]));
  await drag(page, at([86, 52]), at([190, 40]));
  await drag(page, at([196, 258]), at([190, 110]));
  expect(await verdicts(page)).toEqual([LATE, "Stops short with no burst", FIRST]);
  await drag(page, at([190, 110]), at([190, 140]));
  expect(await verdicts(page)).toEqual([LATE, "Lodges with no burst", FIRST]);
  await drag(page, at([190, 140]), at([298, 250]));
  await drag(page, at([190, 40]), at([298, 30]));
  await page.getByLabel("Travel per frame").press("End");
  expect(await verdicts(page)).toEqual(["Grazes with no burst", FIRST, FIRST]);
});

test("a handle waits at the edge when its place is off the board, and Reset puts everything back", async () => {
  const page = await open({ viewport: { width: 960, height: 900 } });
  const at = await boardAt(page, "#sweep", 340);
  await shows(page, "#sweep output", /first contact/);
  const picture = () => page.locator("#sweep canvas").evaluate((canvas) => canvas.toDataURL());
  const [firstPicture, firstVerdicts] = [await picture(), await verdicts(page)];

  // With the hull thrown into a corner its bow is far outside, and still turns it back across the path.
  await drag(page, at([86, 52]), at([40, 230]));
  await drag(page, at([196, 258]), at([320, 150]));
  await drag(page, at([150, 150]), at([360, -20]));
  expect(await verdicts(page)).toEqual([MISS, MISS, MISS]);
  await drag(page, at([328, 12]), at([300, 200]));
  expect((await verdicts(page))[2]).toBe(FIRST);

  await page.getByLabel("hull's frame").check();
  await page.getByLabel("Fuse radius").press("Home");
  await page.locator("#fuse").getByRole("button", { name: "Reset" }).click();
  expect(await verdicts(page)).toEqual(firstVerdicts);
  expect(await page.locator("#fuse form output").allTextContents()).toEqual(["28", "185"]);
  expect((await picture()) === firstPicture).toBe(true);
});

test("after Back, every control agrees with its number and with what is running", async () => {
  const page = await open();
  const controls = () =>
    page.$$eval("form input", (inputs) =>
      inputs.map(({ type, value, checked, nextElementSibling }) =>
        type === "checkbox" ? checked : [value, nextElementSibling.textContent.replace(",", "")],
      ),
    );
  const fresh = await controls();
  for (const slider of await page.getByRole("slider").all()) await slider.press("End");
  for (const box of await page.getByRole("checkbox").all()) await box.click();
  await page.getByRole("link", { name: "gunnery" }).click();
  await page.waitForSelector(".cards");
  await page.goBack();
  await shows(page, "#sweep output", /first contact/);
  expect(await controls()).toEqual(fresh);
});

test.each([
  [320, 568],
  [390, 700],
  [568, 320],
  [667, 331],
  [802, 293],
  [800, 450],
])(
  "at %i × %i a board is seen with all its verdicts, and the town is large and can be dragged",
  async (width, height) => {
    const page = await open({ viewport: { width, height }, hasTouch: true, isMobile: true });
    await shows(page, "#sweep output", /first contact/);
    const heightOf = (selector) =>
      page.$$eval(selector, (parts) => {
        const boxes = parts.map((part) => part.getBoundingClientRect()).filter((box) => box.height > 0);
        return Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
      });
    expect(await page.locator(".methods output:visible").count()).toBe(3);
    expect(await heightOf(".methods :is(canvas, output)")).toBeLessThan(height);
    for (const panel of ["#openings", "#bank", "#lead"]) {
      expect(await heightOf(`${panel} figure`)).toBeLessThan(height);
      expect(await heightOf(`${panel} canvas`)).toBeGreaterThan(0.6 * height);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    if (height > width) {
      await page.getByLabel("Fuse on vertices").tap();
      expect(await page.$$eval(".methods canvas", (all) => all.map((one) => one.checkVisibility()))).toEqual([
        false,
        true,
        false,
      ]);
    }

    const at = await boardAt(page, "#openings", 920);
    await drag(page, at([600, 110]), at([600, 128]));
    await shows(page, '#openings output[name="status"]', /blocked/);
    await page.locator("#openings").getByRole("button", { name: "Reset" }).tap();
    await boardAt(page, "#openings", 920);
    await shows(page, '#openings output[name="status"]', /reloading/);
  },
);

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

test("banking a shot: the gun finds a way off a wall, loses it when the wall turns, and fires direct when it can", async () => {
  const page = await open();
  const at = await boardAt(page, "#bank", 920);
  const output = (name) => `#bank output[name="${name}"]`;
  await shows(page, output("shot"), /^1 bounce$/);
  await shows(page, output("hits"), /^([1-9]\d*) of \1$/);

  await drag(page, at([330, 316]), at([20, 330]));
  await drag(page, at([540, 36]), at([440, 120]));
  await shows(page, output("status"), /blocked/);
  await shows(page, output("shot"), /none/);
  // That wall also offers a shot of two bounces, and which the gun finds first depends on when the drag ends.
  await page.getByLabel("Most bounces").press("ArrowLeft");
  await boardAt(page, "#bank", 920);
  await drag(page, at([440, 136]), at([600, 36]));
  await shows(page, output("shot"), /^1 bounce$/);

  await drag(page, at([480, 180]), at([620, 300]));
  await shows(page, output("shot"), /direct/);
  await page.locator("#bank").getByRole("button", { name: "Reset" }).click();
  await page.getByLabel("Most bounces").press("Home");
  await boardAt(page, "#bank", 920);
  await shows(page, output("status"), /blocked/);
});

test("leading a target: the guns keep score against a habit, and start afresh when the target is dragged", async () => {
  const page = await open();
  const habit = page.getByLabel("Habit");
  const hits = async () => (await page.locator("#lead dd").allTextContents()).map((text) => Number.parseInt(text, 10));
  await boardAt(page, "#lead", 920);
  await shows(page, '[data-lead="default"]', / of [6-9]$/);
  const [straight, usual] = await hits();
  expect(usual).toBeGreaterThan(straight);

  await habit.selectOption("By hand");
  await page.locator("#lead").getByRole("button", { name: "Reset" }).click();
  expect(await habit.inputValue()).toBe("circle");

  // This habit keeps coming back to one place, where the hand waits for it.
  await habit.selectOption("Dashes");
  const at = await boardAt(page, "#lead", 920);
  await expect
    .poll(() => drag(page, at([700, 270]), at([300, 180])).then(() => habit.inputValue()), { timeout: 120_000 })
    .toBe("hand");
  await expect.poll(async () => Math.min(...(await hits())), { timeout: 120_000 }).toBeGreaterThan(0);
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
