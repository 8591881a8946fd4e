import type Phaser from "phaser";
import type { Flat } from "../2d/index.js";
import type { EngineBinding } from "../adapter/binding.js";
import { FlatAccessor } from "../adapter/flat/accessor.js";
import { compose, IDENTITY, scale } from "../adapter/flat/affine.js";
import { flatBinding } from "../adapter/flat/binding.js";
import type { FlatEngine } from "../adapter/flat/engine.js";
import { flipOf, mirror, steadyBreech } from "./flips.js";
import { outlinesOfObject } from "./object-outline.js";
import { PhaserPainter } from "./painter.js";
import type { PhysicsTicks } from "./physics-ticks.js";
import { graphOf, type PhaserObject } from "./scene-object.js";
import { TileLayerReader } from "./tile-layer-reader.js";
import { checkTileLayer, type TileLayer } from "./tile-outlines.js";

const ORIGIN = { x: 0, y: 0 };

export function phaserBinding(scene: Phaser.Scene, ticks: PhysicsTicks): EngineBinding<Flat, PhaserObject> {
  const engine: FlatEngine<PhaserObject> = {
    graph: graphOf(scene),
    positionOf: ({ x, y }) => ({ x, y }),
    innerOf: (object) => compose(scale(object.scaleX, object.scaleY), flipOf(object)),
    pivotOf: () => ORIGIN,
    mirror,
    outlinesOf: outlinesOfObject,
    childrenOf: (container) => (Reflect.get(container, "list") as PhaserObject[]).filter(({ visible }) => visible),
    outlineRemedy: "give a Container its children or call its setSize first",
    steadyBreech,
    painter: (name, isOverlay) => new PhaserPainter(scene, name, isOverlay),
  };
  const binding = flatBinding(engine);
  return {
    ...binding,
    tickOf: (object) => ticks.of(object),
    shapeReader(object, options, context) {
      if (!isTileLayer(object)) return binding.shapeReader(object, options, context);
      checkTileLayer(object);
      // Phaser draws a layer unturned, whatever its own rotation.
      return new TileLayerReader(object, new FlatAccessor(engine, object, () => IDENTITY), options);
    },
  };
}

function isTileLayer(object: PhaserObject): object is TileLayer {
  return "tilemap" in object;
}
