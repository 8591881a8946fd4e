import type { Flat, Vector } from "../../2d/index.js";
import type { PhysicsTick, SceneGraph } from "../binding.js";
import type { ChangeDetector } from "../change-detector.js";
import type { NodeWatch } from "../node-watch.js";
import type { Affine } from "./affine.js";
import type { LocalTransform } from "./local-transform.js";
import type { Outline } from "./outline.js";
import type { FlatWatchable } from "./watch.js";

/** What the nodes of every 2D engine have. */
export interface FlatNode {
  x: number;
  y: number;
  rotation: number;
}

/** Draws the debug overlay's lines and labels in the world's coordinates, from scratch in each frame. */
export interface Painter {
  /** True once the game has cleared it out of the scene. */
  readonly isLost: boolean;
  /** The length in the world of one CSS pixel on the screen. */
  readonly pixel: number;
  /** Wipes the last frame. */
  begin(): void;
  line(points: readonly Vector[], width: number, color: number, alpha?: number): void;
  /** Writes a word `LABEL_SIZE` CSS pixels high, with the middle of its top at the point. */
  label(text: string, point: Vector, color: number): void;
  end(): void;
  destroy(): void;
}

/** Draws many quadrilaterals of one colour, for the tracers. */
export interface QuadBatch {
  /** True once the game has cleared it out of the scene. */
  readonly isLost: boolean;
  /** Replaces what was drawn. Each quad has eight numbers: the x and y of its four corners, in order round it. */
  draw(corners: Float32Array, count: number, color: number): void;
  destroy(): void;
}

/** Everything that a 2D engine has to supply. A node's own frame is the one in which its children are placed. */
export interface FlatEngine<SceneNode extends FlatNode> {
  readonly graph: SceneGraph<SceneNode> & Required<Pick<SceneGraph<SceneNode>, "childrenOf">>;
  /** Fills in where a node is within its parent. It runs for every node at every step, so it must not allocate. */
  readLocal(node: SceneNode, out: LocalTransform): void;
  /** Makes the engine's subclass of `FlatWatch` for a node. */
  newWatch(accessor: FlatWatchable, node: SceneNode, hasArt: boolean): NodeWatch<Flat>;
  /** The point of its own frame that a node turns about when it is not flipped. */
  pivotOf(node: SceneNode): Vector;
  /** Mirrors a node in the way that a game would. */
  mirror(node: SceneNode, axis: "x" | "y"): void;
  /** True if a child is drawn whenever its parent is. */
  isShown(child: SceneNode): boolean;
  /** The outlines of what the node itself draws, in its own frame, which `toWorld` maps to the world. */
  outlinesOf(node: SceneNode, toWorld: Affine): readonly Outline[];
  /** True if those outlines stand for the node's children too, as a hit area does. */
  coversChildren(node: SceneNode): boolean;
  /** Notes the values that those two depend on, apart from any that the watch compares by itself. */
  watchOutlines(node: SceneNode, detector: ChangeDetector): void;
  /** Ends the error about a node that has no outline: "pass a shape, or …". */
  readonly outlineRemedy: string;
  /** Returns a function that keeps a gun's breech on its pivot, in an engine whose flips would move it. */
  steadyBreech?(gun: SceneNode, artAngle: number): () => void;
  /** For a node that a physics engine moves on a clock of its own. */
  readonly tickOf?: (node: SceneNode) => PhysicsTick<Flat> | undefined;
  quadBatch(name: string): QuadBatch;
  painter(name: string): Painter;
}
