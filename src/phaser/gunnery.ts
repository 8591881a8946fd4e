import type Phaser from "phaser";
import { type Body, type Turret, World, type WorldOptions } from "../2d/index.js";
import { Adapter, LONGEST_FRAME } from "../adapter/adapter.js";
import { checkNumber, checkOptions } from "../input/checks.js";
import { TURRET_OPTIONS } from "../options/turret-options.js";
import { Overlay, Tracers } from "./drawing.js";
import { GunArt, pivotOf } from "./gun-art.js";
import { ObjectBody } from "./object-body.js";
import { addObjectLayer } from "./object-layer.js";
import { arcadePaceOf, paceOf } from "./pace.js";
import { checkSceneObject, describe, isSceneObject, lineage, type SceneObject } from "./scene-object.js";
import { checkTileLayer, type TileLayer } from "./tile-figures.js";
import { TileLayerBody } from "./tile-layer-body.js";
import type {
  GunneryEvent,
  GunOptions,
  ObjectBodyOptions,
  ObjectLayerOptions,
  Struck,
  TileLayerOptions,
} from "./types.js";

/** A world that steps, pauses and ends with a Phaser scene. `B` and `S` are the types of bodies' and shells' `data`. */
export class Gunnery<B = SceneObject, S = unknown> extends Adapter<World<B, S>, GunneryEvent<B, S>> {
  readonly #scene: Phaser.Scene;
  readonly #followers = new Map<SceneObject, ObjectBody<B> | TileLayerBody<B>>();
  readonly #guns = new Map<SceneObject, GunArt<B, S>>();
  readonly #identities = new WeakMap<Body<B>, (part: number) => Struck>();
  #timeScale = 1;

