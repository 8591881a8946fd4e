import type { BrowserContextOptions, Page } from "playwright-core";
import type { Site } from "../../scripts/site.js";

/** What tests of the common page need from a game. `main` is its entry module; the functions run in the page. */
export const GAMES = [
  {
    title: "Flak",
    levels: ["Harvest Lane", "The Rail Yard", "Winter Citadel"],
    ending: "The guns are silent",
    explains: [/green crate/, /brown crate/],
    async takeOver({ game, scene }) {
      while (!scene.battle) await new Promise(requestAnimationFrame);
      game.loop.stop();
      let clock = performance.now();
      return {
        run(seconds: number) {
          for (let frame = 0; frame < seconds * 20; frame++) {
            clock += 50;
            game.headlessStep(clock, 50);
          }
        },
        destroyEnemies() {
          for (const { position } of scene.battle.enemies) {
            const data = { name: "heavy", splash: 0 };
            scene.battle.world.fire({ position, velocity: { x: 1, y: 0 }, damage: 999, data });
          }
        },
        drawsOverlay: () => scene.gunnery.debug,
        playerOutline() {
          const { x, y } = scene.battle.player.position;
          return [-27, 27].map((reach) => scene.view.camera.toWindow({ x: x + reach, y: y + reach }));
        },
      };
    },
  },
  {
    title: "Warships",
    levels: ["Morning Patrol", "The Narrows", "The Flagship"],
    ending: "The sea is ours",
    explains: [/lamp/, /look round/, /edge of the chart/],
    async takeOver({ game }) {
      game.frame = () => {};
      return {
        run(seconds: number) {
          game.camera.lens.aspect = innerWidth / innerHeight;
          for (let frame = 0; frame < seconds * 20 && game.page.state !== "paused"; frame++) game.advance(0.05);
        },
        destroyEnemies() {
          const { battle } = game;
          for (const unit of battle.enemiesOf(battle.player)) unit.body.health = 0;
        },
        drawsOverlay: () => game.battle.gunnery.debug,
        playerOutline() {
          const { body, type } = game.battle.player;
          return [-0.5, 0.5].map((end) => game.camera.project(body.toWorld({ x: end * type.ship.length, y: 5, z: 0 })));
        },
      };
    },
  },
];

export const PHONE = { viewport: { width: 667, height: 331 }, hasTouch: true, isMobile: true };

/** Opens a game that is not drawn, and whose time passes only in `run`. `prepare` comes before the page loads. */
export async function openGame(
  site: Pick<Site, "open" | "urlOf">,
  { title, takeOver }: (typeof GAMES)[number],
  options?: BrowserContextOptions,
  prepare?: (page: Page) => Promise<unknown>,
) {
  const { page } = await site.open(site.urlOf("test/browser/blank.html"), options);
  await prepare?.(page);
  await page.goto(new URL(`/${title.toLowerCase()}/`, page.url()).href);
  const main = await page.evaluateHandle('import("./main.ts")');
  const game = await main.evaluateHandle(takeOver);
  const run = (seconds: number) => game.evaluate((game, seconds) => game.run(seconds), seconds);
  const choice = (name: string) => page.getByRole("button", { name });
  return {
    page,
    main,
    game,
    run,
    choice,
    state: () => page.getAttribute("body", "data-state"),
    async start(level: string) {
      await (options?.hasTouch ? choice(level).tap() : choice(level).click());
      await run(0.1);
    },
    /** Decides the battle, and leaves its aftermath still to come. */
    async win() {
      await game.evaluate((game) => game.destroyEnemies());
      await run(0.1);
    },
  };
}
