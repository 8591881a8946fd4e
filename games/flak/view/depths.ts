/** What is drawn over what. */
export const DEPTH = { ground: 0, shadows: 1, walls: 2, markings: 3, bases: 4, guns: 5, smoke: 6, fire: 7, signs: 8 };
