import type { Dimension } from "../index.js";
import type { AnyBody, AnyTurret } from "./core.js";

/** Where something is. */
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
  /** In the world, as of the last step. */
  poseOf(body: AnyBody<D>): ScenePose<D>;
  toWorld(frame: ScenePose<D>, point: D["vector"]): D["vector"];
  toLocal(frame: ScenePose<D>, point: D["vector"]): D["vector"];
  /** A pose of the world, relative to a frame. */
  within(frame: ScenePose<D>, pose: ScenePose<D>): ScenePose<D>;
  /** Where the rotation is after `share` of the way, from 0 to 1. */
  turnBetween(from: ScenePose<D>, to: ScenePose<D>, share: number): D["rotation"];
  /** The frame that a turret's parts ride in, as of the last step. */
  frameOfTurret(turret: AnyTurret<D>): ScenePose<D>;
  isSameTurn(first: ScenePose<D>, second: ScenePose<D>): boolean;
  /** True if the one is the other upside down, which a picture gets to without turning. */
  isFlip(first: ScenePose<D>, second: ScenePose<D>): boolean;
}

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

export function dot<V extends object>(first: V, second: V): number {
  const [a, b] = [first as Vector, second as Vector];
  return a.x * b.x + a.y * b.y + (a.z ?? 0) * (b.z ?? 0);
}

export function isSamePoint<V extends object>(first: V, second: V): boolean {
  const [a, b] = [first as Vector, second as Vector];
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs((a.z ?? 0) - (b.z ?? 0)) < ROUNDING;
}

export function isSamePose<D extends Dimension>(
  poses: PoseMath<D>,
  first: ScenePose<D>,
  second: ScenePose<D>,
): boolean {
  return isSamePoint(first.position, second.position) && poses.isSameTurn(first, second);
}

/** A pose as the options of `addBody`, and no longer tied to whatever it was read from. */
export function copyPose<D extends Dimension>({ position, rotation, mirrored }: ScenePose<D>): ScenePose<D> {
  return mirrored === undefined ? { position, rotation } : { position, rotation, mirrored };
}
