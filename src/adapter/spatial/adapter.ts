import { type Body, World, type WorldOptions } from "../../3d/index.js";
import { Adapter } from "../adapter.js";
import type { Options } from "../core.js";
import { addGrowingInstances } from "../links/adding-bodies.js";
import { passes } from "../passes.js";
import { type SpatialEngine, spatialBinding } from "./binding.js";
import { InstancePool } from "./instance-pool.js";
import { InstanceShapeReader } from "./instance-reader.js";
import type { ObjectBodyOptionsOf, SpatialTypes } from "./types.js";

/** What the 3D adapters add to every adapter's members. `I` is the engine's type for a mesh with instances. */
export abstract class SpatialAdapter<N extends object, M, I extends N, B, S, T> extends Adapter<
  SpatialTypes<N, M, B, S, T>
> {
  readonly #engine: SpatialEngine<N>;

  /** @internal */
  protected constructor(engine: SpatialEngine<N>, world: World<B, S, T> | WorldOptions | undefined) {
    super(World, world, spatialBinding(engine));
    this.#engine = engine;
  }

  /**
   * Adds a body for each instance that the mesh has room for, in order. Each follows its own matrix, and is out of the
   * fight while it is beyond the mesh's count or scaled to 0. All share one mesh's triangles.
   */
  addInstances(mesh: I & B, options?: ObjectBodyOptionsOf<N, M, B, S, T>): Body<B>[];
  /** Where the game has its own type of `data`, the mesh cannot stand in for it. */
  addInstances(mesh: I, options: ObjectBodyOptionsOf<N, M, B, S, T> & { data: B }): Body<B>[];
  addInstances(mesh: I, options: ObjectBodyOptionsOf<N, M, B, S, T> = {}): Body<B>[] {
    this.checkRunning("addInstances");
    const engine = this.#engine;
    engine.checkNode("addInstances: mesh", mesh);
    const proxy = engine.proxies.of(mesh);
    if (!proxy.instances()) throw new TypeError(`addInstances: ${proxy.describe()} ${engine.withoutInstances}`);
    proxy.mayBeLinked = true;
    let pool: InstancePool<N> | undefined;
    const instances = {
      get count(): number {
        return Math.floor((proxy.instances()?.matrices.length ?? 0) / 16);
      },
      readerAt(id: number, shapeOptions: Options): InstanceShapeReader<N> {
        pool ??= new InstancePool(proxy, shapeOptions);
        return new InstanceShapeReader(pool, id);
      },
    };
    return passes.whileStill(() =>
      addGrowingInstances(this.links, "addInstances", mesh, options, instances),
    ) as Body<B>[];
  }
}
