import type Phaser from "phaser";
import type { ChangeDetector } from "../adapter/change-detector.js";
import { changesOf } from "../adapter/list-changes.js";

type GameObject = Phaser.GameObjects.GameObject;
type DisplayList = GameObject["displayList"];

/**
 * The members of a display list. An object's `displayList` is not proof that it is one, because
 * `children.removeAll(true)` neither destroys an object nor tells it.
 */
class Members {
  /** How many objects have left without being told. */
  untoldRemovals = 0;
  readonly #displayList: DisplayList;
  readonly #members = new Set<GameObject>();
  #seen: GameObject[] = [];

  constructor(displayList: DisplayList) {
    this.#displayList = displayList;
  }

  static of(displayList: DisplayList): Members {
    let members = membersByList.get(displayList);
    if (!members) {
      members = new Members(displayList);
      membersByList.set(displayList, members);
    }
    const { list } = displayList;
    const seen = members.#seen;
    if (list.length !== seen.length || list.at(-1) !== seen.at(-1)) members.#update();
    return members;
  }

  has(object: GameObject): boolean {
    if (!this.#members.has(object) && this.#displayList.list.includes(object)) this.#update();
    return this.#members.has(object);
  }

  #update(): void {
    const { list } = this.#displayList;
    const { removed, added } = changesOf(this.#seen, list);
    for (const object of removed) {
      this.#members.delete(object);
      if (object.displayList === this.#displayList) this.untoldRemovals++;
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

/** Notes what `isOnDisplayList` depends on, short of the Containers above the object. */
export function watchDisplayList({ parentContainer, displayList }: GameObject, detector: ChangeDetector): void {
  detector.reference(parentContainer ?? displayList);
  if (parentContainer || !displayList) return;
  detector.number(Members.of(displayList).untoldRemovals);
  if ("displayList" in displayList) watchDisplayList(displayList as unknown as GameObject, detector);
}
