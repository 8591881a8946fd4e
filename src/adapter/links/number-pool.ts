/** A block is freed only when all its users are, so it is small. */
const BLOCK_SIZE = 512;

let block = new Float64Array(0);
let used = 0;

/**
 * Returns room for some numbers, all 0, that lies just after the room last given. A step visits bodies in the order in
 * which they were added, so it reads their numbers in one stream. Number fields would each be boxed somewhere on the heap.
 */
export function allocateNumbers(count: number): [numbers: Float64Array, at: number] {
  if (used + count > block.length) {
    block = new Float64Array(BLOCK_SIZE);
    used = 0;
  }
  used += count;
  return [block, used - count];
}
