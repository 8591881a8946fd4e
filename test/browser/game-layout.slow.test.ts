import { expect, test } from "vitest";
import { GAMES, openGame, PHONE } from "../games/games.js";
import { layoutFaults } from "../games/layout.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

const cases = GAMES.flatMap((game) => ["touch", "keys"].map((device) => ({ ...game, device })));

test.each(cases)("$title with $device: nothing covers anything, on any screen at any size", async (game) => {
  const options = { ...(game.device === "touch" ? PHONE : {}), reducedMotion: "reduce" } as const;
  const { page, game: handle, choice, start, run, win } = await openGame(site, game, options);
  const press = (name: string) => (game.device === "touch" ? choice(name).tap() : choice(name).click());
  const faults: string[] = [];
  async function playerOutline() {
    await run(0.05);
    return handle.evaluate((game) => game.playerOutline());
  }
  async function check(screen: string, isBattle = false) {
    faults.push(...(await layoutFaults(page, screen, isBattle ? playerOutline : undefined)));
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
