import { type Bounds, containsCentreOf, nearlyCoincide, overlaps } from "./bounds.js";

/** What an `ArtTracker` asks about the nodes within one body's node. */
export interface ArtSource<SceneNode> {
  /** All of a node's children, shown or not. */
  childrenOf(node: SceneNode): readonly SceneNode[];
  /**
   * In the frame of the body's node. For a node that counted at the last reading, which may have been destroyed since,
   * the bounds of its art then. For any other, the bounds of all that it draws now. `undefined` if that is nothing.
   */
  boundsOf(node: SceneNode): Bounds | undefined;
  describe(node: SceneNode): string;
  /** The game's `filter` option. It is asked once about each node. */
  readonly filter: ((node: SceneNode) => boolean) | undefined;
}

/** A node that replaced hidden art counts only until some of that art is shown again. */
type Role<SceneNode> = "art" | "decoration" | "excluded" | { readonly standsInFor: readonly SceneNode[] };

/** The place of art that has gone, and that nothing has replaced yet. */
interface Vacancy<SceneNode> {
  /** The art, if it was only hidden. */
  readonly hidden?: SceneNode | undefined;
  readonly bounds?: Bounds | undefined;
}

/** The children of one node, as of the last call to `artAmong`. */
interface Siblings<SceneNode> {
  shown: readonly SceneNode[];
  art: readonly SceneNode[];
  vacancies: Vacancy<SceneNode>[];
}

/**
 * Tells a body's art, which is solid while it is shown, from decorations such as a flame or a health bar.
 *
 * Everything within the body's node at the start is art. A later child is art only if it replaces some:
 * - it first shows while its parent has lost all of its art;
 * - it first shows in the step in which art goes, and covers the centre of that art; or
 * - it has nearly the same bounds as art that has gone, whichever came first. That covers a cross-fade.
 */
export class ArtTracker<SceneNode extends object> {
  readonly #root: SceneNode;
  readonly #source: ArtSource<SceneNode>;
  readonly #roles = new WeakMap<SceneNode, Role<SceneNode>>();
  readonly #siblings = new WeakMap<SceneNode, Siblings<SceneNode>>();

  constructor(root: SceneNode, source: ArtSource<SceneNode>) {
    this.#root = root;
    this.#source = source;
  }

  /** Makes art of everything that is within a node now and passes the filter. */
  enroll(parent: SceneNode = this.#root): void {
    for (const child of this.#source.childrenOf(parent)) {
      const isArt = this.#source.filter?.(child) ?? true;
      this.#roles.set(child, isArt ? "art" : "excluded");
      if (isArt) this.enroll(child);
    }
  }

