import type { Vector } from "gunnery/2d";
import type { BrowserContextOptions, JSHandle } from "playwright-core";
import type { Site } from "../../scripts/site.js";

type Main = typeof import("../../games/flak/main.js");
type AutopilotModule = typeof import("../../games/flak/rules/autopilot.js");

/**
 * Opens Flak with its clock stopped. Input is the browser's own, but frames pass only in `run`,
 * so a slow machine plays the very same battle. The game's state is read, never written.
 */
export async function openFlak(site: Pick<Site, "open">, options?: BrowserContextOptions) {
  const { page } = await site.open("flak/", options);
  // As strings, because the test runner would rewrite an import in a function.
  const main: JSHandle<Main> = await page.evaluateHandle('import("/flak/main.ts")');
  await page.waitForFunction(({ scene }) => scene.battle !== undefined, main);
  await main.evaluate(({ game }) => game.loop.stop());
  const log = await page.evaluateHandle(() => ({
    watched: undefined as unknown,
    clock: performance.now(),
    shotsAtUs: 0,
    lastWound: undefined as Vector | undefined,
  }));

  /** Lets frames of 1/60 s pass, and reports the battle. Drawing is slow, so only a long run ends with it. */
  const run = (frames: number) =>
    page.evaluate(
      ([{ game, scene }, log, frames]) => {
        for (let frame = 1; frame <= frames; frame++) {
          log.clock += 1000 / 60;
          if (frame === frames && frames >= 60) game.step(log.clock, 1000 / 60);
          else game.headlessStep(log.clock, 1000 / 60);
          if (log.watched === scene.gunnery) continue;
          log.watched = scene.gunnery;
          scene.gunnery.on("fire", ({ owner }) => {
            if (owner?.team === "garrison") log.shotsAtUs++;
          });
          scene.gunnery.on("hit", ({ body, point }) => {
            if (body.team === "allies") log.lastWound = point;
          });
        }
        const { player, enemies, world, level, tally, magazine, outcome } = scene.battle;
        const [first] = enemies;
        const sighted = first && world.cast({ from: first.position, to: player.position, ignore: first.body });
        return {
          ...player.position,
          level: level.name,
          time: world.time,
          isOver: outcome !== undefined,
          health: Math.ceil(player.health),
          speed: player.speed,
          gunAngle: player.gun?.angle,
          isLoaded: player.gun?.reloadLeft === 0,
          round: magazine.selected,
          shots: tally.shots,
          enemies: enemies.length,
          status: first?.gun?.status,
          isCentreHidden: sighted?.body !== player.body,
          showsOverlay: scene.gunnery.debug,
          shotsAtUs: log.shotsAtUs,
          lastWound: log.lastWound,
        };
      },
      [main, log, frames] as const,
    );
  const read = () => run(0);

  async function runUntil(isDone: (now: Awaited<ReturnType<typeof run>>) => boolean) {
    for (let frames = 0; frames < 3600; frames += 20) {
      const now = await run(20);
      if (isDone(now)) return now;
    }
    throw new Error(`A minute of battle passed without ${isDone}`);
  }

  const held = new Set<string>();
  /** Holds the keys that come nearest to a direction. */
  async function steer({ x, y }: Vector) {
    const least = 0.38 * Math.hypot(x, y);
    for (const [key, push] of Object.entries({ KeyD: x, KeyA: -x, KeyS: y, KeyW: -y })) {
      if (push > least && !held.has(key)) {
        held.add(key);
        await page.keyboard.down(key);
      } else if (push <= least && held.delete(key)) await page.keyboard.up(key);
    }
  }

  async function driveTo(goal: Vector) {
    for (let now = await read(); Math.hypot(goal.x - now.x, goal.y - now.y) > 22; now = await run(5)) {
      if (now.isOver || now.time > 120) throw new Error(`The tank got no further than ${now.x}, ${now.y}`);
      await steer({ x: goal.x - now.x, y: goal.y - now.y });
    }
    await steer({ x: 0, y: 0 });
  }

  /** Stands in for a player's eyes: which way to drive, and the pixel of an enemy in plain view. */
  async function adviser() {
    const module: JSHandle<AutopilotModule> = await page.evaluateHandle('import("/flak/rules/autopilot.ts")');
    const autopilot = await page.evaluateHandle(
      ([{ Autopilot }, { scene }]) => new Autopilot(scene.battle, scene.battle.router, scene.battle.player),
      [module, main] as const,
    );
    return () =>
      page.evaluate(
        ([autopilot, { scene }]) => {
          const { world, player, enemies } = scene.battle;
          const { frame } = scene.view.camera;
          const from = player.position;
          const { mask } = player.gun?.shell ?? {};
          const seen = enemies.find(
            ({ position: to, body }) =>
              Math.hypot(to.x - from.x, to.y - from.y) < 400 &&
              world.cast({ from, to, mask, radius: 3, ignore: player.body })?.body === body,
          );
          if (!seen) return { move: autopilot.orders().move };
          const across = (seen.position.x - frame.x) / frame.width;
          const down = (seen.position.y - frame.y) / frame.height;
          // An enemy just out of view is aimed at from the window's edge.
          const shrink = Math.max(1, Math.abs(across) / 0.48, Math.abs(down) / 0.48);
          const target = { x: innerWidth * (0.5 + across / shrink), y: innerHeight * (0.5 + down / shrink) };
          return { move: { x: 0, y: 0 }, target };
        },
        [autopilot, main] as const,
      );
  }

  return { page, main, run, read, runUntil, steer, driveTo, adviser };
}
