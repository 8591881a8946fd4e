/**
 * Turns a function that fills in `this` into a constructor of plain objects. They are just like a literal's, but once V8
 * has seen most of a literal's objects outlive one collection, as a busy step's events do, it makes all the rest in its
 * old space, where they cost far more.
 */
export function plainConstructor<Made, Args extends unknown[]>(
  fill: (this: Made, ...args: Args) => void,
): new (
  ...args: Args
) => Made {
  fill.prototype = Object.prototype;
  return fill as never;
}
