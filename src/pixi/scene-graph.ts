import type { Container } from "pixi.js";
import type { FlatEngine } from "../adapter/flat/engine.js";
import { isParticle, type ParticleRegistry, type PixiNode } from "./particles.js";

const NONE: readonly never[] = [];

export function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null && "groupTransform" in value;
}

function isNode(value: unknown): value is PixiNode {
  return isContainer(value) || (typeof value === "object" && value !== null && isParticle(value as PixiNode));
}

/** The tree within `root`. A particle counts as a child of its `ParticleContainer`. */
export function graphOf(root: Container, particles: ParticleRegistry): FlatEngine<PixiNode>["graph"] {
  const containerOf = (node: PixiNode): Container | undefined =>
    isParticle(node) ? particles.containerOf(node) : node;
  return {
    isNode,
    check(call, value) {
      if (!isNode(value)) throw new TypeError(`${call}: wants a Container such as a Sprite, but got ${String(value)}`);
      if (isParticle(value)) {
        if (particles.find(value)) return;
        throw new RangeError(`${call}: ${describe(value)} is in no ParticleContainer that was passed to addInstances`);
      }
      if (value.destroyed) throw new RangeError(`${call}: ${describe(value)} has been destroyed; make a new one`);
      if (value === root) throw new RangeError(`${call}: that is the container of the whole world; pass one within it`);
    },
    describe,
    parentOf(node) {
      const parent = isParticle(node) ? particles.containerOf(node) : node.parent;
      return parent && parent !== root ? parent : undefined;
    },
    childrenOf: (node) => (isParticle(node) ? NONE : node.children),
    objectOf: (node) => containerOf(node) ?? node,
    isHidden: (node) => !isParticle(node) && !node.visible,
    onDestroyed(node, listener) {
      if (isParticle(node)) particles.onRemoved(node, listener);
      else node.once("destroyed", listener);
    },
    membership: {
      isInScene(node) {
        let holder: Container | null | undefined = containerOf(node);
        while (holder && holder !== root) holder = holder.parent;
        return holder === root;
      },
      onAdded(node, listener) {
        if (isParticle(node)) return () => {};
        node.on("added", listener);
        return () => node.off("added", listener);
      },
    },
  };
}

export function describe(node: PixiNode): string {
  if (isParticle(node)) return `the particle at (${node.x}, ${node.y})`;
  // A destroyed container has no position left.
  const { label, position, renderPipeId = "container" } = node;
  const kind = renderPipeId === "particle" ? "particle container" : renderPipeId;
  return `the ${kind}${label ? ` "${label}"` : ""}${position ? ` at (${position.x}, ${position.y})` : ""}`;
}
