import type { BufferAttribute, InstancedMesh, InterleavedBufferAttribute, Mesh } from "three";

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** What `needsUpdate` counts up. */
export function versionOf(attribute: Attribute | null | undefined): number {
  if (!attribute) return 0;
  return "data" in attribute ? attribute.data.version : attribute.version;
}

/** Notices the edits of a mesh's triangles that a renderer would. */
export class Edits {
  readonly #mesh: Mesh;
  readonly #instanced: InstancedMesh | undefined;
  #positions: Attribute | undefined;
  #index: Attribute | null = null;
  #versions = 0;
  #start = 0;
  #length = 0;
  #instances = 0;
  #count = 0;

  /** With `withInstances`, where an InstancedMesh's instances are is a part of its shape. */
  constructor(mesh: Mesh, withInstances: boolean) {
    this.#mesh = mesh;
    this.#instanced = withInstances ? (mesh as InstancedMesh) : undefined;
  }

  /** A number that changes whenever the triangles have. */
  count(): number {
    const { attributes, index, drawRange } = this.#mesh.geometry;
    const { position } = attributes;
    const versions = versionOf(position) + versionOf(index) + versionOf(this.#instanced?.instanceMatrix);
    const instances = this.#instanced?.count ?? 0;
    const isSameData = position === this.#positions && index === this.#index && versions === this.#versions;
    const isSameRange = drawRange.start === this.#start && drawRange.count === this.#length;
    if (isSameData && isSameRange && instances === this.#instances) return this.#count;
    this.#positions = position;
    this.#index = index;
    this.#versions = versions;
    this.#start = drawRange.start;
    this.#length = drawRange.count;
    this.#instances = instances;
    return ++this.#count;
  }
}
