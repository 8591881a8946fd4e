/** Triangles that follow each other in a mesh's index. */
export interface TriangleRange {
  readonly first: number;
  readonly count: number;
}

/** What one mesh draws. */
export interface MeshTriangles {
  /** Equal for meshes whose vertices are equal. It is `undefined` for a mesh that a skin or a morph deforms. */
  readonly key: number | undefined;
  readonly vertexCount: number;
  readonly ranges: readonly TriangleRange[];
  /** Flat xyz numbers in the mesh's own frame, and three indices for each triangle unless the vertices are in order. */
  read(): { positions: ArrayLike<number>; indices: ArrayLike<number> | undefined };
}

/** The matrices of a mesh that is drawn many times. */
export interface InstanceBuffer {
  /** 16 numbers for each instance, relative to the mesh. Its length gives the capacity. */
  readonly matrices: ArrayLike<number> & { [index: number]: number };
  /** How many are drawn. */
  readonly count: number;
  /** Tells the engine that `matrices` was edited. */
  upload(): void;
}

let lastVersion = 0;

/** A number above 0 that has not been given before, for `trianglesVersion` and `MeshTriangles.key`. */
export function nextVersion(): number {
  return ++lastVersion;
}

/** Turns ranges of a mesh's index, which may overlap, into ranges of whole triangles that do not. */
export function mergeRanges(cornerRanges: readonly (readonly [from: number, to: number])[]): TriangleRange[] {
  const merged: [number, number][] = [];
  for (const [from, to] of [...cornerRanges].sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged
    .map(([from, to]) => ({ first: Math.ceil(from / 3), count: Math.floor(to / 3) - Math.ceil(from / 3) }))
    .filter(({ count }) => count > 0);
}
