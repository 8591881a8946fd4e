import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { box, plane, type Vector } from "gunnery/3d";
import { CELL, MAP, type Triple, WALLS } from "./rules.js";
import { block, draw, gunnery, place, slabs, world } from "./scene.js";

const COLUMNS = MAP[0].length;
export const cells = [...MAP.join("")];
export const cellsOf = (letters: string): number[] => [...cells.keys()].filter((cell) => letters.includes(cells[cell]));
export const centreOf = (cell: number, y = 0): Triple => [
  CELL * (cell % COLUMNS),
  y,
  -CELL * Math.floor(cell / COLUMNS),
];
export const cellAt = ({ x, z }: Vector): number => Math.round(x / CELL) + COLUMNS * Math.round(-z / CELL);

const ground = Object.assign(CreateGround("", { width: 80, height: 80 }), { receiveShadows: true });
place(ground, [17, 0, -17]).material = slabs("#b9a47e", 20);
gunnery.addBody(ground, { shape: plane(), data: "concrete" });
slabs("#b4b2aa", 1);

for (const cell of cellsOf("#=T")) {
  const size: Triple = [CELL, cells[cell] === "#" ? 3 : 1, CELL];
  const wall = block(size, "#b4b2aa", centreOf(cell, size[1] / 2));
  gunnery.addBody(wall, { shape: box(...size), layer: WALLS, data: "concrete" });
}

for (const cell of cellsOf("-|")) {
  const planks = [-0.8, -0.4, 0, 0.4, 0.8].map((x) =>
    block([0.35, 2.2 - 0.1 * Math.random(), 0.06], "#a8703c", [x, 0, 0]),
  );
  const rails = [-0.6, 0.7].map((y) => block([CELL, 0.12, 0.1], "#a8703c", [0, y, 0]));
  const fence = draw(Mesh.MergeMeshes([...planks, ...rails]) as Mesh, "#a8703c", centreOf(cell, 1.1));
  fence.rotation.y = cells[cell] === "|" ? Math.PI / 2 : 0;
  gunnery.addBody(fence, { shape: box(CELL, 2.2, 0.1), layer: WALLS, health: 150, data: "wood" });
}

/** Moves a walker, and pushes it back out of any wall that it then touches. */
export function walk({ position }: TransformNode, step: Vector3): void {
  const radius = 0.45;
  position.addInPlace(step);
  for (const { point, distance } of world.overlap({
    position: { x: position.x, y: 0.5, z: position.z },
    radius,
    mask: WALLS,
  })) {
    const away = new Vector3(position.x - point.x, 0, position.z - point.z).normalize();
    position.addInPlace(away.scaleInPlace(radius - distance));
  }
}

/** For each cell, the next one on the shortest way to `goal`. */
export function findRoutes(goal: Vector): Map<number, number> {
  const start = cellAt(goal);
  const routes = new Map([[start, start]]);
  for (const cell of routes.keys()) {
    for (const next of [cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS]) {
      if (" x@".includes(cells[next]) && !routes.has(next)) routes.set(next, cell);
    }
  }
  return routes;
}
