import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";

/** Bodies that all move in every step, in a world with a history of 10 s. Returns it, and a way to step it at 144 Hz. */
export function rememberedMovers(dimensions: 2 | 3, count: number): { world: flat.World; step(): void } {
  // The calls are the same in both dimensions.
  const world = (dimensions === 2 ? new flat.World({ history: 10 }) : new solid.World({ history: 10 })) as flat.World;
  const shape = (dimensions === 2 ? flat.circle(1) : solid.sphere(1)) as flat.Shape;
  const at = (x: number, y: number): flat.Vector => ({ x, y, ...(dimensions === 3 && { z: 0 }) });
  const bodies = Array.from({ length: count }, (_, row) => world.addBody({ shape, position: at(0, 5 * row) }));
  const step = (): void => {
    for (const [row, body] of bodies.entries()) body.moveTo(at(10 * (world.time + 1 / 144), 5 * row));
    world.step(1 / 144);
  };
  return { world, step };
}

/** What the history holds for each mover and step. `used` gives the bytes in use after a garbage collection. */
export function bytesPerMove(dimensions: 2 | 3, used: () => number): number {
  const [movers, steps] = [1000, 288];
  const { step } = rememberedMovers(dimensions, movers);
  step();
  const before = used();
  for (let count = 0; count < steps; count++) step();
  const bytes = used() - before;
  // This keeps the world alive until it has been measured.
  step();
  return bytes / movers / steps;
}
