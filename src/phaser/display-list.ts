import type Phaser from "phaser";

type GameObject = Phaser.GameObjects.GameObject;

/** The members of a display list, for as long as its length and last member stay the same. */
const memberships = new WeakMap<object[], { length: number; last: object | undefined; members: Set<object> }>();

/** True if the object, or the Container or Layer that holds it, is on its scene's display list. */
export function isOnDisplayList(object: GameObject): boolean {
  const { parentContainer, displayList } = object;
  if (parentContainer) return isOnDisplayList(parentContainer);
  if (!displayList || !includes(displayList.list, object)) return false;
  return displayList === object.scene.sys.displayList || isOnDisplayList(displayList as unknown as GameObject);
}

/** An object's `displayList` is not proof, because `children.removeAll(true)` neither destroys an object nor tells it. */
function includes(list: object[], object: object): boolean {
  let known = memberships.get(list);
  if (!known || known.length !== list.length || known.last !== list[list.length - 1]) {
    known = { length: list.length, last: list[list.length - 1], members: new Set(list) };
    memberships.set(list, known);
  }
  if (!known.members.has(object) && list.includes(object)) known.members.add(object);
  return known.members.has(object);
}
