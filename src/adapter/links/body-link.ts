import type { Dimension } from "../../index.js";
import { type FastPath, isDeactivated, type NodeTransform, type ShapeReader } from "../binding.js";
import type { AnyBody } from "../core.js";
import { named, withErrorContext } from "../errors.js";
import type { ScenePose } from "../poses.js";
import { BodyMover } from "./body-mover.js";
import { GeneratedParts } from "./generated-parts.js";
import { EnabledState, type Link, type LinkContext } from "./link.js";

/** Keeps a body on a node as the node moves, turns, scales, flips, changes its art, and goes in and out of a pool. */
export class BodyLink<D extends Dimension, SceneNode> implements Link<D, SceneNode> {
  fastPath: FastPath<D> | undefined;
  readonly node: SceneNode;
  readonly owned: AnyBody<D>;
  readonly accessor: ShapeReader<D>;
  wasInScene = false;
  readonly #context: LinkContext<D, SceneNode>;
  readonly #mover: BodyMover<D, SceneNode>;
  readonly #generatedParts: GeneratedParts<D>;
  readonly #enabledState: EnabledState;
  /** The last shape that the reader gave. A shape that the game sets on the body stays until this changes. */
  #shape: D["shape"];
  #hasReshaped = false;
  #hasGeneratedParts = false;
  /** The node was in the fight at the last step, and the world still has the shape and parts that were read then. */
  #isUpToDate = false;
  #mustCheckArt: boolean;

  /** The body is already where the node is. `generatedParts` are given for a body that the world already had. */
  constructor(
    context: LinkContext<D, SceneNode>,
    node: SceneNode,
    body: AnyBody<D>,
    reader: ShapeReader<D>,
    generatedParts?: Map<string, AnyBody<D>>,
  ) {
    this.node = node;
    this.owned = body;
    this.accessor = reader;
    this.#context = context;
    this.#shape = body.shape;
    this.#mustCheckArt = !generatedParts;
    this.#mover = new BodyMover(context, body, reader.read(), !generatedParts);
    this.#generatedParts = new GeneratedParts(context.world, context.binding.poses, body);
    this.#enabledState = new EnabledState(body);
    if (generatedParts) this.resync(false, generatedParts);
    this.#readShape(reader.read(), false);
  }

  frame(): ScenePose<D> {
    return this.accessor.read();
  }

  identify(part: number, key: string | undefined): object {
    return { object: this.node, ...this.accessor.identify(part, key) };
  }

  setGoal(seconds: number): void {
    this.leaveFastPath();
    const transform = this.accessor.read();
    try {
      if (this.owned.enabled && !transform.isCollapsed) this.#mover.setDistantGoal(transform, seconds);
    } catch (error) {
      throw named(this.#describe(), error);
    }
  }

  read(seconds: number): void {
    this.leaveFastPath();
    try {
      const transform = this.accessor.read();
      const hasSameShape = this.#isUpToDate && !this.#isAway(transform) && this.accessor.hasSameShape?.();
      if (this.owned.removed) return;
      if (!hasSameShape) this.#readShape(transform, false);
      if (this.#mustCheckArt) {
        this.#mustCheckArt = false;
        this.accessor.checkHasArt?.();
      }
      if (!this.#isUpToDate) return;
      if (this.#hasGeneratedParts) this.#generatedParts.shareSettings();
      this.#mover.setGoal(transform, seconds);
      const tick = this.#context.binding.tickOf?.(this.node);
      this.#mover.advance(seconds, tick);
      const mayHandOver = this.accessor.fastPath && hasSameShape && !tick;
      const steady = mayHandOver && this.#mover.handOver();
      const fastPath = steady ? this.accessor.fastPath?.(steady) : undefined;
      this.fastPath = fastPath && this.#hasGeneratedParts ? sharingSettings(fastPath, this.#generatedParts) : fastPath;
    } catch (error) {
      this.#isUpToDate = false;
      throw named(this.#describe(), error);
    }
  }

  refresh(): void {
    this.accessor.invalidate();
    this.rejoin();
  }

  rejoin(): void {
    this.leaveFastPath();
    withErrorContext(
      () => this.#describe(),
      () => this.#readShape(this.accessor.read(), true),
    );
  }

  resync(mustFollow: boolean, generatedParts: Map<string, AnyBody<D>> | undefined): void {
    this.leaveFastPath();
    this.#isUpToDate = false;
    this.#mover.resync(this.accessor, mustFollow);
    this.#generatedParts.adopt(generatedParts);
    this.#enabledState.resync(this.#isAway(this.accessor.read()));
    this.accessor.resync?.(this.#generatedParts.keys);
    if (this.#hasReshaped) this.#shape = this.owned.shape;
  }

  leaveFastPath(): void {
    if (this.fastPath) this.#mover.takeBack(this.fastPath.stop());
    this.fastPath = undefined;
  }

  #isAway(transform: NodeTransform<D>): boolean {
    if (transform.isCollapsed) return true;
    return this.accessor.isDeactivated?.() ?? isDeactivated(this.#context.binding.graph, this.node);
  }

  /** Updates the body's shape and generated parts, and disables the body while its node has nothing to hit. */
  #readShape(transform: NodeTransform<D>, mustJump: boolean): void {
    this.#isUpToDate = false;
    const shape = this.#isAway(transform) ? undefined : this.accessor.shape();
    const jumps = this.#enabledState.follow(!shape) || mustJump;
    if (!shape) return;
    if (shape !== this.#shape) {
      this.owned.shape = this.#shape = shape;
      this.#hasReshaped = true;
    }
    if (jumps) this.#mover.jump(transform);
    this.#generatedParts.travel = jumps || this.#mover.isBeforeFirstStep ? "teleport" : "moveTo";
    this.accessor.updateParts(this.#generatedParts);
    this.#generatedParts.shareSettings();
    this.#hasGeneratedParts = this.#generatedParts.keys.size > 0;
    this.#isUpToDate = true;
  }

  #describe(): string {
    return this.#context.binding.graph.describe(this.node);
  }
}

/** A fast path that also copies to a body's generated parts whatever the game has set on the body. */
function sharingSettings<D extends Dimension>(fastPath: FastPath<D>, parts: GeneratedParts<D>): FastPath<D> {
  return {
    isUnchanged: () => fastPath.isUnchanged(),
    stop: () => fastPath.stop(),
    step(seconds) {
      const hasStepped = fastPath.step(seconds);
      if (hasStepped) parts.shareSettings();
      return hasStepped;
    },
  };
}
