/** Seconds. */
export const LONGEST_STEP = 600;
/** Positions, sizes and gravity. */
export const LARGEST_LENGTH = 1e9;
export const FASTEST_SPEED = 1e15;
/** Seconds between two shots of one turret. */
export const SHORTEST_INTERVAL = 0.001;
/** Points or triangles in a shape. */
export const MOST_PRIMITIVES = 4e6;
export const MOST_TILES = 16e6;
export const MOST_SHELLS = 4e6;
/** A shell pinched between two walls would otherwise rebound for ever in no time. */
export const MOST_BOUNCES = 1e5;
/** Shots that the turrets could fire in one step, and shells that could end in it. More would not fit in memory. */
export const MOST_SHOTS_A_STEP = 2.5e5;
export const MOST_ENDINGS_A_STEP = 5e5;
/** Bodies that splash reaches in one step, each counted once for every shell that reaches it. */
export const MOST_SPLASHED_A_STEP = 5e5;
/** Ids are counted in doubles, which must have room to go on counting. */
export const LARGEST_ID = 1e15;
/** Barrels on a turret, and shots that it fires at one instant. */
export const MOST_BARRELS = 1000;
/** Parts on parts on parts. */
export const DEEPEST_PART = 32;
/** Seconds. */
export const LONGEST_HISTORY = 10;

/** Moving bodies times steps, in the history. Beyond this its oldest steps are dropped early. */
export const MOST_REMEMBERED_MOVES = 2e6;
