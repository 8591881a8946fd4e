// Guns among tiles, triangles and long outlines.
import { box, circle, polygon, type Tiles, tiles, type Vector, World } from "gunnery/2d";
import * as solid from "gunnery/3d";
import { seeded } from "../../test/support/random.js";
import { countHits, STEP, type Step } from "../timing.js";
import { SHELL } from "./battles.js";

const TILE = 32;
/** Tiles from one wall to the next. */
const ROOM = 8;

/** Rooms with a door in each wall. */
function rooms(side: number): Tiles {
  const isWall = (across: number, along: number): boolean => across % ROOM === 0 && along % ROOM !== ROOM / 2;
  const cells = Uint8Array.from({ length: side * side }, (_, index) => {
    const [column, row] = [index % side, Math.floor(index / side)];
    return isWall(column, row) || isWall(row, column) ? 1 : 0;
  });
  return tiles({ columns: side, rows: side, tileWidth: TILE, tileHeight: TILE, solid: cells });
}

export function dungeon(): Step {
  const side = 200;
  const random = seeded(10);
  const world = new World();
  const map = rooms(side);
  world.addBody({ shape: map });
  const anyWall = (): number => ROOM * random.whole(0, side / ROOM - 1);
  const inRoom = (): Vector => ({
    x: TILE * (anyWall() + random.between(3, 6)),
    y: TILE * (anyWall() + random.between(3, 6)),
  });
  for (let gun = 0; gun < 100; gun++) world.addTurret({ position: inRoom(), team: "red", shell: SHELL });
  const walkers = Array.from({ length: 100 }, () => {
    const [home, phase] = [inRoom(), random.around(Math.PI)];
    const at = (time: number): Vector => ({
      x: home.x + 50 * Math.cos(phase + time),
      y: home.y + 50 * Math.sin(phase + time),
    });
    return { at, body: world.addBody({ shape: circle(10), position: at(0), team: "blue" }) };
  });
  return () => {
    map.setSolid(anyWall(), random.whole(0, side - 1), false);
    for (const { at, body } of walkers) body.moveTo(at(world.time + STEP));
    return countHits(world.step(STEP));
  };
}

/** Each step is one blast, in a room with a crate that hides an enemy. */
export function blast(side: number): Step {
  const world = new World();
  // The first line that a blast tries is the one to a body's middle, so that lies the same way on every map.
  const middle = TILE * (ROOM * Math.floor(side / ROOM / 4) + 4.5);
  const position = { x: middle - 60, y: middle - 50 };
  world.addBody({ shape: rooms(side) });
  world.addBody({ shape: box(30, 30), position: { x: position.x - 30, y: position.y } });
  world.addBody({ shape: circle(8), position: { x: position.x + 50, y: position.y }, team: "blue" });
  return () => world.blast({ position, radius: 80 }).filter((reached) => !reached.covered).length;
}

export function boss(): Step {
  const world = new World();
  const outline = Array.from({ length: 5000 }, (_, index) => {
    const angle = (2 * Math.PI * index) / 5000;
    const reach = 150 + 15 * Math.sin(40 * angle);
    return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
  });
  const body = world.addBody({ shape: polygon(outline), position: { x: 700, y: 0 }, team: "blue" });
  world.addBody({ shape: box(40, 40), position: { x: 300, y: 0 } });
  world.addTurret({ team: "red", shell: { ...SHELL, fuse: 20 } });
  return () => {
    body.moveTo({ x: 700, y: 4 * (world.time + STEP) });
    return countHits(world.step(STEP));
  };
}

const LAND = 4000;
/** 316² squares make 200,000 triangles. */
const SQUARES = 316;

const groundAt = (x: number, z: number): number =>
  60 * Math.sin(x / 230) * Math.cos(z / 190) + 20 * Math.sin(x / 71 + z / 97);

function land(): solid.Shape {
  const [positions, indices]: number[][] = [[], []];
  for (let row = 0; row <= SQUARES; row++) {
    for (let column = 0; column <= SQUARES; column++) {
      const [x, z] = [(column * LAND) / SQUARES, (row * LAND) / SQUARES];
      const [here, below] = [row, row + 1].map((line) => line * (SQUARES + 1) + column);
      positions.push(x, groundAt(x, z), z);
      if (row < SQUARES && column < SQUARES) indices.push(here, below, here + 1, here + 1, below, below + 1);
    }
  }
  return solid.mesh(positions, indices);
}

export function hills(): Step {
  const random = seeded(11);
  const world = new solid.World({ gravity: { x: 0, y: -9.8, z: 0 } });
  const above = (x: number, z: number): solid.Vector => ({ x, y: groundAt(x, z) + 6, z });
  const anywhere = (): number => random.between(200, LAND - 200);
  world.addBody({ shape: land() });
  for (let gun = 0; gun < 100; gun++)
    world.addTurret({ position: above(anywhere(), anywhere()), team: "red", shell: SHELL });
  const shape = solid.box(12, 6, 8);
  const tanks = Array.from({ length: 100 }, () => {
    const [x, z, vx, vz] = [anywhere(), anywhere(), random.around(15), random.around(15)];
    const at = (time: number): solid.Vector => above(x + vx * time, z + vz * time);
    return { at, body: world.addBody({ shape, position: at(0), team: "blue" }) };
  });
  return () => {
    for (const { at, body } of tanks) body.moveTo(at(world.time + STEP));
    return countHits(world.step(STEP));
  };
}
