import type { InstancedMesh, Object3D } from "three";
import { type Body, type Turret, World, type WorldOptions } from "../3d/index.js";
import { Adapter, LONGEST_FRAME } from "../adapter/adapter.js";
import { addAll, checkOptionalFunction } from "../adapter/refusals.js";
import { checkFlag, checkNumber, checkOptions } from "../input/checks.js";
import { TURRET_OPTIONS } from "../options/turret-options.js";
import { GunArt } from "./gun-art.js";
import { ObjectBody } from "./object-body.js";
import { checkObject3D, describe, freshen, isInstanced, isObject3D, isWithin, lineage } from "./objects.js";
import { Overlay } from "./overlay.js";
import { Placement } from "./placement.js";
import { Tracers } from "./tracers.js";
import type { GunneryEvent, GunOptions, GunParts, ObjectBodyOptions, Struck } from "./types.js";

/** A world that follows a three.js scene. `B` and `S` are the types of bodies' and shells' `data`. */
export class Gunnery<B = Object3D, S = unknown> extends Adapter<World<B, S>, GunneryEvent<B, S>> {
  readonly #scene: Object3D;
  /** One follower for an object, or one for each of its instances. */
  readonly #followers = new Map<Object3D, ObjectBody<B>[]>();
  readonly #followerOf = new WeakMap<Body<B>, ObjectBody<B>>();
  readonly #guns = new Map<Object3D, { turret: Turret<B, S>; art: GunArt }>();
  readonly #seenInScene = new WeakSet<Object3D>();

  /** @internal */
  constructor(scene: Object3D, worldOptions?: WorldOptions) {
    super(new World(worldOptions), { tracers: () => new Tracers(scene), overlay: () => new Overlay(scene) });
    checkObject3D("createGunnery: scene", scene);
    this.#scene = scene;
  }

  /** Adds a body that follows the object, and is removed when the object leaves the scene. */
  addBody(object: Object3D & B, options?: ObjectBodyOptions<B>): Body<B>;
  /** Where the game has its own type of `data`, the object cannot stand in for it. */
  addBody(object: Object3D, options: ObjectBodyOptions<B> & { data: B }): Body<B>;
  addBody(object: Object3D & B, options: ObjectBodyOptions<B> = {}): Body<B> {
    checkObject3D("addBody: object", object);
    return this.#add("addBody", object, [undefined], options)[0];
  }

  /** Adds a body for each instance, in order. Each follows its own matrix, and those of equal scale share a shape. */
  addInstances(mesh: InstancedMesh & B, options?: ObjectBodyOptions<B>): Body<B>[];
  /** Where the game has its own type of `data`, the mesh cannot stand in for it. */
  addInstances(mesh: InstancedMesh, options: ObjectBodyOptions<B> & { data: B }): Body<B>[];
  addInstances(mesh: InstancedMesh & B, options: ObjectBodyOptions<B> = {}): Body<B>[] {
    checkObject3D("addInstances: mesh", mesh);
    if (!isInstanced(mesh)) throw new TypeError(`addInstances: ${describe(mesh)} is no InstancedMesh; use addBody`);
    return this.#add("addInstances", mesh, [...Array(mesh.count).keys()], options);
  }

  /** Adds a turret that turns and raises the gun's parts, and is removed when they leave the scene. */
  addTurret(parts: GunParts, options: GunOptions<B, S>): Turret<B, S> {
    this.checkRunning("addTurret");
    this.#checkParts(parts);
    checkOptions("addTurret", options, [...TURRET_OPTIONS[3], "forward"]);
    const { forward = "+x", mount: namedMount, ...turretOptions } = options;
    const mount = this.#mountOf(parts.turret, namedMount);
    const placement = this.#placementOf(mount);
    const art = new GunArt(parts, forward, placement.rotation);
    const { position = placement.toLocal(art.pivot.clone()) } = options;

    const turret = this.world.addTurret({ ...turretOptions, mount, position });
    this.#guns.set(parts.turret, { turret, art });
    this.#noteIfInScene(parts.turret);
    this.#pose(parts.turret, turret, art);
    return turret;
  }

