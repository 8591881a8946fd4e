import type { Dimension } from "../../index.js";
import type { AnyBody } from "../core.js";

/** Why an adapter made a body. It is saved with the body, so that an adapter can take over a loaded world. */
export type BodyRole =
  /** The game added the body for a node, and its shape is read from the node's art. */
  | { readonly kind: "traced" }
  /** A generated part of the body with the id `owner`. */
  | { readonly kind: "part"; readonly owner: number; readonly key: string }
  /** The implicit mount of a gun. */
  | { readonly kind: "mount" }
  /** An object of a Tiled map. */
  | { readonly kind: "mapObject"; readonly name: string };

export function roleOf<D extends Dimension>({ note }: AnyBody<D>): BodyRole | undefined {
  return note as BodyRole | undefined;
}

export function setRole<D extends Dimension>(body: AnyBody<D>, role: BodyRole): void {
  body.note = role;
}

export function isImplicitMount<D extends Dimension>(body: AnyBody<D> | undefined): boolean {
  return body !== undefined && roleOf(body)?.kind === "mount";
}

/** True for a body that the adapter has made for itself, and that the game need not know of. */
export function isGenerated<D extends Dimension>(body: AnyBody<D>): boolean {
  const kind = roleOf(body)?.kind;
  return kind === "part" || kind === "mount";
}