  /**
   * Picks the art from the children that a node shows now. Call it for the root and for each node that it returns.
   * @param hasOtherArt The parent draws something itself, or has a child with a body of its own.
   */
  artAmong(parent: SceneNode, shown: readonly SceneNode[], hasOtherArt: boolean): readonly SceneNode[] {
    const siblings = this.#siblingsOf(parent);
    if (shown.length === siblings.shown.length && shown.every((child, at) => child === siblings.shown[at])) {
      return siblings.art;
    }
    const shownNow = new Set(shown);
    const art = shown.filter((child) => this.#counts(child, shownNow));
    const justLeft = this.#updateVacancies(parent, siblings, art, shownNow);
    const isOwedArt = parent === this.#root || siblings.vacancies.length > 0;
    const isBare = isOwedArt && !hasOtherArt && !art.some((child) => this.#source.boundsOf(child));
    const unclear = this.#fillVacancies(siblings, shown, justLeft, isBare);
    siblings.shown = [...shown];
    siblings.art = shown.filter((child) => this.#counts(child, shownNow));
    if (unclear) {
      throw new RangeError(
        `${this.#source.describe(unclear)} was added as other art was removed, and may be its replacement or a ` +
          "decoration; pass a filter to addBody that returns true for art and false for decorations",
      );
    }
    return siblings.art;
  }

  #counts(child: SceneNode, shown: ReadonlySet<SceneNode>): boolean {
    const role = this.#roles.get(child);
    return typeof role === "object" ? !role.standsInFor.some((hidden) => shown.has(hidden)) : role === "art";
  }

  /** Opens a vacancy for each piece of art that has gone, and closes those that known art has filled. Returns the new ones. */
  #updateVacancies(
    parent: SceneNode,
    siblings: Siblings<SceneNode>,
    art: readonly SceneNode[],
    shown: ReadonlySet<SceneNode>,
  ): Vacancy<SceneNode>[] {
    const source = this.#source;
    const children = new Set(source.childrenOf(parent));
    const justLeft = siblings.art
      .filter((child) => !shown.has(child))
      .map((child) => ({ hidden: children.has(child) ? child : undefined, bounds: source.boundsOf(child) }));
    const vacancies: Vacancy<SceneNode>[] = [...siblings.vacancies, ...justLeft];
    const artBefore = new Set(siblings.art);
    const returned = vacancies.length > 0 ? art.filter((child) => !artBefore.has(child)) : [];
    siblings.vacancies = vacancies.filter(
      ({ hidden, bounds }) =>
        !returned.some((child) => hidden || holds(containsCentreOf, source.boundsOf(child), bounds)),
    );
    return justLeft;
  }

  /** Makes art of the children that replace some. Returns a child about which only the game can tell, if there is one. */
  #fillVacancies(
    siblings: Siblings<SceneNode>,
    shown: readonly SceneNode[],
    justLeft: readonly Vacancy<SceneNode>[],
    isBare: boolean,
  ): SceneNode | undefined {
    const { filter } = this.#source;
    const { vacancies } = siblings;
    const fresh = vacancies.filter((vacancy) => justLeft.includes(vacancy));
    const filled = new Set<Vacancy<SceneNode>>();
    let unclear: SceneNode | undefined;
    for (const child of shown) {
      const isNew = !this.#roles.has(child);
      if (isNew) this.#roles.set(child, (filter?.(child) ?? true) ? "decoration" : "excluded");
      if (this.#roles.get(child) !== "decoration" || (vacancies.length === 0 && !isBare)) continue;

      const bounds = this.#source.boundsOf(child);
      const touched = isNew ? fresh.filter((vacancy) => holds(overlaps, bounds, vacancy.bounds)) : [];
      const replaced = vacancies.filter(
        (vacancy) =>
          (isNew && isBare) ||
          holds(nearlyCoincide, bounds, vacancy.bounds) ||
          (isNew && fresh.includes(vacancy) && holds(containsCentreOf, bounds, vacancy.bounds)) ||
          (filter && touched.includes(vacancy)),
      );
      if (replaced.length > 0 || (isNew && isBare)) this.#promote(child, bounds, replaced);
      else if (touched.some(({ hidden }) => !hidden)) unclear = child;
      for (const vacancy of replaced) filled.add(vacancy);
    }
    siblings.vacancies = vacancies.filter((vacancy) => !filled.has(vacancy));
    return unclear;
  }

  #promote(child: SceneNode, bounds: Bounds | undefined, replaced: readonly Vacancy<SceneNode>[]): void {
    const standsInFor = replaced.flatMap(({ hidden }) => hidden ?? []);
    const isTemporary = standsInFor.length > 0 && standsInFor.length === replaced.length;
    this.#roles.set(child, isTemporary ? { standsInFor } : "art");
    this.enroll(child);
    // An empty container may be waiting for its picture to load.
    if (!bounds) this.#siblingsOf(child).vacancies.push({});
  }

  #siblingsOf(parent: SceneNode): Siblings<SceneNode> {
    const siblings = this.#siblings.get(parent) ?? { shown: [], art: [], vacancies: [] };
    this.#siblings.set(parent, siblings);
    return siblings;
  }
}

function holds(test: (first: Bounds, second: Bounds) => boolean, first?: Bounds, second?: Bounds): boolean {
  return first !== undefined && second !== undefined && test(first, second);
}
