import type { Dimension } from "../../index.js";
import { boundsAround, longestSide } from "../bounds.js";
import { type AnyBody, type AnyWorld, type Entity, extentOf, isTurret, parentOf } from "../core.js";

/** Which parts and turrets were attached to which bodies when this was made. The core keeps only the links upward. */
export class BodyHierarchy<D extends Dimension> {
  readonly #byParent = new Map<Entity<D>, Entity<D>[]>();

  constructor(world: AnyWorld<D>) {
    for (const entities of [world.bodies, world.turrets]) {
      for (const entity of entities) {
        const parent = parentOf(entity);
        if (parent) this.#byParent.get(parent)?.push(entity) ?? this.#byParent.set(parent, [entity]);
      }
    }
  }

  /** The entity and all that is attached to it, parents first. */
  subtreeOf(entity: Entity<D>): Entity<D>[] {
    return [entity, ...(this.#byParent.get(entity) ?? []).flatMap((child) => this.subtreeOf(child))];
  }

  /** The longest side of the box, in a body's own frame, around its shape and those of its parts. */
  widthOf(body: AnyBody<D>): number {
    if (!this.#byParent.has(body)) return ownWidthOf(body);
    const corners = this.subtreeOf(body).flatMap((member) =>
      isTurret(member) ? [] : cornersOf(member).map((corner) => body.toLocal(member.toWorld(corner))),
    );
    const bounds = boundsAround(corners as { x: number; y: number }[]);
    return bounds ? longestSide(bounds) : 0;
  }
}

/** The longest side of the box around a body's own shape. */
export function ownWidthOf<D extends Dimension>(body: AnyBody<D>): number {
  const { min, max } = extentOf(body);
  return Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
}

/** The corners of that box. A root with no shape of its own has none, wherever its origin is, nor has an endless plane. */
function cornersOf<D extends Dimension>(body: AnyBody<D>): D["vector"][] {
  const width = ownWidthOf(body);
  if (width === 0 || width === Infinity) return [];
  const { min, max } = extentOf(body);
  const flat = [min.x, max.x].flatMap((x) => [min.y, max.y].map((y) => ({ x, y })));
  return "z" in body.position ? flat.flatMap((corner) => [min.z, max.z].map((z) => ({ ...corner, z }))) : flat;
}
