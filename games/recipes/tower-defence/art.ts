import type { Vector } from "gunnery/2d";
import { Graphics, GraphicsPath } from "pixi.js";
import { CELL, HEIGHT, onRoad, ROAD, road, WIDTH } from "./road.js";
import { CREEPS, type CreepKind, TOWERS, type TowerKind } from "./rules.js";

export const OUTLINE = { width: 2, color: 0x141a14, join: "round" } as const;

export function drawGround(): Graphics {
  const art = new Graphics().rect(0, 0, WIDTH, HEIGHT).fill(0x35562f);
  for (let x = 0; x < WIDTH; x += CELL) {
    for (let y = x % (2 * CELL); y < HEIGHT; y += 2 * CELL) art.rect(x, y, CELL, CELL).fill(0x395c32);
  }
  for (let tuft = 0; tuft < 220; tuft++) {
    const [x, y] = [8 + ((tuft * 373) % (WIDTH - 16)), 8 + ((tuft * tuft * 29) % (HEIGHT - 16))];
    if (tuft % 7 === 0) art.circle(x, y, 2).fill(0xe9e2b4);
    else art.poly([x - 4, y - 5, x, y, x + 3, y - 6], false).stroke({ width: 1.5, color: 0x52793f });
  }
  for (const [width, color] of [
    [54, 0x294325],
    [46, 0x8d7650],
    [34, 0xa38b60],
  ]) {
    art.path(new GraphicsPath(ROAD)).stroke({ width, color });
  }
  for (let along = 60; along < road.length; along += 90) {
    const [back, tip] = [onRoad(along), onRoad(along + 7)];
    const [x, y] = [tip.y - back.y, back.x - tip.x];
    art.poly([back.x + x, back.y + y, tip.x, tip.y, back.x - x, back.y - y], false);
    art.stroke({ width: 3, color: 0x8d7650 });
  }
  return art;
}

/** They hide the ends of the road, where creeps come and go. */
export function drawGates(): Graphics {
  const art = new Graphics();
  for (const [{ x, y }, color] of [
    [onRoad(0), 0x8c3a3a],
    [onRoad(road.length), 0x4a78b0],
  ] as const) {
    art
      .roundRect(x - 48, y - 44, 96, 88, 8)
      .fill(0x5a6468)
      .stroke(OUTLINE);
    art.rect(x - 38, y - 32, 76, 64).fill(color);
    art.poly([x - 38, y + 32, x - 14, y, x + 14, y, x + 38, y + 32]).fill({ color: 0, alpha: 0.3 });
    art.poly([x - 38, y - 32, x - 14, y, x + 14, y, x + 38, y - 32]).fill({ color: 0xffffff, alpha: 0.2 });
  }
  return art;
}

/** What is filled is also what shells hit. */
export function drawCreep(kind: CreepKind): Graphics {
  const { size, color } = CREEPS[kind];
  const art = new Graphics({ position: onRoad(0) });
  if (kind === "runner") art.poly([1.4 * size, 0, -size, size, -size / 2, 0, -size, -size]);
  else if (kind === "brute") art.regularPoly(0, 0, size, 6);
  else art.circle(0, 0, size);
  art.fill(color).stroke(OUTLINE);
  for (const side of [-1, 1]) art.circle(0.35 * size, 0.33 * side * size, size / 6).stroke(OUTLINE);
  return art;
}

/** It points along +x, and turns about (0, 0). */
export function drawTower(kind: TowerKind, position: Vector): Graphics {
  const art = new Graphics({ position });
  if (kind === "gun") art.rect(0, -3.5, 25, 7);
  if (kind === "mortar") art.roundRect(0, -8, 21, 16, 3);
  if (kind === "missile") art.roundRect(-13, -16, 33, 9, 4).roundRect(-13, 7, 33, 9, 4);
  if (kind === "beam") art.poly([0, -9, 27, 0, 0, 9]);
  art.fill(0xdfe3dc).stroke(OUTLINE).circle(0, 0, 11).fill(TOWERS[kind].color).stroke(OUTLINE);
  return art;
}
