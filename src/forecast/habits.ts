import { BREAK, SAMPLE_SIZE, type Track } from "../bodies/track.js";
import { Vec } from "../math/vec.js";
import { MovementBounds } from "./movement-bounds.js";

/** How many past moments are replayed. */
const MOST_MOMENTS = 48;
/** Samples that a moment's movement is measured over, and that two precedents must lie apart. */
const SPAN = 3;
/** Samples since a change of course beyond which all count alike. */
const LONG_AGO = 150;
/** How much a difference in each of a moment's features counts: see `describe`. */
const WEIGHTS = [3, 6, 2, 3, 2, 3.75];
const FEATURES = WEIGHTS.length;
/** Spans of travel at which a limit is half near. */
const NEAR_A_LIMIT = 12;
/** What a precedent counts for if it would take the body where it never goes. */
const OUT_OF_BOUNDS = 1 / 8;

/** A past moment at which the body moved as it does now. */
export interface SimilarMoment {
  /** Its sample, and the last one of the same run. */
  readonly at: number;
  readonly last: number;
  /** The turn about the vertical from its heading then to its heading now. */
  readonly cos: number;
  readonly sin: number;
  readonly weight: number;
}

/** The features, heading and end of run of every moment, kept only to save allocating them again. */
const features: number[] = [];
const headings: number[] = [];
const distances: number[] = [];

/**
 * Describes each moment by its speed, turn and change of speed, by how long ago the body reversed and how long ago it
 * stood or turned sharply, and by how near it is to the limit of its ground. Returns the first index.
 */
function describe(track: Track, across: 1 | 2, width: MovementBounds, depth: MovementBounds): number {
  const { samples, count } = track;
  const first = count - track.kept;
  let total = 0;
  for (let at = first * SAMPLE_SIZE, index = first; index < count; index++, at += SAMPLE_SIZE) {
    if (index === first || samples[at + BREAK]) continue;
    total += Math.abs(samples[at] - samples[at - SAMPLE_SIZE]);
    total += Math.abs(samples[at + across] - samples[at + across - SAMPLE_SIZE]);
  }
  const usualSpeed = (SPAN * total) / (count - first) || 1;
  let [run, sinceReversing, sinceSwerving, headingX, headingY] = [0, 0, 0, 1, 0];
  for (let index = first; index < count; index++) {
    const at = index * SAMPLE_SIZE;
    const row = (index - first) * FEATURES;
    run = samples[at + BREAK] || index === first ? 0 : run + 1;
    const back = Math.min(run, SPAN) * SAMPLE_SIZE;
    const further = Math.min(run, 2 * SPAN) * SAMPLE_SIZE;
    const x = (samples[at] - samples[at - back]) / usualSpeed;
    const y = (samples[at + across] - samples[at + across - back]) / usualSpeed;
    const lastX = (samples[at - back] - samples[at - further]) / usualSpeed;
    const lastY = (samples[at + across - back] - samples[at + across - further]) / usualSpeed;
    const speed = Math.sqrt(x * x + y * y);
    const lastSpeed = Math.sqrt(lastX * lastX + lastY * lastY);
    const isMoving = speed > 0.05;
    const kept = isMoving ? (x * headingX + y * headingY) / speed : 1;
    sinceReversing = run === 0 || kept < -0.5 ? 0 : Math.min(LONG_AGO, sinceReversing + 1);
    sinceSwerving =
      run === 0 || kept < 0.8 || isMoving !== lastSpeed > 0.05 ? 0 : Math.min(LONG_AGO, sinceSwerving + 1);
    headingX = isMoving ? x / speed : headingX;
    headingY = isMoving ? y / speed : headingY;
    const room = Math.min(width.room(samples[at], headingX), depth.room(samples[at + across], headingY)) / usualSpeed;
    features[row] = speed;
    features[row + 1] = (lastX * y - lastY * x) / (speed * lastSpeed + 0.01);
    features[row + 2] = speed - lastSpeed;
    features[row + 3] = Math.sqrt(sinceReversing / LONG_AGO);
    features[row + 4] = Math.sqrt(sinceSwerving / LONG_AGO);
    features[row + 5] = NEAR_A_LIMIT / (room + NEAR_A_LIMIT);
    headings[2 * (index - first)] = headingX;
    headings[2 * (index - first) + 1] = headingY;
    distances[index - first] = run < 2 * SPAN ? Infinity : 0;
  }
  return first;
}

/** The moments most like the present that were followed by at least so many samples. `across` is the ground's second axis. */
export function findSimilarMoments(track: Track, ahead: number, across: 1 | 2): SimilarMoment[] {
  const { samples, count } = track;
  const [width, depth] = [new MovementBounds(track, 0), new MovementBounds(track, across)];
  const first = describe(track, across, width, depth);
  const now = count - 1 - first;
  const found: { index: number; last: number; distance: number }[] = [];
  for (let index = now, last = now; index >= 0; index--) {
    let distance = index + ahead > last ? Infinity : distances[index];
    for (let feature = 0; feature < FEATURES; feature++) {
      const difference = WEIGHTS[feature] * (features[index * FEATURES + feature] - features[now * FEATURES + feature]);
      distance += difference * difference;
    }
    if (distance < (found[MOST_MOMENTS - 1]?.distance ?? Infinity)) {
      const twin = found.findIndex((other) => other.index - index < SPAN);
      if (twin < 0) found[Math.min(found.length, MOST_MOMENTS - 1)] = { index, last, distance };
      else if (distance < found[twin].distance) found[twin] = { index, last, distance };
      found.sort((a, b) => a.distance - b.distance);
    }
    if (samples[(first + index) * SAMPLE_SIZE + BREAK]) last = index - 1;
  }
  const [x, y] = [headings[2 * now], headings[2 * now + 1]];
  const at = (count - 1) * SAMPLE_SIZE;
  const end = new Vec();
  return found.map(({ index, last, distance }) => {
    const cos = headings[2 * index] * x + headings[2 * index + 1] * y;
    const sin = headings[2 * index] * y - headings[2 * index + 1] * x;
    const moment = { at: first + index, last: first + last, cos, sin, weight: 1 / (distance + 0.05) };
    replay(track, moment, 0, ahead, across, end).scale(1 / track.unit);
    const isInside =
      width.holds(samples[at] + end.x) && depth.holds(samples[at + across] + (across === 1 ? end.y : end.z));
    if (!isInside) moment.weight *= OUT_OF_BOUNDS;
    return moment;
  });
}

const sample = new Vec();

/** How far the body would get between two times, in samples after the present one, if it did as it did then. */
export function replay(track: Track, moment: SimilarMoment, from: number, until: number, across: 1 | 2, out: Vec): Vec {
  const { cos, sin } = moment;
  out.copy(placeAt(track, moment, until));
  const { x, y, z } = out.subtract(placeAt(track, moment, from)).scale(track.unit);
  return across === 1
    ? out.set(x * cos - y * sin, x * sin + y * cos, 0)
    : out.set(x * cos - z * sin, y, x * sin + z * cos);
}

function placeAt({ samples }: Track, { at, last }: SimilarMoment, time: number): Vec {
  const index = Math.min(last - 1, at + Math.floor(time));
  const share = at + time - index;
  const from = index * SAMPLE_SIZE;
  const to = from + SAMPLE_SIZE;
  sample.x = samples[from] + (samples[to] - samples[from]) * share;
  sample.y = samples[from + 1] + (samples[to + 1] - samples[from + 1]) * share;
  sample.z = samples[from + 2] + (samples[to + 2] - samples[from + 2]) * share;
  return sample;
}
