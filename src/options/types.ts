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

/** A turret, as the parent of a part. */
export interface TurretParent {
  /** The turret's. */
  readonly id: number;
  /** How far it has turned, which its parts do too. */
  readonly localAngle: number;
}

/** Scores a body as a turret's target. The form lets a turret with typed `data` pass as a plain one. */
export type Priority<Body, Turret> = {
  /** Higher is better. */
  score(body: Body, turret: Turret): number;
}["score"];

/** How a shell steers. */
export interface HomingOf<Body> {
  /** Radians a second; may be `Infinity`. */
  turnRate: number;
  /** What it steers to meet. It flies on if that is gone. From a turret, the default is the turret's target. */
  target?: Body | undefined;
}

/** The body that a shell carries, with its +x along the flight. */
export interface ShellBodyOf<D extends Dimension> {
  /** What it looks like to other shells. */
  shape: D["shape"];
  /** Default 1. */
  health?: number | undefined;
  /** Bits, matched against other shells' `mask`. Default 1. */
  layer?: number | undefined;
  /** The body's `data`. Give it one if a `priority` or a hit handler reads the `data` of every body. */
  data?: unknown;
}

/** What a shell is like. Lengths are in the game's own unit. */
export interface ShellOptions<ShellData = unknown, D extends Dimension = never, Body = never> {
  /** What a hit takes off a body's `health`. Default 1. */
  damage?: number | undefined;
  /** Where it ends, bodies this near and not covered take its damage, which falls to 0 at the edge. Default 0. */
  splash?: number | undefined;
  /** It is slowed by `drag` times the square of its speed through the air, up to 1,000. Default 0. */
  drag?: number | undefined;
  /** Default none. */
  homing?: HomingOf<Body> | undefined;
  /** With one, guns pick it and shells hit it, and it expires when that is killed. Default none. */
  body?: ShellBodyOf<D> | undefined;
  /** While it slides, it is slowed by this share of the gravity that presses it on the surface. Default 0.5. */
  friction?: number | undefined;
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
export interface TurretShell<ShellData = unknown, D extends Dimension = never, Body = never>
  extends ShellOptions<ShellData, D, Body> {
  /** At the muzzle, in units a second. `Infinity` makes it a beam, which ends at the turret's `range`. */
  speed: number;
  /** It expires at the aim point. Default false. */
  airburst?: boolean | undefined;
  /** It touches nothing on the way to the aim point. Default false. */
  overfly?: boolean | undefined;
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
  /** Seconds between them: 0.001 or more, or 0 for up to 1,000 pellets at once. */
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
  /** The velocity of the air, which shells with `drag` feel. Default still. */
  wind?: D["vector"] | undefined;
  /** Seconds, up to 10, for which it keeps where bodies have been, for `cast` and `fire` with a `time`. Default 0. */
  history?: number | undefined;
  /** Drives spread. Default 0. */
  seed?: number | undefined;
}

/** The options of `world.addBody`. */
export interface BodyOptionsOf<D extends Dimension, BodyData, Body = never> {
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
  /** A body or a turret to ride on as a part. Its pose is then in that one's frame, and its team is the whole's. */
  parent?: Body | TurretParent | undefined;
  /** At 0 or less, shells pass it and guns drop it. Default `Infinity`; a part then passes its damage to the root. */
  health?: number | undefined;
  /** With false no gun picks it, but shells still hit it. Default true. */
  targetable?: boolean | undefined;
  /** Though it has a team, it hides what is behind it as scenery does. Default false. */
  cover?: boolean | undefined;
  /** With false it, its parts and its guns are out of the fight. Default true. */
  enabled?: boolean | undefined;
  /** Only surfaces that face this way, in its frame, stop shells. With true it stops only what comes from outside. */
  oneWay?: D["vector"] | boolean | undefined;
  /** In 2D: flips its shape, parts and guns about its own y axis. Default false. */
  mirrored?: boolean | undefined;
  /** Where it will be, in the world, so many seconds after the end of the step. Default: guns judge by its track. */
  predict?: ((seconds: number) => D["vector"]) | undefined;
  /** The game's own. */
  data?: BodyData | undefined;
}

/** The options of `world.fire`. */
export interface FireOptionsOf<D extends Dimension, Body, ShellData> extends ShellOptions<ShellData, D, Body> {
  /** Where it starts. */
  position: D["vector"];
  /** Units a second. */
  velocity: D["vector"];
  /** A body that it never hits, nor any part of the same whole. Default none. */
  owner?: Body | undefined;
  /** Default the owner's. */
  team?: Team | undefined;
  /** When it was fired, within the world's `history`. It catches up in the next step. Default now. */
  time?: number | undefined;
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
  /** Sees the bodies as they were at this time, within the world's `history`. Default now. */
  time?: number | undefined;
}

/** The options of `world.blast` and `world.overlap`. */
export interface BlastOptionsOf<D extends Dimension, Body = never> {
  /** A body or bodies that it neither reaches nor is stopped by. Default none. */
  ignore?: Body | readonly Body[] | undefined;
  /** Its centre. */
  position: D["vector"];
  /** How far it reaches. */
  radius: number;
  /** The layers that it reaches and that give cover, as bits. Default all. */
  mask?: number | undefined;
}

/** The options of `world.addTurret`. Angles are in radians. */
export interface TurretOptionsOf<D extends Dimension, Body, Turret, ShellData, TurretData = unknown> {
  /** Its speed, and the shell options. */
  shell: TurretShell<ShellData, D, Body>;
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
  /** With false it treats the target as standing still. With `"learn"` it also learns the target's habits. Default true. */
  lead?: boolean | "learn" | undefined;
  /** Adds the mount's velocity to its shells, and measures `range` in the mount's frame. Default false. */
  inheritVelocity?: boolean | undefined;
  /** Under gravity, takes the high trajectory; with `"auto"`, only when the low one is blocked. Default false. */
  lob?: boolean | "auto" | undefined;
  /** It tracks, and does not fire. Default false. */
  holdFire?: boolean | undefined;
  /** Under `aimAt`, it fires only when the barrel is on the point. Default false. */
  waitForAim?: boolean | undefined;
  /** The game's own. */
  data?: TurretData | undefined;
  /**
   * The highest score wins among those that it can hit, and `-Infinity` forbids a body. It may read the world but not change it.
   * By default a turret keeps its target while it can hit it, and otherwise takes the nearest.
   */
  priority?: Priority<Body, Turret> | undefined;
}

/** The options that only a 3D turret has. */
export interface ElevationOptionsOf<D extends Dimension> {
  /** Radians a second. Default `turnRate`. */
  elevationRate?: number | undefined;
  /** Radians, relative to the mount. Default ±π/2. */
  elevationLimits?: ElevationLimits | undefined;
  /** The axis that it turns about, in the mount's frame. Default +y. */
  up?: D["vector"] | undefined;
}

/** The options of `world.save` and `World.load`. */
export interface SaveOptions {
  /** Turns each `data` into JSON for a save, or back again. Default: `data` must be JSON already. */
  mapData?: ((data: unknown, kind: "body" | "turret" | "shell") => unknown) | undefined;
}
