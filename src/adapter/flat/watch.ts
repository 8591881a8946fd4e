import type { Flat } from "../../2d/index.js";
import type { NodeTransform } from "../binding.js";
import { ChangeDetector } from "../change-detector.js";
import { type Change, NodeWatch, type Watchable } from "../node-watch.js";
import type { ScenePose } from "../poses.js";
import type { LocalTransform } from "./local-transform.js";
import type { Scaling } from "./scaling.js";
import { FlatTransform, SCENE_TRANSFORM } from "./transform.js";

/** What a `FlatWatch` needs from a node's accessor. */
export interface FlatWatchable extends Watchable<Flat> {
  readonly isAdjusted: boolean;
  ownScaling(): Scaling;
  watchArt(detector: ChangeDetector): void;
}

const scratch = new FlatTransform();

/** The part of a watch that 2D engines share. */
export abstract class FlatWatch extends NodeWatch<Flat> {
  /** The node's pose within its parent. */
  x = Number.NaN;
  y = Number.NaN;
  rotation = Number.NaN;
  readonly #scaling: Scaling;
  readonly #accessor: FlatWatchable;
  #details: ChangeDetector | undefined;

  constructor(accessor: FlatWatchable) {
    super(accessor);
    this.#accessor = accessor;
    this.#scaling = accessor.ownScaling();
  }

  protected compareLocal(local: LocalTransform): Change {
    if (!this.#scaling.hasInner(local)) return "edited";
    if (local.x === this.x && local.y === this.y && local.rotation === this.rotation) return "none";
    this.x = local.x;
    this.y = local.y;
    this.rotation = local.rotation;
    return "moved";
  }

  /** Compares the node's outlines and children in full. The first call only notes them. */
  protected hasSameDetails(): boolean {
    const isFirst = !this.#details;
    this.#details ??= new ChangeDetector();
    this.#accessor.watchArt(this.#details);
    return !this.#details.finish() || isFirst;
  }

  protected override hasQuickPose(): boolean {
    return this.#scaling.isForEveryTurn && !this.#accessor.isAdjusted;
  }

  protected override quickPose(outer: NodeTransform<Flat> | undefined): ScenePose<Flat> {
    this.#scaling.place((outer as FlatTransform | undefined) ?? SCENE_TRANSFORM, this, scratch);
    return scratch;
  }
}
