export type { TurretStatus } from "../turrets/gun.js";

/** A side: any string or number. */
export type Team = string | number;

/** The types that differ between 2D and 3D. */
export interface Dimension {
  /** A position, velocity or direction. */
  readonly vector: object;
  /** An angle or a quaternion. */
  readonly rotation: unknown;
  /** What a body looks like to a shell. */
  readonly shape: object;
}

/** What a shell is like. Lengths are in the game's own unit. */
export interface ShellOptions<ShellData = unknown> {
  /** It hits any body that its centre comes this close to. Default 0. */
  radius?: number | undefined;
  /** The proximity fuse: like `radius`, but only for bodies of another team, and not through scenery. Default 0. */
  fuse?: number | undefined;
  /** Seconds until it expires. Default 10, or from a turret twice the planned flight if that is longer. */
  lifetime?: number | undefined;
  /** The share of the world's gravity that pulls it. Default 1. */
  gravityScale?: number | undefined;
  /** How many bodies with a team it passes through, hitting each once. Default 0; may be `Infinity`. */
  pierce?: number | undefined;
  /** How many times it rebounds from scenery. Default 0; anything above 100,000 counts as 100,000. */
  bounce?: number | undefined;
  /** The share of its speed into a surface that a rebound gives back, from 0 to 1. Default 1. */
  restitution?: number | undefined;
  /** With false it passes through its own team. Default true. */
  friendlyFire?: boolean | undefined;
  /** The layers that it can hit, as bits. Default all. */
  mask?: number | undefined;
  /** The game's own, handed back in events. */
  data?: ShellData | undefined;
}

/** What a turret fires. */
export interface TurretShell<ShellData = unknown> extends ShellOptions<ShellData> {
  /** At the muzzle, in units a second. */
  speed: number;
}

/** The angles from `from` to `to`, going in the positive direction. */
export interface Arc {
  /** Radians. */
  from: number;
  /** Radians. */
  to: number;
}

/** Several shots for each reload. */
export interface Burst {
  /** Shots in a burst. */
  count: number;
  /** Seconds between them, 0.001 or more. */
  interval: number;
}

/** How far a barrel may dip and rise, relative to its mount. */
export interface ElevationLimits {
  /** Radians. Default −π/2. */
  min?: number | undefined;
  /** Radians. Default π/2. */
  max?: number | undefined;
}

/** The options of `new World`. */
export interface WorldOptionsOf<D extends Dimension> {
  /** Pulls shells only, in units a second squared. Default none. */
  gravity?: D["vector"] | undefined;
  /** Drives spread. Default 0. */
  seed?: number | undefined;
}

/** The options of `world.addBody`. */
export interface BodyOptionsOf<D extends Dimension, BodyData> {
  /** May be shared with other bodies. */
  shape: D["shape"];
  /** Default the origin. */
  position?: D["vector"] | undefined;
  /** Radians in 2D, a quaternion in 3D. Default unturned. */
  rotation?: D["rotation"] | undefined;
  /** Without one it is scenery, which stops shells and is never picked as a target. */
  team?: Team | undefined;
  /** Bits, matched against a shell's `mask`. Default 1. */
  layer?: number | undefined;
  /** The game's own. */
  data?: BodyData | undefined;
}

/** The options of `world.fire`. */
export interface FireOptionsOf<D extends Dimension, Body, ShellData> extends ShellOptions<ShellData> {
  /** Where it starts. */
  position: D["vector"];
  /** Units a second. */
  velocity: D["vector"];
  /** A body that it never hits. Default none. */
  owner?: Body | undefined;
  /** Default the owner's. */
  team?: Team | undefined;
}

/** The options of `world.cast`. */
export interface CastOptionsOf<D extends Dimension, Body> {
  /** Where the line starts. */
  from: D["vector"];
  /** Where it ends. */
  to: D["vector"];
  /** Of a ball sent along the line. Default 0. */
  radius?: number | undefined;
  /** A body or bodies to pass through. Default none. */
  ignore?: Body | readonly Body[] | undefined;
  /** The layers that it can hit, as bits. Default all. */
  mask?: number | undefined;
}

/** The options of `world.blast`. */
export interface BlastOptionsOf<D extends Dimension> {
  /** Its centre. */
  position: D["vector"];
  /** How far it reaches. */
  radius: number;
  /** The layers that it reaches and that give cover, as bits. Default all. */
  mask?: number | undefined;
}

/** The options of `world.addTurret`. Angles are in radians. */
export interface TurretOptionsOf<D extends Dimension, Body, Turret, ShellData> {
  /** Its speed, and the shell options. */
  shell: TurretShell<ShellData>;
  /** The pivot, in the mount's frame if it has one. Default the origin. */
  position?: D["vector"] | undefined;
  /** The body that it stands on or in, which carries it and owns its shells. Default none. */
  mount?: Body | undefined;
  /** It picks its own targets among bodies of other teams. Default the mount's; with none it waits for orders. */
  team?: Team | undefined;
  /** The angles that it may point at, relative to the mount. Default all round. */
  arc?: Arc | undefined;
  /** Where it starts and rests, relative to the mount. Default 0, or the arc's middle if 0 is outside it. */
  angle?: number | undefined;
  /** Radians a second, relative to the mount. Default π/2; may be `Infinity`. */
  turnRate?: number | undefined;
  /** The furthest from the pivot that a shell may meet the target. Default the shell's reach; may be `Infinity`. */
  range?: number | undefined;
  /** The nearest to the pivot that a shell may meet the target. Default 0. */
  minRange?: number | undefined;
  /** The largest gap between barrel and aim at which it may fire. Default 2°. */
  tolerance?: number | undefined;
  /** Seconds from one shot, or a burst's last, to the next. Default 1. It starts loaded. */
  reload?: number | undefined;
  /** From the pivot to the muzzle. Default 0. */
  barrelLength?: number | undefined;
  /** The largest error each way, up to π. Default 0. */
  spread?: number | undefined;
  /** Default one shot. */
  burst?: Burst | undefined;
  /** How far each barrel is to the right of the pivot. They fire in turn. Default `[0]`. */
  barrels?: ArrayLike<number> | undefined;
  /** With false it treats the target as standing still, so that it can be dodged. Default true. */
  lead?: boolean | undefined;
  /** Adds the mount's velocity to its shells. Default false. */
  inheritVelocity?: boolean | undefined;
  /** Under gravity, takes the high trajectory. Default false. */
  lob?: boolean | undefined;
  /**
   * The highest score wins among those that it can hit. It may read the world but not change it.
   * By default a turret keeps its target while it can hit it, and otherwise takes the nearest.
   */
  priority?: ((body: Body, turret: Turret) => number) | undefined;
}
