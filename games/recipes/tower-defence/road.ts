import type { Vector } from "gunnery/2d";
import { CREEPS, type CreepData } from "./rules.js";

export const [WIDTH, HEIGHT, CELL] = [960, 540, 60];
export const ROAD = `M-30 90 H210 q60 0 60 60 v60 q0 60 -60 60 h-60 q-60 0 -60 60 v60 q0 60 60 60 H390 q60 0 60 -60 V150
  q0 -60 60 -60 H810 q60 0 60 60 v60 q0 60 -60 60 H690 q-60 0 -60 60 v60 q0 60 60 60 H990`;

const svgRoad = document.createElementNS("http://www.w3.org/2000/svg", "path");
svgRoad.setAttribute("d", ROAD);
/** A point for each pixel of the road's length. */
export const road = Array.from({ length: svgRoad.getTotalLength() }, (_, along) => svgRoad.getPointAtLength(along));

export function onRoad(travelled: number): Vector {
  const index = Math.min(Math.floor(travelled), road.length - 2);
  const [from, to, share] = [road[index], road[index + 1], travelled - index];
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Where a creep will be. Given that, a tower leads it round a bend. */
export function routeOf(data: CreepData): (seconds: number) => Vector {
  return (seconds) => onRoad(data.travelled + CREEPS[data.kind].speed * seconds);
}

export const distance = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);
export const isGrass = (place: Vector): boolean => road.every((point) => distance(point, place) > 40);
