import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { World, WorldOptions } from "../3d/index.js";
import { SpatialAdapter } from "../adapter/spatial/adapter.js";
import type { SpatialEngine } from "../adapter/spatial/binding.js";
import { checkFlag, refuse } from "../input/checks.js";
import { babylonEngine } from "./engine.js";
import type { GunneryEvent } from "./types.js";

/** A world that follows a Babylon.js scene. `B`, `S` and `T` are the types of `data` on bodies, shells and turrets. */
export class Gunnery<B = TransformNode, S = unknown, T = unknown> extends SpatialAdapter<
  TransformNode,
  AbstractMesh,
  Mesh,
  B,
  S,
  T
> {
  /** Each stops listening to the scene. */
  readonly #stops: (() => void)[];
  #autoUpdate = true;

  /** @internal */
  constructor(scene: Scene, world: World<B, S, T> | WorldOptions | undefined) {
    if (!scene?.onBeforeRenderObservable) refuse("createGunnery: scene", "a Babylon.js Scene", scene, TypeError);
    if (scene.isDisposed) throw new RangeError("createGunnery: the scene has been disposed");
    const engine = babylonEngine(scene);
    // Cameras and lights have proxies too, as parents, but `checkNode` lets the game pass only transform nodes.
    super(engine as unknown as SpatialEngine<TransformNode>, world);
    const step = scene.onBeforeRenderObservable.add(() => {
      if (this.#autoUpdate) this.advance(scene.getEngine().getDeltaTime() / 1000);
    });
    const observers = [
      step,
      // The game's own observers move things, so they must all run before the step, even those that it adds later.
      scene.onBeforeAnimationsObservable.add(() => scene.onBeforeRenderObservable.makeObserverBottomPriority(step)),
      scene.onDisposeObservable.add(() => this.destroy()),
    ];
    this.#stops = [engine.destroy, ...observers.map((observer) => () => observer.remove(true))];
  }

  /** Whether it steps when the scene renders, after animations, physics and the game's own observers. `update` turns it off. */
  get autoUpdate(): boolean {
    return this.#autoUpdate;
  }

  set autoUpdate(isOn: boolean) {
    this.#autoUpdate = checkFlag("autoUpdate", isOn);
  }

  /**
   * Reads the scene, simulates `seconds` (0.25 at most), poses the guns, calls the listeners and returns the events.
   * It is for a game that keeps time itself, so it sets `autoUpdate` to false, and no time is counted twice.
   */
  update(seconds: number): GunneryEvent<B, S, T>[] {
    const events = this.advance(seconds);
    this.#autoUpdate = false;
    return events;
  }

  /** Stops stepping and drawing. Disposing of the scene calls it. */
  override destroy(): void {
    for (const stop of this.#stops.splice(0)) stop();
    super.destroy();
  }
}
