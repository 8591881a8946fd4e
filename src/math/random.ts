function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Seeded random numbers. Streams of one seed are independent, so one gun's shots never shift another's. */
export class Random {
  #state = 0;

  constructor(seed: number, stream: number) {
    const bits = new DataView(new ArrayBuffer(8));
    bits.setFloat64(0, seed);
    this.#state = scramble(scramble(scramble(stream) ^ bits.getInt32(0)) ^ bits.getInt32(4));
  }

  /** Uniform in [−1, 1). */
  signed(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return scramble(this.#state) / 0x80000000;
  }
}
