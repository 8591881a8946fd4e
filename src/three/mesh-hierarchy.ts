import { Matrix4, type Mesh, type Object3D } from "three";
import type { Solid } from "../3d/index.js";
import type { LinkLookup } from "../adapter/binding.js";
import type { AnyTurret } from "../adapter/core.js";
import { Edits } from "./edits.js";
import { isInstanced, isMesh } from "./objects.js";
import { type Part, partsOf, solidChildrenOf } from "./parts.js";
import { Rigid } from "./rigid.js";

/** An object within a model that is a mesh, or has one beneath it. */
interface Joint {
  readonly object: Object3D;
  readonly key: string;
  /** Only a mesh that can be hit has them. */
  readonly edits: Edits | undefined;
  editCount: number | undefined;
  readonly children: readonly Joint[];
  /** As it was baked. */
  readonly matrix: Matrix4;
  /** What it was when the model was last divided. Once it has moved, it stays a limb. */
  role: "fixed" | "limb" | "absent" | "apart" | AnyTurret<Solid>;
  hasMoved: boolean;
}

/** A share of a model that moves by itself. */
export interface Limb {
  readonly object: Object3D;
  readonly rigid: Rigid;
  /** The turret that turns it. */
  readonly turret: AnyTurret<Solid> | undefined;
}

/**
 * The meshes that were in an object when it was read, divided into a trunk and limbs. A child becomes a limb when it
 * first moves or becomes a gun, and is left out while it is elsewhere or has a body of its own.
 */
export class MeshHierarchy {
  trunk = new Rigid([]);
  limbs = new Map<string, Limb>();
  /** Some object within it has a body of its own. */
  hasParts = false;
  readonly #root: Joint;
  readonly #lookup: LinkLookup<Solid, Object3D>;

  constructor(object: Object3D, filter: (mesh: Mesh) => boolean, lookup: LinkLookup<Solid, Object3D>) {
    this.#root = jointOf(object, "", filter);
    this.#lookup = lookup;
    this.#watch(this.#root);
    this.#divide();
  }

  get hasTriangles(): boolean {
    return this.trunk.hasTriangles || this.limbs.size > 0;
  }

  /** With `isDeforming`, the triangles are read again even if nothing has moved. Returns true if they were. */
  update(isDeforming: boolean): boolean {
    const hasChanged = this.#watch(this.#root) || isDeforming;
    if (hasChanged) this.#divide();
    return hasChanged;
  }

  /** Takes the children with these keys to have moved, as they had in a world that was saved. */
  recall(keys: ReadonlyMap<string, unknown>, joint = this.#root): void {
    joint.hasMoved ||= keys.has(joint.key);
    for (const child of joint.children) this.recall(keys, child);
  }

  /** Returns true if any role or any mesh has changed. */
  #watch(parent: Joint): boolean {
    const editCount = parent.edits?.count();
    let hasChanged = editCount !== parent.editCount;
    parent.editCount = editCount;
    for (const joint of parent.children) {
      const role = this.#roleOf(joint, parent.object);
      if (role !== joint.role) hasChanged = true;
      joint.role = role;
      if (role !== "absent" && role !== "apart" && this.#watch(joint)) hasChanged = true;
    }
    return hasChanged;
  }

  #roleOf(joint: Joint, parent: Object3D): Joint["role"] {
    const { object } = joint;
    if (object.parent !== parent) return "absent";
    if (this.#lookup.bodyOf(object)) return "apart";
    if (object.matrixAutoUpdate) object.updateMatrix();
    joint.hasMoved ||= !object.matrix.equals(joint.matrix);
    return this.#lookup.turretOf(object) ?? (joint.hasMoved ? "limb" : "fixed");
  }

  #divide(): void {
    this.limbs = new Map();
    this.hasParts = false;
    this.trunk = new Rigid(this.#gather(this.#root, new Matrix4(), undefined));
  }

  /** Chaining local matrices, and not undoing world ones, gives copies of a model the very same numbers. */
  #gather(joint: Joint, matrix: Matrix4, turret: AnyTurret<Solid> | undefined): Part[] {
    const own = joint.edits && isMesh(joint.object) ? partsOf(joint.object, matrix) : [];
    return own.concat(
      joint.children.flatMap((child) => {
        const { role, object, key } = child;
        if (role === "fixed") return this.#gather(child, matrix.clone().multiply(child.matrix), turret);
        this.hasParts ||= role === "apart";
        if (role === "absent" || role === "apart") return [];
        const turner = role === "limb" ? turret : role;
        const parts = this.#gather(child, new Matrix4(), turner);
        if (parts.length > 0) this.limbs.set(key, { object, rigid: new Rigid(parts), turret: turner });
        return [];
      }),
    );
  }
}

function jointOf(object: Object3D, key: string, filter: (mesh: Mesh) => boolean): Joint {
  if (object.matrixAutoUpdate) object.updateMatrix();
  const children = solidChildrenOf(object)
    .map((child, index) => jointOf(child, `${key}/${index}`, filter))
    .filter((child) => child.edits || child.children.length > 0);
  const edits = isMesh(object) && filter(object) ? new Edits(object, isInstanced(object)) : undefined;
  const matrix = object.matrix.clone();
  return { object, key, edits, editCount: undefined, children, matrix, role: "fixed", hasMoved: false };
}
