// Worlds in mid-battle, with one of everything that a save can hold. Things are known by their `data`.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { field } from "./field.js";
import { play, points, v } from "./play.js";

const inFixtures = (name) => new URL(`../engine/fixtures/${name}.json`, import.meta.url);
export const fixtureOf = (format, dimensions, scene = "") => inFixtures(`format-${format}-${dimensions}d${scene}`);
/** What a game could read of that world in the release that saved it. */
export const readingsFileOf = (format, dimensions, scene = "") => fixtureOf(format, dimensions, `${scene}-readings`);

function shapesOf(dimensions) {
  if (dimensions === 3) {
    return [solid.mesh([0, 0, 0, 20, 0, 0, 0, 20, 0]), solid.pointCloud([v(0, 0, 0), v(5, 5, 5)]), solid.plane()];
  }
  const corners = points([0, 0], [20, 0], [0, 20]);
  const map = flat.tiles({ columns: 2, rows: 2, tileWidth: 8, tileHeight: 9, solid: [1, 0, 0, 0] });
  map.setSolid(1, 1, true);
  return [flat.polygon(corners), flat.polyline(corners), flat.pointCloud(corners), map];
}

/** How far above the first battle the other guns and the other shells are, so that none disturbs another. */
export const YARD = 5000;
export const LANES = 20_000;

/** A capsule that spins with a part on it, and a tile that has just gone or a scaled mesh. */
function addBodies({ world, at, ball, turn, enemy }) {
  const shapeOf = (kind) => [...world.bodies].find((body) => body.data === kind)?.shape;
  const [map, mesh] = [shapeOf("tiles"), shapeOf("mesh")];
  map?.setSolid(1, 0, true);
  if (mesh) world.addBody({ shape: mesh.scaled(v(2, 2, 2)), position: at(900, YARD), data: "scaled" });
  const spinner = enemy(0, YARD, { shape: (mesh ? solid : flat).capsule(2, 40), data: "spinner" });
  world.addBody({ shape: ball(1), parent: spinner, position: at(30, 0), data: "blade" });
  return { move: (end) => spinner.moveTo(at(0, YARD), turn(end)), finish: () => map?.setSolid(1, 0, false) };
}

/** Guns in each state that format 2 can hold. */
function addGuns({ world, at, ball, gun, enemy, wall }) {
  const post = (row, data, { shell, ...options }) => ({
    target: enemy(200, YARD + 1000 * row, { data: `${data}'s target` }),
    turret: gun({
      position: at(0, YARD + 1000 * row),
      range: 400,
      shell: { gravityScale: 0, ...shell },
      ...options,
      data,
    }),
  });
  post(1, "refilling", { reload: 0.1, magazine: { size: 3, reload: 4 }, spareAllies: false });
  post(2, "empty", { reload: 0.1, magazine: { size: 2, reload: Infinity } });
  post(3, "winding", { windUp: 3, shell: { thrust: { acceleration: 300, maxSpeed: 1500 }, curve: 0.1 } });
  post(4, "thrower", { reload: 5, turnRate: Infinity, shell: { speed: 200, minSpeed: 30, gravityScale: 1 } });
  post(5, "banker", { indirect: true, holdFire: true, shell: { bounce: 1 } });
  wall(95, 105, YARD + 4950, YARD + 5050, { data: "screen" });
  wall(0, 200, YARD + 5100, YARD + 5110, { data: "cushion" });
  const rifle = post(6, "rifle", {
    magazine: { size: 30, reload: 2 },
    burst: { count: 5, interval: 0.3 },
    barrels: [-1, 0, 1],
  });
  const mortar = post(7, "mortar", { reload: 9, shell: { speed: 100, splash: 5, airburst: true, overfly: true } });
  const wrecked = post(8, "wrecked", { holdFire: true }).turret;
  const shield = world.addBody({ shape: ball(2), parent: wrecked, health: 0 });
  const traitor = post(9, "traitor", { holdFire: true });
  traitor.target.team = "red";
  traitor.turret.attack(traitor.target);
  const player = post(10, "trigger", { turnRate: 0.1, waitForAim: true }).turret;
  player.aimAt(at(-100, YARD + 10_000));
  const stunned = post(11, "stunned", {}).turret;
  post(12, "besieged", { holdFire: true });
  wall(95, 105, YARD + 11_700, YARD + 12_300, { data: "rampart" });
  for (let index = 1; index < 10; index++) enemy(200 + 5 * index, YARD + 12_000, { data: `besieger ${index}` });
  const finish = () => {
    rifle.turret.ammo = 17;
    mortar.turret.remove();
    shield.remove();
    player.trigger = true;
    player.fireOnce();
    stunned.enabled = false;
  };
  return { finish };
}

/** Shells in each state that format 2 can hold, each in a lane of its own. */
function addShells({ world, at, ball, enemy, wall, shoot }) {
  const lane = (row) => LANES + 1000 * row;
  const launch = (row, data, options) =>
    shoot({ position: at(0, lane(row)), velocity: at(100, 0), gravityScale: 0, lifetime: 3, data, ...options });
  launch(1, "rocket", { thrust: { acceleration: 200, maxSpeed: 500 } });
  launch(2, "curving", { curve: 1, lifetime: Math.PI });
  launch(3, "saw", { pierce: 3, rehit: 0.7, damage: 4 });
  enemy(500, lane(3), { shape: ball(450), health: 100, data: "log" });
  launch(4, "ghost", { ignore: wall(150, 160, lane(4) - 9, lane(4) + 9, { data: "veil" }) });
  const parried = launch(5, "thrown", { team: "red", velocity: at(200, 0) });
  const fencer = enemy(210, lane(5), { shape: ball(1), data: "fencer" });
  enemy(300, lane(6), { data: "first quarry" });
  enemy(500, lane(6) + 100, { data: "second quarry" });
  launch(6, "seeker", { team: "red", lifetime: 9, homing: { turnRate: 3, retarget: true } });
  launch(7, "drill", {});
  wall(50, 150, lane(7) - 9, lane(7) + 9, { data: "plywood" });
  world.resolveHit = ({ body }) => (body.data === "plywood" ? { outcome: "pierce" } : undefined);
  const finish = () => {
    world.resolveHit = undefined;
    const change = { velocity: at(-50, 0), owner: fencer, team: "blue", damage: 7, radius: 2, lifetime: 2 };
    world.shells.set(parried, { ...change, data: "parried" });
    launch(8, "late", { time: 0.9 });
  };
  return { finish };
}

/** Each of `additions` adds to the scene, and returns what to `move` before a step and to `finish` before the save. */
export function showcase(dimensions, additions = []) {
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
  const others = additions.map((add) => add(scene));
  play(world, 1, 10, (end) => {
    runner.moveTo(at(500, 10 * end));
    for (const { move } of others) move?.(end);
  });
  runner.moveTo(at(500, 11));
  for (const { finish } of others) finish();
  return world;
}

/** The same battle, and beside it every weapon and state that came after format 1. */
export const fullShowcase = (dimensions) => showcase(dimensions, [addBodies, addGuns, addShells]);
