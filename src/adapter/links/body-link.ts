import type { Dimension } from "../../index.js";
import { isDeactivated, type NodeTransform, type ShapeReader, type Watch } from "../binding.js";
import type { AnyBody } from "../core.js";
import { withErrorContext } from "../errors.js";
import type { ScenePose } from "../poses.js";
import { BodyMover } from "./body-mover.js";
import { EnabledState } from "./enabled-state.js";
import { GeneratedParts } from "./generated-parts.js";
import type { Link, LinkContext } from "./link.js";

/** Keeps a body on a node as the node moves, turns, scales, flips, changes its art, and goes in and out of a pool. */
export class BodyLink<D extends Dimension, SceneNode> implements Link<D, SceneNode> {
  /** While it holds, the world has the shape and parts that the node has. */
  watch: Watch<D> | undefined;
  steadyMover: BodyMover<D, SceneNode> | undefined;
  readonly node: SceneNode;
  readonly owned: AnyBody<D>;
  wasInScene = false;
  readonly #context: LinkContext<D, SceneNode>;
  readonly #reader: ShapeReader<D>;
  readonly #mover: BodyMover<D, SceneNode>;
  readonly #generatedParts: GeneratedParts<D>;
  readonly #enabledState: EnabledState;
  /** The last shape that the reader gave. A shape that the game sets on the body stays until this changes. */
  #shape: D["shape"];
  #hasReshaped = false;
  #hasGeneratedParts = false;
  /** At the last reading, the node was shown and had something to hit. */
  #isSolid = false;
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
    this.#reader = reader;
    this.#context = context;
    this.#shape = body.shape;
    this.#mustCheckArt = !generatedParts;
    this.#mover = new BodyMover(context, body, reader.read(), !generatedParts);
    this.#generatedParts = new GeneratedParts(context.world, context.binding.poses, body);
    this.#enabledState = new EnabledState(body, this);
    if (generatedParts) this.resync(false, generatedParts);
    this.#readShape(reader.read(), false);
  }

  frame(): ScenePose<D> {
    return this.#reader.read();
  }

  identify(part: number, key: string | undefined): object {
    return { object: this.node, ...this.#reader.identify(part, key) };
  }

  generatedParts(): Map<string, AnyBody<D>> {
    return this.#generatedParts.bodies();
  }

  setGoal(seconds: number): void {
    const transform = this.#reader.read();
    if (!transform.isCollapsed) this.#mover.setDistantGoal(transform, seconds);
  }

  read(seconds: number): void {
    if (this.owned.removed) return;
    let pose = this.watch?.holds() ? this.watch.pose() : undefined;
    if (!pose) {
      const transform = this.#reader.read();
      this.#readShape(transform, false);
      pose = transform;
    } else if (this.#hasGeneratedParts) this.#generatedParts.shareSettings();
    if (this.#mustCheckArt) {
      this.#mustCheckArt = false;
      this.#reader.checkHasArt?.();
    }
    const tick = this.#context.binding.tickOf?.(this.node);
    const isAtRest = !this.#isSolid || this.#mover.step(pose, seconds, tick);
    if (this.watch) this.watch.isIdle = isAtRest && !this.#hasGeneratedParts;
    this.steadyMover = this.#isSolid && !tick && !this.#hasGeneratedParts ? this.#mover : undefined;
  }

  refresh(): void {
    this.#reader.invalidate();
    this.rejoin();
  }

  rejoin(): void {
    withErrorContext(
      () => this.#describe(),
      () => this.#readShape(this.#reader.read(), true),
    );
  }

  resync(mustFollow: boolean, generatedParts: Map<string, AnyBody<D>> | undefined): void {
    this.wake();
    this.#mover.resync(this.#reader, mustFollow);
    this.#generatedParts.adopt(generatedParts);
    this.#enabledState.resync(this.#isAway(this.#reader.read()));
    this.#reader.resync?.(this.#generatedParts.keys);
    if (this.#hasReshaped) this.#shape = this.owned.shape;
  }

  wake(): void {
    this.watch?.end();
    this.watch = this.steadyMover = undefined;
  }

  #isAway(transform: NodeTransform<D>): boolean {
    return transform.isCollapsed || isDeactivated(this.#context.binding.graph, this.node);
  }

  /** Updates the body's shape and generated parts, and disables the body while its node has nothing to hit. */
  #readShape(transform: NodeTransform<D>, mustJump: boolean): void {
    this.wake();
    this.#isSolid = this.#hasGeneratedParts = false;
    const isAway = this.#isAway(transform);
    const shape = isAway ? undefined : this.#reader.shape();
    const jumps = this.#enabledState.follow(!shape) || mustJump;
    if (shape) this.#show(shape, transform, jumps);
    this.watch = this.#reader.watch?.(!isAway);
  }

  #show(shape: D["shape"], transform: NodeTransform<D>, jumps: boolean): void {
    if (shape !== this.#shape) {
      this.owned.shape = this.#shape = shape;
      this.#hasReshaped = true;
    }
    if (jumps) this.#mover.jump(transform);
    this.#generatedParts.travel = jumps || this.#mover.isBeforeFirstStep ? "teleport" : "moveTo";
    this.#reader.updateParts(this.#generatedParts);
    this.#generatedParts.shareSettings();
    this.#hasGeneratedParts = this.#generatedParts.keys.size > 0;
    this.#isSolid = true;
  }

  #describe(): string {
    return this.#context.binding.graph.describe(this.node);
  }
}
