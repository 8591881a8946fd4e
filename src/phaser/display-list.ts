import type Phaser from "phaser";
import { changesOf } from "../adapter/list-changes.js";
import { passes } from "../adapter/passes.js";

type GameObject = Phaser.GameObjects.GameObject;
type DisplayList = GameObject["displayList"];

/**
 * The members of a display list. An object's `displayList` is not proof that it is one, because
 * `children.removeAll(true)` neither destroys an object nor tells it.
 */
export class Members {
  readonly #displayList: DisplayList;
  readonly #members = new Set<GameObject>();
  #seen: GameObject[] = [];
  #revision = 0;
  #readIn = 0;
  /** For a Layer: the list that it is on, and that list's revision. */
  #outer: Members | undefined;
  #outerRevision: number | undefined;

  private constructor(displayList: DisplayList) {
    this.#displayList = displayList;
  }

  static of(displayList: DisplayList): Members {
    const members = membersByList.get(displayList) ?? new Members(displayList);
    membersByList.set(displayList, members);
    return members;
  }

  /** Changes when a member may have left the scene with no change to its own `displayList`. It is updated in passes. */
  revision(): number {
    if (passes.current !== 0) this.#read();
    return this.#revision;
  }

  has(object: GameObject): boolean {
    const { list } = this.#displayList;
    // A new object is last in the list. Comparing the whole list for each would make adding a crowd quadratic.
    if (list.at(-1) === object) {
      if (!this.#members.has(object)) this.#seen.push(object);
      this.#members.add(object);
      return true;
    }
    this.#read();
    if (!this.#members.has(object) && list.includes(object)) this.#update();
    return this.#members.has(object);
  }

  #read(): void {
    if (passes.isCurrent(this.#readIn)) return;
    const { list, displayList: outerList } = this.#displayList as Phaser.GameObjects.Layer;
    if (list.length !== this.#seen.length || list.at(-1) !== this.#seen.at(-1)) this.#update();
    const outer = outerList ? Members.of(outerList) : undefined;
    if (outer !== this.#outer || outer?.revision() !== this.#outerRevision) this.#revision++;
    this.#outer = outer;
    this.#outerRevision = outer?.revision();
    this.#readIn = passes.current;
  }

  #update(): void {
    const { list } = this.#displayList;
    const { removed, added } = changesOf(this.#seen, list);
    for (const object of removed) {
      this.#members.delete(object);
      if (object.displayList === this.#displayList) this.#revision++;
    }
    for (const object of added) this.#members.add(object);
    this.#seen = [...list];
  }
}

const membersByList = new WeakMap<DisplayList, Members>();

/** True if the object, or the Container or Layer that holds it, is on its scene's display list. */
export function isOnDisplayList(object: GameObject): boolean {
  const { parentContainer, displayList } = object;
  if (parentContainer) return isOnDisplayList(parentContainer);
  if (!displayList || !Members.of(displayList).has(object)) return false;
  return displayList === object.scene.sys.displayList || isOnDisplayList(displayList as unknown as GameObject);
}
