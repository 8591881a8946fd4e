import type Phaser from "phaser";
import type { Flat } from "../2d/index.js";
import type { Face } from "../adapter/face.js";
import { compose, IDENTITY, scale } from "../adapter/flat/affine.js";
import { FlatAnchor } from "../adapter/flat/anchor.js";
import type { FlatEngine } from "../adapter/flat/engine.js";
import { flatFace } from "../adapter/flat/face.js";
import { flipOf, mirror, steadyBreech } from "./flips.js";
import { figuresOfObject } from "./object-figure.js";
import { PhaserPen } from "./pen.js";
import { graphOf, type Pictured } from "./scene-object.js";
import type { Ticks } from "./ticks.js";
import { checkTileLayer, type TileLayer } from "./tile-figures.js";
import { TileHull } from "./tile-hull.js";

const ORIGIN = { x: 0, y: 0 };

export function phaserFace(scene: Phaser.Scene, ticks: Ticks): Face<Flat, Pictured> {
  const engine: FlatEngine<Pictured> = {
    graph: graphOf(scene),
    anchorOf: ({ x, y }) => ({ x, y }),
    innerOf: (object) => compose(scale(object.scaleX, object.scaleY), flipOf(object)),
    pivotOf: () => ORIGIN,
    mirror,
    figuresOf: figuresOfObject,
    childrenOf: (container) => (Reflect.get(container, "list") as Pictured[]).filter(({ visible }) => visible),
    outlineRemedy: "give a Container its children or call its setSize first",
    steadyBreech,
    pen: (name, isOverlay) => new PhaserPen(scene, name, isOverlay),
  };
  const face = flatFace(engine);
  return {
    ...face,
    tickOf: (object) => ticks.of(object),
    hull(object, options, context) {
      if (!isTileLayer(object)) return face.hull(object, options, context);
      checkTileLayer(object);
      // Phaser draws a layer unturned, whatever its own rotation.
      return new TileHull(object, new FlatAnchor(engine, object, () => IDENTITY), options);
    },
  };
}

function isTileLayer(object: Pictured): object is TileLayer {
  return "tilemap" in object;
}
