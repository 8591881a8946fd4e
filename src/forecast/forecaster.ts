import { LAST_VELOCITY, LEAD_VELOCITY, MAX_SPEED, POSITION, SPIN } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import type { MotionObserver } from "../bodies/movement.js";
import type { Scene } from "../bodies/scene.js";
import { SAMPLES_A_SECOND, type Track } from "../bodies/track.js";
import { readVector } from "../input/vectors.js";
import { TICKS_A_SECOND, tickAt } from "../math/clock.js";
import type { Dimensions } from "../math/space.js";
import { Vec } from "../math/vec.js";
import { Curve } from "./curve.js";
import { findSimilarMoments, replay, type SimilarMoment } from "./habits.js";
import {
  type Choice,
  chooseModel,
  type ForecastModel,
  LONGEST_TEST,
  MODELS,
  Samples,
  STEADY,
  TOLD_MODELS,
} from "./models.js";
import { FINENESS, RECENT_SAMPLES } from "./recording.js";
import { noticeSpin, spinSpeedOf } from "./spin.js";

/** Seconds at one velocity after which a body is simply taken to keep it. */
const PLAINLY_STEADY = 1;
const FEWEST_SAMPLES = 4;
/** A model is chosen again after this many samples, or after each while a track is young. */
const CHOICE_LASTS = 6;
/** Samples ahead at which models are compared. A flight takes the choice of the first that is as long. */
const FLIGHTS = [8, 16, 28, 48, LONGEST_TEST];
/** Seconds. A forecast for less would blow any smoothing up into a great speed. */
const SHORTEST_FORECAST = 1 / 30;
/** Seconds. Beyond this a body is taken to go on as it has on average. */
const LONGEST_FORECAST = 60;
/** Habits are not consulted while the best model errs less than this. */
const GOOD_ENOUGH = 0.2;
/** The miss that counts as half an error, in a track's units: half the body's radius. */
const HALF_MISS = 0.5 / FINENESS;
const STEADY_CHOICE: Choice = { model: STEADY, error: 0 };

/** What has been worked out from one track. */
interface TrackCache {
  readonly track: Track;
  readonly choices: (Choice | undefined)[];
  readonly curves: Map<ForecastModel, Curve>;
  readonly moments: (SimilarMoment[] | undefined)[];
  level: number | undefined;
}

/**
 * Says where bodies will be. A forecast is given as the steady velocity that takes a body from where it is to where it
 * will be after so many seconds, so that everything which sweeps a steady mover exactly can use it.
 */
export class Forecaster {
  cache = new WeakMap<Collider, TrackCache>();
  readonly #scene: Scene;
  readonly #dimensions: Dimensions;

  readonly #samples = new Samples();
  readonly #vector = new Vec();
  readonly #ends: Vec[] = [];

  constructor(scene: Scene, dimensions: Dimensions) {
    this.#scene = scene;
    this.#dimensions = dimensions;
  }

