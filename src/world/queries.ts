import type { Reached, Sphere } from "../aiming/blast.js";
import { POSITION } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { Past } from "../bodies/history.js";
import { EVERYTHING } from "../bodies/teams.js";
import { Frozen } from "../bodies/view.js";
import { Pose } from "../collision/motion.js";
import { checkBits, checkOptions, checkSize, orDefault } from "../input/checks.js";
import { MOST_ENDINGS_A_STEP } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import type { BlastOptionsOf, CastOptionsOf, Dimension } from "../options/types.js";
import type { Desk } from "./desk.js";
import { checkPastTime } from "./firing-by-hand.js";
import type { BlastHitOf, CastHitOf, OverlapOf } from "./results.js";

const pose = new Pose();

/** The bodies named, with their parts. */
function readIgnored(name: string, ignore: unknown, desk: Desk): Collider[] {
  if (ignore === undefined) return [];
  return [ignore].flat().flatMap((body) => desk.colliderOf(name, body, true).members());
}

export function cast(desk: Desk, options: CastOptionsOf<Dimension, unknown>): CastHitOf<Dimension, unknown> | null {
  const { scene, space } = desk.engine;
  const { caster } = desk;
  checkOptions("cast", options, ["from", "to", "radius", "ignore", "mask", "time"]);
  const from = readVector("cast: from", options.from, space.dimensions, new Vec());
  const to = readVector("cast: to", options.to, space.dimensions, new Vec());
  const radius = checkSize("cast: radius", orDefault(options.radius, 0));
  const mask = checkBits("cast: mask", orDefault(options.mask, -1));
  const ignored = readIgnored("cast: ignore", options.ignore, desk);
  const time = options.time === undefined ? scene.start : checkPastTime("cast: time", options.time, scene);

  const frame = time < scene.start ? scene.history?.since(time)[0] : undefined;
  const past = frame && new Past(frame, scene.present);
  const view = new Frozen().set(past ?? scene.present, frame ? Math.max(0, time - frame.start) : 0);
  const accepts = (body: Collider): boolean =>
    (body.layer & mask) !== 0 && !ignored.includes(body.self) && (!past || body.wasAliveAt(time));
  const find = (): Collider | undefined => caster.cast(caster.line(from, to, radius), view, EVERYTHING, accepts);
  const body = past ? past.during(find) : find();
  if (!body) return null;
  const { age: fraction, position, point, normal, part } = caster.hit;
  const { vector } = space;
  return {
    body: body.handle,
    fraction,
    position: vector(position),
    point: vector(point),
    normal: vector(normal),
    part,
  };
}

function readSphere(call: string, desk: Desk, options: BlastOptionsOf<Dimension, unknown>): Sphere {
  const { scene, space } = desk.engine;
  checkOptions(call, options, ["position", "radius", "mask", "ignore"]);
  return {
    position: readVector(`${call}: position`, options.position, space.dimensions, new Vec()),
    radius: checkSize(`${call}: radius`, options.radius),
    mask: checkBits(`${call}: mask`, orDefault(options.mask, -1)) | 0,
    ignored: readIgnored(`${call}: ignore`, options.ignore, desk),
    view: scene.present,
    time: 0,
  };
}

export function blast(desk: Desk, options: BlastOptionsOf<Dimension, unknown>): BlastHitOf<Dimension, unknown>[] {
  const sphere = readSphere("blast", desk, options);
  const reached = desk.blast.reach(sphere);
  const isCovered = desk.blast.cover(sphere, reached);
  // Each thing that can take damage is listed once, by its nearest member that is not covered, or else its nearest.
  const victims = new Map<Collider, BlastHitOf<Dimension, unknown>>();
  for (const one of reached) {
    const { victim } = one.body;
    if (victims.get(victim)?.covered === false) continue;
    const covered = isCovered(one);
    if (covered && victims.has(victim)) continue;
    victims.delete(victim);
    victims.set(victim, { body: victim.handle, point: desk.space.vector(one.point), distance: one.distance, covered });
  }
  return [...victims.values()];
}

export function overlap(desk: Desk, options: BlastOptionsOf<Dimension, unknown>): OverlapOf<Dimension, unknown>[] {
  const sphere = readSphere("overlap", desk, options);
  const { position, radius } = sphere;
  const touches: Omit<Reached, "side">[] = [];
  for (const touch of desk.blast.reach(sphere, true)) {
    const { body } = touch;
    const local = body.readPose(POSITION, pose).toLocal(position.clone());
    const tiles = body.surface.tilesNear?.(local, radius, MOST_ENDINGS_A_STEP);
    if (!tiles) touches.push(touch);
    else
      for (const { part, point, distance } of tiles) touches.push({ body, part, point: pose.toWorld(point), distance });
  }
  return touches
    .sort((a, b) => a.distance - b.distance || a.body.id - b.body.id || a.part - b.part)
    .map(({ body, part, point, distance }) => ({ body: body.handle, part, point: desk.space.vector(point), distance }));
}
