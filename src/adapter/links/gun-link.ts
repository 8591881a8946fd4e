import type { Dimension } from "../../index.js";
import {
  type GunArt,
  type GunWatch,
  isDeactivated,
  type NodeTransform,
  type TransformAccessor,
  type Watch,
} from "../binding.js";
import { type AnyBody, type AnyTurret, optionsVersionOf } from "../core.js";
import { along, copyPose, isSamePoint, isSamePose, type ScenePose } from "../poses.js";
import { isImplicitMount } from "./body-role.js";
import { EnabledState } from "./enabled-state.js";
import { addImplicitMount, containerPoseOf, linkImplicitMount } from "./implicit-mount.js";
import type { Link, LinkContext } from "./link.js";

/** True if the scene graph takes the gun wherever its mount goes. */
export function isCarried<D extends Dimension, SceneNode>(
  context: LinkContext<D, SceneNode>,
  gun: SceneNode,
  mount: AnyBody<D> | undefined,
): boolean {
  if (!mount || isImplicitMount(mount)) return true;
  const { graph } = context.binding;
  for (let node: SceneNode | undefined = gun; node; node = graph.parentOf(node)) {
    if (context.soleBodyOf(node) === mount) return true;
  }
  return false;
}

/**
 * Keeps a gun's art and its turret together. Art that is within its mount's node decides where the turret is. Art that
 * is beside its mount's node is put on the turret, whose place then scales and flips with that node.
 */
