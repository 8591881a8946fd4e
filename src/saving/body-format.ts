import {
  GOAL,
  GOAL_VELOCITY,
  LAST_VELOCITY,
  LOCAL,
  MAX_SPEED,
  POSITION,
  SAMPLE_SECONDS,
  SAMPLE_SUM,
  SPIN,
} from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { GivenPose } from "../bodies/scene.js";
import {
  bodyPlace,
  type Codec,
  direction,
  fields,
  flag,
  HUGE,
  list,
  number,
  optional,
  orNew,
  quaternion,
  type SavedFields,
  shapePlace,
  team,
  usually,
  type ValueOf,
  vector,
  whole,
} from "../codecs/codecs.js";
import { data, json } from "../codecs/data.js";
import type { Engine } from "../engine/engine.js";
import { checkNumber, refuse } from "../input/checks.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { Quat } from "../math/quat.js";
import { Vec, ZERO } from "../math/vec.js";
import { TRACK } from "./track-format.js";
import { turretPlace } from "./turret-format.js";

/** An angle in 2D, and a quaternion in 3D. */
const rotation: Codec<number | Quat> = {
  encode: (value, archive) =>
    value instanceof Quat ? quaternion.encode(value, archive) : number().encode(value, archive),
  decode: (name, json, archive) =>
    archive.dimensions === 3
      ? quaternion.decode(name, json, archive)
      : checkNumber(name, number().decode(name, json, archive)),
};

export const oneWay: Codec<Vec | true | undefined> = optional<Vec | true>({
  encode: (value, archive) => value === true || direction.encode(value, archive),
  decode: (name, json, archive) => json === true || direction.decode(name, json, archive),
});

export const layer = usually(1, whole(-0x80000000, 0xffffffff));

const POSE = fields({ position: vector(), rotation });

/** These are saved in another form: see `BODY`. */
type Converted = "table" | "at" | "parent" | "root" | "moving" | "predict" | "maxSpeed" | "angle" | "ownPose";
/** Loading works these out from the body's shape, from what it rides on, and from the shells. */
type FromShape = "geometry" | "surface" | "round" | "isPointsOnly" | "convex";
type FromParent = "assembly" | "parts" | "inPlay" | "isFlipped" | "victim" | "handle" | "original";
type FromShells = "kind" | "shell" | "firedBy" | "acceleration" | "claims" | "isMovedByEngine";
/** These are caches, or hold only while a step runs. */
type Cached = "leaf" | "teamKind" | "active" | "motionChain" | "isInMotion";

/** The fields of a body that a save holds as they are. */
const BODY_FIELDS = {
  id: whole(1),
  shape: shapePlace,
  team: optional(team),
  layer,
  health: usually(Infinity, number(-Number.MAX_VALUE)),
  cover: usually(false, flag),
  targetable: usually(true, flag),
  enabled: usually(true, flag),
  mirrored: usually(false, flag),
  oneWay,
  data: data("body"),
  note: json,
  hurtsParent: usually(false, flag),
  /** It is here because a shell or a turret still names it. */
  removed: usually(false, flag),
  hasVelocity: usually(false, flag),
  changedAt: usually(0, number(0, HUGE)),
  velocityChangedAt: usually(-Infinity, number(-Infinity, HUGE)),
  spinChangedAt: usually(-Infinity, number(-Infinity, HUGE)),
  diedAt: usually(Infinity, number(0)),
  isSpinForecast: usually(false, flag),
  incoming: usually(0, number(0)),
  isStudied: usually(false, flag),
  isEmerging: usually(false, flag),
  track: optional(TRACK),
} satisfies SavedFields<Collider, Converted | FromShape | FromParent | FromShells | Cached>;

