import type { InstancedMesh, Object3D } from "three";
import type { SceneGraph } from "../adapter/binding.js";

// Flags, unlike `instanceof`, also hold when a bundle has two copies of three.

export function isObject3D(value: unknown): value is Object3D {
  return typeof value === "object" && value !== null && "isObject3D" in value;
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

export function graphOf(scene: Object3D): SceneGraph<Object3D> {
  return {
    isNode: isObject3D,
    check: (call, value) => checkObject3D(`${call}: object`, value),
    describe,
    parentOf: ({ parent }) => (parent && parent !== scene ? parent : undefined),
    childrenOf: ({ children }) => children,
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
