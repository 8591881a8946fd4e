import type { Dimension } from "../../index.js";
import { type AnyBody, type AnyTurret, type AnyWorld, type Base, isTurret, parentOf } from "../core.js";
import type { Face } from "../face.js";
import type { Pose } from "../space.js";
import type { Link, Stage } from "./link.js";
import { pieceOf, piecesIn } from "./pieces.js";
import { Riders } from "./riders.js";
import { Roll } from "./roll.js";
import { Shelf } from "./shelf.js";
import { isStand } from "./stand.js";

/**
 * All the links between one scene and one world. They are found through the world's own bodies and turrets, so
 * whatever a restore brings back or takes away, its links come and go with it.
 */
export class Links<D extends Dimension, Thing extends object> implements Stage<D, Thing> {
  readonly world: AnyWorld<D>;
  readonly face: Face<D, Thing>;
  rate = 1;
  readonly #byBase = new WeakMap<Base<D>, Link<D, Thing>[]>();
  /** A thing keeps those that were removed, which a restore may bring back, until it is given a new one. */
  readonly #bodies = new WeakMap<Thing, AnyBody<D>[]>();
  readonly #turrets = new WeakMap<Thing, AnyTurret<D>>();
  readonly #instanced = new WeakSet<Thing>();
  readonly #watched = new WeakSet<Thing>();
  readonly #shelf: Shelf<D, Thing>;
  readonly #bodyRoll: Roll<D, Thing>;
  readonly #turretRoll: Roll<D, Thing>;
  /** Made when first needed in a step. */
  #riders: Riders<D> | undefined;
  /** The world's, when we last looked. */
  #time: number;

  constructor(world: AnyWorld<D>, face: Face<D, Thing>) {
    this.world = world;
    this.face = face;
    this.#shelf = new Shelf(world, face.graph);
    this.#bodyRoll = new Roll<D, Thing>(world.bodies, (base) => this.linksOf(base));
    this.#turretRoll = new Roll<D, Thing>(world.turrets, (base) => this.linksOf(base));
    this.#time = world.time;
  }

  bodiesOf(thing: Thing): AnyBody<D>[] {
    return this.#bodies.get(thing)?.filter((body) => !body.removed) ?? [];
  }

  bodyOf(thing: Thing): AnyBody<D> | undefined {
    return this.#bodies.get(thing)?.find((body) => !body.removed);
  }

  soleBodyOf(thing: Thing): AnyBody<D> | undefined {
    return this.#instanced.has(thing) ? undefined : this.bodyOf(thing);
  }

  turretOf(thing: Thing): AnyTurret<D> | undefined {
    const turret = this.#turrets.get(thing);
    return turret?.removed ? undefined : turret;
  }

