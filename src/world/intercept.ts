import { checkFlag, checkOptions, checkPositive, orDefault } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { InterceptSolver } from "../math/intercept-solver.js";
import type { Space } from "../math/space.js";

/** The options of `intercept`. */
export interface InterceptOptionsOf<Vector> {
  /** Where the shell starts. */
  from: Vector;
  /** Where the target is now. */
  target: Vector;
  /** Units a second. Default still. */
  targetVelocity?: Vector | undefined;
  /** The shell's, in units a second. */
  speed: number;
  /** Pulls the shell, in units a second squared. Default none. */
  gravity?: Vector | undefined;
  /** Under gravity, takes the high trajectory. Default false. */
  lob?: boolean | undefined;
}

/** A shot that meets its target. */
export interface InterceptionOf<Vector> {
  /** To launch the shell with, in units a second. */
  velocity: Vector;
  /** Seconds of flight. */
  time: number;
  /** Where they meet. */
  point: Vector;
}

export function interceptIn<Vector>(
  space: Space<Vector>,
  options: InterceptOptionsOf<Vector>,
): InterceptionOf<Vector> | null {
  checkOptions("intercept", options, ["from", "target", "targetVelocity", "speed", "gravity", "lob"]);
  const { dimensions } = space;
  const { targetVelocity, gravity } = options;
  const lead = new InterceptSolver();
  const from = readVector("intercept: from", options.from, dimensions);
  const target = readVector("intercept: target", options.target, dimensions);
  if (targetVelocity !== undefined)
    readVector("intercept: targetVelocity", targetVelocity, dimensions, lead.velocity, FASTEST_SPEED);
  if (gravity !== undefined) readVector("intercept: gravity", gravity, dimensions, lead.gravity);
  lead.speed = checkPositive("intercept: speed", options.speed, FASTEST_SPEED);
  lead.lob = checkFlag("intercept: lob", orDefault(options.lob, false));
  lead.offset.copy(target).subtract(from);
  if (!lead.solve()) return null;
  return {
    velocity: space.vector(lead.line.normalize().scale(lead.speed)),
    time: lead.time,
    point: space.vector(target.addScaled(lead.velocity, lead.time)),
  };
}