export class GunLink<D extends Dimension, SceneNode> implements Link<D, SceneNode> {
  readonly node: SceneNode;
  readonly owned: AnyTurret<D> | undefined;
  /** While it holds, the art is where `write` last put it on its mount. */
  watch: GunWatch<D> | undefined;
  wasInScene = false;
  /** Set for art that was scaled to zero when it was added, and so could not be read. It is not posed until this runs. */
  onFirstSized: (() => void) | undefined;
  readonly #context: LinkContext<D, SceneNode>;
  readonly #turret: AnyTurret<D>;
  readonly #art: GunArt<D>;
  readonly #accessor: TransformAccessor<D>;
  readonly #enabledState: EnabledState;
  /** Where the gun's container was when the link was made, and the world's time then. */
  readonly #containerPose: ScenePose<D>;
  readonly #linkedAt: number;
  #mount: AnyBody<D> | undefined;
  /** The link whose node led the mount when the art was last posed. */
  #mountLink: Link<D, SceneNode> | undefined;
  /** That link's watch, when this one's was last offered it. */
  #mountWatch: Watch<D> | undefined;
  /** Where the art's origin is in the mount's frame. */
  #artOrigin: D["vector"] | undefined;
  /** The same point in the unscaled frame of the mount's node. */
  #unscaledOrigin: D["vector"] | undefined;
  /** From the art's origin to the turret's pivot. */
  #offset: D["vector"];
  /** The turret's options and angles when the art was last posed. */
  #posedOptions: object | undefined;
  #posedAngle = 0;
  #posedElevation = 0;
  /** The art has changed, or was hidden or collapsed, since `read` last looked at all of it. */
  #mustRead = true;
  /** Set by `read` for the `write` of the same step, as the game cannot edit the scene in between. */
  #wasJustFoundAsPosed = false;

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
    this.#accessor = context.binding.accessor(node);
    this.#context = context;
    this.#turret = turret;
    this.#art = art;
    this.#enabledState = new EnabledState(turret);
    this.#containerPose = copyPose(containerPoseOf(context, node));
    this.#linkedAt = context.world.time;
    this.#offset = context.binding.poses.origin.position;
  }

  frame(): ScenePose<D> {
    const mount = this.#context.frameOf(this.#turret.mount);
    const frame = this.#art.frame(mount);
    if (!this.#art.offset) return frame;
    const turned = { position: frame.position, rotation: mount.rotation };
    return { ...frame, position: this.#context.binding.poses.toWorld(turned, this.#offset) };
  }

  read(): void {
    this.#wasJustFoundAsPosed = !this.#mustRead && this.#isArtAsPosed();
    if (this.#wasJustFoundAsPosed) this.#shareMountWatch();
    if (this.#wasJustFoundAsPosed || !this.owned) return;
    const context = this.#context;
    const turret = this.#turret;
    const { poses } = context.binding;
    // Whether the gun's own body turns with the art depends on the mount.
    if (turret.mount !== this.#mount) context.leaderOf(context.bodyOf(this.node))?.wake?.();
    const isAway = this.#isAway;
    this.#mustRead = isAway;
    this.#enabledState.follow(isAway);
    if (isAway) return;
    if (!turret.mount && !isSamePose(poses, this.#containerPose, containerPoseOf(context, this.node))) {
      this.#addImplicitMount();
    }
    this.onFirstSized?.();
    this.onFirstSized = undefined;
    if (turret.mount !== this.#mount || !this.#artOrigin) return;

    const mount = context.frameOf(turret.mount);
    const artOrigin = isCarried(context, this.node, turret.mount)
      ? poses.toLocal(mount, this.#art.frame(mount).position)
      : this.#unscaledOrigin && asNodeTransform(mount)?.stretched(this.#unscaledOrigin);
    if (artOrigin && !isSamePoint(artOrigin, this.#artOrigin)) this.#moveTurret(artOrigin, this.#offset);
  }

  write(): void {
    const context = this.#context;
    const turret = this.#turret;
    const { localAngle, elevation = 0 } = turret as { localAngle: number; elevation?: number };
    const hasTurned = localAngle !== this.#posedAngle || elevation !== this.#posedElevation;
    const isAsPosed = (this.#wasJustFoundAsPosed && !hasTurned) || this.#isArtAsPosed();
    this.#wasJustFoundAsPosed = false;
    if (!isAsPosed) this.#mustRead = true;
    else if (!hasTurned) return;

    const mount = context.frameOf(turret.mount);
    const isCollapsed = asNodeTransform(mount)?.isCollapsed || this.onFirstSized !== undefined;
    const before = this.#artOrigin;
    const artOrigin = this.#followTurretPosition(isCollapsed ? undefined : asNodeTransform(mount));
    this.#posedOptions = undefined;
    if (isCollapsed) return;
    const isInPlace = artOrigin === before && this.owned && isCarried(context, this.node, turret.mount);
    this.#art.pose(turret, mount, isInPlace ? undefined : context.binding.poses.toWorld(mount, artOrigin));
    const offset = this.owned && this.#art.offset?.(turret);
    if (offset && !isSamePoint(offset, this.#offset)) this.#moveTurret(artOrigin, offset);
    this.#posedOptions = optionsVersionOf(turret);
    this.#posedAngle = localAngle;
    this.#posedElevation = elevation;
    if (isAsPosed) this.watch?.acceptMoves();
    else this.#startWatch();
  }

  rejoin(): void {
    this.#posedOptions = undefined;
    this.read();
    this.write();
  }

  resync(): void {
    // The restored turret's pivot already has the offset that suits the way its barrel points.
    if (this.owned) this.#offset = this.#art.offset?.(this.#turret) ?? this.#offset;
    this.#enabledState.resync(this.#isAway);
    this.#posedOptions = undefined;
    this.#wasJustFoundAsPosed = false;
    this.write();
  }

  /** Moves the turret to a mount that carries its art, and keeps it where the art is. */
  remount(mount: AnyBody<D>): void {
    const frame = this.#context.frameOf(mount);
    const artOrigin = this.#context.binding.poses.toLocal(frame, this.#art.frame(frame).position);
    this.#turret.set({ mount });
    this.#mount = mount;
    this.#moveTurret(artOrigin, this.#offset);
  }

  /** True if the game has changed neither the turret's options nor the art's place on its mount since the last pose. */
  #isArtAsPosed(): boolean {
    return (
      this.#posedOptions === optionsVersionOf(this.#turret) && !this.#mountLink?.isCut && this.watch?.holds() === true
    );
  }

  #shareMountWatch(): void {
    const mountWatch = this.#mountLink?.watch;
    if (mountWatch !== this.#mountWatch) this.watch?.relyOn(mountWatch);
    this.#mountWatch = mountWatch;
  }

  #startWatch(): void {
    const { mount } = this.#turret;
    const mountLink = this.#context.leaderOf(mount);
    // An implicit mount is linked to the gun's node, but follows the gun's container.
    const isOnContainer = mountLink?.node === this.node && isImplicitMount(mount);
    const carrier = isOnContainer ? this.#context.binding.graph.parentOf(this.node) : mountLink?.node;
    this.#mountLink = mountLink;
    this.#mountWatch = undefined;
    this.watch = mount && !mountLink ? undefined : this.#art.watch(carrier as object | undefined);
  }

  get #isAway(): boolean {
    const { graph } = this.#context.binding;
    const mountNode = this.#context.leaderOf(this.#turret.mount)?.node;
    return this.#accessor.read().isCollapsed || isDeactivated(graph, this.node) || isDeactivated(graph, mountNode);
  }

  /** Returns where the art's origin belongs. That is a new object if the game has moved or remounted the turret. */
  #followTurretPosition(mount: NodeTransform<D> | undefined): D["vector"] {
    const turret = this.#turret;
    const known = turret.mount === this.#mount ? this.#artOrigin : undefined;
    if (known && this.#posedOptions === optionsVersionOf(turret)) return known;
    const found = along(turret.mount?.toLocal(turret.position) ?? turret.position, this.#offset, -1);
    if (known && isSamePoint(found, known)) return known;
    this.#mount = turret.mount;
    this.#artOrigin = found;
    this.#unscaledOrigin = mount?.unstretched(found);
    return found;
  }

  /** The mount starts where the container was, so that this step sweeps the way to where the container is. */
  #addImplicitMount(): void {
    const context = this.#context;
    const mount = addImplicitMount(context, this.#containerPose);
    this.#turret.set({ mount });
    linkImplicitMount(context, this.node, this.#turret, context.world.time === this.#linkedAt);
    this.remount(mount);
  }

  #moveTurret(artOrigin: D["vector"], offset: D["vector"]): void {
    this.#turret.set({ position: along(artOrigin, offset, 1) });
    this.#artOrigin = artOrigin;
    this.#offset = offset;
  }
}

function asNodeTransform<D extends Dimension>(frame: ScenePose<D>): NodeTransform<D> | undefined {
  return "isCollapsed" in frame ? (frame as NodeTransform<D>) : undefined;
}
