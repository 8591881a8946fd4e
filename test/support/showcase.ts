// A small world in mid-battle, with one of everything that a save can hold. Things are known by their `data`.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { field } from "./field.js";
import { play, points, v } from "./play.js";

export const fixtureOf = (dimensions) => new URL(`../engine/fixtures/format-1-${dimensions}d.json`, import.meta.url);

function shapesOf(dimensions) {
  if (dimensions === 3) {
    return [solid.mesh([0, 0, 0, 20, 0, 0, 0, 20, 0]), solid.pointCloud([v(0, 0, 0), v(5, 5, 5)]), solid.plane()];
  }
  const corners = points([0, 0], [20, 0], [0, 20]);
  const map = flat.tiles({ columns: 2, rows: 2, tileWidth: 8, tileHeight: 9, solid: [1, 0, 0, 0] });
  map.setSolid(1, 1, true);
  return [flat.polygon(corners), flat.polyline(corners), flat.pointCloud(corners), map];
}

export function showcase(dimensions) {
  const scene = field(dimensions, { gravity: 20, seed: 7, history: 0.2 });
  const { world, at, ball, turn, gun, enemy, ally, wall, shoot } = scene;
  world.wind = at(3, 0);
  world.setAllied("red", 4);
  for (const [index, shape] of shapesOf(dimensions).entries()) {
    world.addBody({ shape, position: at(100 * index, -900), data: shape.kind });
  }
  wall(-400, -200, -10, 0, { oneWay: at(0, 1), layer: 3, data: "platform" });
  const shared = ball(12);
  const runner = enemy(500, 0, { shape: shared, health: 50, data: "runner" });
  enemy(500, 300, { shape: shared, targetable: false, cover: true, rotation: turn(0.5), data: "bunker" });
  const sleeper = enemy(-600, 600, { oneWay: true, enabled: false, data: "sleeper" });
  if (dimensions === 2) sleeper.mirrored = true;
  const ship = ally(0, 0, { data: "ship" });
  const main = gun({
    mount: ship,
    position: at(0, 15),
    arc: { from: -1, to: 1 },
    range: 900,
    minRange: 30,
    reload: 0.4,
    spread: 0.002,
    barrels: [-1, 1],
    burst: { count: 2, interval: 0.05 },
    lead: "learn",
    lob: "auto",
    shell: { speed: 700, damage: 2, splash: 15, drag: 0.0001, data: "round" },
    data: "main",
  });
  world.addBody({ shape: ball(3), parent: main, position: at(-5, 0), health: 7, data: "house" });
  gun({ position: at(0, 200), holdFire: true, shell: { speed: Infinity }, data: "beam" }).attack(runner);
  gun({ position: at(0, 400), waitForAim: true, data: "player" }).aimAt(at(-100, 400));
  const wreck = ally(0, 700);
  const slow = { lifetime: 6, gravityScale: 0, velocity: at(100, 0) };
  shoot({ ...slow, position: at(0, 700), owner: wreck, fuse: 5, pierce: 2, data: "orphan" });
  wreck.remove();
  const homing = { turnRate: 2, target: runner };
  shoot({
    ...slow,
    position: at(150, -150),
    team: "red",
    homing,
    body: { shape: ball(2), health: 3 },
    data: "missile",
  });
  const grenade = { bounce: Infinity, restitution: 0, friction: 0.2, radius: 1, lifetime: 5, data: "grenade" };
  shoot({ ...grenade, position: at(-390, 1.5), velocity: at(15, 0) });
  play(world, 1, 10, (end) => runner.moveTo(at(500, 10 * end)));
  runner.moveTo(at(500, 11));
  return world;
}
