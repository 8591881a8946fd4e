import { POSITION } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { EVERYTHING } from "../bodies/teams.js";
import { FrozenView } from "../bodies/view.js";
import { Pose } from "../collision/motion.js";
import { checkBits, checkOptions, checkSize, orDefault } from "../input/checks.js";
import { MOST_ENDINGS_A_STEP } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import type { Dimension } from "../options/dimension.js";
import type { BlastOptionsOf, CastOptionsOf } from "../options/types.js";
import type { Reached, Sphere } from "../shells/blast.js";
import type { QueryContext } from "./query-context.js";
import type { BlastHitOf, CastHitOf, OverlapOf } from "./results.js";
import { checkPastTime } from "./shell-reader.js";

const pose = new Pose();

export function cast(
  queries: QueryContext,
  options: CastOptionsOf<Dimension, unknown>,
): CastHitOf<Dimension, unknown> | null {
  const { scene, space } = queries.engine;
  const { caster } = queries;
  checkOptions("cast", options, ["from", "to", "radius", "ignore", "mask", "time"]);
  const from = readVector("cast: from", options.from, space.dimensions);
  const to = readVector("cast: to", options.to, space.dimensions);
  const radius = checkSize("cast: radius", orDefault(options.radius, 0));
  const mask = checkBits("cast: mask", orDefault(options.mask, -1));
  const ignored = queries.ignored("cast: ignore", options.ignore);
  const time = options.time === undefined ? scene.start : checkPastTime("cast: time", options.time, scene);

  const past = scene.pastAt(time);
  const view = new FrozenView().set(past ?? scene.present, past ? Math.max(0, time - past.frame.start) : 0);
  const accepts = (body: Collider): boolean =>
    (body.layer & mask) !== 0 && !ignored.includes(body.original) && (!past || body.wasAliveAt(time));
  const find = (): Collider | undefined => caster.cast(caster.line(from, to, radius), view, EVERYTHING, accepts);
  const body = past ? past.during(find) : find();
  if (!body) return null;
  const { age: fraction, position, point, normal, primitive: part } = caster.hit;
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

function readSphere(call: string, queries: QueryContext, options: BlastOptionsOf<Dimension, unknown>): Sphere {
  const { scene, space } = queries.engine;
  checkOptions(call, options, ["position", "radius", "mask", "ignore"]);
  return {
    position: readVector(`${call}: position`, options.position, space.dimensions),
    radius: checkSize(`${call}: radius`, options.radius),
    mask: checkBits(`${call}: mask`, orDefault(options.mask, -1)) | 0,
    ignored: queries.ignored(`${call}: ignore`, options.ignore),
    view: scene.present,
    time: 0,
  };
}

export function blast(
  queries: QueryContext,
  options: BlastOptionsOf<Dimension, unknown>,
): BlastHitOf<Dimension, unknown>[] {
  const sphere = readSphere("blast", queries, options);
  const reached = queries.blast.reach(sphere);
  const isCovered = queries.blast.cover(sphere, reached);
  // Each thing that can take damage is listed once, by its nearest member that is not covered, or else its nearest.
  const victims = new Map<Collider, BlastHitOf<Dimension, unknown>>();
  for (const one of reached) {
    const { victim } = one.body;
    if (victims.get(victim)?.covered === false) continue;
    const covered = isCovered(one);
    if (covered && victims.has(victim)) continue;
    victims.delete(victim);
    victims.set(victim, {
      body: victim.handle,
      point: queries.space.vector(one.point),
      distance: one.distance,
      covered,
    });
  }
  return [...victims.values()];
}

export function overlap(
  queries: QueryContext,
  options: BlastOptionsOf<Dimension, unknown>,
): OverlapOf<Dimension, unknown>[] {
  const sphere = readSphere("overlap", queries, options);
  const { position, radius } = sphere;
  const touches: Omit<Reached, "side">[] = [];
  for (const touch of queries.blast.reach(sphere, true)) {
    const { body } = touch;
    const local = body.readPose(POSITION, pose).toLocal(position.clone());
    const tiles = body.surface.tilesNear?.(local, radius, MOST_ENDINGS_A_STEP);
    if (!tiles) touches.push(touch);
    else
      for (const { primitive, point, distance } of tiles)
        touches.push({ body, primitive, point: pose.toWorld(point), distance });
  }
  return touches
    .sort((a, b) => a.distance - b.distance || a.body.id - b.body.id || a.primitive - b.primitive)
    .map(({ body, primitive: part, point, distance }) => ({
      body: body.handle,
      part,
      point: queries.space.vector(point),
      distance,
    }));
}
