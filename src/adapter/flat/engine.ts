import type { Vector } from "../../2d/index.js";
import type { SceneGraph } from "../face.js";
import type { Affine } from "./affine.js";
import type { Figure } from "./figure.js";

/** What the things of every 2D engine have. */
export interface FlatThing {
  x: number;
  y: number;
  rotation: number;
}

/** Draws lines and words in the world's coordinates, from scratch in each frame. */
export interface Pen {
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

/** All that a 2D engine has to supply. A thing's own frame is the one in which its children are placed. */
export interface FlatEngine<Thing extends FlatThing> {
  readonly graph: SceneGraph<Thing>;
  /** The point of its parent's frame that it turns about. */
  anchorOf(thing: Thing): Vector;
  /** What is done to its own frame before it is turned and moved: scale, skew, flips. */
  innerOf(thing: Thing): Affine;
  /** The point of its own frame that it turns about, flips aside. */
  pivotOf(thing: Thing): Vector;
  /** Mirrors it in the way that a game would. */
  mirror(thing: Thing, axis: "x" | "y"): void;
  /** Its outline in its own frame, which `toWorld` maps to the world; `undefined` if only its children have one. */
  figuresOf(thing: Thing, toWorld: Affine): Figure[] | undefined;
  /** Those that are drawn. */
  childrenOf(thing: Thing): readonly Thing[];
  /** What to do about a thing that has no outline. */
  readonly outlineRemedy: string;
  /** Returns what keeps a gun's breech on its pivot, in an engine whose flips would move it. */
  steadyBreech?(gun: Thing, artAngle: number): () => void;
  /** `isOverlay`: it goes above the tracers. */
  pen(name: string, isOverlay: boolean): Pen;
}
