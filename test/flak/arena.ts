import { World, type WorldEvent } from "gunnery/2d";
import { Battle } from "../../games/flak/rules/battle.js";
import type { News } from "../../games/flak/rules/battlefield.js";
import type { Level } from "../../games/flak/rules/level.js";
import type { Round } from "../../games/flak/rules/rounds.js";
import type { Orders, Unit } from "../../games/flak/rules/unit.js";

export const STILL = { x: 0, y: 0 };

export const place = <Kind extends string>(kind: Kind, x: number, y: number, size = { width: 0, height: 0 }) => ({
  kind,
  x,
  y,
  ...size,
  angle: 0,
  isRound: false,
});

/** A field of 30 × 20 tiles. `wallAt` and `waterAt` each fill one column. */
export function field(parts: Partial<Level> & { wallAt?: number; waterAt?: number }): Level {
  const columns = Array.from({ length: 600 }, (_, tile) => tile % 30);
  return {
    name: "Field",
    briefing: "",
    season: "summer",
    crews: "veterans",
    stock: { ricochet: 1, mortar: 1 },
    columns: 30,
    rows: 20,
    tileSize: 32,
    width: 960,
    height: 640,
    ground: columns.map((column) => (column === parts.waterAt ? "water" : "grass")),
    walls: columns.map((column) => column === parts.wallAt),
    structures: [],
    spawns: [],
    ...parts,
  };
}

/** A battle with no scene. `play` runs it until the time is up or it is settled. */
export function stage(level: Level, { seed = 1, fps = 60 } = {}) {
  const world = new World<Unit, Round>({ seed });
  const news: News[] = [];
  const events: WorldEvent<Unit, Round>[] = [];
  const battle = new Battle(world, level, (item) => news.push(item));
  const play = (seconds: number, orders: Orders | (() => Orders)) => {
    for (let frame = 0; frame < seconds * fps && !battle.outcome; frame++) {
      battle.advance(1 / fps, typeof orders === "function" ? orders() : orders);
      for (const event of world.step(1 / fps)) {
        events.push(event);
        battle.resolve(event);
      }
    }
  };
  return { battle, news, events, play };
}
