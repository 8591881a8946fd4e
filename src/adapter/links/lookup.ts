import type { Dimension } from "../../index.js";
import { refuse } from "../../input/checks.js";
import type { Entity } from "../core.js";
import type { LinkContext } from "./link.js";

// The ways in which a game may name a body or a turret.

/** Takes a body or a turret, or a node that has one. */
export function resolve<D extends Dimension, SceneNode>(
  context: LinkContext<D, SceneNode>,
  role: string,
  named: unknown,
  mayBeTurret: boolean,
): Entity<D> {
  const { graph } = context.binding;
  if (!graph.isNode(named)) {
    if (typeof Object(named).remove === "function") return named as Entity<D>;
    refuse(role, `a body${mayBeTurret ? ", a turret" : ""} or an object that has one`, named, TypeError);
  }
  const entity = context.bodyOf(named) ?? (mayBeTurret ? context.turretOf(named) : undefined);
  if (!entity) throw new RangeError(`${role}, ${graph.describe(named)}, has no body; call addBody on it first`);
  return entity;
}

/** Takes a body or a turret of this world, or its id. */
export function find<Found>(
  call: string,
  noun: string,
  named: unknown,
  byId: (id: number) => Found | undefined,
): Found {
  const id: unknown = typeof named === "number" ? named : Object(named).id;
  if (typeof id !== "number") refuse(`${call}: ${noun}`, `a ${noun} or its id`, named, TypeError);
  const found = byId(id);
  if (found && (named === id || named === found)) return found;
  throw new RangeError(
    named === id
      ? `${call}: the world has no ${noun} with the id ${id}`
      : `${call}: that ${noun} has been removed, or is of another world; in a loaded world, pass its id`,
  );
}
