import type { Vector } from "gunnery/2d";
import { drawCreep, drawTower } from "./art.js";
import { flash } from "./drawing.js";
import { distance, onRoad, road, routeOf, WIDTH } from "./road.js";
import {
  CREEPS,
  type CreepKind,
  optionsOf,
  refundOf,
  TOWERS,
  type Tower,
  type TowerData,
  type TowerKind,
  WAVES,
} from "./rules.js";
import { gunnery, towers, units } from "./scene.js";

/** All that is not in the world. `queue` has the creeps still to come, and `wait` the seconds until the next. */
export const newGame = () => ({ gold: 130, lives: 10, wave: 0, queue: [] as CreepKind[], wait: 0 });
export const game = newGame();
export const isOver = (): boolean =>
  game.lives <= 0 || (game.wave === WAVES.length && !game.queue[0] && !gunnery.bodies[0]);

export function sendWave(): void {
  const groups = Object.entries(WAVES[game.wave++]);
  game.queue = groups.flatMap(([kind, count]) => Array<CreepKind>(count).fill(kind as CreepKind));
}

function spawn(kind: CreepKind): void {
  const health = Math.round(CREEPS[kind].health * 1.22 ** (game.wave - 1));
  const data = { kind, travelled: 0, fullHealth: health };
  gunnery.addBody(units.addChild(drawCreep(kind)), { team: "creeps", health, predict: routeOf(data), data });
  game.wait += CREEPS[kind].gap;
}

gunnery.on("beforeStep", (seconds) => {
  game.wait = Math.max(game.wait - seconds, 0);
  const next = game.wait === 0 && game.queue.shift();
  if (next) spawn(next);

  const beams = towers().filter(({ data }) => data.kind === "beam");
  for (const art of [...units.children]) {
    const creep = gunnery.bodyOf(art);
    if (!creep) continue;
    creep.data.travelled += CREEPS[creep.data.kind].speed * seconds;
    const [here, ahead] = [onRoad(creep.data.travelled), onRoad(creep.data.travelled + 8)];
    art.position = here;
    art.rotation = Math.atan2(ahead.y - here.y, ahead.x - here.x);
    // No tower picks a cloaked creep, but stray shells and splash still hurt it.
    creep.targetable = creep.data.kind !== "ghost" || beams.some((beam) => distance(beam.position, here) < beam.range);
    if (creep.data.travelled < road.length) continue;
    game.lives = Math.max(game.lives - 1, 0);
    flash({ at: { x: WIDTH, y: here.y }, radius: 90, color: 0xff3020, seconds: 0.6 });
    art.destroy();
  }
});

// The world takes off the damage, and holds a tower's fire when the shells on their way are enough.
gunnery.on("afterStep", (_, events) => {
  for (const event of events) {
    if (event.type === "fire") continue;
    for (const { body, object, killed } of [...(event.type === "hit" ? [event] : []), ...(event.splash ?? [])]) {
      if (!killed) continue;
      const { bounty, size, color } = CREEPS[body.data.kind];
      game.gold += bounty;
      flash({ at: body.position, radius: 2.2 * size, color, seconds: 0.35 });
      object?.destroy();
    }
  }
});

export function build(kind: TowerKind, place: Vector): void {
  game.gold -= TOWERS[kind].cost;
  gunnery.addTurret(units.addChild(drawTower(kind, place)), optionsOf({ kind, level: 1, aim: "first" }));
}

/** Destroying the art removes the turret. Its shells fly on. */
export function sell(tower: Tower): void {
  game.gold += refundOf(tower);
  units.children.find((art) => gunnery.turretOf(art) === tower)?.destroy();
}

/** The tower keeps its aim, its target and what is left of its reload. */
export function refit(tower: Tower, change: Partial<TowerData>): void {
  tower.set(optionsOf({ ...tower.data, ...change }));
}
