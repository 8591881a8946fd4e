import { expect, test } from "vitest";
import { nextPaint } from "../games/fingers.js";
import { GAMES, openGame, PHONE } from "../games/games.js";
import { serveSite } from "../games/site.js";

const SIZES = [
  [568, 320],
  [667, 331],
  [802, 293],
  [320, 568],
  [800, 450],
  [390, 844],
  [1024, 768],
  [1280, 720],
];

const site = serveSite();

/** Runs in the page. `outline` is two opposite corners of the player, from 0 to 1 across and down the window. */
function findFaults(outline?: { x: number; y: number }[]): string[] {
  const inBattle = ".panel, .notice, .hud .key, .dial, .stick-ring, .stick-caption, .touch-button";
  const selector = `.hints, .tool, ${outline ? inBattle : ".title h1, .tagline, .title .choice, .card"}`;
  const visible = (selector: string) =>
    [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const parts = visible(selector).map((part) => ({
    name: part.className || part.tagName,
    box: part.getBoundingClientRect(),
  }));
  if (outline) {
    const [from, to] = outline.map(({ x, y }) => ({ x: x * innerWidth, y: y * innerHeight }));
    parts.push({ name: "the player", box: new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y) });
  }
  const faults: string[] = [];
  parts.forEach(({ name, box }, index) => {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) {
      faults.push(`${name} leaves the window`);
    }
    for (const { name: other, box: next } of parts.slice(index + 1)) {
      const isApart =
        box.right <= next.left || next.right <= box.left || box.bottom <= next.top || next.bottom <= box.top;
      if (!isApart) faults.push(`${name} meets ${other}`);
    }
  });
  for (const part of visible("button")) {
    const { width, height } = part.getBoundingClientRect();
    if (Math.min(width, height) < 44) faults.push(`${part.className} is under 44 px`);
  }
  for (const part of visible(".screen, .title header, .card, .choice")) {
    if (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1) {
      faults.push(`${part.className || part.tagName} overflows`);
    }
  }
  return faults;
}

const cases = GAMES.flatMap((game) => ["touch", "keys"].map((device) => ({ ...game, device })));

test.each(cases)("$title with $device: nothing covers anything, on any screen at any size", async (game) => {
  const options = { ...(game.device === "touch" ? PHONE : {}), reducedMotion: "reduce" } as const;
  const { page, game: handle, choice, start, run, win } = await openGame(site, game, options);
  const press = (name: string) => (game.device === "touch" ? choice(name).tap() : choice(name).click());
  const faults: string[] = [];
  async function check(screen: string, isBattle = false) {
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.waitForFunction((width) => innerWidth === width, width);
      await nextPaint(page);
      if (isBattle) await run(0.05);
      const outline = isBattle ? await handle.evaluate((game) => game.playerOutline()) : undefined;
      for (const fault of await page.evaluate(findFaults, outline))
        faults.push(`${screen}, ${width} × ${height}: ${fault}`);
    }
  }
  // The briefing stays up, however long the machine takes.
  await page.evaluate('import("/common/notices.ts").then(({ Notices }) => { Notices.prototype.advance = () => {}; })');

  await check("title");
  await start(game.levels[2]);
  expect(await page.locator(".notice").isVisible()).toBe(true);
  await check("briefing", true);
  await (game.device === "touch" ? press("How it works") : page.keyboard.press("KeyH"));
  await check("overlay", true);
  await press("Pause");
  await check("pause");
  await press("How to play");
  await check("guide");
  await press("Back");
  await press("Resume");
  await win();
  await run(5);
  await check("ending");
  expect(faults).toEqual([]);
});
