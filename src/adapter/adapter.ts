import type { Dimension } from "../index.js";
import { refuse } from "../input/checks.js";
import type { EngineBinding } from "./binding.js";
import type { AnyBody, AnyWorld } from "./core.js";
import { addBodies, bindBody } from "./links/adding-bodies.js";
import { addTurret, bindTurret } from "./links/adding-guns.js";
import { isGenerated } from "./links/body-role.js";
import { Links } from "./links/links.js";
import { Loop } from "./loop.js";

/** The types in which one adapter differs from another. */
export interface AdapterTypes {
  /** 2D or 3D. */
  dimension: Dimension;
  /** One of the engine's objects. */
  object: object;
  /** What `addTurret` takes as a gun. */
  gun: unknown;
  /** The type of a body's `data`. */
  data: unknown;
  /** The world. */
  world: { snapshot(): unknown };
  /** A body of it. */
  body: unknown;
  /** A turret of it. */
  turret: unknown;
  /** What a step reports. */
  event: { type: string };
  /** The fields that name the game's own objects in a hit. */
  struck: object;
  /** The options of `addBody`. */
  bodyOptions: object;
  /** The options of `addTurret`. */
  gunOptions: object;
  /** The options that say how to read an object's shape. */
  shapeOptions: object;
  /** The options that say how to read a gun's art. */
  artOptions: object;
}

/** The options that only `bindBody` and `bindTurret` take. */
export interface BindOptions {
  /**
   * With true, the object only shows its body or turret: it is moved there after each step, and is never read.
   * Default false, but true for the body of a shell.
   */
  follow?: boolean | undefined;
}

/** What every adapter can do: tie a game's objects to bodies and turrets, and keep them together. */
export abstract class Adapter<T extends AdapterTypes> extends Loop<T["dimension"], T["object"], T["event"]> {
  readonly #World: new (
    options?: never,
  ) => object;

  /** @internal */
  protected constructor(
    World: new (options?: never) => object,
    given: unknown,
    binding: EngineBinding<T["dimension"], T["object"]>,
  ) {
    const isWorld = typeof Object(given).step === "function";
    super(checkWorld("createGunnery: world", isWorld ? given : new World(given as never), World), binding);
    this.#World = World;
  }

  /**
   * The world that the adapter steps. Use it for `fire`, `cast`, `blast`, and bodies that have no object.
   * After loading, set it to the loaded world and bind your objects. The adapter keeps its listeners and settings.
   */
  get world(): T["world"] {
    return this.links.world;
  }

  set world(world: T["world"]) {
    if (world !== this.world) this.links = new Links(checkWorld("world", world, this.#World), this.links.binding);
  }

  /** The bodies of the world, oldest first, without the parts and mounts that the adapter has made for itself. */
  get bodies(): T["body"][] {
    return [...this.links.world.bodies].filter((body) => !isGenerated(body));
  }

  /** Adds a body that follows the object, and is removed when the object is. */
  addBody(object: T["object"] & T["data"], options?: T["bodyOptions"]): T["body"];
  /** If the game has its own type of `data`, it must give one, because the default is the object. */
  addBody(object: T["object"], options: T["bodyOptions"] & { data: T["data"] }): T["body"];
  addBody(object: T["object"], options: unknown = {}): T["body"] {
    this.checkRunning("addBody");
    return addBodies(this.links, "addBody", object, options)[0];
  }

  /** Adds a turret where the gun is. The turret turns the gun's art, and is removed when the art is. */
  addTurret(gun: T["gun"], options: T["gunOptions"]): T["turret"] {
    this.checkRunning("addTurret");
    return addTurret(this.links, gun, options);
  }

  /** Puts the object where a body of the world is, and from then on treats it as if `addBody` had made that body. */
  bindBody(object: T["object"], body: T["body"] | number, options: T["shapeOptions"] & BindOptions = {}): T["body"] {
    this.checkRunning("bindBody");
    return bindBody(this.links, object, body, options);
  }

  /** Puts the gun on a turret of the world, and from then on treats it as if `addTurret` had made that turret. */
  bindTurret(gun: T["gun"], turret: T["turret"] | number, options: T["artOptions"] & BindOptions = {}): T["turret"] {
    this.checkRunning("bindTurret");
    return bindTurret(this.links, gun, turret, options);
  }

  /** The body that was added for an object or bound to it, while it is in the world. */
  bodyOf(object: T["object"]): T["body"] | undefined {
    return this.links.bodyOf(object);
  }

  /** The turret that was added for a gun's object or bound to it, while it is in the world. */
  turretOf(object: T["object"]): T["turret"] | undefined {
    return this.links.turretOf(object);
  }

  /** Finds the game's own object and body for a result of `world.cast`, `overlap` or `blast`, or anything with a `body`. */
  identify(result: { body: T["body"]; part?: number }): T["struck"] & {
    /** The body that the game added, even if the result names a part that the adapter made for it. */
    body: T["body"];
  } {
    const { body, part = -1 } = Object(result) as { body: AnyBody<T["dimension"]>; part?: number };
    if (typeof body?.toLocal !== "function") refuse("identify: result", "something with a body", result, TypeError);
    return { ...this.identifyBody(body, part), body: this.links.ownerOf(body) };
  }

  /** Reads an object again at once, and takes all its children for art. Its body teleports to it, and is not swept. */
  refresh(object: T["object"]): void {
    const { links } = this;
    this.checkRunning("refresh");
    links.binding.graph.check("refresh", object);
    const bodies = links.bodiesOf(object);
    if (bodies.length === 0) {
      throw new RangeError(`refresh: ${links.binding.graph.describe(object)} has no body; add it first`);
    }
    for (const body of bodies) links.leaderOf(body)?.refresh?.();
  }

  /** Restores the world to a snapshot, and puts every object and gun where its body or turret then is. */
  restore(snapshot: ReturnType<T["world"]["snapshot"]>): void {
    this.checkRunning("restore");
    this.links.world.restore(snapshot as never);
    this.links.resync(true);
  }
}

function checkWorld<D extends Dimension>(name: string, world: unknown, World: new () => object): AnyWorld<D> {
  if (!(world instanceof World)) refuse(name, "a World with as many dimensions as the scene", world, TypeError);
  return world as AnyWorld<D>;
}
