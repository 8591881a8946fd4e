import type Phaser from "phaser";
import { type Affine, compose, IDENTITY, shift, turn } from "../adapter/flat/affine.js";
import { framed, mapOutline, type Outline } from "../adapter/flat/outline.js";
import { degToRad } from "../index.js";

export type TiledObject = Phaser.Types.Tilemaps.TiledObject;

/** Points, text and rectangles of no size mark places; they are not walls. */
export function isMarker({ point, text, gid, polygon, polyline, width, height }: TiledObject): boolean {
  return Boolean(point || text) || !(gid || polygon || polyline || width || height);
}

export function describeTiled(object: TiledObject): string {
  return `object ${object.id}${object.name ? ` "${object.name}"` : ""} at (${object.x}, ${object.y})`;
}

/** From the object's own frame to that of its layer or tile. Tiled turns an object about its (x, y), in degrees. */
export function frameOfTiled({ x = 0, y = 0, rotation = 0 }: TiledObject): Affine {
  return compose(shift(x, y), turn(degToRad(rotation)));
}

/** The outline of a rectangle, ellipse, polygon or polyline, in its own frame. */
export function outlineOfTiled(object: TiledObject): Outline {
  const { polygon, polyline, width = 0, height = 0 } = object;
  if (polygon) return { kind: polygon.length < 3 ? "polyline" : "polygon", points: polygon, map: IDENTITY };
  if (polyline) return { kind: "polyline", points: polyline, map: IDENTITY };
  if (width && height) return framed(object.ellipse ? "ellipse" : "rectangle", width, height);
  const ends = [
    { x: 0, y: 0 },
    { x: width, y: height },
  ];
  return { kind: "polyline", points: ends, map: IDENTITY };
}

/** The shapes drawn in Tiled's collision editor, from the top-left corner of the unflipped tile. Often none. */
export function collisionOutlinesOf(tileset: Phaser.Tilemaps.Tileset | null | undefined, index: number): Outline[] {
  const group: { objects?: TiledObject[] } | null | undefined = tileset?.getTileCollisionGroup(index);
  return (group?.objects ?? [])
    .filter((object) => !isMarker(object))
    .map((object) => mapOutline(frameOfTiled(object), outlineOfTiled(object)));
}
