import { Plan } from "../aiming/plan.js";
import { wrapAngle } from "../math/angles.js";
import type { Arc, TurretOptionsOf } from "../options/turret-options.js";
import type { SaveOptions, WorldOptionsOf } from "../options/types.js";
import type { Openings } from "../visibility/openings.js";
import { addTurret } from "../world/adding.js";
import type { BodyOf } from "../world/body.js";
import { guardReadings } from "../world/readings.js";
import { TurretOf } from "../world/turret.js";
import { WorldOf } from "../world/world.js";
import { FLAT } from "./rules.js";
import type { Flat } from "./types.js";

/** The options of `world.addTurret`. */
export type TurretOptions<BodyData = unknown, ShellData = unknown, TurretData = unknown> = TurretOptionsOf<
  Flat,
  BodyOf<Flat, BodyData>,
  Turret<BodyData, ShellData, TurretData>,
  ShellData,
  TurretData
>;

/** A gun that turns, finds its shot and fires. Readings are as at the end of the last step. */
export class Turret<BodyData = unknown, ShellData = unknown, TurretData = unknown> extends TurretOf<
  Flat,
  BodyData,
  ShellData,
  TurretData
> {
  static {
    guardReadings(Turret.prototype, "turret", { angle: "use aimAt, or turret.set({ angle }) for where it rests" });
  }

  /** Where the barrel points in the world, in radians in (−π, π]. */
  get angle(): number {
    return this.#toWorld(this.localAngle);
  }

  /**
   * The bearings in the world that take a straight shell to the body, by the gun's own forecast.
   * For showing how a turret thinks; it changes nothing. Empty if the shell does not fly straight.
   */
  openings(body: BodyOf<Flat, BodyData>): Arc[] {
    const collider = this.queries.colliderOf("openings: body", body);
    if (!this.standing().isStraight || !collider.inPlay) return [];
    const [spans, reference] = this.queries.aim(this.gun, (shooter, tools) => {
      const openings = tools.openings as Openings;
      const target = tools.target.see(shooter, collider, { isLob: false, isSingledOut: collider.root !== collider });
      return [openings.spans(shooter, target, new Plan()), openings.reference];
    });
    return Array.from({ length: spans.length / 2 }, (_, index) => {
      const ends = [spans[2 * index], spans[2 * index + 1]].map((bearing) => this.#toWorld(reference + bearing));
      const [from, to] = this.gun.spec.mount?.isFlipped ? ends.reverse() : ends;
      return { from, to };
    });
  }

  #toWorld(localAngle: number): number {
    const { mount } = this.gun.spec;
    return wrapAngle(wrapAngle(mount?.angle ?? 0) + (mount?.isFlipped ? Math.PI - localAngle : localAngle));
  }
}

/**
 * A 2D world. Angle 0 is +x, and angles grow toward +y.
 * @typeParam BodyData The type of `data` on bodies.
 * @typeParam ShellData The type of `data` on shells.
 * @typeParam TurretData The type of `data` on turrets.
 */
export class World<BodyData = unknown, ShellData = unknown, TurretData = unknown> extends WorldOf<
  Flat,
  BodyData,
  ShellData,
  Turret<BodyData, ShellData, TurretData>
> {
  /** An empty world at time 0. */
  constructor(options: WorldOptionsOf<Flat> = {}) {
    super(FLAT, (queries, gun) => new Turret(queries, gun), options);
  }

  /** The world that `save` gave this for. Set `priority`, `predict` and `resolveHit` again. */
  static load<BodyData = unknown, ShellData = unknown, TurretData = unknown>(
    saved: unknown,
    options: SaveOptions = {},
  ): World<BodyData, ShellData, TurretData> {
    return new World<BodyData, ShellData, TurretData>().fill(saved, options);
  }

  /** Adds a gun. Only `shell.speed` is required. */
  addTurret(options: TurretOptions<BodyData, ShellData, TurretData>): Turret<BodyData, ShellData, TurretData> {
    return addTurret(this.queries, options) as Turret<BodyData, ShellData, TurretData>;
  }
}
