import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** Names a node so that its author can find it. */
export function describe(node: Node): string {
  if (node.name || !isTransformNode(node)) return `the ${node.getClassName()} "${node.name}"`;
  const { x, y, z } = node.position;
  return `the unnamed ${node.getClassName()} at (${x}, ${y}, ${z})`;
}

export function isTransformNode(value: unknown): value is TransformNode {
  return value instanceof TransformNode;
}

/** Throws unless the value is a live mesh or transform node of the scene. */
export function checkNode(name: string, value: unknown, scene: Scene): void {
  if (!isTransformNode(value)) {
    throw new TypeError(`${name} must be a mesh or a TransformNode, but is ${adviceFor(value)}`);
  }
  if (value.isDisposed()) throw new RangeError(`${name}, ${describe(value)}, has been disposed`);
  if (value.getScene() !== scene) throw new RangeError(`${name}, ${describe(value)}, belongs to another scene`);
}

function adviceFor(value: unknown): string {
  const { meshes, rootNodes, getClassName, getSkeleton } = Object(value);
  if (Array.isArray(meshes)) return "a loaded file or a scene; pass its root, such as meshes[0]";
  if (Array.isArray(rootNodes)) return "a copy of a loaded file; pass its rootNodes[0]";
  if (getSkeleton) return "a Bone; pass its getTransformNode(), or a TransformNode that is attached to it";
  if (getClassName) return `a ${getClassName.call(value)}; pass a TransformNode that is its child`;
  return String(value);
}
