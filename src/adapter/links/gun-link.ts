import type { Dimension } from "../../index.js";
import { type GunArt, isDeactivated, type NodeTransform, selfAndAncestors } from "../binding.js";
import type { AnyBody, AnyTurret } from "../core.js";
import { along, isSamePoint, isSamePose, type ScenePose } from "../poses.js";
import { addImplicitMount, containerPoseOf, isImplicitMount, linkImplicitMount } from "./implicit-mount.js";
import { EnabledState, type Link, type LinkContext } from "./link.js";

/** True if the scene graph takes the gun wherever its mount goes. */
export function isCarried<D extends Dimension, SceneNode>(
  context: LinkContext<D, SceneNode>,
  gun: SceneNode,
  mount: AnyBody<D> | undefined,
): boolean {
  if (!mount || isImplicitMount(mount)) return true;
  return selfAndAncestors(context.binding.graph, gun).some((node) => context.soleBodyOf(node) === mount);
}

/**
 * Keeps a gun's art on its turret. The art's place in the mount's frame is its seat. Art that the scene graph carries
 * says where the seat is; other art is put there, and its seat scales and flips with the mount's node.
 */
export class GunLink<D extends Dimension, SceneNode> implements Link<D, SceneNode> {
  readonly node: SceneNode;
  readonly owned: AnyTurret<D> | undefined;
  /** For art that was scaled to nothing when it was added, and so could not be read. It is not posed until then. */
  onFirstSized: (() => void) | undefined;
  readonly #context: LinkContext<D, SceneNode>;
  readonly #turret: AnyTurret<D>;
  readonly #art: GunArt<D>;
  readonly #enabledState: EnabledState;
  #mount: AnyBody<D> | undefined;
  #containerPose: ScenePose<D>;
  #artOrigin: D["vector"] | undefined;
  /** The seat in the own, unscaled frame of the mount's node. */
  #unscaledOrigin: D["vector"] | undefined;
  /** From the seat to the turret's pivot. */
  #offset: D["vector"];

  /** With `follows`, nothing that is done to the art reaches the world. */
  constructor(
    context: LinkContext<D, SceneNode>,
    node: SceneNode,
    turret: AnyTurret<D>,
    art: GunArt<D>,
    follows: boolean,
  ) {
    this.node = node;
    this.owned = follows ? undefined : turret;
    this.#context = context;
    this.#turret = turret;
    this.#art = art;
    this.#enabledState = new EnabledState(turret);
    this.#containerPose = containerPoseOf(context, node);
    this.#offset = context.binding.poses.origin.position;
  }

  frame(): ScenePose<D> {
    const mount = this.#context.frameOf(this.#turret.mount);
    const { poses } = this.#context.binding;
    const frame = this.#art.frame(mount);
    return { ...frame, position: poses.toWorld({ ...mount, position: frame.position }, this.#offset) };
  }

  read(): void {
    if (!this.owned) return;
    const [context, turret] = [this.#context, this.#turret];
    const isAway = this.#isAway;
    this.#enabledState.follow(isAway);
    if (isAway) return;
    if (!turret.mount && !isSamePose(context.binding.poses, this.#containerPose, containerPoseOf(context, this.node)))
      this.#implicitMount();
    this.onFirstSized?.();
    this.onFirstSized = undefined;
    if (turret.mount !== this.#mount || !this.#artOrigin) return;

    const mount = context.frameOf(turret.mount);
    const artOrigin = isCarried(context, this.node, turret.mount)
      ? context.binding.poses.toLocal(mount, this.#art.frame(mount).position)
      : this.#unscaledOrigin && asNodeTransform(mount)?.stretched(this.#unscaledOrigin);
    if (artOrigin && !isSamePoint(artOrigin, this.#artOrigin)) this.#settle(artOrigin, this.#offset);
  }

  write(): void {
    const [context, turret] = [this.#context, this.#turret];
    const mount = context.frameOf(turret.mount);
    const isCollapsed = asNodeTransform(mount)?.isCollapsed || this.onFirstSized !== undefined;
    const found = along(turret.mount?.toLocal(turret.position) ?? turret.position, this.#offset, -1);
    const kept =
      turret.mount === this.#mount && this.#artOrigin && isSamePoint(found, this.#artOrigin)
        ? this.#artOrigin
        : undefined;
    const artOrigin = kept ?? found;
    if (!kept) {
      this.#mount = turret.mount;
      this.#artOrigin = artOrigin;
      this.#unscaledOrigin = isCollapsed ? undefined : asNodeTransform(mount)?.unstretched(artOrigin);
    }
    if (isCollapsed) return;
    const isInPlace = kept && this.owned && isCarried(context, this.node, turret.mount);
    this.#art.pose(turret, mount, isInPlace ? undefined : context.binding.poses.toWorld(mount, artOrigin));
    const offset = this.owned && this.#art.offset?.(turret);
    if (offset && !isSamePoint(offset, this.#offset)) this.#settle(artOrigin, offset);
  }

  refresh(): void {
    this.read();
    this.write();
  }

  /** The turret's pivot has the offset for where its barrel points now. */
  resync(): void {
    if (this.owned) this.#offset = this.#art.offset?.(this.#turret) ?? this.#offset;
    this.#enabledState.resync(this.#isAway);
    this.write();
  }

  /** Moves the turret to a mount that carries its art, where the art is. */
  remount(mount: AnyBody<D>): void {
    const frame = this.#context.frameOf(mount);
    const artOrigin = this.#context.binding.poses.toLocal(frame, this.#art.frame(frame).position);
    this.#turret.set({ mount });
    this.#mount = mount;
    this.#settle(artOrigin, this.#offset);
  }

  get #isAway(): boolean {
    const { binding } = this.#context;
    const carrier = this.#context.leaderOf(this.#turret.mount)?.node;
    return (
      isDeactivated(binding.graph, this.node) ||
      isDeactivated(binding.graph, carrier) ||
      binding.accessor(this.node).read().isCollapsed
    );
  }

  /** The stand starts where the container was, so that this step sweeps the way to where it is. */
  #implicitMount(): void {
    const implicitMount = addImplicitMount(this.#context, this.#containerPose);
    this.#turret.set({ mount: implicitMount });
    linkImplicitMount(this.#context, this.node, this.#turret);
    this.remount(implicitMount);
  }

  #settle(artOrigin: D["vector"], offset: D["vector"]): void {
    this.#turret.set({ position: along(artOrigin, offset, 1) });
    this.#artOrigin = artOrigin;
    this.#offset = offset;
  }
}

function asNodeTransform<D extends Dimension>(frame: ScenePose<D>): NodeTransform<D> | undefined {
  return "isCollapsed" in frame ? (frame as NodeTransform<D>) : undefined;
}
