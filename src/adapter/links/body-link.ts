import type { Dimension } from "../../index.js";
import { isDeactivated, type ShapeReader } from "../binding.js";
import type { AnyBody } from "../core.js";
import { named, withErrorContext } from "../errors.js";
import type { ScenePose } from "../poses.js";
import { BodyMover } from "./body-mover.js";
import { GeneratedParts } from "./generated-parts.js";
import { EnabledState, type Link, type LinkContext } from "./link.js";

/** Keeps a body on a node as that moves, turns, scales, flips, and goes in and out of a pool. */
export class BodyLink<D extends Dimension, SceneNode> implements Link<D, SceneNode> {
  readonly node: SceneNode;
  readonly owned: AnyBody<D>;
  readonly #context: LinkContext<D, SceneNode>;
  readonly #reader: ShapeReader<D>;
  readonly #mover: BodyMover<D, SceneNode>;
  readonly #generatedParts: GeneratedParts<D>;
  readonly #enabledState: EnabledState;
  /** The last that the shape reader gave. A shape that the game sets on the body stays until this changes. */
  #shape: D["shape"];
  #hasReshaped = false;
  /** Where the last step found it, if it was in the fight and nothing has happened since. */
  #lastPose: ScenePose<D> | undefined;

  /** The body is already where the node is. `generated parts` are given for a body that is not new. */
  constructor(
    context: LinkContext<D, SceneNode>,
    node: SceneNode,
    body: AnyBody<D>,
    reader: ShapeReader<D>,
    generatedParts?: Map<string, AnyBody<D>>,
  ) {
    this.node = node;
    this.owned = body;
    this.#context = context;
    this.#reader = reader;
    this.#shape = body.shape;
    this.#mover = new BodyMover(context, body, reader.read());
    this.#generatedParts = new GeneratedParts(context.world, context.binding.poses, body);
    this.#enabledState = new EnabledState(body);
    if (generatedParts) this.resync(false, generatedParts);
    this.#readState(false);
  }

  frame(): ScenePose<D> {
    return this.#reader.read();
  }

  identify(part: number, key: string | undefined): object {
    return { object: this.node, ...this.#reader.identify(part, key) };
  }

  setGoal(seconds: number): void {
    const transform = this.#reader.read();
    if (this.owned.enabled && !transform.isCollapsed)
      this.#withErrorContext(() => this.#mover.setGoal(transform, seconds));
  }

  read(seconds: number): void {
    try {
      const isUnchanged =
        this.#lastPose && this.#reader.isUnchanged?.() && !isDeactivated(this.#context.binding.graph, this.node);
      if (!isUnchanged) this.#lastPose = this.owned.removed ? undefined : this.#readState(false);
      if (!this.#lastPose) return;
      this.#mover.setGoal(this.#lastPose, seconds);
      this.#mover.advance(seconds, this.#context.binding.tickOf?.(this.node));
    } catch (error) {
      this.#lastPose = undefined;
      throw named(this.#context.binding.graph.describe(this.node), error);
    }
  }

  refresh(): void {
    this.#lastPose = undefined;
    this.#reader.invalidate();
    this.#withErrorContext(() => this.#readState(true));
  }

  resync(mustFollow: boolean, generatedParts: Map<string, AnyBody<D>> | undefined): void {
    this.#lastPose = undefined;
    this.#mover.resync(this.#reader, mustFollow);
    this.#generatedParts.adopt(generatedParts);
    this.#enabledState.resync(this.#isAway);
    this.#reader.resync?.(this.#generatedParts.keys);
    if (this.#hasReshaped) this.#shape = this.owned.shape;
  }

  get #isAway(): boolean {
    return this.#reader.read().isCollapsed || isDeactivated(this.#context.binding.graph, this.node);
  }

  /** Brings all but the pose up to date, and returns that; `undefined` while the node is out of the fight. */
  #readState(mustJump: boolean): ScenePose<D> | undefined {
    const transform = this.#reader.read();
    const isAway = transform.isCollapsed || isDeactivated(this.#context.binding.graph, this.node);
    const shape = isAway ? undefined : this.#reader.shape();
    const jumps = this.#enabledState.follow(!shape) || mustJump;
    if (!shape) return undefined;
    if (shape !== this.#shape) {
      this.owned.shape = this.#shape = shape;
      this.#hasReshaped = true;
    }
    if (jumps) this.#mover.jump(transform);
    this.#generatedParts.travel = jumps ? "teleport" : "moveTo";
    this.#reader.updateParts(this.#generatedParts);
    this.#generatedParts.shareSettings();
    return transform;
  }

  #withErrorContext(action: () => unknown): void {
    withErrorContext(() => this.#context.binding.graph.describe(this.node), action);
  }
}
