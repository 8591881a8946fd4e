import { checkNumber, checkOptions, orDefault } from "../input/checks.js";
import { clamp, wrapAngle } from "../math/angles.js";
import { atan2 } from "../math/trig.js";
import { Gun } from "../turrets/gun.js";
import type { BodyOf } from "../world/body.js";
import type { ElevationLimits, TurretOptionsOf, WorldOptionsOf } from "../world/options.js";
import { TurretOf } from "../world/turret.js";
import { checkRate, TURRET_OPTIONS } from "../world/turret-options.js";
import { WorldOf } from "../world/world.js";
import { SOLID } from "./rules.js";
import type { Solid } from "./types.js";

export const SOLID_TURRET_OPTIONS = [...TURRET_OPTIONS, "elevationRate", "elevationLimits"];

/** The options of `world.addTurret`. */
export interface TurretOptions<BodyData = unknown, ShellData = unknown>
  extends TurretOptionsOf<Solid, BodyOf<Solid, BodyData>, Turret<BodyData, ShellData>, ShellData> {
  /** Radians a second. Default `turnRate`. */
  elevationRate?: number | undefined;
  /** Radians, relative to the mount. Default ±π/2. */
  elevationLimits?: ElevationLimits | undefined;
}

/** A gun that turns, elevates, finds its shot and fires. Readings are as at the end of the last step. */
export class Turret<BodyData = unknown, ShellData = unknown> extends TurretOf<Solid, BodyData, ShellData> {
  /** The barrel's heading in the world, in radians in (−π, π]. 0 is +x, and it grows as three's `rotation.y` does. */
  get angle(): number {
    if (!this.gun.mount) return this.localAngle;
    const { x, z } = this.direction;
    return wrapAngle(atan2(-z, x));
  }

  /** How far the barrel is raised, in radians relative to the mount. */
  get elevation(): number {
    return this.gun.barrel.elevation;
  }
}

/**
 * A 3D world, with y up.
 * @typeParam BodyData The type of `data` on bodies.
 * @typeParam ShellData The type of `data` on shells.
 */
export class World<BodyData = unknown, ShellData = unknown> extends WorldOf<
  Solid,
  BodyData,
  ShellData,
  Turret<BodyData, ShellData>
> {
  /** An empty world at time 0. */
  constructor(options: WorldOptionsOf<Solid> = {}) {
    super(SOLID, options);
  }

  /** Adds a gun. Only `shell.speed` is required. */
  addTurret(options: TurretOptions<BodyData, ShellData>): Turret<BodyData, ShellData> {
    this.engine.checkIdle("addTurret");
    checkOptions("addTurret", options, SOLID_TURRET_OPTIONS);
    const { elevationRate, elevationLimits: limits = {} } = options;
    const gun = new Gun();
    const { traverse } = gun;
    const { lowest, highest } = traverse;
    if (elevationRate !== undefined) traverse.elevationRate = checkRate("addTurret: elevationRate", elevationRate);
    checkOptions("addTurret: elevationLimits", limits, ["min", "max"]);
    traverse.lowest = checkNumber("addTurret: elevationLimits.min", orDefault(limits.min, lowest), lowest, highest);
    traverse.highest = checkNumber(
      "addTurret: elevationLimits.max",
      orDefault(limits.max, highest),
      traverse.lowest,
      highest,
    );
    gun.rest.elevation = clamp(0, traverse.lowest, traverse.highest);
    return new Turret(this.engine, gun, options);
  }
}
