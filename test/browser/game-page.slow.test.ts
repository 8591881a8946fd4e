import type { BrowserContextOptions, Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { startSite } from "../../scripts/site.js";
import { fingersOn, middleOf, nextPaint } from "../games/fingers.js";
import { GAMES, openGame, PHONE } from "../games/games.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

async function workPad(page: Page, mapping: string, axes: number[], ...pressed: number[]) {
  const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: pressed.includes(index) }));
  await page.evaluate((pad) => Object.assign(navigator, { getGamepads: () => [pad] }) && 0, { mapping, axes, buttons });
  await nextPaint(page);
}

/** From here on the page's timers and frames wait for `page.clock.runFor`. */
async function stopClock(page: Page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

const starsShown = (page: Page) =>
  page.locator(".level .stars").evaluateAll((rows) => rows.map((row) => row.ariaLabel));

describe.each(GAMES)("$title", (game) => {
  const [first, second, last] = game.levels;
  const open = (options?: BrowserContextOptions, prepare?: (page: Page) => Promise<unknown>) =>
    openGame(site, game, options, prepare);

  test("buttons answer a second finger once, while a thumb is on a stick", async () => {
    const { page, choice, start, state } = await open(PHONE);
    await start(first);
    const fingers = await fingersOn(page);
    await fingers.put(0, 90, 250);
    await fingers.put(0, 130, 250);
    await fingers.tap(1, choice("Mute"));
    expect(await choice("Mute").getAttribute("aria-pressed")).toBe("true");
    await fingers.put(1, ...(await middleOf(choice("Pause"))));
    await fingers.put(1, 400, 150);
    await fingers.lift(1);
    expect(await state()).toBe("playing");
    await fingers.tap(1, choice("Pause"));
    expect(await state()).toBe("paused");
    await fingers.tap(1, choice("Resume"));
    expect(await state()).toBe("playing");
    await fingers.lift(0);
    await fingers.tap(0, choice("Mute"));
    expect(await choice("Mute").getAttribute("aria-pressed")).toBe("false");
  });

  test("the result stays for as long as the player keeps firing, and then offers its choices", async () => {
    const { page, start, state, run, win } = await open({ hasTouch: true });
    await start(first);
    await stopClock(page);
    await win();
    await run(5);
    const [x, y] = await middleOf(page.locator(".choice").first());
    const shots = [() => page.keyboard.press("Space"), () => page.mouse.click(x, y), () => page.touchscreen.tap(x, y)];
    for (const shoot of [...shots, ...shots]) {
      await page.clock.runFor(900);
      await shoot();
      expect(await state()).toBe("won");
    }
    await page.clock.runFor(1500);
    await page.keyboard.press("Space");
    expect(await state()).toBe("playing");
    expect(await page.getByRole("status").textContent()).not.toBe("");
  });

  test("a win is saved as the last enemy dies, and Pause then shows it", async () => {
    const { page, choice, start, state, win } = await open();
    await start(second);
    await win();
    expect(await state()).toBe("playing");
    expect(await page.evaluate((key) => localStorage.getItem(key), `gunnery.${game.title}.stars.1`)).toBe("3");
    await page.keyboard.press("Escape");
    expect(await state()).toBe("won");
    await choice("Choose a battle").click();
    expect(await starsShown(page)).toEqual(["0 of 3 stars", "3 of 3 stars", "0 of 3 stars"]);
  });

  test("stars and mute from version 0.1.0 load, and the last win ends the game with their total", async () => {
    const stored = {
      "gunnery.muted": "1",
      [`gunnery.${game.title}.stars.0`]: "2",
      [`gunnery.${game.title}.stars.1`]: "1",
    };
    const { page, choice, start, run, win } = await open({}, (page) =>
      page.evaluate((stored) => void Object.assign(localStorage, stored), stored),
    );
    expect(await starsShown(page)).toEqual(["2 of 3 stars", "1 of 3 stars", "0 of 3 stars"]);
    expect(await choice("Mute").getAttribute("aria-pressed")).toBe("true");
    await start(last);
    await win();
    await run(5);
    expect(await page.getByRole("heading").textContent()).toBe(game.ending);
    expect(await page.locator(".figures").textContent()).toContain("6 of 9");
    expect(await page.locator(".choice").allTextContents()).toEqual(["Play again", "Choose a battle"]);
  });

  test("it plays where a permissions policy forbids gamepads", async () => {
    const { page, start, state } = await open({}, async (page) => {
      // A page that is served from here may not open the development server's socket.
      await page.routeWebSocket(/./, () => {});
      await page.route(`**/${game.title.toLowerCase()}/`, async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, headers: { ...response.headers(), "permissions-policy": "gamepad=()" } });
      });
    });
    await expect(page.evaluate(() => navigator.getGamepads())).rejects.toThrow(/permissions policy/);
    await start(first);
    expect(await state()).toBe("playing");
  });

  test("a pad of unknown layout is not read, and a standard one alone brings sound and can mute it", async () => {
    const { page, choice, state } = await open({}, (page) =>
      page.addInitScript(() => {
        window.audio = [];
        window.AudioContext = class extends AudioContext {
          constructor() {
            super();
            window.audio.push(this);
          }
        };
      }),
    );
    const [A, BACK] = [0, 8];
    await workPad(page, "", [0, 0, -1, -1]);
    expect(await page.getAttribute("body", "data-device")).toBe("keyboard");
    expect(await page.locator(".hints").textContent()).toContain("Not recognised");
    expect(await page.evaluate("audio.length")).toBe(0);
    await workPad(page, "standard", [], A);
    expect(await state()).toBe("playing");
    await page.waitForFunction("audio[0]?.state === 'running'");
    await workPad(page, "standard", [], BACK);
    expect(await choice("Mute").getAttribute("aria-pressed")).toBe("true");
  });

  test("the overlay has a key and lasts through a restart, and the guide explains the rest", async () => {
    const { page, choice, start, run, game: handle } = await open();
    const key = page.getByRole("group", { name: "Key to the overlay" });
    const shown = async () => [await handle.evaluate((game) => game.drawsOverlay()), await key.isVisible()];
    await start(first);
    expect(await shown()).toEqual([false, false]);
    await page.keyboard.press("KeyH");
    await page.keyboard.press("Escape");
    await choice("How to play").click();
    for (const topic of game.explains) expect(await page.locator(".guide").textContent()).toMatch(topic);
    await choice("Back").click();
    await start("Restart");
    expect(await shown()).toEqual([true, true]);
    await page.keyboard.press("Escape");
    await choice("Choose a battle").click();
    await run(0.1);
    expect(await shown()).toEqual([false, false]);
  });
});

test("Warships explains looking round and the lamps in turn and once, and the edge of the chart when it is near", async () => {
  const { page, main, start, run } = await openGame(site, GAMES[1]);
  await start("Morning Patrol");
  const nextNotice = async () => {
    await main.evaluate(({ game }) => {
      game.page.notices.advance(60);
      game.advance(0.05);
    });
    return page.getByRole("status").textContent();
  };
  // The page's own frames would also move the notices on.
  await stopClock(page);
  await run(0.1);
  expect(await nextNotice()).toContain("move the mouse");
  expect(await nextNotice()).toContain("lamp");
  expect(await nextNotice()).toBe("");
  await main.evaluate(({ game }) => void Object.assign(game.battle.player.sailing, { x: -1500, z: 0 }));
  expect(await nextNotice()).toContain("edge of the chart");
});

test("without WebGL each game says so, and offers no battle", async () => {
  const plain = await startSite(["--disable-3d-apis"]);
  try {
    for (const { title } of GAMES) {
      const { page } = await plain.open(`${title.toLowerCase()}/`);
      expect(await page.getByRole("alert").textContent()).toContain("needs WebGL");
      expect(await page.getByRole("button").count()).toBe(0);
    }
  } finally {
    await plain.close();
  }
});
