import { PLACE, SAMPLE_SIZE, SAMPLES_A_SECOND, SPEED, type Track } from "../bodies/track.js";
import { Vec } from "../math/vec.js";
import { Curve, type MotionKind } from "./curve.js";

/** One way to forecast from a track. */
export interface ForecastModel {
  readonly motionKind: MotionKind;
  /** Samples in each span that it takes a mean over, or between the two velocities that it compares. */
  readonly width: number;
  /** It starts from the present position and velocity, and not from means. */
  readonly isPrompt: boolean;
  /** It expects the body at its usual height, as one that bobs or hops is. */
  readonly isLevel: boolean;
}

const family = (motionKind: MotionKind, widths: number[], isPrompt = false): ForecastModel[] =>
  widths.map((width) => ({ motionKind, width, isPrompt, isLevel: false }));

/** The body keeps its velocity. */
export const STEADY: ForecastModel = family("straight", [1], true)[0];

/** The body keeps its present speed and turn. It rests on the newest facts, so it is used when in doubt. */
const CIRCULAR: ForecastModel = family("turning", [1], true)[0];

/** For a body whose velocity the game gives, which is believed. */
export const TOLD_MODELS = [...family("turning", [2, 8], true), ...family("accelerating", [2, 8], true)];

/** Short spans follow a swerve soonest. Long ones see through rounding, trembling and bobbing. */
export const MODELS = [
  ...family("straight", [2, 4, 8, 15, 30, 72]),
  ...family("turning", [1, 2, 4, 8, 15, 30]),
  ...family("accelerating", [1, 2, 4, 8, 15]),
  ...family("still", [2, 45]),
];

/** Samples over which a body's usual height is judged. */
const LEVEL_WIDTH = 150;

const SPANS: Record<MotionKind, number> = { still: 1, straight: 2, accelerating: 3, turning: 3 };

const means = [new Vec(), new Vec(), new Vec()];
const earlier = new Vec();
const change = new Vec();

/** Whether the last change in three velocities goes on from the one before, as in a curve, and not a corner or a tremble. */
function isSustained(first: Vec, second: Vec, third: Vec): boolean {
  change.copy(third).subtract(second);
  return change.dot(second) - change.dot(first) > change.dot(change) / 2;
}

/** A run of a track's samples, ready to fit models to. Lengths are in the track's unit, and times in samples. */
export class Samples {
  count = 0;
  #samples: readonly number[] = [];
  #first = 0;
  /** Running totals of the positions, so that any mean takes one subtraction. */
  readonly #totals: number[] = [0, 0, 0];

  /** Takes so many samples, which end `skipped` before the track does. */
  load({ samples, count: end }: Track, count: number, skipped: number): this {
    const totals = this.#totals;
    this.count = count;
    this.#samples = samples;
    this.#first = end - skipped - count;
    for (let index = 0, at = this.#first * SAMPLE_SIZE; index < 3 * count; index += 3, at += SAMPLE_SIZE) {
      totals[index + 3] = totals[index] + samples[at];
      totals[index + 4] = totals[index + 1] + samples[at + 1];
      totals[index + 5] = totals[index + 2] + samples[at + 2];
    }
    return this;
  }

