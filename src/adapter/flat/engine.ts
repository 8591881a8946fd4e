import type { Vector } from "../../2d/index.js";
import type { SceneGraph } from "../binding.js";
import type { Affine } from "./affine.js";
import type { Outline } from "./outline.js";

/** What the nodes of every 2D engine have. */
export interface FlatNode {
  x: number;
  y: number;
  rotation: number;
}

/** Draws lines and words in the world's coordinates, from scratch in each frame. */
export interface Painter {
  readonly isLost: boolean;
  /** One CSS pixel of the screen, in the world. */
  readonly pixel: number;
  /** Wipes it. */
  begin(): void;
  line(points: readonly Vector[], width: number, color: number, alpha?: number): void;
  /** Writes a word `LABEL_SIZE` CSS pixels high, with the middle of its top at the point. */
  label(text: string, point: Vector, color: number): void;
  end(): void;
  destroy(): void;
}

/** All that a 2D engine has to supply. A node's own frame is the one in which its children are placed. */
export interface FlatEngine<SceneNode extends FlatNode> {
  readonly graph: SceneGraph<SceneNode>;
  /** The point of its parent's frame that it turns about. */
  positionOf(node: SceneNode): Vector;
  /** What is done to its own frame before it is turned and moved: scale, skew, flips. */
  innerOf(node: SceneNode): Affine;
  /** The point of its own frame that it turns about, flips aside. */
  pivotOf(node: SceneNode): Vector;
  /** Mirrors it in the way that a game would. */
  mirror(node: SceneNode, axis: "x" | "y"): void;
  /** Its outline in its own frame, which `toWorld` maps to the world; `undefined` if only its children have one. */
  outlinesOf(node: SceneNode, toWorld: Affine): Outline[] | undefined;
  /** Those that are drawn. */
  childrenOf(node: SceneNode): readonly SceneNode[];
  /** What to do about a node that has no outline. */
  readonly outlineRemedy: string;
  /** Returns what keeps a gun's breech on its pivot, in an engine whose flips would move it. */
  steadyBreech?(gun: SceneNode, artAngle: number): () => void;
  /** `isOverlay`: it goes above the tracers. */
  painter(name: string, isOverlay: boolean): Painter;
}
