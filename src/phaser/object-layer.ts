import type Phaser from "phaser";
import type { Flat } from "../2d/index.js";
import type { AnyBody, AnyWorld } from "../adapter/core.js";
import { addAll, checkOptionalFunction, splitOptions, withErrorContext } from "../adapter/errors.js";
import { compose, scale, shift } from "../adapter/flat/affine.js";
import { centred, framed, mapOutline, type Outline } from "../adapter/flat/outline.js";
import { type MapSource, type SourceTileset, sourceOf } from "./map-source.js";
import {
  collisionOutlinesOf,
  describeTiled,
  frameOfTiled,
  isMarker,
  outlineOfTiled,
  type TiledObject,
} from "./tiled-outline.js";
import type { ObjectLayerOptions } from "./types.js";

/** Phaser.Tilemaps.Orientation.ISOMETRIC, which the types take for a string. */
const ISOMETRIC: unknown = 1;

/** Adds a still body for each outline in a layer of Tiled objects, and tells which object each came from. */
export function addObjectLayer(
  scene: Phaser.Scene,
  world: AnyWorld<Flat>,
  layer: Phaser.Tilemaps.ObjectLayer | null,
  options: unknown,
): Map<AnyBody<Flat>, TiledObject> {
  if (!Array.isArray(layer?.objects)) {
    throw new TypeError(
      `addObjectLayer: wants the result of map.getObjectLayer(name), but got ${String(layer)}. ` +
        "Check that the map has loaded, and the name against map.getObjectLayerNames(); " +
        'inside a group it is "Group/Layer"',
    );
  }
  const [own, bodyOptions] = splitOptions("addObjectLayer", options, ["filter", "map"]);
  const { filter, map } = own as ObjectLayerOptions<unknown>;
  checkOptionalFunction("addObjectLayer: filter", filter);
  if (map !== undefined && !Array.isArray(map?.tilesets)) {
    throw new TypeError(`addObjectLayer: map must be a Tilemap, but is ${String(map)}`);
  }
  const placed = ["shape", "position", "rotation"].find((name) => name in bodyOptions);
  if (placed) throw new TypeError(`addObjectLayer: there is no option "${placed}"; each object has its own`);
  const source = sourceOf(scene, layer);
  if (source?.orientation === "isometric" || map?.orientation === ISOMETRIC) {
    throw new RangeError(
      `addObjectLayer: "${layer.name}" is in an isometric map, where objects are not placed in pixels; ` +
        "add its walls with world.addBody",
    );
  }

  const about = <Result>(object: TiledObject, action: () => Result): Result =>
    withErrorContext(() => `addObjectLayer: ${describeTiled(object)} in "${layer.name}"`, action);
  const walls = layer.objects
    .filter((object) => (isInstance(object, source) || !isMarker(object)) && (filter?.(object) ?? true))
    .flatMap((object) => about(object, () => outlinesOf(object, map, source)).map((outline) => ({ object, outline })));
  const bodies = addAll(walls, ({ object, outline }) =>
    about(object, () => world.addBody({ ...bodyOptions, ...centred(mapOutline(frameOfTiled(object), outline)) })),
  );
  return new Map(bodies.map((body, index) => [body, walls[index].object]));
}

/** An instance of a template. Without the file, only one that has not been resized can be told. */
function isInstance(object: TiledObject, source: MapSource | undefined): boolean {
  if (source) return source.objects.get(object.id)?.template !== undefined;
  return object.rectangle === true && object.width === undefined && object.height === undefined;
}

function outlinesOf(object: TiledObject, map: Phaser.Tilemaps.Tilemap | undefined, source?: MapSource): Outline[] {
  if (isInstance(object, source)) {
    throw new RangeError(
      "it is an instance of a template, whose shape Phaser does not load. " +
        'Turn on "Detach templates" in Tiled\'s export options, or leave it out with the filter option',
    );
  }
  const { gid } = object;
  if (!gid) return [outlineOfTiled(object)];

  const sourceTileset = source?.tilesets.findLast(({ firstgid }) => firstgid <= gid);
  if (sourceTileset?.source) {
    throw new RangeError(
      `its tile is in the external tileset "${sourceTileset.source}", which Phaser does not load. ` +
        'Turn on "Embed tilesets" in Tiled\'s export options',
    );
  }
  const tileset = map?.tilesets.find((candidate) => candidate.containsTileIndex(gid));
  const width = object.width || tileset?.tileWidth;
  const height = object.height || tileset?.tileHeight;
  if (!width || !height)
    throw new RangeError("it is a tile object with no size; pass the map option, to use its tile's");
  // A tile object flips within its own rectangle.
  const [anchorX, anchorY] = anchorOf(sourceTileset);
  const fromUnitSquare = compose(
    shift((0.5 - anchorX) * width, (0.5 - anchorY) * height),
    scale(object.flippedHorizontal ? -width : width, object.flippedVertical ? -height : height),
    shift(-0.5, -0.5),
  );
  const shapes = collisionOutlinesOf(tileset, gid);
  if (!tileset || shapes.length === 0) return [mapOutline(fromUnitSquare, framed("rectangle", 1, 1))];
  const fromTile = compose(fromUnitSquare, scale(1 / tileset.tileWidth, 1 / tileset.tileHeight));
  return shapes.map((outline) => mapOutline(fromTile, outline));
}

/** The point of its picture that a tile object stands on, from 0 to 1: its tileset's "Object Alignment". */
function anchorOf(tileset: SourceTileset | undefined): [x: number, y: number] {
  const given = tileset?.objectalignment ?? "unspecified";
  const alignment = given === "unspecified" ? "bottomleft" : given;
  const between = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return [between("left", "right"), between("top", "bottom")];
}
