/** A seeded source of test data. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 2654435761) ^ 0x2545f491 || 1;
  const next = (): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 4294967296;
  };
  for (let warmUp = 0; warmUp < 8; warmUp++) next();
  const between = (low: number, high: number): number => low + (high - low) * next();
  return {
    between,
    around: (size: number): number => between(-size, size),
    whole: (low: number, high: number): number => Math.floor(between(low, high + 1)),
    chance: (share: number): boolean => next() < share,
    pick: <Item>(items: readonly Item[]): Item => items[Math.floor(next() * items.length)],
  };
}
