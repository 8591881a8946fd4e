import type { Dimension } from "../../index.js";
import { type AnyWorld, type Base, isTurret, parentOf, sizeOf } from "../core.js";
import { along, dot } from "../space.js";

/** What rides on what in a world, as it was when this was made. */
export class Riders<D extends Dimension> {
  readonly #byParent = new Map<Base<D>, Base<D>[]>();

  constructor(world: AnyWorld<D>) {
    for (const base of [...world.bodies, ...world.turrets]) {
      const parent = parentOf(base);
      if (parent) this.#byParent.get(parent)?.push(base) ?? this.#byParent.set(parent, [base]);
    }
  }

  /** It and all that ride on it, parents first. */
  withRiders(base: Base<D>): Base<D>[] {
    return [base, ...(this.#byParent.get(base) ?? []).flatMap((rider) => this.withRiders(rider))];
  }

  /** How far it can extend from side to side, with all that rides on it. */
  spanOf(base: Base<D>): number {
    const { position } = base;
    return this.withRiders(base).reduce((span, rider) => {
      const offset = along(rider.position, position, -1);
      return Math.max(span, 2 * Math.sqrt(dot(offset, offset)) + (isTurret(rider) ? 0 : sizeOf(rider)));
    }, 0);
  }
}
