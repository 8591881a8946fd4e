import type { Dimension } from "../../index.js";
import type { AnyBody } from "../core.js";

// A body's `data` is its scene object unless the game gives its own. That object cannot be saved, so a save leaves it
// out, and binding the loaded body to a new object makes that the `data`.

const defaults = new WeakMap<object, object>();

export function giveDefaultData<D extends Dimension>(body: AnyBody<D>, object: object): void {
  body.data = object;
  defaults.set(body, object);
}

export function hasDefaultData<D extends Dimension>(body: AnyBody<D>): boolean {
  return body.data !== undefined && body.data === defaults.get(body);
}

/** Gives a body that the adapter has made the `data` of the game's body that it belongs to. */
export function copyData<D extends Dimension>(from: AnyBody<D> | undefined, to: AnyBody<D>): void {
  if (to.data === from?.data) return;
  if (from && hasDefaultData(from)) giveDefaultData(to, from.data as object);
  else to.data = from?.data;
}
