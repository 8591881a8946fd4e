import type { Team } from "../bodies/teams.js";
import type { Dimension } from "../options/dimension.js";

/** What every event says. */
export interface ShellEventOf<D extends Dimension, Body, Turret, ShellData> {
  /** Seconds, on the world's clock. */
  time: number;
  /** The shell's id. */
  shell: number;
  /** The shell's centre. */
  position: D["vector"];
  /** Units a second; for a hit, the incoming one. */
  velocity: D["vector"];
  /** The shell's. */
  data: ShellData;
  /** The shell's, if it has one. */
  team?: Team;
  /** The body that fired it, if any. */
  owner?: Body;
  /** The turret that fired it, if any. */
  turret?: Turret;
}

/** A turret fired. */
export interface FireEventOf<D extends Dimension, Body, Turret, ShellData>
  extends ShellEventOf<D, Body, Turret, ShellData> {
  /** Tells it from other events. */
  type: "fire";
  /** The turret that fired. */
  turret: Turret;
  /** What it fired at, if it had a shot at a body. */
  target: Body | undefined;
  /** Where it meant the shell to go, if anywhere. */
  aimPoint: D["vector"] | undefined;
  /** Seconds that the shell takes to get there, if it can. */
  flightTime: number | undefined;
}

/** A body that a shell's `splash` got at. */
export interface SplashOf<D extends Dimension, Body> {
  /** The body that was reached. Of a root and the parts that share its health, only the nearest is listed. */
  body: Body;
  /** The nearest point of its surface. */
  point: D["vector"];
  /** From the shell to `point`. */
  distance: number;
  /** What it took. */
  damage: number;
  /** That took its health to 0 or less. */
  killed: boolean;
}

/** A shell ended without a hit. */
export interface ExpireEventOf<D extends Dimension, Body, Turret, ShellData>
  extends ShellEventOf<D, Body, Turret, ShellData> {
  /** Tells it from other events. */
  type: "expire";
  /** The length of the path that it flew. */
  travelled: number;
  /** Its body was killed. */
  shotDown?: true;
  /** For a shell with `splash`: the bodies in reach and not covered, nearest first. */
  splash?: SplashOf<D, Body>[];
}

/** Where something touched a body. */
export interface TouchOf<D extends Dimension, Body> {
  /** What it touched. */
  body: Body;
  /** On the body's surface; the starting point if it started inside. */
  point: D["vector"];
  /** Unit, from the surface toward the shell; against its velocity if it started inside. */
  normal: D["vector"];
  /** The index of the edge, triangle or point; for tiles, row × columns + column; 0 for a ball, a plane or a 3D box. */
  part: number;
}

/** A shell hit a body. */
export interface HitEventOf<D extends Dimension, Body, Turret, ShellData>
  extends ShellEventOf<D, Body, Turret, ShellData>,
    TouchOf<D, Body> {
  /** Tells it from other events. */
  type: "hit";
  /** Tells it from splash, in `world.resolveHit`. */
  cause: "hit";
  /** `point` in the body's frame, for fires and decals. */
  localPoint: D["vector"];
  /** The length of the path that it has flown. */
  travelled: number;
  /** What the shell did next. */
  outcome: "stop" | "pierce" | "bounce";
  /** What it took off the body's health, or off the root's for a part with none. */
  damage: number;
  /** That took the health to 0 or less. */
  killed: boolean;
  /** Where a shell with `splash` stops: the other bodies in reach and not covered, nearest first. */
  splash?: SplashOf<D, Body>[];
}

/** A direct hit, as `world.resolveHit` is asked about it. */
export interface DirectHitOf<D extends Dimension, Body, Turret, ShellData>
  extends HitEventOf<D, Body, Turret, ShellData> {
  /** Only splash has one. */
  distance?: undefined;
  /** It is true when a gun or `trace` asks about a shell that is not real. */
  foreseen?: true;
}

/** Splash on one body, as a square hit: `normal` is directly against `velocity`. Only `damage` and `"ignore"` apply. */
export interface SplashHitOf<D extends Dimension, Body, Turret, ShellData>
  extends Omit<DirectHitOf<D, Body, Turret, ShellData>, "cause" | "distance"> {
  /** Tells it from a direct hit. */
  cause: "splash";
  /** From the burst to `point`. */
  distance: number;
}

/** What `world.resolveHit` is asked about. */
export type HitQueryOf<D extends Dimension, Body, Turret, ShellData> =
  DirectHitOf<D, Body, Turret, ShellData> | SplashHitOf<D, Body, Turret, ShellData>;

/** What `world.resolveHit` makes of a contact. What is left out stays as it was. */
export interface Ruling {
  /** With `"ignore"` there is no hit, and the shell passes that body from then on. */
  outcome?: "stop" | "pierce" | "bounce" | "ignore" | undefined;
  /** Of this hit. */
  damage?: number | undefined;
}

/** The type of `world.resolveHit`. It is declared as a method so that a world with typed `data` is still a `World`. */
export type HitResolver<Hit> = {
  /** Returns what to change, if anything. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that returns nothing leaves the hit as it is.
  resolve(hit: Hit): Ruling | undefined | void;
}["resolve"];

/** What a shell would do. */
export interface TraceOf<D extends Dimension, Body, Turret, ShellData> {
  /** Its path, from where it starts to where it ends. */
  points: D["vector"][];
  /** Its hits, and its expiry. */
  events: (HitEventOf<D, Body, Turret, ShellData> | ExpireEventOf<D, Body, Turret, ShellData>)[];
}

/** The shot that a turret would take. */
export interface SolutionOf<D extends Dimension> {
  /** Where it would send the shell, lead included. */
  aimPoint: D["vector"];
  /** Seconds that the shell would take to get there. */
  flightTime: number;
  /** Where the shell would start. */
  position: D["vector"];
  /** Units a second, as it starts. */
  velocity: D["vector"];
}

/** A body, or one tile of a map, that a circle or a sphere touches. */
export interface OverlapOf<D extends Dimension, Body> {
  /** The body. */
  body: Body;
  /** The nearest edge, triangle or point, or the tile: see `TouchOf`. */
  part: number;
  /** The nearest point of it; the centre itself if that is inside. */
  point: D["vector"];
  /** From the centre to `point`. */
  distance: number;
}

/** A world as plain JSON. Give it to `World.load`, and read nothing else of it. */
export interface SavedWorld {
  /** The version of the format. */
  readonly format: number;
  readonly [field: string]: unknown;
}

/** Anything that a step reports. */
export type WorldEventOf<D extends Dimension, Body, Turret, ShellData> =
  | FireEventOf<D, Body, Turret, ShellData>
  | HitEventOf<D, Body, Turret, ShellData>
  | ExpireEventOf<D, Body, Turret, ShellData>;

/** What an instant shot hit. */
export interface CastHitOf<D extends Dimension, Body> extends TouchOf<D, Body> {
  /** How far along the line, from 0 to 1. */
  fraction: number;
  /** The centre of the ball, there. */
  position: D["vector"];
}

/** A body that a blast reaches. */
export interface BlastHitOf<D extends Dimension, Body> {
  /** The body. A part with no `health` counts as its root. */
  body: Body;
  /** The nearest point of its surface; the blast's own position if that is inside it. */
  point: D["vector"];
  /** From the blast to `point`. */
  distance: number;
  /** Scenery hides all of it that is in reach. */
  covered: boolean;
}
