import type { Vector } from "gunnery/2d";
import { STEP, type Step } from "../timing.js";
import type { Battle } from "./battles.js";
import { isMoving } from "./field.js";

/** A peer's copy of a battle's units, which it knows by index. */
export interface SightPeer {
  place(unit: number, x: number, y: number): void;
  /** Called once all the units are placed. */
  commit(): void;
  /** Whether a ray meets nothing before the target. It ignores the unit `own`, which is −1 for none. */
  sees(from: Vector, to: Vector, own: number, target: number): boolean;
}

const CENTRE = { x: 0, y: 0 };

/** The usual way: the nearest enemy, then rays at its centre and corners. It neither leads, turns nor fires. */
export function battleByHand({ units, posts }: Battle, peer: SightPeer): Step {
  const xs = Float64Array.from(units, (unit) => unit.x);
  const ys = Float64Array.from(units, (unit) => unit.y);
  const indices = [...units.keys()];
  const moving = indices.filter((index) => isMoving(units[index]));
  const [red, blue] = ["red", "blue"].map((team) => Int32Array.from(indices.filter((at) => units[at].team === team)));
  const armed = indices.filter((index) => units[index].armed);

  const hasLine = (from: Vector, own: number, enemies: Int32Array): boolean => {
    let nearest = 0;
    let least = Infinity;
    for (let at = 0; at < enemies.length; at++) {
      const dx = xs[enemies[at]] - from.x;
      const dy = ys[enemies[at]] - from.y;
      if (dx * dx + dy * dy >= least) continue;
      nearest = enemies[at];
      least = dx * dx + dy * dy;
    }
    const { angle, corners } = units[nearest];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const sees = ({ x, y }: Vector): boolean =>
      peer.sees(from, { x: xs[nearest] + x * cos - y * sin, y: ys[nearest] + x * sin + y * cos }, own, nearest);
    return sees(CENTRE) || corners.some(sees);
  };

  return () => {
    for (const index of moving) {
      xs[index] += units[index].vx * STEP;
      ys[index] += units[index].vy * STEP;
      peer.place(index, xs[index], ys[index]);
    }
    peer.commit();
    let sighted = 0;
    for (const post of posts) if (hasLine(post, -1, blue)) sighted++;
    for (const own of armed)
      if (hasLine({ x: xs[own], y: ys[own] }, own, units[own].team === "red" ? blue : red)) sighted++;
    // Each gun with a clear line would land a shot a second.
    return sighted * STEP;
  };
}
