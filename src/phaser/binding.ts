import type Phaser from "phaser";
import type { Flat } from "../2d/index.js";
import type { EngineBinding } from "../adapter/binding.js";
import type { ChangeDetector } from "../adapter/change-detector.js";
import { FlatAccessor, FlatScene } from "../adapter/flat/accessor.js";
import { IDENTITY } from "../adapter/flat/affine.js";
import { flatBinding } from "../adapter/flat/binding.js";
import type { LocalTransform } from "../adapter/flat/local-transform.js";
import { watchDisplayList } from "./display-list.js";
import { flipOf, mirror, steadyBreech } from "./flips.js";
import { hasOwnOutline, outlinesOfObject, watchObject } from "./object-outline.js";
import { PhaserPainter } from "./painter.js";
import type { PhysicsTicks } from "./physics-ticks.js";
import { PhaserQuadBatch } from "./quad-batch.js";
import { graphOf, isHidden, type PhaserObject } from "./scene-object.js";
import { TileLayerReader } from "./tile-layer-reader.js";
import { checkTileLayer, type TileLayer } from "./tile-outlines.js";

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
    watchPose,
    watchSetup,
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

function readLocal(object: PhaserObject, out: LocalTransform): void {
  const { scaleX, scaleY } = object;
  const flip = flipOf(object);
  out.x = object.x;
  out.y = object.y;
  out.rotation = object.rotation;
  out.inner.setScale(scaleX * flip.a, scaleY * flip.d, scaleX * flip.x, scaleY * flip.y);
}

function watchPose(object: PhaserObject, detector: ChangeDetector): void {
  detector.number(object.x);
  detector.number(object.y);
  detector.number(object.rotation);
}

function watchSetup(object: PhaserObject, detector: ChangeDetector): void {
  const { body } = object;
  const flip = flipOf(object);
  detector.number(object.scaleX);
  detector.number(object.scaleY);
  detector.reference(isHidden(object));
  // An object gets physics ticks once it has a body that is enabled.
  detector.reference(body && (body as { enable?: boolean }).enable !== false);
  watchDisplayList(object, detector);
  if (flip === IDENTITY) return;
  detector.number(flip.a);
  detector.number(flip.d);
  detector.number(flip.x);
  detector.number(flip.y);
}

function isTileLayer(object: PhaserObject): object is TileLayer {
  return "tilemap" in object;
}
