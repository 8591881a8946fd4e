import type { Shooter } from "../aiming/shooter.js";
import { BOX_STRIDE, type BodyTree, NODE_MAX_SPEED } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import { Placement } from "../collision/placement.js";
import type { Environment } from "../flight/environment.js";
import { Heap } from "../math/heap.js";
import { Vec } from "../math/vec.js";
import type { OcclusionQuery } from "../visibility/occlusion-query.js";
import { Reach } from "./reach.js";

/** Breaks ties in the heap: at equal distances, a tree node is opened before a body is returned. */
const NODES_FIRST = -1;

/** Which of a gun's enemies are wanted. */
export interface EnemyFilter {
  /** Also includes enemies that could come in reach within this many seconds. `Infinity` includes all. Default 0. */
  readonly wait?: number;
  /** Leaves out the enemies that this query hides. */
  readonly occlusion?: OcclusionQuery | undefined;
}

/**
 * Finds the enemies that a gun may pick. Each test that skips a branch of the tree is also made on single bodies, so
 * the result does not depend on the shape of the tree.
 */
export class EnemyQuery {
  readonly #waiting = new Heap<number | Collider>();
  readonly #branches: number[] = [];
  readonly #placement = new Placement();
  /** One body's box, laid out as a node of the tree is. */
  readonly #box = new Float64Array(BOX_STRIDE);
  readonly #centre = new Vec();
  readonly #reach = new Reach();
  readonly #tree: BodyTree;
  #shooter!: Shooter;
  #occlusion: OcclusionQuery | undefined;
  #kinds = 0;
  #wantsAll = false;
  /** From the pivot to the centre of the body that `#isWanted` last took. */
  #distance = 0;