  /**
   * Reads the scene, simulates `seconds` (0.25 at most), poses the guns, calls the listeners and returns the events.
   * Call it each frame, after moving things and before rendering.
   */
  update(seconds: number): GunneryEvent<B, S>[] {
    this.checkRunning("update");
    checkNumber("update: seconds", seconds, 0);
    this.#readScene();
    const events = this.world
      .step(Math.min(seconds, LONGEST_FRAME))
      .map((event) => (event.type === "hit" ? Object.assign(event, this.identify(event)) : event));
    // In a step of 0 the bodies stay behind their objects, and would hold the guns back with them.
    if (seconds > 0) for (const [object, { turret, art }] of this.#guns) this.#pose(object, turret, art);
    this.emit(events);
    this.draw();
    return events;
  }

  /** The body that follows an object given to `addBody`, if there is one. */
  bodyOf(object: Object3D): Body<B> | undefined {
    return this.#followers.get(object)?.find(({ body }) => !body.removed)?.body;
  }

  /** The game's own object, mesh and instance behind a result of `world.cast` or `world.blast`. */
  identify({ body, part = -1 }: { body: Body<B>; part?: number }): Struck {
    return this.#followerOf.get(body)?.identify(part) ?? {};
  }

  /** Reads an object's place and meshes again at once. Its body jumps there, with nothing in between to hit or lead. */
  refresh(object: Object3D): void {
    checkObject3D("refresh: object", object);
    if (!this.bodyOf(object)) throw new RangeError(`refresh: ${describe(object)} has no body; add it first`);
    freshen(object);
    for (const follower of this.#followers.get(object) ?? []) if (!follower.body.removed) follower.refresh();
  }

  #add(
    call: string,
    object: Object3D & B,
    instanceIds: (number | undefined)[],
    options: ObjectBodyOptions<B>,
  ): Body<B>[] {
    this.checkRunning(call);
    checkOptions(call, options, ["shape", "team", "layer", "data", "filter", "animated"]);
    const { data = object, animated = false } = options;
    checkOptionalFunction(`${call}: filter`, options.filter);
    checkFlag(`${call}: animated`, animated);
    if (this.bodyOf(object)) throw new RangeError(`${call}: ${describe(object)} already has a body; remove that first`);
    if (this.#guns.get(object)?.turret.removed === false) refuseTurningBody(call, object);

    freshen(object);
    const followers = addAll(instanceIds, (id) => new ObjectBody(this.world, object, id, { ...options, data }));
    this.#followers.set(object, followers);
    for (const follower of followers) this.#followerOf.set(follower.body, follower);
    this.#noteIfInScene(object);
    return followers.map(({ body }) => body);
  }

  #readScene(): void {
    for (const [object, followers] of this.#followers) {
      if (this.#hasLeftScene(object)) for (const follower of followers) follower.remove();
      if (!this.bodyOf(object)) {
        this.#followers.delete(object);
        continue;
      }
      freshen(object);
      for (const follower of followers) if (!follower.body.removed) follower.follow();
    }
    for (const [object, { turret }] of this.#guns) {
      if (this.#hasLeftScene(object)) turret.remove();
      if (turret.removed) this.#guns.delete(object);
    }
  }

  #noteIfInScene(object: Object3D): void {
    if (isWithin(object, this.#scene)) this.#seenInScene.add(object);
    else this.#seenInScene.delete(object);
  }

  /** An object that has never been in the scene, such as a collision proxy, has not left it. */
  #hasLeftScene(object: Object3D): boolean {
    if (!isWithin(object, this.#scene)) return this.#seenInScene.has(object);
    this.#seenInScene.add(object);
    return false;
  }

  #pose(object: Object3D, turret: Turret<B, S>, art: GunArt): void {
    const carrier = turret.mount && this.#followerOf.get(turret.mount)?.object;
    art.pose(turret, carrier !== undefined && !isInstanced(carrier) && isWithin(object, carrier));
  }

  #mountOf(turret: Object3D, named: Body<B> | Object3D | undefined): Body<B> | undefined {
    if (named === undefined)
      return lineage(turret)
        .map((object) => this.bodyOf(object))
        .find(Boolean);
    if (!isObject3D(named)) return named;
    const body = this.bodyOf(named);
    if (!body) throw new RangeError(`addTurret: its mount, ${describe(named)}, has no body; call addBody on it first`);
    return body;
  }

  #placementOf(mount: Body<B> | undefined): Placement {
    const follower = mount && this.#followerOf.get(mount);
    if (follower) {
      freshen(follower.object);
      return follower.place();
    }
    const placement = new Placement();
    // What is not a body goes to the engine as it is, to be refused there.
    if (typeof mount?.toLocal !== "function") return placement;
    const { x, y, z, w } = mount.rotation;
    placement.position.copy(mount.position);
    placement.rotation.set(x, y, z, w);
    return placement;
  }

  #checkParts(parts: GunParts): void {
    if (isObject3D(parts))
      throw new TypeError(`addTurret: wants { turret, barrel }, but got ${describe(parts)} itself`);
    checkOptions("addTurret", parts, ["turret", "barrel"]);
    const { turret, barrel } = parts;
    checkObject3D("addTurret: turret", turret);
    if (barrel !== undefined) checkObject3D("addTurret: barrel", barrel);
    if (this.#guns.get(turret)?.turret.removed === false) {
      throw new RangeError(`addTurret: ${describe(turret)} already has a turret; remove that one first`);
    }
    if (this.bodyOf(turret)) refuseTurningBody("addTurret", turret);
  }
}

function refuseTurningBody(call: string, turret: Object3D): never {
  throw new RangeError(
    `${call}: ${describe(turret)} cannot be both a turret and a body, because it would turn its own mount; ` +
      "put it in a Group, and give that the body",
  );
}
