import { wrapAngle } from "../math/angles.js";
import { atan2 } from "../math/trig.js";
import type { ElevationOptionsOf } from "../options/elevation-options.js";
import type { TurretOptionsOf } from "../options/turret-options.js";
import type { SaveOptions, WorldOptionsOf } from "../options/types.js";
import { addTurret } from "../world/adding.js";
import type { BodyOf } from "../world/body.js";
import { guardReadings } from "../world/readings.js";
import { TurretOf } from "../world/turret.js";
import { WorldOf } from "../world/world.js";
import { SOLID } from "./rules.js";
import type { Solid, Vector } from "./types.js";

/** The options of `world.addTurret`. */
export interface TurretOptions<BodyData = unknown, ShellData = unknown, TurretData = unknown>
  extends TurretOptionsOf<
      Solid,
      BodyOf<Solid, BodyData>,
      Turret<BodyData, ShellData, TurretData>,
      ShellData,
      TurretData
    >,
    ElevationOptionsOf<Solid> {}

/** A gun that turns, elevates, finds its shot and fires. Readings are as at the end of the last step. */
export class Turret<BodyData = unknown, ShellData = unknown, TurretData = unknown> extends TurretOf<
  Solid,
  BodyData,
  ShellData,
  TurretData,
  ElevationOptionsOf<Solid>
> {
  /** Radians a second. */
  declare elevationRate: number;
  /** How far the barrel may dip and rise, in radians relative to the mount. */
  declare elevationLimits: Readonly<Record<"min" | "max", number>>;
  /** The axis that it turns about, in the mount's frame. */
  declare up: Readonly<Vector>;

  static {
    const { prototype } = Turret;
    guardReadings(prototype, "turret", { angle: "use aimAt, or turret.set({ angle }) for where it rests" });
    Turret.expose(prototype, "elevationRate", ({ spec: { limits } }) => limits.elevationRate);
    Turret.expose(prototype, "elevationLimits", ({ spec: { limits } }) => ({
      min: limits.lowest,
      max: limits.highest,
    }));
    Turret.expose(prototype, "up", ({ spec }) => spec.given.up ?? SOLID.vector(SOLID.up));
  }

  /** The barrel's heading in the world, in radians in (−π, π]. 0 is +x, and it grows as three's `rotation.y` does. */
  get angle(): number {
    const { mount, up } = this.gun.spec;
    if (!mount && !up) return this.localAngle;
    const { x, z } = this.direction;
    return wrapAngle(atan2(-z, x));
  }

  /** How far the barrel is raised toward `up`, in radians. */
  get elevation(): number {
    return this.gun.state.barrel.elevation;
  }
}

/**
 * A 3D world, with y up.
 * @typeParam BodyData The type of `data` on bodies.
 * @typeParam ShellData The type of `data` on shells.
 * @typeParam TurretData The type of `data` on turrets.
 */
export class World<BodyData = unknown, ShellData = unknown, TurretData = unknown> extends WorldOf<
  Solid,
  BodyData,
  ShellData,
  Turret<BodyData, ShellData, TurretData>
> {
  /** An empty world at time 0. */
  constructor(options: WorldOptionsOf<Solid> = {}) {
    super(SOLID, (queries, gun) => new Turret(queries, gun), options);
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
