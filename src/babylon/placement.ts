import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

const scratch = new Quaternion();

/** The skinned mesh that was given to `attachToBone`. The node's `parent` is then the bone, which has no place in the scene. */
export function boneOwnerOf(node: Node): Node | null | undefined {
  return (node as unknown as { _transformToBoneReferal?: Node | null })._transformToBoneReferal;
}

/** True for the rarer ways to place a node, which only Babylon.js can work out. */
export function needsWorldMatrix(node: TransformNode): boolean {
  return node.isWorldMatrixFrozen || node.billboardMode !== 0 || node.scalingDeterminant !== 1 || !!boneOwnerOf(node);
}

/** True if the node's own position, rotation and scaling alone place it within its parent. */
export function isPlain(node: TransformNode): boolean {
  return !needsWorldMatrix(node) && !node.isUsingPivotMatrix();
}

/** The next call may overwrite the result. */
export function rotationOf(node: TransformNode): Quaternion {
  return node.rotationQuaternion ?? Quaternion.FromEulerVectorToRef(node.rotation, scratch);
}
