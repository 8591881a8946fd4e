import type { Dimension } from "../../index.js";
import { type AnyWorld, type Entity, isTurret, parentOf, sizeOf } from "../core.js";
import { along, dot } from "../poses.js";

/** What rides on what in a world, as it was when this was made. */
export class BodyHierarchy<D extends Dimension> {
  readonly #byParent = new Map<Entity<D>, Entity<D>[]>();

  constructor(world: AnyWorld<D>) {
    for (const entity of [...world.bodies, ...world.turrets]) {
      const parent = parentOf(entity);
      if (parent) this.#byParent.get(parent)?.push(entity) ?? this.#byParent.set(parent, [entity]);
    }
  }

  /** It and all that ride on it, parents first. */
  subtreeOf(entity: Entity<D>): Entity<D>[] {
    return [entity, ...(this.#byParent.get(entity) ?? []).flatMap((descendant) => this.subtreeOf(descendant))];
  }

  /** How far it can extend from side to side, with all that rides on it. */
  spanOf(entity: Entity<D>): number {
    const { position } = entity;
    return this.subtreeOf(entity).reduce((span, descendant) => {
      const offset = along(descendant.position, position, -1);
      return Math.max(span, 2 * Math.sqrt(dot(offset, offset)) + (isTurret(descendant) ? 0 : sizeOf(descendant)));
    }, 0);
  }
}
