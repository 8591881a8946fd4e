import type { Dimension } from "../index.js";
import type { Vec } from "../math/vec.js";
import type { AnyBody, AnyTurret } from "./core.js";

/** The position and rotation of a node, a body or a frame, with no scale. */
export interface ScenePose<D extends Dimension> {
  readonly position: D["vector"];
  readonly rotation: D["rotation"];
  /** Only in 2D. */
  readonly mirrored?: boolean;
}

/** The arithmetic of poses, in 2D or in 3D. */
export interface PoseMath<D extends Dimension> {
  readonly origin: ScenePose<D>;
  /** A shape of no size. */
  readonly point: D["shape"];
  /** A body's pose in the world, as of the last step. */
  poseOf(body: AnyBody<D>): ScenePose<D>;
  toWorld(frame: ScenePose<D>, point: D["vector"]): D["vector"];
  toLocal(frame: ScenePose<D>, point: D["vector"]): D["vector"];
  /** Expresses a pose that is given in the world relative to a frame. */
  within(frame: ScenePose<D>, pose: ScenePose<D>): ScenePose<D>;
  /** Where the rotation is after `share` of the way, from 0 to 1. */
  turnBetween(from: ScenePose<D>, to: ScenePose<D>, share: number): D["rotation"];
  /** The frame that a turret's parts ride in, as of the last step. */
  frameOfTurret(turret: AnyTurret<D>): ScenePose<D>;
  /** Writes a pose as at most `POSE_SIZE` numbers. */
  pack(pose: ScenePose<D>, numbers: Float64Array, at: number): void;
  /** Reads one back. The next call overwrites the result. */
  unpack(numbers: Float64Array, at: number): ScenePose<D>;
  isSameTurn(first: ScenePose<D>, second: ScenePose<D>): boolean;
  /** True if the second is the first flipped upside down. A picture gets there at once, and does not turn on the way. */
  isFlip(first: ScenePose<D>, second: ScenePose<D>): boolean;
}

export const POSE_SIZE = 7;

/** Differences below this come from rounding. */
export const ROUNDING = 1e-9;

type Vector = { x: number; y: number; z?: number };

/** `from` + `factor` × `step`. */
export function along<V extends object>(from: V, step: V, factor: number): V {
  const a = from as Vector;
  const b = step as Vector;
  const x = a.x + factor * b.x;
  const y = a.y + factor * b.y;
  return (a.z === undefined ? { x, y } : { x, y, z: a.z + factor * (b.z ?? 0) }) as V;
}

export function isSamePoint<V extends object>(first: V, second: V): boolean {
  const a = first as Vector;
  const b = second as Vector;
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs((a.z ?? 0) - (b.z ?? 0)) < ROUNDING;
}

export function isSamePose<D extends Dimension>(
  poses: PoseMath<D>,
  first: ScenePose<D>,
  second: ScenePose<D>,
): boolean {
  return isSamePoint(first.position, second.position) && poses.isSameTurn(first, second);
}

// Plain `{ x, y }` objects share a layout with all others in the program, and if any of those holds something that
// is not a number, every write to any of them allocates. These classes have layouts of their own.
export class Vector2 {
  x = 0;
  y = 0;
}

class Vector3 extends Vector2 {
  z = 0;
}

class Quaternion extends Vector3 {
  w = 1;
}

/** Sets `out` to `to` − `from`. In 2D its z is 0. */
export function subtract<V extends object>(out: Vec, to: V, from: V): Vec {
  const a = to as Vector;
  const b = from as Vector;
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z === undefined ? 0 : a.z - (b.z as number);
  return out;
}

/** A copy that later readings of the same node do not change. It can be spread into the options of `addBody`. */
export function copyPose<D extends Dimension>(pose: ScenePose<D>): ScenePose<D> {
  const position = (pose.position as Vector).z === undefined ? new Vector2() : new Vector3();
  const rotation = typeof pose.rotation === "number" ? pose.rotation : (new Quaternion() as D["rotation"]);
  const copy = pose.mirrored === undefined ? { position, rotation } : { position, rotation, mirrored: false };
  assignPose(copy, pose);
  return copy;
}

/** Overwrites a pose that `copyPose` made. */
export function assignPose<D extends Dimension>(target: ScenePose<D>, source: ScenePose<D>): void {
  const to = target as { position: Vector; rotation: number | Quaternion; mirrored?: boolean };
  const from = source as typeof to;
  to.position.x = from.position.x;
  to.position.y = from.position.y;
  if (typeof from.rotation === "number") {
    to.rotation = from.rotation;
    to.mirrored = from.mirrored === true;
    return;
  }
  const rotation = to.rotation as Quaternion;
  to.position.z = from.position.z as number;
  rotation.x = from.rotation.x;
  rotation.y = from.rotation.y;
  rotation.z = from.rotation.z;
  rotation.w = from.rotation.w;
}
