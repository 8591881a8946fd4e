import type { InstancedMesh, Mesh, Object3D } from "three";
import type { World, WorldOptions } from "../3d/index.js";
import { SpatialAdapter } from "../adapter/spatial/adapter.js";
import { threeEngine } from "./engine.js";
import type { GunneryEvent } from "./types.js";

/** A world that follows a three.js scene. `B`, `S` and `T` are the types of `data` on bodies, shells and turrets. */
export class Gunnery<B = Object3D, S = unknown, T = unknown> extends SpatialAdapter<
  Object3D,
  Mesh,
  InstancedMesh,
  B,
  S,
  T
> {
  /** @internal */
  constructor(scene: Object3D, world: World<B, S, T> | WorldOptions | undefined) {
    super(threeEngine(scene), world);
  }

  /**
   * Reads the scene, simulates `seconds` (0.25 at most), poses the guns, calls the listeners and returns the events.
   * Call it each frame, after moving things and before rendering.
   */
  update(seconds: number): GunneryEvent<B, S, T>[] {
    return this.advance(seconds);
  }
}
