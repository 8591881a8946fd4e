import {
  GOAL,
  GOAL_VELOCITY,
  LAST_VELOCITY,
  LOCAL,
  PACE,
  POSITION,
  SAMPLE_SECONDS,
  SAMPLE_SUM,
} from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { GivenPose } from "../bodies/scene.js";
import type { Engine } from "../engine/engine.js";
import { checkNumber, refuse } from "../input/checks.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { Quat } from "../math/quat.js";
import { Vec, ZERO } from "../math/vec.js";
import {
  bodyPlace,
  type Codec,
  direction,
  fields,
  flag,
  HUGE,
  number,
  optional,
  quaternion,
  shapePlace,
  team,
  text,
  turretPlace,
  usually,
  type ValueOf,
  vector,
  whole,
} from "./codecs.js";
import { data } from "./data.js";
import { TRACK } from "./track-format.js";

/** An angle in 2D, and a quaternion in 3D. */
const rotation: Codec<number | Quat> = {
  write: (value, archive) =>
    value instanceof Quat ? quaternion.write(value, archive) : number().write(value, archive),
  read: (name, json, archive) =>
    archive.dimensions === 3
      ? quaternion.read(name, json, archive)
      : checkNumber(name, number().read(name, json, archive)),
};

export const oneWay: Codec<Vec | true | undefined> = optional<Vec | true>({
  write: (value, archive) => value === true || direction.write(value, archive),
  read: (name, json, archive) => json === true || direction.read(name, json, archive),
});

export const layer = usually(1, whole(-0x80000000, 0xffffffff));

const POSE = fields({ position: vector(), rotation });

export const BODY = fields({
  id: whole(1),
  shape: shapePlace,
  /** A part's is in the frame of the body or the turret that it rides on. */
  pose: POSE,
  parent: optional(bodyPlace),
  turret: optional(turretPlace),
  team: optional(team),
  layer,
  health: usually(Infinity, number(-Number.MAX_VALUE)),
  cover: usually(false, flag),
  targetable: usually(true, flag),
  enabled: usually(true, flag),
  mirrored: usually(false, flag),
  oneWay,
  data: data("body"),
  note: optional(text),
  /** It is here because a shell or a turret still names it. If it was a part, it stands alone, and has its root. */
  removed: usually(false, flag),
  root: optional(bodyPlace),
  /** A `moveTo` that the next step will carry out. */
  goal: optional(fields({ pose: POSE, velocity: optional(vector()) })),
  velocity: optional(vector()),
  isVelocityGiven: usually(false, flag),
  pace: usually(0, number(0, HUGE)),
  changedAt: usually(0, number(0, HUGE)),
  swervedAt: usually(-Infinity, number(-Infinity, HUGE)),
  diedAt: usually(Infinity, number(0)),
  incoming: usually(0, number(0)),
  isStudied: usually(false, flag),
  isEmerging: usually(false, flag),
  track: optional(TRACK),
  /** The sample of the track that is half taken. */
  sample: optional(fields({ sum: vector(), seconds: number(0, 1) })),
});

export type SavedBody = ValueOf<typeof BODY>;

export function describeBody(body: Collider, { scene, space, roster }: Engine): SavedBody {
  const { parent, removed, table, at } = body;
  const poseAt = (column: number): ValueOf<typeof POSE> => {
    const { position, orientation, angle } = scene.readPose(body, column, new GivenPose());
    return { position, rotation: space.dimensions === 2 ? angle : orientation };
  };
  const isPart = parent !== undefined && !removed;
  const velocity = body.read(LAST_VELOCITY, new Vec());
  const seconds = body.track?.isLive ? table.numbers[at + SAMPLE_SECONDS] : 0;
  const told = body.hasVelocity ? body.read(GOAL_VELOCITY, new Vec()) : undefined;
  return {
    ...body,
    pose: poseAt(isPart ? LOCAL : POSITION),
    parent: isPart && parent.id > 0 ? parent : undefined,
    turret: isPart ? roster.guns.get(-parent.id) : undefined,
    mirrored: removed ? body.isFlipped : body.mirrored,
    root: removed && body.root !== body ? body.root : undefined,
    goal: body.moving && !body.isDriven && !removed ? { pose: poseAt(GOAL), velocity: told } : undefined,
    velocity: velocity.isZero() ? undefined : velocity,
    isVelocityGiven: body.hasVelocity,
    pace: body.pace,
    sample: seconds > 0 ? { sum: body.read(SAMPLE_SUM, new Vec()), seconds } : undefined,
  };
}

/** Gives a new body all that it has by itself. It is not yet in the world. */
export function buildBody(name: string, saved: SavedBody, body: Collider, { scene, space }: Engine): void {
  const { team, layer, health, cover, targetable, enabled, mirrored, oneWay, data, note, goal, sample } = saved;
  const { swervedAt, diedAt, incoming, isStudied, isEmerging, track, isVelocityGiven: hasVelocity } = saved;
  if (mirrored && space.dimensions === 3) refuse(`${name}.mirrored`, "false in 3D", mirrored);
  Object.assign(body, { team, layer, health, cover, targetable, enabled, mirrored, oneWay, data, note });
  Object.assign(body, {
    swervedAt,
    diedAt,
    incoming,
    isStudied,
    isEmerging,
    track,
    hasVelocity,
    moving: goal !== undefined,
  });

  const write = (column: number, { position, rotation }: ValueOf<typeof POSE>): void => {
    const pose = new GivenPose();
    // A shell may carry its body further than a game may put one.
    if (column === GOAL) checkNumber(`${name}.goal.pose.position`, position.largest(), 0, LARGEST_LENGTH);
    pose.position.copy(position);
    if (rotation instanceof Quat) pose.orientation.copy(rotation);
    else pose.angle = space.readRotation(name, rotation, pose.orientation);
    scene.writePose(body, column, pose);
  };
  write(saved.parent || saved.turret ? LOCAL : POSITION, saved.pose);
  if (goal) write(GOAL, goal.pose);
  body.write(GOAL_VELOCITY, goal?.velocity ?? ZERO);
  body.write(LAST_VELOCITY, saved.velocity ?? ZERO);
  body.write(SAMPLE_SUM, sample?.sum ?? ZERO);
  body.table.numbers[body.at + SAMPLE_SECONDS] = sample?.seconds ?? 0;
  body.table.numbers[body.at + PACE] = saved.pace;
}
