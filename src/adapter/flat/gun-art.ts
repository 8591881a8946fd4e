import type { Flat, Vector } from "../../2d/index.js";
import type { GunArt } from "../binding.js";
import type { AnyTurret, Options } from "../core.js";
import type { ScenePose } from "../poses.js";
import { FlatAccessor } from "./accessor.js";
import { invert, mapAngle } from "./affine.js";
import type { FlatEngine, FlatNode } from "./engine.js";
import { frameOfBarrel, mapOfPose } from "./poses.js";

/** A gun's picture, which pivots on the point that it turns about. */
export class FlatGunArt<SceneNode extends FlatNode> implements GunArt<Flat> {
  readonly #engine: FlatEngine<SceneNode>;
  readonly #node: SceneNode;
  readonly #accessor: FlatAccessor<SceneNode>;
  readonly #artAngle: number;
  /** Its own body is its mount, and is wherever the picture is. */
  readonly #isOwnMount: (turret: AnyTurret<Flat>) => boolean;
  #steady: (() => void) | undefined;
  /** Whether the picture is drawn mirrored on a mount that is not. */
  readonly #isReversed: boolean;
  #wasMountMirrored = false;

  constructor(
    engine: FlatEngine<SceneNode>,
    node: SceneNode,
    artAngle: number,
    mount: ScenePose<Flat>,
    ownBody: unknown,
  ) {
    this.#engine = engine;
    this.#node = node;
    this.#accessor = new FlatAccessor(engine, node);
    this.#artAngle = artAngle;
    this.#isOwnMount = (turret): boolean => ownBody !== undefined && turret.mount === ownBody;
    this.#isReversed = !mount.mirrored && this.#accessor.read().mirrored;
  }

  frame(mount: ScenePose<Flat>): ScenePose<Flat> {
    const { position, map } = this.#accessor.read();
    return frameOfBarrel(position, mapAngle(map, this.#artAngle), mount.mirrored);
  }

  /** Art beside its mount that the game has not turned says nothing about where to rest. */
  settings(mount: ScenePose<Flat>, isCarried: boolean): Options {
    const { map, isCollapsed } = this.#accessor.read();
    if (isCollapsed || (!isCarried && this.#node.rotation === 0)) return {};
    return { angle: mapAngle(invert(mapOfPose(mount)), mapAngle(map, this.#artAngle)) };
  }

  pose(turret: AnyTurret<Flat>, mount: ScenePose<Flat>, origin: Vector | undefined): void {
    const isOwnMount = this.#isOwnMount(turret);
    if (mount.mirrored !== this.#wasMountMirrored && !isOwnMount) this.#mirrorWith(mount);
    this.#steady ??= this.#engine.steadyBreech?.(this.#node, this.#artAngle);
    this.#steady?.();
    this.#accessor.point(this.#artAngle, mapAngle(mapOfPose(mount), turret.localAngle));
    if (origin && !isOwnMount) this.#accessor.moveTo(origin);
  }

  /** Keeps the picture the right way up when its mount flips, unless a container or the game has seen to that. */
  #mirrorWith({ mirrored = false }: ScenePose<Flat>): void {
    this.#wasMountMirrored = mirrored;
    if (this.#accessor.read().mirrored !== (mirrored !== this.#isReversed)) this.#engine.mirror(this.#node, "y");
  }
}
