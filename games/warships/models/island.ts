import { Color, Mesh, Triangle, Vector3 } from "three";
import { distanceBetween, type Place } from "../rules/chart.js";
import { groundHeight, type Island } from "../rules/land.js";
import { hash, noise } from "../rules/noise.js";
import { Kit, PAINTED, type Triple } from "./kit.js";

const SAND = new Color(0xe2cf9c);
const MEADOW = new Color(0x86a04a);
const SCRUB = new Color(0x41692f);
const ROCK = new Color(0x8b8174);
const PINE = new Color(0x28502e);
/** Trees keep this far from a clearing's middle. */
const CLEARING = 60;

/** Faceted ground, coloured by height and slope, with pines wherever it is gentle. */
export function buildIsland(island: Island, clearings: readonly Place[]): Mesh {
  const { from, to, radius } = island;
  const cell = 8 + radius * 0.05;
  const span = (a: number, b: number): number[] => [
    Math.floor((Math.min(a, b) - radius * 1.45) / cell),
    Math.ceil((Math.max(a, b) + radius * 1.45) / cell),
  ];
  const [west, east] = span(from.x, to.x);
  const [north, south] = span(from.z, to.z);
  const vertex = (column: number, row: number): Triple => {
    const x = (column + (hash(column, row) - 0.5) * 0.6) * cell;
    const z = (row + (hash(row, column + 99) - 0.5) * 0.6) * cell;
    return [x, groundHeight(island, x, z), z];
  };

  const kit = new Kit();
  for (let column = west; column < east; column++) {
    for (let row = north; row < south; row++) {
      const [corner, opposite] = [vertex(column, row), vertex(column + 1, row + 1)];
      addFacet(kit, [corner, vertex(column, row + 1), opposite], clearings);
      addFacet(kit, [corner, opposite, vertex(column + 1, row)], clearings);
    }
  }
  return new Mesh(kit.build(), PAINTED);
}

function addFacet(kit: Kit, corners: Triple[], clearings: readonly Place[]): void {
  if (corners.every(([, y]) => y < -2)) return;
  const facet = new Triangle(...corners.map((corner) => new Vector3(...corner)));
  const middle = facet.getMidpoint(new Vector3());
  const level = facet.getNormal(new Vector3()).y;
  const chance = hash(Math.round(middle.x), Math.round(middle.z));
  const woods = noise(middle.x / 70 + 9, middle.z / 70);
  const beach = middle.y < 3.4;
  const cliff = level < 0.66 + 0.1 * chance;
  const color = beach ? SAND : cliff ? ROCK : MEADOW.clone().lerp(SCRUB, woods);
  kit.face(corners, color.clone().multiplyScalar(0.88 + 0.2 * chance));
  if (beach || cliff || chance > (woods - 0.35) * 1.6) return;
  if (clearings.every((place) => distanceBetween(place, middle) > CLEARING)) addPine(kit, middle, 9 + 12 * chance);
}

function addPine(kit: Kit, { x, y, z }: Vector3, height: number): void {
  const color = PINE.clone().lerp(SCRUB, hash(Math.round(z), Math.round(x)));
  const skirt = (side: number): Triple => {
    const angle = x - (side * Math.PI) / 2;
    return [x + Math.cos(angle) * height * 0.36, y - 1, z + Math.sin(angle) * height * 0.36];
  };
  for (let side = 0; side < 4; side++)
    kit.face([skirt(side), skirt(side + 1), [x, y + height, z]], color, [0.6, 0.6, 1.3]);
}
