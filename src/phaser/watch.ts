import { LocalTransform } from "../adapter/flat/local-transform.js";
import { FlatWatch, type FlatWatchable } from "../adapter/flat/watch.js";
import type { Change } from "../adapter/node-watch.js";
import { isOnDisplayList, Members } from "./display-list.js";
import { readLocal } from "./flips.js";
import { isPlainImage } from "./object-outline.js";
import { isHidden, type PhaserObject } from "./scene-object.js";

const local = new LocalTransform();

export class PhaserWatch extends FlatWatch {
  readonly #object: PhaserObject;
  /** Its Container, or else its display list. */
  readonly #holder: object | null;
  readonly #members: Members | undefined;
  readonly #membersRevision: number | undefined;
  readonly #isHidden: boolean;
  readonly #hasPhysics: boolean;
  readonly #hasArt: boolean;
  /** True if the next five are all that its art depends on. */
  readonly #isPlainImage: boolean;
  readonly #frame: object | undefined;
  readonly #width: number | undefined;
  readonly #height: number | undefined;
  readonly #originX: number | undefined;
  readonly #originY: number | undefined;

  constructor(accessor: FlatWatchable, object: PhaserObject, hasArt: boolean) {
    super(accessor);
    const { parentContainer, displayList } = object;
    this.#object = object;
    this.#holder = parentContainer ?? displayList;
    this.#members = !parentContainer && displayList ? Members.of(displayList) : undefined;
    // The revision counts only departures, so it would miss an object that comes into the scene. NaN matches no revision.
    this.#membersRevision = this.#members && (isOnDisplayList(object) ? this.#members.revision() : Number.NaN);
    this.#isHidden = isHidden(object);
    this.#hasPhysics = hasPhysics(object);
    this.#hasArt = hasArt;
    this.#isPlainImage = isPlainImage(object);
    this.#frame = object.frame;
    this.#width = object.width;
    this.#height = object.height;
    this.#originX = object.displayOriginX;
    this.#originY = object.displayOriginY;
  }

  protected compare(): Change {
    const object = this.#object;
    const isInSamePlace =
      object.scene !== undefined &&
      (object.parentContainer ?? object.displayList) === this.#holder &&
      this.#members?.revision() === this.#membersRevision;
    if (!isInSamePlace || isHidden(object) !== this.#isHidden || hasPhysics(object) !== this.#hasPhysics)
      return "edited";
    // A gun's origin matters too, as `steadyBreech` must see each change of it.
    if (object.displayOriginX !== this.#originX || object.displayOriginY !== this.#originY) return "edited";
    if (this.#hasArt && !this.#hasSameArt(object)) return "edited";
    readLocal(object, local);
    return this.compareLocal(local);
  }

  #hasSameArt(object: PhaserObject): boolean {
    if (object.width !== this.#width || object.height !== this.#height) return false;
    return object.frame === this.#frame && (this.#isPlainImage ? isPlainImage(object) : this.hasSameDetails());
  }
}

/** Only an object with a body that is enabled, or one within it, has physics ticks. */
function hasPhysics({ body }: PhaserObject): boolean {
  return Boolean(body) && (body as { enable?: boolean }).enable !== false;
}
