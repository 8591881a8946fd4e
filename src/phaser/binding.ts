import type Phaser from "phaser";
import type { Flat } from "../2d/index.js";
import type { EngineBinding } from "../adapter/binding.js";
import { FlatAccessor, FlatScene } from "../adapter/flat/accessor.js";
import { flatBinding } from "../adapter/flat/binding.js";
import type { LocalTransform } from "../adapter/flat/local-transform.js";
import { mirror, readLocal, steadyBreech } from "./flips.js";
import { hasOwnOutline, outlinesOfObject, watchObject } from "./object-outline.js";
import { PhaserPainter } from "./painter.js";
import type { PhysicsTicks } from "./physics-ticks.js";
import { PhaserQuadBatch } from "./quad-batch.js";
import { graphOf, type PhaserObject } from "./scene-object.js";
import { TileLayerReader } from "./tile-layer-reader.js";
import { checkTileLayer, type TileLayer } from "./tile-outlines.js";
import { PhaserWatch } from "./watch.js";

const ORIGIN = { x: 0, y: 0 };

/** Phaser draws a tile layer unturned, whatever its own rotation. */
const UNTURNED = {
  adjust(local: LocalTransform): void {
    local.rotation = 0;
  },
};

export function phaserBinding(scene: Phaser.Scene, ticks: PhysicsTicks): EngineBinding<Flat, PhaserObject> {
  const flatScene = new FlatScene<PhaserObject>({
    graph: graphOf(scene),
    readLocal,
    newWatch: (accessor, object, hasArt) => new PhaserWatch(accessor, object, hasArt),
    pivotOf: () => ORIGIN,
    mirror,
    isShown: ({ visible }) => visible !== false,
    outlinesOf: outlinesOfObject,
    coversChildren: hasOwnOutline,
    watchOutlines: watchObject,
    outlineRemedy: "give a Container its children or call its setSize first",
    steadyBreech,
    tickOf: (object) => ticks.of(object),
    quadBatch: (name) => new PhaserQuadBatch(scene, name),
    painter: (name) => new PhaserPainter(scene, name),
  });
  const binding = flatBinding(flatScene);
  return {
    ...binding,
    shapeReader(object, options, context) {
      if (!isTileLayer(object)) return binding.shapeReader(object, options, context);
      checkTileLayer(object);
      return new TileLayerReader(object, new FlatAccessor(flatScene, object, UNTURNED), options);
    },
  };
}

function isTileLayer(object: PhaserObject): object is TileLayer {
  return "tilemap" in object;
}
