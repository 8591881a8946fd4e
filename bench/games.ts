import { startSite } from "../scripts/site.js";
import { printTable } from "./table.js";

/** Long enough for a game to settle on its picture quality. */
const SETTLE_MS = 8000;
const COUNT_MS = 10_000;

function countFrames(duration: number): Promise<number> {
  return new Promise((resolve) => {
    const end = performance.now() + duration;
    let frames = 0;
    requestAnimationFrame(function tick(now: number): void {
      frames++;
      if (now < end) requestAnimationFrame(tick);
      else resolve(frames);
    });
  });
}

/** Frames a second at 960 × 540 in headless Chromium: playing itself behind the title, then in its first level. */
export async function reportGames(): Promise<void> {
  const site = await startSite();
  const rows: string[][] = [];
  for (const game of ["flak", "warships"]) {
    const { page } = await site.open(`${game}/`);
    const rate = async (state: string): Promise<string> => {
      await page.waitForSelector(`body[data-state=${state}]`, { state: "attached" });
      await page.waitForTimeout(SETTLE_MS);
      // The loader names functions through a helper that the page lacks.
      await page.evaluate("globalThis.__name = (named) => named");
      return (((await page.evaluate(countFrames, COUNT_MS)) * 1000) / COUNT_MS).toFixed(0);
    };
    const title = await rate("title");
    await page.keyboard.press("Enter");
    rows.push([game, title, await rate("playing")]);
    await page.close();
  }
  await site.close();
  printTable(["Frames a second", "Behind the title", "Playing"], rows);
}
