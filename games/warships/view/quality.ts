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

/** The longest frame that is put up with, in seconds. Frills go sooner than sharpness does. */
const PATIENCE = { frills: 1 / 40, sharpness: 1 / 22 };
const SAMPLE_SECONDS = 1.5;
const SAMPLE_FRAMES = 8;

/** Lowers the picture's quality a step at a time for as long as frames come too slowly. */
export class Governor {
  #level = 0;
  #frames: number[] = [];
  #elapsed = 0;

  get quality(): Quality {
    return QUALITIES[this.#level];
  }

  /** Takes the time between two frames. The median decides, so a hiccup or a hidden tab costs no quality. */
  observe(seconds: number): void {
    this.#frames.push(seconds);
    this.#elapsed += seconds;
    if (this.#elapsed < SAMPLE_SECONDS || this.#frames.length < SAMPLE_FRAMES) return;
    const median = this.#frames.sort((a, b) => a - b)[this.#frames.length >> 1];
    const patience = this.quality.frills ? PATIENCE.frills : PATIENCE.sharpness;
    if (median > patience) this.#level = Math.min(this.#level + 1, QUALITIES.length - 1);
    this.#frames = [];
    this.#elapsed = 0;
  }
}