  read(index: number, field: typeof PLACE | typeof SPEED, out: Vec): Vec {
    const at = (this.#first + index) * SAMPLE_SIZE + field;
    out.set(this.#samples[at], this.#samples[at + 1], this.#samples[at + 2]);
    return field === SPEED ? out.scale(1 / SAMPLES_A_SECOND) : out;
  }

  /** The forecast that a model makes from the first `known` samples, which must be at least three. */
  fit(model: ForecastModel, known: number, out: Curve): Curve {
    const { motionKind, width, isPrompt } = model;
    if (isPrompt) {
      const gap = Math.min(width, known - 1);
      this.read(known - 1 - gap, SPEED, earlier);
      const [position, velocity] = [this.read(known - 1, PLACE, means[0]), this.read(known - 1, SPEED, means[1])];
      const isSudden = model === CIRCULAR && !isSustained(this.read(known - 3, SPEED, means[2]), earlier, velocity);
      return out.fitVelocities(isSudden ? "straight" : motionKind, position, velocity, earlier, gap, known - 0.5);
    }
    const spans = SPANS[motionKind];
    const span = Math.min(width, Math.floor(known / spans));
    for (let back = 0; back < spans; back++) this.#mean(known - back * span, span, means[back]);
    return out.fitMeans(motionKind, means[2], means[1], means[0], span, known);
  }

  /** The usual height in the first `known` samples. Height is y, in 2D and 3D. */
  level(known: number): number {
    return this.#mean(known, Math.min(LEVEL_WIDTH, known), earlier).y;
  }

  #mean(end: number, span: number, out: Vec): Vec {
    const totals = this.#totals;
    const from = 3 * (end - span);
    out.x = (totals[3 * end] - totals[from]) / span;
    out.y = (totals[3 * end + 1] - totals[from + 1]) / span;
    out.z = (totals[3 * end + 2] - totals[from + 2]) / span;
    return out;
  }
}

/** The most samples ahead that a forecast is tested at. */
export const LONGEST_TEST = 90;
/** The past moments that each model is tested from, at most. They spread over the track, so that few overlap. */
const MOMENTS = 16;
/** What a model's error must be cut to, for one later in the list to replace it. */
const MARGIN = 0.98;

const curve = new Curve();
const foreseen = new Vec();
const actual = new Vec();

/** The model to use, and the least that any would lately have erred, from 0 for none to 1 for hopeless. */
export interface Choice {
  readonly model: ForecastModel;
  readonly error: number;
}

/** Tries each model on the recent past, forecasting so many samples ahead. `size` is the miss that counts as half. */
export function chooseModel(samples: Samples, models: readonly ForecastModel[], wanted: number, size: number): Choice {
  const ahead = Math.max(1, Math.min(wanted, Math.floor(samples.count / 3)));
  const latest = samples.count - ahead;
  const earliest = Math.max(3, Math.floor(latest / 5));
  const stride = Math.max(1, Math.ceil((latest - earliest) / MOMENTS)) | 1;
  const moments = Math.floor((latest - earliest) / stride) + 1;
  const tolerance = (size * ahead) / wanted;

  /** Of the errors of the model that was tried last. */
  let meanSquare = 0;
  const errorOf = (model: ForecastModel, enough: number): number => {
    let error = 0;
    meanSquare = 0;
    for (let known = latest; known >= earliest && error < enough; known -= stride) {
      samples.fit(model, known, curve).positionAt(known + ahead - 0.5, foreseen);
      if (model.isLevel) foreseen.y = samples.level(known);
      const miss = foreseen.distanceTo(samples.read(known + ahead - 1, PLACE, actual));
      // One wild miss, as at a sharp turn, counts for little more than any other.
      const share = miss / (miss + tolerance);
      error += share / moments;
      meanSquare += (share * share) / moments;
    }
    return error;
  };

  let model = STEADY;
  let error = errorOf(STEADY, Infinity);
  const consider = (other: ForecastModel): void => {
    const otherError = errorOf(other, error * 1.000001);
    // While a track is too short to tell two widths apart they tie, and the wider is the safer.
    const isWider = otherError === error && other.motionKind === model.motionKind && !model.isPrompt && !other.isLevel;
    if (otherError < MARGIN * error || isWider) [model, error] = [other, otherError];
  };
  models.forEach(consider);
  if (models === MODELS) consider({ ...model, isLevel: true });

  // Against a body that swerves, the best of so many models is often only the luckiest, and goes on to do worse.
  // So it must beat circular lead by more than that one's error varies from moment to moment.
  const circularError = errorOf(CIRCULAR, Infinity);
  const deviation = Math.sqrt(Math.max(0, meanSquare - circularError * circularError));
  return { model: error > circularError - deviation ? CIRCULAR : model, error };
}
