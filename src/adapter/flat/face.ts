import type { Flat } from "../../2d/index.js";
import { checkNumber } from "../../input/checks.js";
import type { Face } from "../face.js";
import { FlatAnchor } from "./anchor.js";
import { drawingWith, drawOverlay, drawTracers } from "./drawings.js";
import type { FlatEngine, FlatThing } from "./engine.js";
import { FlatGunArt } from "./gun-art.js";
import { FlatHull } from "./hull.js";
import { FLAT_SPACE } from "./space.js";

/** The face of a 2D engine. */
export function flatFace<Thing extends FlatThing>(engine: FlatEngine<Thing>): Face<Flat, Thing> {
  return {
    space: FLAT_SPACE,
    graph: engine.graph,
    hullOptions: ["shape", "filter"],
    artOptions: ["artAngle"],
    anchor: (thing) => new FlatAnchor(engine, thing),
    hull: (thing, options, context) => new FlatHull(engine, thing, options, context),
    gunThing(call, gun) {
      engine.graph.check(call, gun);
      return gun as Thing;
    },
    gunArt: (gun, { artAngle = 0 }, mount, ownBody) =>
      new FlatGunArt(engine, gun as Thing, checkNumber("artAngle", artAngle), mount, ownBody),
    tracers: () => drawingWith(engine.pen("gunnery shells", false), drawTracers),
    overlay: () => drawingWith(engine.pen("gunnery overlay", true), drawOverlay),
  };
}
