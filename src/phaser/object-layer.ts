import type Phaser from "phaser";
import type { Body, World } from "../2d/index.js";
import { addAll, checkOptionalFunction, naming } from "../adapter/refusals.js";
import { checkOptions } from "../input/checks.js";
import { compose, scale, shift } from "./affine.js";
import { centred, type Figure, framed, mapFigure } from "./figure.js";
import {
  collisionFiguresOf,
  describeTiled,
  figureOfTiled,
  frameOfTiled,
  isMarker,
  type TiledObject,
} from "./tiled-figure.js";
import type { ObjectLayerOptions } from "./types.js";

/** Adds a still body for each figure in a layer of Tiled objects, and tells which object each came from. */
export function addObjectLayer<B>(
  world: Pick<World<B>, "addBody">,
  layer: Phaser.Tilemaps.ObjectLayer | null,
  options: ObjectLayerOptions<B>,
): Map<Body<B>, TiledObject> {
  if (!Array.isArray(layer?.objects)) {
    throw new TypeError(
      `addObjectLayer: wants the result of map.getObjectLayer(name), but got ${String(layer)}. ` +
        "Check that the map has loaded, and the name against map.getObjectLayerNames(); " +
        'inside a group it is "Group/Layer"',
    );
  }
  checkOptions("addObjectLayer", options, ["team", "layer", "data", "filter", "map"]);
  const { filter, map, ...bodyOptions } = options;
  checkOptionalFunction("addObjectLayer: filter", filter);
  if (map !== undefined && !Array.isArray(map?.tilesets)) {
    throw new TypeError(`addObjectLayer: map must be a Tilemap, but is ${String(map)}`);
  }

  const about = <Result>(object: TiledObject, action: () => Result): Result =>
    naming(() => `addObjectLayer: ${describeTiled(object)} in "${layer.name}"`, action);
  const walls = layer.objects
    .filter((object) => !isMarker(object) && (filter?.(object) ?? true))
    .flatMap((object) => about(object, () => figuresOf(object, map)).map((figure) => ({ object, figure })));
  const bodies = addAll(walls, ({ object, figure }) =>
    about(object, () => world.addBody({ ...bodyOptions, ...centred(mapFigure(frameOfTiled(object), figure)) })),
  );
  return new Map(bodies.map((body, index) => [body, walls[index].object]));
}

function figuresOf(object: TiledObject, map: Phaser.Tilemaps.Tilemap | undefined): Figure[] {
  const { gid } = object;
  if (!gid) return [figureOfTiled(object)];

  const tileset = map?.tilesets.find((candidate) => candidate.containsTileIndex(gid));
  const width = object.width || tileset?.tileWidth;
  const height = object.height || tileset?.tileHeight;
  if (!width || !height)
    throw new RangeError("it is a tile object with no size; pass the map option, to use its tile's");
  // A tile object stands on its bottom-left corner, and flips within its own rectangle.
  const fromUnitSquare = compose(
    shift(width / 2, -height / 2),
    scale(object.flippedHorizontal ? -width : width, object.flippedVertical ? -height : height),
    shift(-0.5, -0.5),
  );
  const shapes = collisionFiguresOf(tileset, gid);
  if (!tileset || shapes.length === 0) return [mapFigure(fromUnitSquare, framed("rectangle", 1, 1))];
  const fromTile = compose(fromUnitSquare, scale(1 / tileset.tileWidth, 1 / tileset.tileHeight));
  return shapes.map((figure) => mapFigure(fromTile, figure));
}
