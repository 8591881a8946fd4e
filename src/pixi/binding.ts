import type { Container } from "pixi.js";
import type { Flat } from "../2d/index.js";
import type { EngineBinding } from "../adapter/binding.js";
import { FlatScene } from "../adapter/flat/accessor.js";
import { flatBinding } from "../adapter/flat/binding.js";
import { hitAreaOf, outlinesOfContainer, watchContainer } from "./outlines.js";
import { PixiPainter } from "./painter.js";
import { isParticle, outlinesOfParticle, type ParticleRegistry, type PixiNode, readParticle } from "./particles.js";
import { PixiQuadBatch } from "./quad-batch.js";
import { graphOf } from "./scene-graph.js";
import { pivotOf, readContainer } from "./transform.js";
import { ContainerWatch, ParticleWatch } from "./watch.js";

/** The world is in the frame of `root`, so that scrolling or zooming `root` moves nothing in it. */
export function pixiBinding(root: Container, particles: ParticleRegistry): EngineBinding<Flat, PixiNode> {
  return flatBinding(
    new FlatScene<PixiNode>({
      graph: graphOf(root, particles),
      readLocal: (node, out) => (isParticle(node) ? readParticle(node, out) : readContainer(node, out)),
      newWatch: (accessor, node, hasArt) =>
        isParticle(node) ? new ParticleWatch(accessor, node, hasArt) : new ContainerWatch(accessor, node, hasArt),
      pivotOf: (node) => (isParticle(node) ? { x: 0, y: 0 } : pivotOf(node)),
      mirror(node, axis) {
        if (isParticle(node)) node[axis === "x" ? "scaleX" : "scaleY"] *= -1;
        else node.scale[axis] *= -1;
      },
      // Masks are not measurable, and nor are the adapter's own drawings.
      isShown: (node) => isParticle(node) || (node.visible && node.measurable),
      outlinesOf: (node) => (isParticle(node) ? outlinesOfParticle(node) : outlinesOfContainer(node)),
      coversChildren: (node) => !isParticle(node) && hitAreaOf(node) !== undefined,
      watchOutlines: (node, detector) => isParticle(node) || watchContainer(node, detector),
      outlineRemedy: "draw it or give it its children first. For a ParticleContainer, use addInstances",
      quadBatch: (name) => new PixiQuadBatch(root, name),
      painter: (name) => new PixiPainter(root, name),
    }),
  );
}