  /** @internal */
  constructor(scene: Phaser.Scene, worldOptions?: WorldOptions) {
    super(new World(worldOptions), { tracers: () => new Tracers(scene), overlay: () => new Overlay(scene) });
    if (!scene?.sys?.events || !scene.time) {
      throw new TypeError("createGunnery: wants a running Phaser scene; call createGunnery(this) in its create()");
    }
    this.#scene = scene;
    // Arcade copies its bodies to their sprites in its own "postupdate" listener, which is older and so runs first.
    scene.sys.events.on("postupdate", this.#step, this);
    scene.sys.events.on("shutdown", this.destroy, this).on("destroy", this.destroy, this);
  }

  /** Multiplies the scene's own pace: 0.5 is slow motion and 0 pauses. 1 by default. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(factor: number) {
    checkNumber("timeScale", factor, 0, 1000);
    this.#timeScale = factor;
  }

  /** Adds a body that follows the object, and is removed when the object is destroyed. */
  addBody(object: SceneObject & B, options?: ObjectBodyOptions<B>): Body<B>;
  /** Where the game has its own type of `data`, the object cannot stand in for it. */
  addBody(object: SceneObject, options: ObjectBodyOptions<B> & { data: B }): Body<B>;
  addBody(object: SceneObject & B, options: ObjectBodyOptions<B> = {}): Body<B> {
    this.#checkNew("addBody", object);
    checkOptions("addBody", options, ["shape", "team", "layer", "data"]);
    if ("tilemap" in object) throw new TypeError(`addBody: ${describe(object)} is a tile layer; use addTilemapLayer`);
    if (this.#guns.get(object)?.turret.removed === false) {
      throw new RangeError(
        `addBody: ${describe(object)} is already a gun; call addBody first, so that it is the mount`,
      );
    }
    const { data = object } = options;
    const follower = new ObjectBody(this.world, object, { ...options, data });
    this.#identities.set(follower.body, () => ({ object }));
    this.#follow(object, follower);
    return follower.body;
  }

  /** Adds a turret that pivots on the gun's origin point, turns the gun, and is removed when the gun is destroyed. */
  addTurret(gun: SceneObject, options: GunOptions<B, S>): Turret<B, S> {
    this.#checkObject("addTurret", gun);
    checkOptions("addTurret", options, [...TURRET_OPTIONS[2], "artAngle"]);
    if (this.#guns.get(gun)?.turret.removed === false) {
      throw new RangeError(`addTurret: ${describe(gun)} already has a turret; remove that one first`);
    }
    const { artAngle = 0, mount: namedMount, ...turretOptions } = options;
    checkNumber("addTurret: artAngle", artAngle);
    const mount = this.#mountOf(gun, namedMount);
    const carrier = mount && this.#identities.get(mount)?.(-1).object;
    const follower = carrier && this.#followers.get(carrier);
    const { position = pivotOf(gun, mount, follower?.placement) } = options;

    const turret = this.world.addTurret({ ...turretOptions, mount, position });
    if (carrier === gun && follower instanceof ObjectBody) follower.holdRotationFor(turret);
    const art = new GunArt(turret, gun, artAngle, carrier);
    this.#guns.set(gun, art);
    this.#watch(gun);
    art.pose();
    return turret;
  }

  /**
   * Makes a tile layer's walls stop shells, and follows later edits. Returns the body of its grid; tiles that have
   * their own collision shapes get further bodies, which go when that one is removed.
   */
  addTilemapLayer(layer: TileLayer | null, options: TileLayerOptions<B> = {}): Body<B> {
    checkTileLayer(layer);
    this.#checkNew("addTilemapLayer", layer);
    const follower = new TileLayerBody(this.world, layer, options, (body, identify) => {
      this.#identities.set(body, identify);
    });
    this.#follow(layer, follower);
    return follower.body;
  }

  /** Adds a still body for each rectangle, ellipse, polygon, polyline and tile object in a layer from Tiled. */
  addObjectLayer(layer: Phaser.Tilemaps.ObjectLayer | null, options: ObjectLayerOptions<B> = {}): Body<B>[] {
    this.checkRunning("addObjectLayer");
    const added = addObjectLayer(this.world, layer, options);
    for (const [body, mapObject] of added) this.#identities.set(body, () => ({ mapObject }));
    return [...added.keys()];
  }

  /** The body that follows an object or a tile layer, if there is one. */
  bodyOf(object: SceneObject): Body<B> | undefined {
    const body = this.#followers.get(object)?.body;
    return body?.removed ? undefined : body;
  }

  /** The game's own sprite, tile or map object behind a result of `world.cast` or `world.blast`. */
  identify({ body, part = -1 }: { body: Body<B>; part?: number }): Struck {
    return this.#identities.get(body)?.(part) ?? {};
  }

  /** Reads an object or a whole tile layer again at once. Its body jumps there, with nothing in between to hit or lead. */
  refresh(object: SceneObject): void {
    this.#checkObject("refresh", object);
    if (!this.bodyOf(object)) throw new RangeError(`refresh: ${describe(object)} has no body; add it first`);
    this.#followers.get(object)?.refresh();
  }

  /** Stops stepping and drawing. The scene's shutdown calls it. */
  override destroy(): void {
    // A destroyed scene has let go of its emitter.
    this.#scene.sys.events?.off("postupdate", this.#step, this);
    this.#scene.sys.events?.off("shutdown", this.destroy, this).off("destroy", this.destroy, this);
    super.destroy();
  }

  #step(_time: number, milliseconds: number): void {
    const pace = paceOf(this.#scene) * this.#timeScale;
    const seconds = Math.min(milliseconds / 1000, LONGEST_FRAME) * pace;
    if (seconds > 0) {
      this.#readScene(arcadePaceOf(this.#scene) / pace);
      const events = this.world
        .step(seconds)
        .map((event) => (event.type === "hit" ? Object.assign(event, this.identify(event)) : event));
      for (const art of this.#guns.values()) art.pose();
      this.emit(events);
    }
    this.draw();
  }

  #readScene(arcadeRate: number): void {
    for (const [object, follower] of this.#followers) {
      if (follower.body.removed) {
        follower.remove();
        this.#followers.delete(object);
      } else follower.follow(arcadeRate);
    }
    for (const [gun, art] of this.#guns) {
      if (art.turret.removed) this.#guns.delete(gun);
      else art.followPool();
    }
  }

  #follow(object: SceneObject, follower: ObjectBody<B> | TileLayerBody<B>): void {
    this.#followers.get(object)?.remove();
    this.#followers.set(object, follower);
    this.#watch(object);
  }

  /** One listener, however often a pooled object is added again. */
  #watch(object: SceneObject): void {
    object.off("destroy", this.#forget, this).once("destroy", this.#forget, this);
  }

  #forget(object: SceneObject): void {
    this.#followers.get(object)?.remove();
    this.#guns.get(object)?.turret.remove();
  }

  #mountOf(gun: SceneObject, named: Body<B> | SceneObject | undefined): Body<B> | undefined {
    if (named === undefined)
      return lineage(gun)
        .map((object) => this.bodyOf(object))
        .find(Boolean);
    if (!isSceneObject(named)) return named;
    const body = this.bodyOf(named);
    if (!body) throw new RangeError(`addTurret: its mount, ${describe(named)}, has no body; call addBody on it first`);
    return body;
  }

  #checkObject(call: string, object: SceneObject): void {
    this.checkRunning(call);
    checkSceneObject(call, object, this.#scene);
  }

  #checkNew(call: string, object: SceneObject): void {
    this.#checkObject(call, object);
    if (this.bodyOf(object)) throw new RangeError(`${call}: ${describe(object)} already has a body; remove that first`);
  }
}
