import type { Flat } from "../../2d/index.js";
import { checkNumber } from "../../input/checks.js";
import type { EngineBinding } from "../binding.js";
import type { FlatScene } from "./accessor.js";
import type { FlatNode } from "./engine.js";
import { FlatGunArt } from "./gun-art.js";
import { FlatOverlay } from "./overlay.js";
import { FLAT_POSES } from "./poses.js";
import { flatShapeReader } from "./shape-reader.js";
import { FlatTracers } from "./tracers.js";

/** Builds the whole binding of a 2D engine from its `FlatEngine`. */
export function flatBinding<SceneNode extends FlatNode>(scene: FlatScene<SceneNode>): EngineBinding<Flat, SceneNode> {
  const { engine } = scene;
  return {
    poses: FLAT_POSES,
    graph: engine.graph,
    shapeOptions: ["shape", "filter"],
    artOptions: ["artAngle"],
    tickOf: engine.tickOf,
    accessor: (node) => scene.accessorOf(node),
    shapeReader: (node, options, context) => flatShapeReader(scene, node, options, context),
    gunNode(call, gun) {
      engine.graph.check(call, gun);
      return gun as SceneNode;
    },
    gunArt: (gun, { artAngle = 0 }, mount, ownBody) =>
      new FlatGunArt(scene, gun as SceneNode, checkNumber("artAngle", artAngle), mount, ownBody),
    tracers: () => new FlatTracers(engine.quadBatch("gunnery shells")),
    overlay: () => new FlatOverlay(engine.painter("gunnery overlay")),
  };
}
