import type { Geometry } from "./geometry.js";

/** What a shape was made from, as a save holds it. */
export interface ShapeDescription {
  readonly kind: string;
  readonly [argument: string]: unknown;
}

/** What a body looks like to a shell. One shape can be shared by many bodies, in many worlds. */
export abstract class BaseShape<Kind extends string> {
  /** The name of the function that made it. */
  readonly kind: Kind;
  /** 2 or 3. */
  abstract readonly dimensions: 2 | 3;
  /** @internal */
  readonly geometry: Geometry;
  /** @internal */
  readonly describe: () => ShapeDescription;
  /**
   * The shape that it is a scaled copy of, and shares a tree with.
   * @internal
   */
  original: BaseShape<string> | undefined;

  /** @internal */
  constructor(kind: Kind, geometry: Geometry, describe: () => ShapeDescription) {
    this.kind = kind;
    this.geometry = geometry;
    this.describe = describe;
  }
}
