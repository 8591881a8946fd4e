import type { InstancedMesh, Object3D } from "three";
import { type Body, World, type WorldOptions } from "../3d/index.js";
import { Adapter } from "../adapter/adapter.js";
import type { Options } from "../adapter/core.js";
import { addBodies } from "../adapter/links/adding-bodies.js";
import { threeBinding } from "./binding.js";
import { InstanceAccessor, Instances } from "./instances.js";
import { checkObject3D, describe, isInstanced } from "./objects.js";
import { SolidShapeReader } from "./shape-reader.js";
import type { GunneryEvent, ObjectBodyOptions, SolidTypes } from "./types.js";

/** A world that follows a three.js scene. `B`, `S` and `T` are the types of `data` on bodies, shells and turrets. */
export class Gunnery<B = Object3D, S = unknown, T = unknown> extends Adapter<SolidTypes<B, S, T>> {
  readonly #scene: Object3D;

  /** @internal */
  constructor(scene: Object3D, world: World<B, S, T> | WorldOptions | undefined) {
    super(World, world, threeBinding(scene));
    checkObject3D("createGunnery: scene", scene);
    this.#scene = scene;
  }

  /** Adds a body for each instance, in order. Each follows its own matrix, and all share one mesh's triangles. */
  addInstances(mesh: InstancedMesh & B, options?: ObjectBodyOptions<B, S, T>): Body<B>[];
  /** Where the game has its own type of `data`, the mesh cannot stand in for it. */
  addInstances(mesh: InstancedMesh, options: ObjectBodyOptions<B, S, T> & { data: B }): Body<B>[];
  addInstances(mesh: InstancedMesh, options: ObjectBodyOptions<B, S, T> = {}): Body<B>[] {
    this.checkRunning("addInstances");
    checkObject3D("addInstances: mesh", mesh);
    if (!isInstanced(mesh)) throw new TypeError(`addInstances: ${describe(mesh)} is no InstancedMesh; use addBody`);
    const context = { lookup: this.links };
    const instances = new Instances(this.#scene, mesh);
    const hulls = Array.from(
      { length: mesh.count },
      (_, id) => (own: Options) =>
        new SolidShapeReader(this.#scene, mesh, own, context, new InstanceAccessor(instances, id)),
    );
    return addBodies(this.links, "addInstances", mesh, options, hulls) as Body<B>[];
  }

  /**
   * Reads the scene, simulates `seconds` (0.25 at most), poses the guns, calls the listeners and returns the events.
   * Call it each frame, after moving things and before rendering.
   */
  update(seconds: number): GunneryEvent<B, S, T>[] {
    return this.advance(seconds);
  }
}
