import { type Flat, pointCloud, type Vector } from "../../2d/index.js";
import { wrapAngle } from "../../math/angles.js";
import { type Entity, isTurret, parentOf } from "../core.js";
import { type PoseMath, ROUNDING, type ScenePose, Vector2 } from "../poses.js";
import { type Affine, mapPoint } from "./affine.js";

/** A pose that can be overwritten without allocating. */
export class FlatPose implements ScenePose<Flat> {
  readonly position = new Vector2();
  rotation = 0;
  mirrored = false;
}

/** The map from a body's frame to the world. A mirrored body is flipped about its own y axis. */
export function mapOfPose({ position: { x, y }, rotation, mirrored }: ScenePose<Flat>): Affine {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  const side = mirrored ? -1 : 1;
  return { a: side * cos, b: side * sin, c: -sin, d: cos, x, y };
}

/** The frame at a pivot whose +x is a barrel's heading. */
export function frameOfBarrel(position: Vector, angle: number, mirrored = false): ScenePose<Flat> {
  return { position, rotation: mirrored ? angle + Math.PI : angle, mirrored };
}

function toLocal(frame: ScenePose<Flat>, point: Vector): Vector {
  const { a, b, c, d, x, y } = mapOfPose(frame);
  const right = point.x - x;
  const down = point.y - y;
  return { x: a * right + b * down, y: c * right + d * down };
}

/** Whether it is mirrored in the world. A part's own flag is relative to its parent. */
function isMirrored(entity: Entity<Flat> | undefined): boolean {
  return entity !== undefined && (!isTurret(entity) && entity.mirrored) !== isMirrored(parentOf(entity));
}

function turnFrom(first: ScenePose<Flat>, second: ScenePose<Flat>): number {
  return second.rotation === first.rotation ? 0 : wrapAngle(second.rotation - first.rotation);
}

const unpacked = new FlatPose();

export const FLAT_POSES: PoseMath<Flat> = {
  origin: { position: { x: 0, y: 0 }, rotation: 0, mirrored: false },
  point: pointCloud([{ x: 0, y: 0 }]),
  poseOf: (body) => ({ position: body.position, rotation: body.rotation, mirrored: isMirrored(body) }),
  toWorld: (frame, point) => mapPoint(mapOfPose(frame), point),
  toLocal,
  within: (frame, pose) => ({
    position: toLocal(frame, pose.position),
    // In a mirror, nodes turn the other way.
    rotation: (frame.mirrored ? -1 : 1) * turnFrom(frame, pose),
    mirrored: pose.mirrored !== frame.mirrored,
  }),
  turnBetween: (from, to, share) => from.rotation + share * turnFrom(from, to),
  frameOfTurret: ({ position, angle, mount }) => frameOfBarrel(position, angle, isMirrored(mount)),
  pack({ position, rotation, mirrored }, numbers, at) {
    numbers[at] = position.x;
    numbers[at + 1] = position.y;
    numbers[at + 2] = rotation;
    numbers[at + 3] = mirrored ? 1 : 0;
  },
  unpack(numbers, at) {
    unpacked.position.x = numbers[at];
    unpacked.position.y = numbers[at + 1];
    unpacked.rotation = numbers[at + 2];
    unpacked.mirrored = numbers[at + 3] === 1;
    return unpacked;
  },
  isSameTurn: (first, second) => first.mirrored === second.mirrored && Math.abs(turnFrom(first, second)) < ROUNDING,
  isFlip: (first, second) => first.mirrored !== second.mirrored && Math.abs(turnFrom(first, second)) > Math.PI / 2,
};
