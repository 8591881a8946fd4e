function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** A stream of seeded random numbers. Its whole state is 32 bits. */
export interface Stream {
  random: number;
}

/** Streams of one seed are independent, so one gun's shots never shift another's. */
export function startStream(seed: number, stream: number): number {
  const bits = new DataView(new ArrayBuffer(8));
  bits.setFloat64(0, seed);
  return scramble(scramble(scramble(stream) ^ bits.getInt32(0)) ^ bits.getInt32(4));
}

/** Uniform in [−1, 1). */
export function drawSigned(stream: Stream): number {
  stream.random = (stream.random + 0x9e3779b9) | 0;
  return scramble(stream.random) / 0x80000000;
}

/** The multiples of this fill 0 to 1 as evenly as any can. */
export const GOLDEN_STEP = 0.6180339887498949;