  /** Takes note of how a body that has just set off turns, and of the fastest that guns suppose any of it to go. */
  readonly observe: MotionObserver = (body, own) => {
    if (
      own.turnRate > 0 ||
      body.parent?.isSpinForecast ||
      body.isSpinForecast ||
      !body.read(SPIN, this.#vector).isZero()
    ) {
      noticeSpin(body, own, this.#scene);
    }
    const speed = this.#maxSpeedOf(body);
    const carried = body.isSpinForecast ? spinSpeedOf(body) + (body.parent ? body.assembly.maxSpeed : speed) : 0;
    body.table.numbers[body.at + MAX_SPEED] = Math.max(speed, carried);
  };

  /** Along any axis, for its origin. */
  #maxSpeedOf(body: Collider): number {
    const { start, stepEnd } = this.#scene;
    const speed = body.read(LEAD_VELOCITY, this.#vector).largest();
    if (body.acceleration) return speed + body.acceleration.largest() / 2;
    if (!predictorOf(body)) return body.track?.isLive ? 1.25 * Math.max(speed, body.track.maxSpeed) : speed;
    const position = body.read(POSITION, new Vec());
    const speedOver = (seconds: number): number =>
      this.velocityOf(body, position, start, stepEnd - start + seconds, this.#vector).largest();
    return 1.5 * Math.max(speed, speedOver(0.25), speedOver(1));
  }

  /** Whether its forecast is the same however far ahead it looks. */
  isSteady(body: Collider, now: number): boolean {
    const { track } = body;
    if (predictorOf(body) || body.acceleration) return false;
    return !track || track.run < FEWEST_SAMPLES || now > body.velocityChangedAt + PLAINLY_STEADY;
  }

  /** Its velocity in the running step, or between steps in the last. */
  presentVelocity(body: Collider, out: Vec): Vec {
    return body.read(this.#scene.end > this.#scene.start ? LEAD_VELOCITY : LAST_VELOCITY, out);
  }

  /** Replaces a body's present velocity by that of its track, if the two differ by more than `slack`. */
  steady(body: Collider, now: number, slack: number, velocity: Vec): void {
    if (!body.track || body.hasVelocity || this.isSteady(body, now)) return;
    const { model } = this.#choose(body, 0);
    if (model.isPrompt) return;
    const curve = this.#curveOf(body, model);
    const usual = curve.positionAt(samplesSince(now) + 0.5, new Vec());
    usual.subtract(curve.positionAt(samplesSince(now) - 0.5, this.#vector)).scale(body.track.unit * SAMPLES_A_SECOND);
    if (usual.distanceTo(velocity) > slack) velocity.copy(usual);
  }

  /** The forecast for a body that is at `position` now. `flight` is roughly `seconds`, and picks the model. */
  velocityOf(body: Collider, position: Vec, now: number, wanted: number, out: Vec, flight = wanted): Vec {
    const seconds = Math.min(wanted, LONGEST_FORECAST);
    const { track, acceleration } = body;
    const ahead = Math.max(seconds, SHORTEST_FORECAST);
    this.presentVelocity(body, out);
    if (this.isSteady(body, now)) return out;
    const predictor = predictorOf(body);
    if (predictor) return this.#ask(predictor, body, position, now, seconds, out);
    if (acceleration) return out.addScaled(acceleration, now - this.#scene.end + seconds / 2);
    const { model } = this.#choose(body, flight);
    if (!track || model === STEADY) return out;

    const curve = this.#curveOf(body, model);
    const samplesAhead = ahead * SAMPLES_A_SECOND;
    if (model.isPrompt) {
      // The track gives only the bend. The velocity is the one that the body has now.
      const bend = curve.positionAt(curve.time + samplesAhead, this.#vector).subtract(curve.position);
      out.addScaled(bend.addScaled(curve.velocity, -samplesAhead), track.unit / ahead);
    } else {
      const end = curve.positionAt(samplesSince(now) + samplesAhead, this.#vector);
      out.copy(track.origin).addScaled(end, track.unit).subtract(position);
      out.scale(1 / ahead);
    }
    if (model.isLevel) out.y = (track.origin.y + this.#levelOf(body) * track.unit - position.y) / ahead;
    return out;
  }

  /**
   * Replays what a body did after moments like this one, and takes the outcome that most of them agree on, as seen
   * from a gun whose shell takes `flight` to get as far as the body is. Returns false if a model does as well.
   */
  habitOf(body: Collider, position: Vec, now: number, gun: Vec, flight: number, out: Vec): boolean {
    const { track } = body;
    if (!track || track.run < 2 * FEWEST_SAMPLES || this.#choose(body, flight).error < GOOD_ENOUGH) return false;
    const across = this.#dimensions === 2 ? 1 : 2;
    const { moments: known } = this.#cacheFor(body, track);
    const length = flightIndex(flight);
    known[length] ??= findSimilarMoments(track, FLIGHTS[length], across);
    const moments = known[length];
    if (moments.length < FEWEST_SAMPLES) return false;

    const from = samplesSince(now) + 0.5;
    const distance = position.distanceTo(gun);
    const times = moments.map((moment, index) => {
      this.#ends[index] ??= new Vec();
      let time = flight;
      for (let round = 0; round < 4; round++) {
        if (round > 0) time = Math.max(SHORTEST_FORECAST, (flight * this.#ends[index].length()) / (distance || 1));
        replay(track, moment, from, from + time * SAMPLES_A_SECOND, across, this.#ends[index])
          .add(position)
          .subtract(gun);
      }
      return time;
    });
    const directions = moments.map((_, index) => this.#ends[index].clone().normalize());
    const width = (0.75 * body.geometry.radius) / distance;
    const support = directions.map((direction) =>
      directions.reduce((sum, other, index) => {
        const apart = direction.distanceTo(other) / width;
        return sum + moments[index].weight / (1 + apart * apart * apart * apart);
      }, 0),
    );
    const best = Math.max(0, support.indexOf(Math.max(...support)));
    out.copy(this.#ends[best]).add(gun).subtract(position);
    out.scale(1 / times[best]);
    return true;
  }

  #ask(predictor: Collider, body: Collider, position: Vec, now: number, seconds: number, out: Vec): Vec {
    const { callbacks, stepEnd } = this.#scene;
    const afterStep = now + seconds - stepEnd;
    if (afterStep <= 0 || seconds === 0) return out;
    const place = callbacks.run("predict", () =>
      readVector("step: the result of predict", predictor.predict?.(afterStep), this.#dimensions),
    );
    if (predictor !== body) place?.subtract(predictor.read(POSITION, new Vec())).add(body.read(POSITION, new Vec()));
    return place ? out.copy(place.subtract(position)).scale(1 / seconds) : out;
  }

  #choose(body: Collider, flight: number): Choice {
    const { track } = body;
    if (!track) return STEADY_CHOICE;
    const { choices } = this.#cacheFor(body, track);
    const length = flightIndex(flight);
    const at = 2 * length + +body.hasVelocity;
    if (!choices[at]) {
      const skipped = ageOfChoice(body, track);
      const samples = this.#samples.load(track, Math.min(track.run - skipped, RECENT_SAMPLES - CHOICE_LASTS), skipped);
      choices[at] = chooseModel(samples, body.hasVelocity ? TOLD_MODELS : MODELS, FLIGHTS[length], HALF_MISS);
    }
    return choices[at];
  }

  /** Its times count in samples from the end of the newest. */
  #curveOf(body: Collider, model: ForecastModel): Curve {
    const track = body.track as Track;
    const { curves } = this.#cacheFor(body, track);
    let curve = curves.get(model);
    if (!curve) {
      const count = Math.min(track.run, 3 * model.width);
      curve = this.#samples.load(track, Math.max(3, count), 0).fit(model, this.#samples.count, new Curve());
      curve.time -= this.#samples.count;
      curves.set(model, curve);
    }
    return curve;
  }

  #levelOf(body: Collider): number {
    const track = body.track as Track;
    const count = Math.min(track.run, RECENT_SAMPLES);
    const cache = this.#cacheFor(body, track);
    cache.level ??= this.#samples.load(track, count, 0).level(count);
    return cache.level;
  }

  #cacheFor(body: Collider, track: Track): TrackCache {
    const old = this.cache.get(body);
    if (old?.track === track) return old;
    // A choice holds on while the track only grows, until its time is up.
    const grown = old && old.track.samples === track.samples ? track.count - old.track.count : -1;
    const holds = old && grown > 0 && track.run - old.track.run === grown && grown <= ageOfChoice(body, track);
    const cache = { track, choices: holds ? old.choices : [], curves: new Map(), moments: [], level: undefined };
    this.cache.set(body, cache);
    return cache;
  }
}

/** The body whose `predict` says where this one will be: itself, or the root that it rides on. */
function predictorOf(body: Collider): Collider | undefined {
  if (body.predict) return body;
  return body.root.predict ? body.root : undefined;
}

/** How many samples have come since models were last compared. Bodies take turns, by id. */
function ageOfChoice({ id }: Collider, { run }: Track): number {
  return run < 8 * CHOICE_LASTS ? 0 : Math.min(run - 8 * CHOICE_LASTS, (run + id) % CHOICE_LASTS);
}

/** From the end of the newest sample to a time. */
function samplesSince(now: number): number {
  return now * SAMPLES_A_SECOND - Math.floor((tickAt(now) * SAMPLES_A_SECOND) / TICKS_A_SECOND);
}

function flightIndex(seconds: number): number {
  let index = 0;
  while (index < FLIGHTS.length - 1 && FLIGHTS[index] < 0.8 * seconds * SAMPLES_A_SECOND) index++;
  return index;
}
