/** Seconds. */
export const LONGEST_STEP = 600;
/** Positions, sizes and gravity. */
export const LARGEST_LENGTH = 1e9;
export const FASTEST_SPEED = 1e15;
/** Seconds between two shots of one turret. */
export const SHORTEST_INTERVAL = 0.001;
/** Points or triangles in a shape. */
export const MOST_PARTS = 4e6;
export const MOST_TILES = 16e6;
export const MOST_SHELLS = 4e6;
/** A shell pinched between two walls would otherwise rebound for ever in no time. */
export const MOST_BOUNCES = 1e5;
