import type Phaser from "phaser";

// Phaser drops much of a Tiled file as it parses it: templates, alignments, an object layer's orientation. The file
// itself stays in the cache.

interface SourceObject {
  id?: number;
  template?: string;
  width?: number;
  height?: number;
  x?: number;
  y?: number;
}

interface SourceLayer {
  id?: number;
  name?: string;
  layers?: SourceLayer[];
  objects?: SourceObject[];
}

export interface SourceTileset {
  firstgid: number;
  source?: string;
  objectalignment?: string;
}

export interface MapSource {
  readonly orientation: string | undefined;
  readonly tilesets: readonly SourceTileset[];
  /** The layer's objects, by id. */
  readonly objects: ReadonlyMap<number | undefined, SourceObject>;
}

/** What the file says of an object layer, which does not know its map. None if the map was made in code. */
export function sourceOf(scene: Phaser.Scene, layer: Phaser.Tilemaps.ObjectLayer): MapSource | undefined {
  const { tilemap: cache } = scene.cache;
  for (const key of cache.getKeys()) {
    const map: SourceLayer & Partial<MapSource> = cache.get(key).data ?? {};
    for (const [name, source] of objectLayersIn(map, "")) {
      const objects = new Map(source.objects?.map((object) => [object.id, object]));
      if (name === layer.name && (source.id ?? 0) === layer.id && isParsedFrom(layer, objects)) {
        return { orientation: map.orientation, tilesets: map.tilesets ?? [], objects };
      }
    }
  }
  return undefined;
}

function objectLayersIn({ layers }: SourceLayer, prefix: string): [name: string, layer: SourceLayer][] {
  return (Array.isArray(layers) ? layers : []).flatMap((layer) =>
    layer.objects ? [[prefix + layer.name, layer]] : objectLayersIn(layer, `${prefix}${layer.name}/`),
  );
}

/** True if every object is in the file, with its size, and as far from its place there as all the others. */
function isParsedFrom({ objects }: Phaser.Tilemaps.ObjectLayer, sources: MapSource["objects"]): boolean {
  const offsets = objects.map(({ id, x = 0, y = 0, width, height }) => {
    const source = sources.get(id);
    const isAlike = source && source.width === width && source.height === height;
    return isAlike ? [x - (source.x ?? 0), y - (source.y ?? 0)] : [Number.NaN, Number.NaN];
  });
  return offsets.every(([x, y]) => Math.abs(x - offsets[0][0]) + Math.abs(y - offsets[0][1]) < 1e-3);
}
