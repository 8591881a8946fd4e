import type { Flat, Vector } from "../../2d/index.js";
import type { GunArt } from "../binding.js";
import type { AnyTurret, Options } from "../core.js";
import { NodeWatch } from "../node-watch.js";
import { passes } from "../passes.js";
import type { ScenePose } from "../poses.js";
import type { FlatAccessor, FlatScene } from "./accessor.js";
import { invert, mapAngle } from "./affine.js";
import type { FlatNode } from "./engine.js";
import { LocalTransform } from "./local-transform.js";
import { frameOfBarrel, mapOfPose } from "./poses.js";

/** A gun's picture, which pivots on the point that it turns about. */
export class FlatGunArt<SceneNode extends FlatNode> implements GunArt<Flat> {
  readonly #scene: FlatScene<SceneNode>;
  readonly #node: SceneNode;
  readonly #accessor: FlatAccessor<SceneNode>;
  readonly #artAngle: number;
  /** The gun's own body. If that is its mount, the mount is wherever the picture is. */
  readonly #ownBody: unknown;
  #steady: (() => void) | undefined;
  /** Whether the picture is drawn mirrored on a mount that is not. */
  readonly #isReversed: boolean;
  #wasMountMirrored = false;

  constructor(
    scene: FlatScene<SceneNode>,
    node: SceneNode,
    artAngle: number,
    mount: ScenePose<Flat>,
    ownBody: unknown,
  ) {
    this.#scene = scene;
    this.#node = node;
    this.#accessor = scene.accessorOf(node);
    this.#accessor.beforeGun = new LocalTransform();
    scene.engine.readLocal(node, this.#accessor.beforeGun);
    this.#artAngle = artAngle;
    this.#ownBody = ownBody;
    this.#isReversed = !mount.mirrored && this.#accessor.read().mirrored;
  }

  frame(mount: ScenePose<Flat>): ScenePose<Flat> {
    const transform = this.#accessor.read();
    return frameOfBarrel(transform.position, mapAngle(transform.map, this.#artAngle), mount.mirrored);
  }

  /** Art that is beside its mount and unturned gives no resting angle, so the turret rests along its mount. */
  settings(mount: ScenePose<Flat>, isCarried: boolean): Options {
    const transform = this.#accessor.read();
    if (transform.isCollapsed || (!isCarried && this.#node.rotation === 0)) return {};
    return { angle: mapAngle(invert(mapOfPose(mount)), mapAngle(transform.map, this.#artAngle)) };
  }

  pose(turret: AnyTurret<Flat>, mount: ScenePose<Flat>, origin: Vector | undefined): void {
    const isOwnMount = this.#ownBody !== undefined && turret.mount === this.#ownBody;
    if (mount.mirrored !== this.#wasMountMirrored && !isOwnMount) this.#mirrorWith(mount);
    this.#steady ??= this.#scene.engine.steadyBreech?.(this.#node, this.#artAngle);
    this.#steady?.();
    passes.noteMoved();
    this.#accessor.point(this.#artAngle, mapAngle(mapOfPose(mount), turret.localAngle));
    if (origin && !isOwnMount) this.#accessor.moveTo(origin);
  }

  watch(carrier: object | undefined): NodeWatch<Flat> | undefined {
    return NodeWatch.ofGun([this.#accessor], carrier && this.#scene.accessorOf(carrier as SceneNode));
  }

  /** Keeps the picture the right way up when its mount flips, unless its container or the game has flipped it already. */
  #mirrorWith({ mirrored = false }: ScenePose<Flat>): void {
    this.#wasMountMirrored = mirrored;
    if (this.#accessor.read().mirrored !== (mirrored !== this.#isReversed)) this.#accessor.mirror("y");
  }
}
