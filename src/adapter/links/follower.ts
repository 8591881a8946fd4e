import type { Dimension } from "../../index.js";
import type { AnyBody } from "../core.js";
import type { Link, Stage } from "./link.js";
import { putAt } from "./mover.js";

/** Keeps a thing where a body is. Nothing that is done to the thing reaches the world. */
export function follower<D extends Dimension, Thing>(
  { face }: Stage<D, Thing>,
  thing: Thing,
  body: AnyBody<D>,
): Link<D, Thing> {
  const anchor = face.anchor(thing);
  const write = (): void => putAt(face.space, anchor, face.space.poseOf(body));
  write();
  return { thing, owned: undefined, write, resync: write, identify: () => ({ object: thing }) };
}
