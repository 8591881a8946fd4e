export interface Quality {
  /** Pixels drawn for each CSS pixel, at most; never more than the screen has. */
  resolution: number;
  /** Antialiasing, shadows and finely filtered ripples. */
  frills: boolean;
  /** The share of smoke and spray that is made. */
  particles: number;
}

/** From best to cheapest. */
export const QUALITIES: readonly Quality[] = [
  { resolution: 2, frills: true, particles: 1 },
  { resolution: 1, frills: true, particles: 1 },
  { resolution: 1, frills: false, particles: 0.7 },
  { resolution: 0.8, frills: false, particles: 0.6 },
  { resolution: 0.62, frills: false, particles: 0.5 },
  { resolution: 0.45, frills: false, particles: 0.4 },
];

/** Frames a second below which quality is given up. Frills go sooner than sharpness does. */
const LEAST_RATE = { frills: 40, sharpness: 21 };
/** A step costs up to half as much again, so at this rate there is room for one. */
const RATE_TO_SPARE = 32;
const SAMPLES_BEFORE_SHARPENING = 3;
const SAMPLE_SECONDS = 1.5;
const SAMPLE_FRAMES = 8;

/** Lowers the picture's quality a step at a time while frames come too slowly, and sharpens it again when they ease. */
export class Governor {
  #level = 0;
  #frames: number[] = [];
  #elapsed = 0;
  #quickSamples = 0;

  get quality(): Quality {
    return QUALITIES[this.#level];
  }

  /** Takes the time between two frames. The slowest eighth are ignored, so a hiccup or a hidden tab costs nothing. */
  observe(seconds: number): void {
    this.#frames.push(seconds);
    this.#elapsed += seconds;
    if (this.#elapsed < SAMPLE_SECONDS || this.#frames.length < SAMPLE_FRAMES) return;
    const usual = this.#frames.sort((a, b) => b - a).slice(this.#frames.length >> 3);
    this.#judge(usual.length / usual.reduce((sum, frame) => sum + frame));
    this.#frames = [];
    this.#elapsed = 0;
  }

  #judge(rate: number): void {
    this.#quickSamples = rate > RATE_TO_SPARE ? this.#quickSamples + 1 : 0;
    const { frills } = this.quality;
    if (rate < (frills ? LEAST_RATE.frills : LEAST_RATE.sharpness)) {
      this.#level = Math.min(this.#level + 1, QUALITIES.length - 1);
    } else if (this.#quickSamples >= SAMPLES_BEFORE_SHARPENING && !frills && !QUALITIES[this.#level - 1].frills) {
      // Frills never come back: each try would take a new canvas.
      this.#level--;
      this.#quickSamples = 0;
    }
  }
}
