import type { Geometry } from "../collision/geometry.js";

/** What a body looks like to a shell. One shape can be shared by many bodies, in many worlds. */
export abstract class BaseShape<Kind extends string> {
  /** The name of the function that made it. */
  readonly kind: Kind;
  /** 2 or 3. */
  abstract readonly dimensions: 2 | 3;
  /** @internal */
  readonly geometry: Geometry;

  /** @internal */
  constructor(kind: Kind, geometry: Geometry) {
    this.kind = kind;
    this.geometry = geometry;
  }
}
