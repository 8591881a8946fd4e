import { LAST_VELOCITY, LEAD_VELOCITY, POSITION, SAMPLE_SECONDS, SAMPLE_SUM, VELOCITY } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import { SAMPLE_SIZE, SAMPLES_A_SECOND, type Track } from "../bodies/track.js";
import { TICKS_A_SECOND, tickAt } from "../math/clock.js";
import { Vec, ZERO } from "../math/vec.js";

/** How many of a track's newest samples are ever read: of any body, and of one that a gun studies. */
export const RECENT_SAMPLES = 256;
export const STUDIED_SAMPLES = 4096;
/** Seconds at one velocity after which a track has nothing more to say. */
const FORGET_AFTER = 4;
/** A track's unit, as a share of the body's size. */
export const FINENESS = 1 / 8192;
/** What is left of a track's `maxSpeed` after each sample: a half after 2 s. */
const MAX_SPEED_DECAY = 0.9885;

const velocity = new Vec();
const last = new Vec();
const position = new Vec();

/** Starts a track for each body whose velocity has just changed, and ends those that have long been steady. */
export function noticeVelocityChanges(bodies: readonly Collider[], scene: Scene, isWanted: boolean): void {
  for (const body of bodies) {
    if (!isWanted || body.isMovedByEngine || body.predict) {
      body.track = undefined;
      continue;
    }
    const { numbers } = body.table;
    const size = Math.min(body.geometry.radius, 1e9) || 1;
    const change = body.read(LEAD_VELOCITY, velocity).distanceTo(body.read(LAST_VELOCITY, last));
    const rounding = 1e-6 * size + (1e-15 * body.read(POSITION, position).largest()) / (scene.end - scene.start);
    if (change > rounding) body.velocityChangedAt = scene.start;

    const isLongSteady = scene.start > body.velocityChangedAt + FORGET_AFTER;
    // Setting off from rest is no swerve yet: a body that then keeps its velocity never needs a track.
    const isWorthATrack = body.isStudied ? !velocity.isZero() : change > rounding && !last.isZero();
    if (!body.track?.isLive) {
      if (!isWorthATrack) continue;
      const fresh = { origin: position.clone(), unit: size * FINENESS, samples: [], count: 0, kept: 0, run: 0 };
      body.track = { ...(body.track ?? fresh), maxSpeed: 0, isLive: true };
      numbers[body.at + SAMPLE_SECONDS] = 0;
    } else if (isLongSteady && (!body.isStudied || velocity.isZero())) {
      body.track = body.isStudied ? { ...body.track, run: 0, isLive: false } : undefined;
    }
  }
}

/** Adds what the bodies do between two times of the running step, which are no more than a tick apart. */
export function recordTracks(bodies: readonly Collider[], scene: Scene, from: number, until: number): void {
  const tick = tickAt(until);
  const endsSample = tick > tickAt(from) && tick % (TICKS_A_SECOND / SAMPLES_A_SECOND) === 0;
  for (const body of bodies) {
    const { track } = body;
    if (!track?.isLive) continue;
    const { numbers } = body.table;
    const before = numbers[body.at + SAMPLE_SECONDS];
    const seconds = before + (until - from);
    body.read(POSITION, position).subtract(track.origin);
    position.addScaled(body.read(VELOCITY, velocity), (from + until) / 2 - scene.start).scale(until - from);
    body.write(SAMPLE_SUM, position.add(before > 0 ? body.read(SAMPLE_SUM, last) : ZERO));
    numbers[body.at + SAMPLE_SECONDS] = endsSample ? 0 : seconds;
    // A part of an interval would have its mean at the wrong time.
    if (!endsSample || seconds < 0.999 / SAMPLES_A_SECOND) continue;
    body.track = withSample(track, body.isStudied, position.scale(1 / seconds), body.read(LEAD_VELOCITY, velocity));
  }
}

function withSample(track: Track, isStudied: boolean, place: Vec, speed: Vec): Track {
  const { origin, unit, run } = track;
  let { samples, count } = track;
  const stale = count - track.kept;
  // After a restore the list holds another future. Old samples go in a batch, so that most cost no copying.
  if (samples.length > count * SAMPLE_SIZE || stale >= RECENT_SAMPLES / 2) {
    samples = samples.slice(stale * SAMPLE_SIZE, count * SAMPLE_SIZE);
    count -= stale;
  }
  const whole = (value: number): number => Math.floor(value / unit + 0.5);
  samples.push(whole(place.x), whole(place.y), whole(place.z), whole(speed.x), whole(speed.y), whole(speed.z));
  samples.push(run === 0 ? 1 : 0);
  const maxSpeed = Math.max(speed.largest(), track.maxSpeed * MAX_SPEED_DECAY);
  const kept = Math.min(track.kept + 1, isStudied ? STUDIED_SAMPLES : RECENT_SAMPLES);
  return { origin, unit, samples, count: count + 1, kept, run: run + 1, maxSpeed, isLive: true };
}
