import { expect, test } from "vitest";
import { LEVELS } from "../../games/flak/levels/index.js";
import { place, STILL, stage } from "./arena.js";

const citadel = LEVELS.at(-1);
const HOLD = { move: STILL, aim: STILL };

/** The last level with only its bank-shot gun, and the player in cover. It plays until the path is shown. */
function hideAt(x, y) {
  const spawns = [place("player", x, y), ...citadel.spawns.filter(({ kind }) => kind === "ricochet")];
  const staged = stage({ ...citadel, spawns });
  const { world, player, enemies } = staged.battle;
  const [enemy] = enemies;
  expect(world.cast({ from: enemy.position, to: player.position, ignore: enemy.body }).body).not.toBe(player.body);
  while (enemy.gun.status !== "winding-up" && world.time < 8) staged.play(1 / 60, HOLD);
  return { ...staged, enemy };
}

const HIDING_PLACES = [
  [1320, 800],
  [1920, 680],
  [1500, 260],
];

test.each(HIDING_PLACES)("a tank in cover at %d, %d is shown the path a second ahead, and is hit by it", (x, y) => {
  const { battle, events, play, enemy } = hideAt(x, y);
  const warnedAt = battle.world.time;
  // The gun may refine its aim meanwhile, but the path that is shown must lead to the tank throughout.
  let points = [];
  while (events.length === 0 && battle.world.time < warnedAt + 3) {
    const trace = enemy.gun.trace();
    points = trace.points;
    expect([enemy.hasShot, points.length]).toEqual([true, 3]);
    expect(trace.events.at(-1).body === battle.player.body).toBe(true);
    play(1 / 60, HOLD);
  }
  play(2, HOLD);
  const [shot, rebound, hit] = events;
  expect(shot.time - warnedAt).toBeGreaterThan(1);
  expect(rebound.outcome).toBe("bounce");
  expect(Math.hypot(rebound.point.x - points[1].x, rebound.point.y - points[1].y)).toBeLessThan(3);
  expect(hit.body).toBe(battle.player.body);
  expect(battle.tally.damageTaken).toBeGreaterThan(0);
});
