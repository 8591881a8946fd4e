import {
  type Application,
  type Container,
  type IParticle,
  type ParticleContainer,
  type Ticker,
  UPDATE_PRIORITY,
} from "pixi.js";
import { type Body, type Flat, World, type WorldOptions } from "../2d/index.js";
import { Adapter } from "../adapter/adapter.js";
import type { AnyBody } from "../adapter/core.js";
import { addAll } from "../adapter/errors.js";
import { addBodies } from "../adapter/links/adding-bodies.js";
import { pixiBinding } from "./binding.js";
import { CameraCheck } from "./camera-check.js";
import { isParticle, ParticleRegistry, type PixiNode } from "./particles.js";
import { describe, isContainer } from "./scene-graph.js";
import type { GunneryEvent, InstanceOptions, ObjectBodyOptions, PixiTypes, Struck } from "./types.js";

/** After the game's own listeners, and before the application renders. */
const PRIORITY = UPDATE_PRIORITY.LOW + 1;

/** A container to be the world, and a ticker to step it. An `Application` is one. */
export type Host = Pick<Application, "stage" | "ticker">;

/**
 * A world that follows a PixiJS container.
 * `B`, `S` and `T` are the types of `data` on bodies, shells and turrets.
 */
export class Gunnery<B = Container, S = unknown, T = unknown> extends Adapter<PixiTypes<B, S, T>> {
  readonly #root: Container;
  readonly #ticker: Ticker | undefined;
  readonly #particles: ParticleRegistry;

  /** @internal */
  constructor(host: Host | Container, world: World<B, S, T> | WorldOptions | undefined) {
    const [root, ticker] = isContainer(host) ? [host, undefined] : [host?.stage, host?.ticker];
    if (!isContainer(root) || (root !== host && !ticker)) {
      throw new TypeError("createGunnery: wants a Container, or an Application after `await app.init()`");
    }
    const particles = new ParticleRegistry();
    super(World, world, pixiBinding(root, particles));
    this.#particles = particles;
    this.#root = root.once("destroyed", this.destroy, this);
    this.#ticker = ticker?.add(this.#tick, this, PRIORITY);
    const cameraCheck = new CameraCheck();
    this.on("afterStep", () => cameraCheck.run(this.links));
  }

  /**
   * Gives each particle of a container a body that follows it, and returns those bodies in order. A particle that is
   * added later gets its body before the next step, and one that is taken out loses its body.
   * @param options The options of every body, or a function that returns those of one particle's.
   */
  addInstances(container: ParticleContainer & B, options?: InstanceOptions<ObjectBodyOptions<B, S, T>>): Body<B>[];
  /** If the game has its own type of `data`, it must give one, because the default is the container. */
  addInstances(
    container: ParticleContainer,
    options: InstanceOptions<ObjectBodyOptions<B, S, T> & { data: B }>,
  ): Body<B>[];
  addInstances(container: ParticleContainer, options: InstanceOptions<object> = {}): Body<B>[] {
    const { links } = this;
    this.checkRunning("addInstances");
    links.binding.graph.check("addInstances", container);
    if (!Array.isArray(container.particleChildren)) {
      throw new TypeError(`addInstances: ${describe(container)} is no ParticleContainer; use addBody`);
    }
    if (links.watchers.has(container))
      throw new RangeError(`addInstances: ${describe(container)} has been added already`);

    const list = this.#particles.listOf(container);
    const add = (particle: IParticle): AnyBody<Flat> =>
      links.bodyOf(particle) ??
      addBodies(links, "addInstances", particle, typeof options === "function" ? options(particle) : options)[0];
    list.scan();
    const bodies = addAll(container.particleChildren, add);
    Array.from(list.takeNew(), add);
    links.watchers.set(container, () => {
      if (container.destroyed) return;
      list.scan();
      for (const particle of list.takeNew()) add(particle);
    });
    return bodies as Body<B>[];
  }

  /**
   * Reads the scene, simulates `seconds` (0.25 at most), poses the guns, calls the listeners and returns the events.
   * With a ticker this is done for you; otherwise call it each frame, after moving objects and before rendering.
   */
  update(seconds: number): GunneryEvent<B, S, T>[] {
    return this.advance(seconds);
  }

  /** Stops stepping and drawing. Destroying the stage calls it. */
  override destroy(): void {
    this.#root.off("destroyed", this.destroy, this);
    // A destroyed ticker has no listeners left to remove, and would throw.
    if (this.#ticker?.count) this.#ticker.remove(this.#tick, this);
    super.destroy();
  }

  /** @internal */
  protected override identifyBody(body: AnyBody<Flat>, part: number): Struck {
    const struck: { object?: PixiNode } = super.identifyBody(body, part);
    const { object } = struck;
    return object && isParticle(object)
      ? { object: this.#particles.containerOf(object), particle: object }
      : (struck as Struck);
  }

  #tick({ deltaMS, speed }: Ticker): void {
    // The cap on a frame's length is for real time, so it must not undo fast-forward.
    this.advance(speed > 0 ? deltaMS / speed / 1000 : 0, Math.max(speed, 0));
  }
}
