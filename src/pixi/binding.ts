import type { Container } from "pixi.js";
import type { Flat, Vector } from "../2d/index.js";
import type { EngineBinding } from "../adapter/binding.js";
import { FlatScene } from "../adapter/flat/accessor.js";
import { flatBinding } from "../adapter/flat/binding.js";
import type { LocalTransform } from "../adapter/flat/local-transform.js";
import { hitAreaOf, outlinesOfContainer, revisionOfContainer, watchContainer } from "./outlines.js";
import { PixiPainter } from "./painter.js";
import {
  isParticle,
  outlinesOfParticle,
  type ParticleRegistry,
  type PixiNode,
  readParticle,
  watchParticle,
} from "./particles.js";
import { PixiQuadBatch } from "./quad-batch.js";
import { graphOf } from "./scene-graph.js";

/** The world is in the frame of `root`, so that scrolling or zooming `root` moves nothing in it. */
export function pixiBinding(root: Container, particles: ParticleRegistry): EngineBinding<Flat, PixiNode> {
  return flatBinding(
    new FlatScene<PixiNode>({
      graph: graphOf(root, particles),
      readLocal: (node, out) => (isParticle(node) ? readParticle(node, out) : readContainer(node, out)),
      pivotOf: (node) => (isParticle(node) ? { x: 0, y: 0 } : pivotOf(node)),
      mirror(node, axis) {
        if (isParticle(node)) node[axis === "x" ? "scaleX" : "scaleY"] *= -1;
        else node.scale[axis] *= -1;
      },
      // Masks are not measurable, and nor are the adapter's own drawings.
      isShown: (node) => isParticle(node) || (node.visible && node.measurable),
      outlinesOf: (node) => (isParticle(node) ? outlinesOfParticle(node) : outlinesOfContainer(node)),
      coversChildren: (node) => !isParticle(node) && hitAreaOf(node) !== undefined,
      watchOutlines: (node, detector) =>
        isParticle(node) ? watchParticle(node, detector) : watchContainer(node, detector),
      revisionOf: (node) => (isParticle(node) ? undefined : revisionOfContainer(node)),
      outlineRemedy: "draw it or give it its children first. For a ParticleContainer, use addInstances",
      quadBatch: (name) => new PixiQuadBatch(root, name),
      painter: (name) => new PixiPainter(root, name),
    }),
  );
}

/** `origin`, which early versions of PixiJS 8 lack, moves the point that a container turns about, but not its picture. */
function pivotOf({ _pivot: pivot, _origin: origin }: Container): Vector {
  return { x: pivot.x + (origin?.x ?? 0), y: pivot.y + (origin?.y ?? 0) };
}

/** Reads the fields behind `scale`, `skew`, `pivot` and `origin`, whose getters would give each container four new points. */
function readContainer(container: Container, out: LocalTransform): void {
  const { position, rotation, _scale: scale, _skew: skew, _pivot: pivot, _origin: origin } = container;
  const { inner } = out;
  const originX = origin ? origin.x : 0;
  const originY = origin ? origin.y : 0;
  out.x = position.x + originX;
  out.y = position.y + originY;
  out.rotation = rotation;
  inner.setScale(scale.x, scale.y, 0, 0);
  if (skew.x !== 0 || skew.y !== 0) {
    inner.a = Math.cos(skew.y) * scale.x;
    inner.b = Math.sin(skew.y) * scale.x;
    inner.c = Math.sin(skew.x) * scale.y;
    inner.d = Math.cos(skew.x) * scale.y;
  }
  const pivotX = pivot.x + originX;
  const pivotY = pivot.y + originY;
  inner.x = 0 - inner.a * pivotX - inner.c * pivotY;
  inner.y = 0 - inner.b * pivotX - inner.d * pivotY;
}