  linksOf(base: Base<D> | undefined): readonly Link<D, Thing>[] {
    return (base && this.#byBase.get(base)) ?? [];
  }

  leaderOf(base: Base<D> | undefined): Link<D, Thing> | undefined {
    return this.linksOf(base).find((link) => link.owned);
  }

  frameOf(base: Base<D> | undefined): Pose<D> {
    if (!base) return this.face.space.origin;
    const link = isTurret(base) ? this.linksOf(base)[0] : this.leaderOf(base);
    return link?.frame?.() ?? (isTurret(base) ? this.face.space.frameOfTurret(base) : this.face.space.poseOf(base));
  }

  spanOf(body: AnyBody<D>): number {
    this.#riders ??= new Riders(this.world);
    return this.#riders.spanOf(body);
  }

  /** A body or a turret has one leader, the latest, and any number of followers. */
  attach(base: Base<D>, link: Link<D, Thing>): void {
    const leader = link.owned && this.leaderOf(base);
    if (leader) this.#disown(leader.thing, base);
    this.#setLinks(base, [...this.linksOf(base).filter((other) => other !== leader), link]);
    if (this.#watched.has(link.thing)) return;
    this.#watched.add(link.thing);
    this.face.graph.whenDestroyed?.(link.thing, () => this.#end(link.thing));
  }

  giveBodies(thing: Thing, bodies: AnyBody<D>[], areInstances: boolean): void {
    this.#bodies.set(thing, bodies);
    this.#instanced[areInstances ? "add" : "delete"](thing);
    this.#shelf.startAnew(thing);
  }

  giveTurret(thing: Thing, turret: AnyTurret<D>): void {
    this.#turrets.set(thing, turret);
    this.#shelf.startAnew(thing);
  }

  /** The body that the game knows a piece by, or a stand if its gun has one; any other body itself. */
  ownerOf(body: AnyBody<D>): AnyBody<D> {
    const gun = isStand(body) ? this.leaderOf(body)?.thing : undefined;
    if (gun) return this.bodyOf(gun) ?? body;
    const piece = pieceOf(body);
    if (!piece) return body;
    // The world no longer finds an owner that the game has removed since its query.
    for (let above = parentOf(body); above; above = parentOf(above)) {
      if (!isTurret(above) && above.id === piece.ownerId) return above;
    }
    return this.world.body(piece.ownerId) ?? body;
  }

  identify(body: AnyBody<D>, part: number): object {
    const owner = this.ownerOf(body);
    const link = this.leaderOf(owner) ?? this.linksOf(owner)[0];
    return link?.identify?.(part, pieceOf(body)?.key) ?? {};
  }

  /** Notices that the game has restored the world, or stepped it by hand. */
  catchUp(): void {
    if (this.world.time !== this.#time) this.resync(false);
  }

  /** Notices what has been restored, has left the scene or has come back. */
  sync(): void {
    this.catchUp();
    this.#riders = undefined;
    for (const base of this.#shelf.bringBack()) this.leaderOf(base)?.refresh?.();
    if (!this.face.graph.comings) return;
    const leavers = new Map<Thing, Base<D>[]>();
    for (const roll of [this.#bodyRoll, this.#turretRoll]) {
      roll.call().owned.forEach((bases, thing) => {
        if (this.#shelf.hasLeft(thing)) leavers.set(thing, [...(leavers.get(thing) ?? []), ...bases]);
      });
    }
    if (leavers.size > 0) this.#shelf.shelve(leavers);
  }

  /** With `mustFollow` every thing is put where its body is; without, only those that the game has not moved. */
  resync(mustFollow: boolean): void {
    const pieces = piecesIn(this.world);
    this.#time = this.world.time;
    this.#shelf.noteRewind();
    for (const base of [...this.world.bodies, ...this.world.turrets]) {
      for (const link of this.linksOf(base))
        link.resync?.(mustFollow, isTurret(base) ? undefined : pieces.get(base.id));
    }
  }

  glance(seconds: number): void {
    this.#readAll(this.#bodyRoll, (link) => link.glance?.(seconds));
  }

  /** Guns come first, because they may give themselves stands. */
  read(seconds: number): void {
    for (const roll of [this.#turretRoll, this.#bodyRoll]) this.#readAll(roll, (link) => link.read?.(seconds));
  }

  write(): void {
    this.#time = this.world.time;
    for (const roll of [this.#bodyRoll, this.#turretRoll]) for (const link of roll.call().writers) link.write?.();
  }

  #readAll(roll: Roll<D, Thing>, read: (link: Link<D, Thing>) => void): void {
    const action = (): void => roll.call().readers.forEach(read);
    if (this.face.whileStill) this.face.whileStill(action);
    else action();
  }

  #setLinks(base: Base<D>, links: Link<D, Thing>[]): void {
    this.#byBase.set(base, links);
    (isTurret(base) ? this.#turretRoll : this.#bodyRoll).forget();
  }

  #disown(thing: Thing, base: Base<D>): void {
    if (this.#turrets.get(thing) === base) this.#turrets.delete(thing);
    this.#bodies.set(thing, this.#bodies.get(thing)?.filter((body) => body !== base) ?? []);
  }

  /** Cuts a destroyed thing's links, so that a body that is later restored waits for a new thing. */
  #end(thing: Thing): void {
    const turret = this.#turrets.get(thing);
    const mount = turret?.mount;
    const bases = [
      ...(this.#bodies.get(thing) ?? []),
      ...(turret ? [turret] : []),
      ...(mount && isStand(mount) ? [mount] : []),
    ];
    for (const base of bases) {
      const links = this.linksOf(base);
      this.#setLinks(
        base,
        links.filter((link) => link.thing !== thing),
      );
      if (links.some((link) => link.thing === thing && link.owned)) base.remove();
    }
    this.#bodies.delete(thing);
    this.#turrets.delete(thing);
  }
}
