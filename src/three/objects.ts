import type { InstancedMesh, Mesh, Object3D, SkinnedMesh } from "three";
import type { SceneGraph } from "../adapter/binding.js";

// Flags, unlike `instanceof`, also hold when a bundle has two copies of three.

export function isObject3D(value: unknown): value is Object3D {
  return typeof value === "object" && value !== null && "isObject3D" in value;
}

export function isMesh(object: Object3D): object is Mesh {
  return "isMesh" in object;
}

export function isInstanced(object: Object3D): object is InstancedMesh {
  return "isInstancedMesh" in object;
}

/** Names an object so that its author can find it. */
export function describe(object: Object3D): string {
  const { x, y, z } = object.position;
  return object.name ? `the ${object.type} "${object.name}"` : `the unnamed ${object.type} at (${x}, ${y}, ${z})`;
}

export function checkObject3D(name: string, value: unknown): void {
  if (isObject3D(value)) return;
  const isLoaded = isObject3D(Object(value).scene);
  const got = isLoaded ? "a loaded file; pass its scene property" : String(value);
  throw new TypeError(`${name} must be an Object3D such as a Mesh or a Group, but is ${got}`);
}

export function isWithin(object: Object3D, ancestor: Object3D): boolean {
  return object === ancestor || (object.parent !== null && isWithin(object.parent, ancestor));
}

/** Brings `matrixWorld` up to date as a render would, also where the game sets `matrix` itself. */
export function freshen(object: Object3D): void {
  if (object.parent) freshen(object.parent);
  object.updateWorldMatrix(false, false, true);
}

/** A skin is placed by its bones, which need not be its children, and by a bind matrix that only a render updates. */
export function freshenSkin(mesh: Mesh): void {
  if (!("isSkinnedMesh" in mesh)) return;
  for (const bone of (mesh as SkinnedMesh).skeleton.bones) freshen(bone);
  freshen(mesh);
  mesh.updateMatrixWorld(true);
}

export function graphOf(scene: Object3D): SceneGraph<Object3D> {
  return {
    isNode: isObject3D,
    check: (call, value) => checkObject3D(`${call}: object`, value),
    describe,
    parentOf: ({ parent }) => (parent && parent !== scene ? parent : undefined),
    isHidden: (object) => !object.visible,
    membership: {
      isInScene: (object) => isWithin(object, scene),
      onAdded(object, listener) {
        object.addEventListener("added", listener);
        return () => object.removeEventListener("added", listener);
      },
    },
  };
}
