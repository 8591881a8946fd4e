import { checkOptions } from "../input/checks.js";
import { wrapAngle } from "../math/angles.js";
import { Gun } from "../turrets/gun.js";
import { Plan } from "../turrets/plan.js";
import { Sight } from "../turrets/sight.js";
import { BodyOf } from "../world/body.js";
import type { Arc, TurretOptionsOf, WorldOptionsOf } from "../world/options.js";
import { TurretOf } from "../world/turret.js";
import { TURRET_OPTIONS } from "../world/turret-options.js";
import { WorldOf } from "../world/world.js";
import { Openings } from "./openings.js";
import { FLAT } from "./rules.js";
import type { Flat } from "./types.js";

/** The options of `world.addTurret`. */
export type TurretOptions<BodyData = unknown, ShellData = unknown> = TurretOptionsOf<
  Flat,
  BodyOf<Flat, BodyData>,
  Turret<BodyData, ShellData>,
  ShellData
>;

/** A gun that turns, finds its shot and fires. Readings are as at the end of the last step. */
export class Turret<BodyData = unknown, ShellData = unknown> extends TurretOf<Flat, BodyData, ShellData> {
  /** Where the barrel points in the world, in radians in (−π, π]. */
  get angle(): number {
    return this.#toWorld(this.localAngle);
  }

  /**
   * The bearings in the world that would take a straight shell to the body, if all stood still where it is now.
   * For showing how a turret thinks; it changes nothing. Empty if the shell falls.
   */
  openings(body: BodyOf<Flat, BodyData>): Arc[] {
    const { engine, gun } = this;
    const sight = new Sight(engine.scene, FLAT, engine.store.gravity);
    const openings = new Openings(sight);
    sight.place(gun, 0);
    sight.track(BodyOf.colliderOf("openings: body", body, engine));
    const spans = openings.spans(new Plan()) ?? [];
    return Array.from({ length: spans.length / 2 }, (_, index) => ({
      from: this.#toWorld(openings.reference + spans[2 * index]),
      to: this.#toWorld(openings.reference + spans[2 * index + 1]),
    }));
  }

  #toWorld(localAngle: number): number {
    return wrapAngle(wrapAngle(this.gun.mount?.angle ?? 0) + localAngle);
  }
}

/**
 * A 2D world. Angle 0 is +x, and angles grow toward +y.
 * @typeParam BodyData The type of `data` on bodies.
 * @typeParam ShellData The type of `data` on shells.
 */
export class World<BodyData = unknown, ShellData = unknown> extends WorldOf<
  Flat,
  BodyData,
  ShellData,
  Turret<BodyData, ShellData>
> {
  /** An empty world at time 0. */
  constructor(options: WorldOptionsOf<Flat> = {}) {
    super(FLAT, options);
  }

  /** Adds a gun. Only `shell.speed` is required. */
  addTurret(options: TurretOptions<BodyData, ShellData>): Turret<BodyData, ShellData> {
    this.engine.checkIdle("addTurret");
    checkOptions("addTurret", options, TURRET_OPTIONS);
    return new Turret(this.engine, new Gun(), options);
  }
}