export const BODY = fields({
  ...BODY_FIELDS,
  /** A part's is in the frame of the body or the turret that it rides on. */
  pose: POSE,
  parent: optional(bodyPlace),
  turret: optional(turretPlace),
  /** A removed part stands alone, and has its root. */
  root: optional(bodyPlace),
  /** For the removed body of a shell that has ended: that shell's id. */
  shell: optional(whole(1)),
  /** A `moveTo` that the next step will carry out. */
  goal: optional(fields({ pose: POSE, velocity: optional(vector()) })),
  velocity: orNew(Vec, vector()),
  /** Its own turning, which in 2D is about z too. */
  spin: usually([] as readonly number[], list(number(-HUGE, HUGE), 3, 3)),
  maxSpeed: usually(0, number(0, HUGE)),
  /** The sample of the track that is half taken. */
  sample: optional(fields({ sum: vector(), seconds: number(0, 1) })),
  hasPredict: usually(false, flag),
});
export type SavedBody = ValueOf<typeof BODY>;

export function describeBody(body: Collider, { scene, space, registry, missingFunctions }: Engine): SavedBody {
  const { parent, removed, table, at } = body;
  const poseAt = (column: number): ValueOf<typeof POSE> => {
    const { position, orientation, angle } = scene.readPose(body, column, new GivenPose());
    return { position, rotation: space.dimensions === 2 ? angle : orientation };
  };
  const isPart = parent !== undefined && !removed;
  const isOnTurret = parent?.kind === "turretFrame";
  const spin = body.read(SPIN, new Vec());
  const seconds = body.track?.isLive ? table.numbers[at + SAMPLE_SECONDS] : 0;
  const told = body.hasVelocity ? body.read(GOAL_VELOCITY, new Vec()) : undefined;
  return {
    ...body,
    pose: poseAt(isPart ? LOCAL : POSITION),
    parent: isPart && !isOnTurret ? parent : undefined,
    turret: isPart && isOnTurret ? registry.guns.get(parent.id) : undefined,
    mirrored: removed ? body.isFlipped : body.mirrored,
    root: removed && body.root !== body ? body.root : undefined,
    shell: removed ? body.shell : undefined,
    goal: body.moving && !body.isMovedByEngine && !removed ? { pose: poseAt(GOAL), velocity: told } : undefined,
    velocity: body.read(LAST_VELOCITY, new Vec()),
    spin: spin.isZero() ? [] : [spin.x, spin.y, spin.z],
    hasPredict: !removed && (body.predict !== undefined || missingFunctions.has(body)),
    maxSpeed: body.maxSpeed,
    sample: seconds > 0 ? { sum: body.read(SAMPLE_SUM, new Vec()), seconds } : undefined,
  };
}

/** Gives a new body all that it has by itself. It is not yet in the world. */
export function buildBody(name: string, saved: SavedBody, body: Collider, { scene, space }: Engine): void {
  const { pose, parent, turret, root, goal, velocity, spin, maxSpeed, sample, hasPredict: _hasPredict, ...own } = saved;
  if (own.mirrored && space.dimensions === 3) refuse(`${name}.mirrored`, "false in 3D", own.mirrored);
  if (own.shell && !own.removed) refuse(`${name}.shell`, "left out for a body in the world", own.shell);
  Object.assign(body, own, { parent, moving: goal !== undefined, kind: own.shell ? "shellBody" : "body" } as const);

  const write = (column: number, { position, rotation }: ValueOf<typeof POSE>): void => {
    const pose = new GivenPose();
    // A shell may carry its body further than a game may put one.
    if (column === GOAL) checkNumber(`${name}.goal.pose.position`, position.largest(), 0, LARGEST_LENGTH);
    pose.position.copy(position);
    if (rotation instanceof Quat) pose.orientation.copy(rotation);
    else pose.angle = space.readRotation(name, rotation, pose.orientation);
    scene.writePose(body, column, pose);
  };
  write(parent || turret ? LOCAL : POSITION, pose);
  if (goal) write(GOAL, goal.pose);
  body.write(GOAL_VELOCITY, goal?.velocity ?? ZERO);
  body.write(LAST_VELOCITY, velocity);
  body.write(SPIN, spin.length > 0 ? new Vec().set(spin[0], spin[1], spin[2]) : ZERO);
  body.write(SAMPLE_SUM, sample?.sum ?? ZERO);
  body.table.numbers[body.at + SAMPLE_SECONDS] = sample?.seconds ?? 0;
  body.table.numbers[body.at + MAX_SPEED] = maxSpeed;
}
