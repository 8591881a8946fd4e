import type { Flat } from "../../2d/index.js";
import { checkNumber } from "../../input/checks.js";
import type { EngineBinding } from "../binding.js";
import { FlatAccessor } from "./accessor.js";
import { drawingWith, drawOverlay, drawTracers } from "./drawings.js";
import type { FlatEngine, FlatNode } from "./engine.js";
import { FlatGunArt } from "./gun-art.js";
import { FLAT_POSES } from "./poses.js";
import { FlatShapeReader } from "./shape-reader.js";

/** The binding of a 2D engine. */
export function flatBinding<SceneNode extends FlatNode>(engine: FlatEngine<SceneNode>): EngineBinding<Flat, SceneNode> {
  return {
    poses: FLAT_POSES,
    graph: engine.graph,
    shapeOptions: ["shape", "filter"],
    artOptions: ["artAngle"],
    accessor: (node) => new FlatAccessor(engine, node),
    shapeReader: (node, options, context) => new FlatShapeReader(engine, node, options, context),
    gunNode(call, gun) {
      engine.graph.check(call, gun);
      return gun as SceneNode;
    },
    gunArt: (gun, { artAngle = 0 }, mount, ownBody) =>
      new FlatGunArt(engine, gun as SceneNode, checkNumber("artAngle", artAngle), mount, ownBody),
    tracers: () => drawingWith(engine.painter("gunnery shells", false), drawTracers),
    overlay: () => drawingWith(engine.painter("gunnery overlay", true), drawOverlay),
  };
}
