import type { Team } from "../bodies/teams.js";
import type { Dimension } from "./dimension.js";
import type { NoTurretShellOptions, ShellOptions } from "./shell-options.js";

/** A turret, as the parent of a part. */
export interface TurretParent {
  /** The turret's. */
  readonly id: number;
  /** How far it has turned, which its parts do too. */
  readonly localAngle: number;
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
  /**
   * A body or a turret to ride on as a part. The part's pose is then in its parent's frame, and it has its root's team.
   */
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
export interface FireOptionsOf<D extends Dimension, Body, ShellData>
  extends ShellOptions<ShellData, D, Body>,
    NoTurretShellOptions {
  /** Where it starts. */
  position: D["vector"];
  /** Units a second. */
  velocity: D["vector"];
  /** The body that fired it. The shell never hits that body, its root or any of their parts. Default none. */
  owner?: Body | undefined;
  /** Default the owner's. */
  team?: Team | undefined;
  /** A body or bodies that it passes through, with their parts. Default none. */
  ignore?: Body | readonly Body[] | undefined;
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

/** The options of `world.save` and `World.load`. */
export interface SaveOptions {
  /** Turns each `data` into JSON for a save, or back again. Default: `data` must be JSON already. */
  mapData?: ((data: unknown, kind: "body" | "turret" | "shell") => unknown) | undefined;
}
