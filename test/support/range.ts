import { box, circle, World } from "gunnery/2d";
import { expect } from "vitest";
import { deg, hitsOf, v } from "./play.js";

/** A red gun at the origin, and ways to put things round it. */
export function range(gunOptions = {}, worldOptions = {}) {
  const world = new World(worldOptions);
  const gun = world.addTurret({ team: "red", shell: { speed: 1000 }, ...gunOptions });
  const enemy = (position, shape = circle(10), data?) => world.addBody({ shape, position, team: "blue", data });
  const wall = (x0, x1, y0, y1, team?) =>
    world.addBody({ shape: box(x1 - x0, y1 - y0), position: v((x0 + x1) / 2, (y0 + y1) / 2), team });
  return { world, gun, enemy, wall };
}
export const bearingOf = (shot) => deg(Math.atan2(shot.velocity.y, shot.velocity.x));
export const bodiesHit = (events) => [...new Set(hitsOf(events).map((hit) => hit.body))];
export const expectOnly = (events, body) => expect(bodiesHit(events).map((other) => other === body)).toEqual([true]);
