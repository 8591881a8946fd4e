/** The types that differ between 2D and 3D. */
export interface Dimension {
  /** A position, velocity or direction. */
  readonly vector: object;
  /** An angle or a quaternion. */
  readonly rotation: unknown;
  /** What a body looks like to a shell. */
  readonly shape: object;
}
