import { BREAK, PLACE, SAMPLE_SIZE, SPEED, type Track } from "../bodies/track.js";
import {
  type Archive,
  type Codec,
  fields,
  flag,
  HUGE,
  list,
  mapped,
  number,
  type ValueOf,
  vector,
  whole,
} from "../codecs/codecs.js";
import { RECENT_SAMPLES, STUDIED_SAMPLES } from "../forecast/recording.js";
import { checkWhole } from "../input/checks.js";

/** Differences are exact while the numbers are within this. Larger ones are stored as they are. */
const EXACT = 4e15;

const SAVED_TRACK = fields({
  origin: vector(),
  unit: number(1e-300, HUGE),
  maxSpeed: number(0, HUGE),
  isLive: flag,
  run: whole(),
  /** The samples that come first after a break. */
  breaks: list(whole(0, STUDIED_SAMPLES), 0, STUDIED_SAMPLES),
  /** For each sample, its position and then its velocity. With `isRelative`, each is the change from the last. */
  samples: list(number(-HUGE * HUGE, HUGE * HUGE), 0, 6 * STUDIED_SAMPLES),
  isRelative: flag,
});

function columnsOf({ dimensions }: Archive): number[] {
  return [PLACE, SPEED].flatMap((first) => [first, first + 1, first + 2].slice(0, dimensions));
}

function pack(track: Track, archive: Archive): ValueOf<typeof SAVED_TRACK> {
  const columns = columnsOf(archive);
  const rows = Array.from({ length: track.kept }, (_, index) => (track.count - track.kept + index) * SAMPLE_SIZE);
  const values = rows.flatMap((at) => columns.map((column) => track.samples[at + column] + 0));
  const isRelative = values.every((value) => Math.abs(value) < EXACT);
  const samples = isRelative ? values.map((value, at) => value - (values[at - columns.length] ?? 0)) : values;
  return {
    ...track,
    samples,
    isRelative,
    breaks: rows.flatMap((at, index) => (track.samples[at + BREAK] ? [index] : [])),
  };
}

function unpack(saved: ValueOf<typeof SAVED_TRACK>, name: string, archive: Archive): Track {
  const { origin, unit, maxSpeed, isLive, run, isRelative } = saved;
  const columns = columnsOf(archive);
  const count = checkWhole(`${name}'s count of samples`, saved.samples.length / columns.length, 0, STUDIED_SAMPLES);
  if (count < RECENT_SAMPLES) checkWhole(`${name}.run`, run, 0, count);
  const samples = new Array<number>(count * SAMPLE_SIZE).fill(0);
  for (const [index, value] of saved.samples.entries()) {
    const at = Math.floor(index / columns.length) * SAMPLE_SIZE + columns[index % columns.length];
    samples[at] = value + (isRelative ? (samples[at - SAMPLE_SIZE] ?? 0) : 0);
  }
  for (const index of saved.breaks)
    samples[checkWhole(`${name}.breaks`, index, 0, count - 1) * SAMPLE_SIZE + BREAK] = 1;
  return { origin, unit, maxSpeed, isLive, run, samples, count, kept: count };
}

export const TRACK: Codec<Track> = mapped(SAVED_TRACK, pack, unpack);
