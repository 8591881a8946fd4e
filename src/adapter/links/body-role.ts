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
  if (note === undefined) return undefined;
  if (note === "traced") return { kind: "traced" };
  if (note === "stand") return { kind: "mount" };
  const match = /^piece (\d+) (.*)$/.exec(note);
  return match ? { kind: "part", owner: Number(match[1]), key: match[2] } : { kind: "mapObject", name: note };
}

export function setRole<D extends Dimension>(body: AnyBody<D>, role: BodyRole): void {
  if (role.kind === "part") body.note = `piece ${role.owner} ${role.key}`;
  else body.note = role.kind === "mapObject" ? role.name : role.kind === "mount" ? "stand" : "traced";
}

export function isImplicitMount<D extends Dimension>(body: AnyBody<D> | undefined): boolean {
  return body !== undefined && roleOf(body)?.kind === "mount";
}

/** True for a body that the adapter has made for itself, and that the game need not know of. */
export function isGenerated<D extends Dimension>(body: AnyBody<D>): boolean {
  const kind = roleOf(body)?.kind;
  return kind === "part" || kind === "mount";
}
