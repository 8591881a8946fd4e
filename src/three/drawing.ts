import { Group, type Object3D } from "three";

const drawings = new WeakSet<Object3D>();

/** True for what the adapter has drawn, which is no part of any body. */
export function isDrawing(object: Object3D): boolean {
  return drawings.has(object);
}

/** Adds a group for what the adapter draws. */
export function addDrawing(scene: Object3D, name: string): Group {
  const group = new Group();
  group.name = name;
  // Returning false keeps the game's own Raycaster out of the children.
  group.raycast = (): boolean => false;
  drawings.add(group);
  scene.add(group);
  return group;
}
