import type { Collider } from "../bodies/collider.js";
import type { Vec } from "../math/vec.js";
import type { Verdict } from "./plan.js";

/** Seconds until a gun samples a target again, where something that is moving was in the way. */
const RETRY_AFTER = 0.1;
/** Enough for every member of the few enemies that a gun watches closely. */
const MOST_MISSES = 24;

/** A search by sampling that found no shot. */
export interface Miss {
  readonly body: Collider;
  readonly isLob: boolean;
  /** On the world's clock. */
  readonly time: number;
  readonly verdict: Verdict;
  /** All that stopped a sample. The first is the one to blame. */
  readonly blockers: readonly Collider[];
  /** It stands until one of these has moved by a cell: the pivot, and corners of the target where they would be met. */
  readonly points: readonly Vec[];
  readonly cell: number;
  /** It may pass by itself, as when the gun's own mount turns. */
  readonly isFleeting: boolean;
}

/** A gun's memory of searches that found nothing. It decides when the gun looks again, so it is saved. */
export interface Misses {
  misses: readonly Miss[];
}

/** The last miss at a body, if nothing has happened since that could open a shot. */
export function standingMiss(
  memory: Misses,
  body: Collider,
  isLob: boolean,
  now: number,
  points: Vec[],
): Miss | undefined {
  const miss = memory.misses.find((other) => other.body === body && other.isLob === isLob);
  if (!miss || points.some((point, index) => point.distanceTo(miss.points[index]) > miss.cell)) return undefined;
  const isStale = now >= miss.time + RETRY_AFTER - 1e-6;
  const moves = (other: Collider): boolean => other.isInMotion || other.pace > 0;
  const mayHavePassed = (other: Collider): boolean =>
    !other.inPlay || (moves(other) ? isStale : other.changedAt >= miss.time && now > miss.time);
  const isEdited = !moves(body) && body.changedAt >= miss.time && now > miss.time;
  return isEdited || (miss.isFleeting && isStale) || miss.blockers.some(mayHavePassed) ? undefined : miss;
}

export function rememberMiss(memory: Misses, miss: Miss): void {
  const others = memory.misses.filter(({ body, isLob }) => body.inPlay && (body !== miss.body || isLob !== miss.isLob));
  memory.misses = [...others.slice(1 - MOST_MISSES), miss];
}
