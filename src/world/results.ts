import type { Dimension } from "./options.js";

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
  data: ShellData | undefined;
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
}

/** A shell's lifetime ran out. */
export interface ExpireEventOf<D extends Dimension, Body, Turret, ShellData>
  extends ShellEventOf<D, Body, Turret, ShellData> {
  /** Tells it from other events. */
  type: "expire";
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
  /** `point` in the body's frame, for fires and decals. */
  localPoint: D["vector"];
  /** What the shell did next. */
  outcome: "stop" | "pierce" | "bounce";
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
  /** The body. */
  body: Body;
  /** The nearest point of its surface; the blast's own position if that is inside it. */
  point: D["vector"];
  /** From the blast to `point`. */
  distance: number;
  /** Scenery hides all of it that is in reach. */
  covered: boolean;
}
