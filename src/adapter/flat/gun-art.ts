import type { Flat, Vector } from "../../2d/index.js";
import type { AnyTurret, Options } from "../core.js";
import type { GunArt } from "../face.js";
import type { Pose } from "../space.js";
import { invert, mapAngle } from "./affine.js";
import { FlatAnchor } from "./anchor.js";
import type { FlatEngine, FlatThing } from "./engine.js";
import { frameOfBarrel, mapOfPose } from "./space.js";

/** A gun's picture, which pivots on the point that it turns about. */
export class FlatGunArt<Thing extends FlatThing> implements GunArt<Flat> {
  readonly #engine: FlatEngine<Thing>;
  readonly #thing: Thing;
  readonly #anchor: FlatAnchor<Thing>;
  readonly #artAngle: number;
  /** Its own body is its mount, and is wherever the picture is. */
  readonly #isOwnMount: (turret: AnyTurret<Flat>) => boolean;
  #steady: (() => void) | undefined;
  /** Whether the picture is drawn mirrored on a mount that is not. */
  readonly #isReversed: boolean;
  #wasMountMirrored = false;

  constructor(engine: FlatEngine<Thing>, thing: Thing, artAngle: number, mount: Pose<Flat>, ownBody: unknown) {
    this.#engine = engine;
    this.#thing = thing;
    this.#anchor = new FlatAnchor(engine, thing);
    this.#artAngle = artAngle;
    this.#isOwnMount = (turret): boolean => ownBody !== undefined && turret.mount === ownBody;
    this.#isReversed = !mount.mirrored && this.#anchor.read().mirrored;
  }

  frame(mount: Pose<Flat>): Pose<Flat> {
    const { position, map } = this.#anchor.read();
    return frameOfBarrel(position, mapAngle(map, this.#artAngle), mount.mirrored);
  }

  /** Art beside its mount that the game has not turned says nothing about where to rest. */
  settings(mount: Pose<Flat>, isCarried: boolean): Options {
    const { map, isFlat } = this.#anchor.read();
    if (isFlat || (!isCarried && this.#thing.rotation === 0)) return {};
    return { angle: mapAngle(invert(mapOfPose(mount)), mapAngle(map, this.#artAngle)) };
  }

  pose(turret: AnyTurret<Flat>, mount: Pose<Flat>, origin: Vector | undefined): void {
    const isOwnMount = this.#isOwnMount(turret);
    if (mount.mirrored !== this.#wasMountMirrored && !isOwnMount) this.#mirrorWith(mount);
    this.#steady ??= this.#engine.steadyBreech?.(this.#thing, this.#artAngle);
    this.#steady?.();
    this.#anchor.point(this.#artAngle, mapAngle(mapOfPose(mount), turret.localAngle));
    if (origin && !isOwnMount) this.#anchor.moveTo(origin);
  }

  /** Keeps the picture the right way up when its mount flips, unless a container or the game has seen to that. */
  #mirrorWith({ mirrored = false }: Pose<Flat>): void {
    this.#wasMountMirrored = mirrored;
    if (this.#anchor.read().mirrored !== (mirrored !== this.#isReversed)) this.#engine.mirror(this.#thing, "y");
  }
}
