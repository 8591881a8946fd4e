import type { Collider } from "../bodies/collider.js";
import { BaseShape } from "../collision/shape.js";
import { refuse } from "../input/checks.js";
import type { Space } from "../math/space.js";

/** What reading a game's options needs of its world. */
export interface Context {
  readonly space: Space;
  /** The engine's side of a body of this world. */
  colliderOf(name: string, body: unknown, mayBeRemoved?: boolean): Collider;
}

export function checkShape(name: string, shape: unknown, { dimensions }: Space): BaseShape<string> {
  if (shape instanceof BaseShape && shape.dimensions === dimensions) return shape;
  refuse(name, `a shape from gunnery/${dimensions}d`, shape, TypeError);
}

/** A body that a part or a turret may ride on. */
export function checkCarrier(name: string, body: Collider): Collider {
  if (body.shell > 0) throw new RangeError(`${name} must not be the body of a shell`);
  return body;
}
