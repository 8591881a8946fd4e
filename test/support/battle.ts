// A busy battle that feeds the library nothing but arithmetic, so that any difference in its bits is the library's.
// All of its state is in the world, so that it can go on from a snapshot or a save.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { buildBattlefield, launchShip, rotationIn, SHELLS, vectorIn } from "./battlefield.js";
import { numbersIn } from "./plain.js";
import { seeded } from "./random.js";

const FRAME = 1 / 32;
const worldIn = (dimensions) => (dimensions === 2 ? flat : solid).World;

export function startBattle(dimensions) {
  const vector = vectorIn(dimensions);
  const world = new (worldIn(dimensions))({
    seed: 1,
    gravity: vector(0, dimensions === 2 ? 30 : 0, -30),
    history: 0.25,
  });
  buildBattlefield(world, dimensions, seeded(1));
  return world;
}

/** Sails the ships, replaces the sunk, and sets the functions, which a save does not hold. */
function command(world, dimensions, random) {
  const vector = vectorIn(dimensions);
  const end = world.time + FRAME;
  for (const ship of [...world.bodies].filter(({ data }) => data?.born !== undefined)) {
    const { index, born, x, y, vx, vy } = ship.data;
    const course = (age) => vector(x + (vx + vy * age * 0.2) * age, y + (vy - vx * age * 0.2) * age);
    ship.moveTo(course(end - born), rotationIn(dimensions)(0.2 * (end - born)));
    if (index === 4) ship.predict = (seconds) => course(end - born + seconds);
    if (ship.health > 0) continue;
    ship.remove();
    launchShip(world, dimensions, random, index);
  }
  for (const turret of world.turrets) {
    if (turret.data % 4 === 1 && !turret.priority) turret.priority = (enemy) => -enemy.position.x;
  }
  world.resolveHit = ({ body, localPoint }) =>
    body.data?.born !== undefined && localPoint.x < -8 ? { damage: 3 } : {};
}

function barrage(world, dimensions, random) {
  const vector = vectorIn(dimensions);
  for (let count = 0; count < 50; count++) {
    world.fire({
      position: vector(random.around(900), random.around(900), random.between(0, 150)),
      velocity: vector(random.around(150), random.around(150), random.around(30)),
      lifetime: 2.5,
      team: count % 3,
      ...SHELLS[count < 2 * SHELLS.length ? count % SHELLS.length : 0],
    });
  }
  const late = { position: vector(random.around(200), 0), velocity: vector(0, random.around(900)), lifetime: 1 };
  world.fire({ ...late, time: Math.max(0, world.time - 0.2), data: "late" });
  world.wind = vector(Math.floor(world.time) * 5, 10);
  const map = [...world.bodies].find(({ shape }) => shape.kind === "tiles")?.shape;
  map?.setSolid(random.whole(0, 29), random.whole(0, 29), random.chance(0.2));
}

/** What an event shows the battle to have reached. */
function marksOf({ type, data, body, turret, ...event }) {
  if (type === "fire") return [turret.mount ? "mounted gun" : "still gun"];
  const flags = ["killed", "splash", "shotDown"].filter((flag) => event[flag]);
  return [data, ...flags, ...(body ? [body.shape.kind] : []), ...(body && body.root !== body ? ["part"] : [])];
}

/** Fights so many frames, and returns a hash of every bit of every number that they report. */
export function fight(world, dimensions, frames, between = () => {}) {
  const bytes = new DataView(new ArrayBuffer(8));
  const seen = new Set();
  let [hash, mostShells] = [0, 0];
  for (let frame = 0; frame < frames; frame++) {
    const random = seeded(world.time / FRAME);
    command(world, dimensions, random);
    barrage(world, dimensions, random);
    between(world);
    const events = world.step(FRAME);
    for (const mark of events.flatMap(marksOf)) seen.add(mark);
    mostShells = Math.max(mostShells, world.shells.count);
    const readings = [...world.turrets].map(({ angle, aimPoint, target, blockedBy }) => [
      angle,
      aimPoint,
      target,
      blockedBy,
    ]);
    for (const number of numbersIn([events, readings])) {
      bytes.setFloat64(0, number);
      for (const word of [0, 4]) hash = (Math.imul(hash, 1000003) + bytes.getInt32(word)) | 0;
    }
  }
  return { hash, mostShells, seen: [...seen].sort() };
}

export const hashBattle = (dimensions, between) => fight(startBattle(dimensions), dimensions, 240, between);
export const resumeBattle = (saved, dimensions, frames) => fight(worldIn(dimensions).load(saved), dimensions, frames);