  constructor({ scene, scratch }: Environment) {
    this.#tree = scene.broadPhase.tree;
    scratch.add(this.#waiting);
  }

  /** Starts listing the enemies, nearest first. Read them with `next`. */
  begin(shooter: Shooter, filter: EnemyFilter = {}): this {
    this.#prepare(shooter, filter);
    for (let count = this.#tree.listRoots(this.#kinds, this.#branches); count > 0; )
      this.#queue(this.#branches[--count]);
    return this;
  }

  next(): Collider | undefined {
    const [waiting, tree] = [this.#waiting, this.#tree];
    while (waiting.size > 0) {
      const item = waiting.pop();
      if (typeof item !== "number") {
        if (!this.isHidden(item)) return item;
      } else if (!this.#hidesNode(item)) {
        const body = tree.bodies[item];
        if (!body) this.#queue(tree.childOf(item, 0)).#queue(tree.childOf(item, 1));
        else if (this.#isWanted(body)) this.#waiting.push(this.#distance, body.id, body);
      }
    }
    return undefined;
  }

  /** The enemies in reach, in no set order, less some of those that are hidden. `isHidden` tells which others are. */
  unsorted(shooter: Shooter, occlusion: OcclusionQuery): Collider[] {
    const bodies: Collider[] = [];
    this.#walk(shooter, (body) => !this.#isWanted(body) || bodies.push(body) > 0, { occlusion });
    return bodies;
  }

  isHidden(body: Collider): boolean {
    const occlusion = this.#occlusion;
    return !!occlusion && (occlusion.hidesBox(this.#bound(body), 0) || occlusion.hides(body));
  }

  /** The roots of the enemies in reach, in no set order. Stops after finding `most` + 1. */
  roots(shooter: Shooter, most: number): Collider[] {
    const roots: Collider[] = [];
    this.#walk(shooter, (body) => {
      if (!(body.root.parts.length > 0 && roots.includes(body.root)) && this.#isWanted(body)) roots.push(body.root);
      return roots.length <= most;
    });
    return roots;
  }

  /** Up to `count` roots in reach, in order of id from just after `id`, wrapping round to the lowest. */
  rootsAfter(shooter: Shooter, id: number, count: number): Collider[] {
    const order = orderAfter(id);
    const roots: Collider[] = [];
    this.#walk(shooter, (body) => {
      const { root } = body;
      let at = roots.length;
      while (at > 0 && order(roots[at - 1], root) > 0) at--;
      if (at < count && roots[at - 1] !== root && this.#isWanted(body)) roots.splice(at, 0, root);
      if (roots.length > count) roots.pop();
      return true;
    });
    return roots;
  }

  nearestFirst(shooter: Shooter, bodies: readonly Collider[]): readonly Collider[] {
    if (bodies.length < 2) return bodies;
    this.#shooter = shooter;
    this.#waiting.size = 0;
    for (const body of bodies) this.#waiting.push(this.#locate(body).distanceTo(shooter.pivot), body.id, body);
    return bodies.map(() => this.#waiting.pop() as Collider);
  }

  /** Visits the bodies in the tree's branches that are in reach, until `visit` returns false. */
  #walk(shooter: Shooter, visit: (body: Collider) => boolean, filter: EnemyFilter = {}): void {
    const [tree, branches] = [this.#tree, this.#branches];
    this.#prepare(shooter, filter);
    for (let size = tree.listRoots(this.#kinds, branches); size > 0; ) {
      const node = branches[--size];
      if (!this.#mayHoldWanted(node)) continue;
      const body = tree.bodies[node];
      if (body && !visit(body)) return;
      if (body || this.#hidesNode(node)) continue;
      branches[size++] = tree.childOf(node, 0);
      branches[size++] = tree.childOf(node, 1);
    }
  }

  #prepare(shooter: Shooter, { wait = 0, occlusion }: EnemyFilter): void {
    this.#shooter = shooter;
    this.#occlusion = occlusion;
    this.#wantsAll = wait === Infinity;
    this.#kinds = shooter.source.teams.enemiesOf(shooter.source.team);
    this.#waiting.size = 0;
    this.#reach.prepare(shooter, this.#wantsAll ? 0 : wait);
  }

  #queue(node: number): this {
    if (this.#mayHoldWanted(node)) this.#waiting.push(this.#reach.distance, NODES_FIRST, node);
    return this;
  }

  /** Places a body, and returns its centre. */
  #locate(body: Collider): Vec {
    return this.#shooter.present.place(body, this.#placement).start.toWorld(this.#centre.copy(body.geometry.centre));
  }

  #hidesNode(node: number): boolean {
    return !!this.#occlusion?.hidesBox(this.#tree.boxes, node * BOX_STRIDE);
  }

  #mayHoldWanted(node: number): boolean {
    const tree = this.#tree;
    if ((tree.kindsOf(node) & this.#kinds) === 0) return false;
    return this.#reach.mayReach(tree.boxes, node * BOX_STRIDE) || this.#wantsAll;
  }

  #isWanted(body: Collider): boolean {
    const { source, weapon, pivot } = this.#shooter;
    const [reach, box] = [this.#reach, this.#box];
    if (!source.canPick(weapon.shell, body)) return false;
    const centre = this.#locate(body);
    this.#distance = centre.distanceTo(pivot);
    box[NODE_MAX_SPEED] = body.maxSpeed;
    // If its centre is in reach then so is its box, which takes longer to work out.
    centre.write(box, 0);
    centre.write(box, 3);
    return this.#wantsAll || reach.mayReach(box, 0) || reach.mayReach(this.#placement.bound(box), 0);
  }

  #bound(body: Collider): Float64Array {
    this.#box[NODE_MAX_SPEED] = body.maxSpeed;
    return this.#shooter.present.place(body, this.#placement).bound(this.#box);
  }
}

/** The order of ids that starts just after one of them. After the last id comes the first. */
export function orderAfter(id: number): (a: Collider, b: Collider) => number {
  return (a, b) => +(a.id <= id) - +(b.id <= id) || a.id - b.id;
}
