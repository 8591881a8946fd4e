import type { Container } from "pixi.js";
import type { Flat, Vector } from "../2d/index.js";
import type { EngineBinding, SceneGraph } from "../adapter/binding.js";
import { type Affine, compose, scale, shift } from "../adapter/flat/affine.js";
import { flatBinding } from "../adapter/flat/binding.js";
import { outlinesOfContainer } from "./outlines.js";
import { drawings, PixiPainter } from "./painter.js";

/** The world is in the frame of `root`, so that scrolling or zooming that moves nothing. */
export function pixiBinding(root: Container): EngineBinding<Flat, Container> {
  return flatBinding({
    graph: graphOf(root),
    positionOf: (container) => plusOrigin(container, container.position),
    innerOf,
    pivotOf,
    mirror(container, axis) {
      container.scale[axis] *= -1;
    },
    outlinesOf: outlinesOfContainer,
    childrenOf: ({ children }) => children.filter((child) => child.visible && !isUnseen(child)),
    outlineRemedy: "draw it or give it its children first",
    painter: (name, isOverlay) => new PixiPainter(root, name, isOverlay),
  });
}

export function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null && "groupTransform" in value;
}

function graphOf(root: Container): SceneGraph<Container> {
  return {
    isNode: isContainer,
    check(call, value) {
      if (!isContainer(value))
        throw new TypeError(`${call}: wants a Container such as a Sprite, but got ${String(value)}`);
      if (value.destroyed) throw new RangeError(`${call}: ${describe(value)} has been destroyed; make a new one`);
      if (value === root) throw new RangeError(`${call}: that is the container of the whole world; pass one within it`);
    },
    describe,
    parentOf: ({ parent }) => (parent && parent !== root ? parent : undefined),
    isHidden: (container) => !container.visible,
    onDestroyed: (container, listener) => container.once("destroyed", listener),
    membership: {
      isInScene(container) {
        let holder: Container | null = container;
        while (holder && holder !== root) holder = holder.parent;
        return holder === root;
      },
      onAdded(container, listener) {
        container.on("added", listener);
        return () => container.off("added", listener);
      },
    },
  };
}

/** A destroyed container has no position left. */
function describe({ label, position, renderPipeId = "container" }: Container): string {
  return `the ${renderPipeId}${label ? ` "${label}"` : ""}${position ? ` at (${position.x}, ${position.y})` : ""}`;
}

/** A mask, or what the adapter has drawn. */
function isUnseen(child: Container): boolean {
  return drawings.has(child) || !child.measurable;
}

/** `origin`, which early versions of PixiJS 8 lack, moves the point that it turns about without moving the picture. */
function plusOrigin({ origin }: Container, { x, y }: Vector): Vector {
  return { x: x + (origin?.x ?? 0), y: y + (origin?.y ?? 0) };
}

function pivotOf(container: Container): Vector {
  return plusOrigin(container, container.pivot);
}

function innerOf(container: Container): Affine {
  const { skew, scale: size } = container;
  const { x, y } = pivotOf(container);
  const slant = { a: Math.cos(skew.y), b: Math.sin(skew.y), c: Math.sin(skew.x), d: Math.cos(skew.x), x: 0, y: 0 };
  return compose(slant, scale(size.x, size.y), shift(-x, -y));
}
