import type Phaser from "phaser";
import { type Body, type Flat, type Vector, World, type WorldOptions } from "../2d/index.js";
import { Adapter } from "../adapter/adapter.js";
import type { AnyBody } from "../adapter/core.js";
import type { FlatTypes } from "../adapter/flat/types.js";
import { addBodies } from "../adapter/links/adding-bodies.js";
import { roleOf, setRole } from "../adapter/links/body-role.js";
import { phaserBinding } from "./binding.js";
import { clockRateOf } from "./clock-rate.js";
import { addObjectLayer } from "./object-layer.js";
import { PhysicsTicks } from "./physics-ticks.js";
import type { SceneObject } from "./scene-object.js";
import { checkTileLayer, type TileLayer } from "./tile-outlines.js";
import { describeTiled, type TiledObject } from "./tiled-outline.js";
import type { ObjectLayerOptions, Struck, TileLayerOptions } from "./types.js";

/**
 * A world that steps, pauses and ends with a Phaser scene.
 * `B`, `S` and `T` are the types of `data` on bodies, shells and turrets.
 */
export class Gunnery<B = SceneObject, S = unknown, T = unknown> extends Adapter<
  FlatTypes<SceneObject, Struck, B, S, T>
> {
  readonly #scene: Phaser.Scene;
  readonly #ticks: PhysicsTicks;
  /** By the name in their bodies' roles, which a loaded world still has. */
  readonly #mapObjects = new Map<string, TiledObject>();

  /** @internal */
  constructor(scene: Phaser.Scene, world: World<B, S, T> | WorldOptions | undefined) {
    const ticks = new PhysicsTicks();
    super(World, world, phaserBinding(scene, ticks));
    if (!scene?.sys?.events || !scene.time) {
      throw new TypeError("createGunnery: wants a running Phaser scene; call createGunnery(this) in its create()");
    }
    this.#scene = scene;
    this.#ticks = ticks;
    ticks.watch(scene);
    // Arcade copies its bodies to their sprites in its own "postupdate" listener, which is older and so runs first.
    scene.sys.events.on("postupdate", this.#update, this);
    scene.sys.events.on("shutdown", this.destroy, this).on("destroy", this.destroy, this);
  }

  /** Where the active pointer is in the world, however the main camera has moved since: the point for `aimAt`. */
  get pointer(): Vector {
    const { input, cameras } = this.#scene;
    const { x, y } = cameras.main.getWorldPoint(input.activePointer.x, input.activePointer.y);
    return { x, y };
  }

  /**
   * Makes a tile layer's walls stop shells, and follows later edits. Tiles that are shaped or one-way are parts of the
   * body that it returns.
   */
  addTilemapLayer(layer: TileLayer | null, options: TileLayerOptions<B> = {}): Body<B> {
    this.checkRunning("addTilemapLayer");
    checkTileLayer(layer);
    return addBodies(this.links, "addTilemapLayer", layer, options)[0] as Body<B>;
  }

  /** Adds a still body for each rectangle, ellipse, polygon, polyline and tile object in a layer from Tiled. */
  addObjectLayer(layer: Phaser.Tilemaps.ObjectLayer | null, options: ObjectLayerOptions<B> = {}): Body<B>[] {
    this.checkRunning("addObjectLayer");
    const added = addObjectLayer(this.#scene, this.links.world, layer, options);
    for (const [body, mapObject] of added) {
      const name = `${describeTiled(mapObject)} in ${layer?.name}`;
      setRole(body, { kind: "mapObject", name });
      this.#mapObjects.set(name, mapObject);
    }
    return [...added.keys()] as Body<B>[];
  }

  /** Stops stepping and drawing. The scene's shutdown calls it. */
  override destroy(): void {
    // A destroyed scene has let go of its emitter.
    this.#scene.sys.events?.off("postupdate", this.#update, this);
    this.#scene.sys.events?.off("shutdown", this.destroy, this).off("destroy", this.destroy, this);
    this.#ticks.destroy();
    super.destroy();
  }

  /** @internal */
  protected override identifyBody(body: AnyBody<Flat>, part: number): Struck {
    const role = roleOf(body);
    const mapObject = role?.kind === "mapObject" && this.#mapObjects.get(role.name);
    return mapObject ? { mapObject } : super.identifyBody(body, part);
  }

  #update(_time: number, milliseconds: number): void {
    this.#ticks.endFrame();
    this.advance(milliseconds / 1000, clockRateOf(this.#scene));
  }
}
