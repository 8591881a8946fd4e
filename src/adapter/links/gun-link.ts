import type { Dimension } from "../../index.js";
import type { AnyBody, AnyTurret } from "../core.js";
import { type GunArt, isPutAway, lineage, type Placement } from "../face.js";
import { along, isSamePoint, isSamePose, type Pose } from "../space.js";
import { type Link, Pooling, type Stage } from "./link.js";
import { addStand, groundOf, isStand, linkStand } from "./stand.js";

/** True if the scene graph takes the gun wherever its mount goes. */
export function isCarried<D extends Dimension, Thing>(
  stage: Stage<D, Thing>,
  gun: Thing,
  mount: AnyBody<D> | undefined,
): boolean {
  if (!mount || isStand(mount)) return true;
  return lineage(stage.face.graph, gun).some((thing) => stage.soleBodyOf(thing) === mount);
}

/**
 * Keeps a gun's art on its turret. The art's place in the mount's frame is its seat. Art that the scene graph carries
 * says where the seat is; other art is put there, and its seat scales and flips with the mount's thing.
 */
export class GunLink<D extends Dimension, Thing> implements Link<D, Thing> {
  readonly thing: Thing;
  readonly owned: AnyTurret<D> | undefined;
  /** For art that was scaled to nothing when it was added, and so could not be read. It is not posed until then. */
  whenGrown: (() => void) | undefined;
  readonly #stage: Stage<D, Thing>;
  readonly #turret: AnyTurret<D>;
  readonly #art: GunArt<D>;
  readonly #pooling: Pooling;
  #mount: AnyBody<D> | undefined;
  #ground: Pose<D>;
  #seat: D["vector"] | undefined;
  /** The seat in the own, unscaled frame of the mount's thing. */
  #ownSeat: D["vector"] | undefined;
  /** From the seat to the turret's pivot. */
  #offset: D["vector"];

  /** With `follows`, nothing that is done to the art reaches the world. */
  constructor(stage: Stage<D, Thing>, thing: Thing, turret: AnyTurret<D>, art: GunArt<D>, follows: boolean) {
    this.thing = thing;
    this.owned = follows ? undefined : turret;
    this.#stage = stage;
    this.#turret = turret;
    this.#art = art;
    this.#pooling = new Pooling(turret);
    this.#ground = groundOf(stage, thing);
    this.#offset = stage.face.space.origin.position;
  }

  frame(): Pose<D> {
    const mount = this.#stage.frameOf(this.#turret.mount);
    const { space } = this.#stage.face;
    const frame = this.#art.frame(mount);
    return { ...frame, position: space.toWorld({ ...mount, position: frame.position }, this.#offset) };
  }

  read(): void {
    if (!this.owned) return;
    const [stage, turret] = [this.#stage, this.#turret];
    const isAway = this.#isAway;
    this.#pooling.follow(isAway);
    if (isAway) return;
    if (!turret.mount && !isSamePose(stage.face.space, this.#ground, groundOf(stage, this.thing))) this.#stand();
    this.whenGrown?.();
    this.whenGrown = undefined;
    if (turret.mount !== this.#mount || !this.#seat) return;

    const mount = stage.frameOf(turret.mount);
    const seat = isCarried(stage, this.thing, turret.mount)
      ? stage.face.space.toLocal(mount, this.#art.frame(mount).position)
      : this.#ownSeat && asPlacement(mount)?.stretched(this.#ownSeat);
    if (seat && !isSamePoint(seat, this.#seat)) this.#settle(seat, this.#offset);
  }

  write(): void {
    const [stage, turret] = [this.#stage, this.#turret];
    const mount = stage.frameOf(turret.mount);
    const isFlat = asPlacement(mount)?.isFlat || this.whenGrown !== undefined;
    const found = along(turret.mount?.toLocal(turret.position) ?? turret.position, this.#offset, -1);
    const kept = turret.mount === this.#mount && this.#seat && isSamePoint(found, this.#seat) ? this.#seat : undefined;
    const seat = kept ?? found;
    if (!kept) {
      this.#mount = turret.mount;
      this.#seat = seat;
      this.#ownSeat = isFlat ? undefined : asPlacement(mount)?.unstretched(seat);
    }
    if (isFlat) return;
    const isInPlace = kept && this.owned && isCarried(stage, this.thing, turret.mount);
    this.#art.pose(turret, mount, isInPlace ? undefined : stage.face.space.toWorld(mount, seat));
    const offset = this.owned && this.#art.offset?.(turret);
    if (offset && !isSamePoint(offset, this.#offset)) this.#settle(seat, offset);
  }

  refresh(): void {
    this.read();
    this.write();
  }

  /** The turret's pivot has the offset for where its barrel points now. */
  resync(): void {
    if (this.owned) this.#offset = this.#art.offset?.(this.#turret) ?? this.#offset;
    this.#pooling.resync(this.#isAway);
    this.write();
  }

  /** Moves the turret to a mount that carries its art, where the art is. */
  remount(mount: AnyBody<D>): void {
    const frame = this.#stage.frameOf(mount);
    const seat = this.#stage.face.space.toLocal(frame, this.#art.frame(frame).position);
    this.#turret.set({ mount });
    this.#mount = mount;
    this.#settle(seat, this.#offset);
  }

  get #isAway(): boolean {
    const { face } = this.#stage;
    const carrier = this.#stage.leaderOf(this.#turret.mount)?.thing;
    return isPutAway(face.graph, this.thing) || isPutAway(face.graph, carrier) || face.anchor(this.thing).read().isFlat;
  }

  /** The stand starts where the container was, so that this step sweeps the way to where it is. */
  #stand(): void {
    const stand = addStand(this.#stage, this.#ground);
    this.#turret.set({ mount: stand });
    linkStand(this.#stage, this.thing, this.#turret);
    this.remount(stand);
  }

  #settle(seat: D["vector"], offset: D["vector"]): void {
    this.#turret.set({ position: along(seat, offset, 1) });
    this.#seat = seat;
    this.#offset = offset;
  }
}

function asPlacement<D extends Dimension>(frame: Pose<D>): Placement<D> | undefined {
  return "isFlat" in frame ? (frame as Placement<D>) : undefined;
}
