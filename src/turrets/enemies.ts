import type { Shooter } from "../aiming/shooter.js";
import type { Survey } from "../aiming/survey.js";
import { BOX_STRIDE, TOP_PACE } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import { Placement } from "../collision/placement.js";
import { Heap } from "../math/heap.js";
import { Vec } from "../math/vec.js";
import { Reach } from "./reach.js";

/** At one distance, nodes are opened before any body is given out. */
const NODES_FIRST = -1;

/** Whether a gun may pick this body by itself. */
export function isPrey({ source, weapon }: Shooter, body: Collider): boolean {
  const isPickable = body.inPlay && body.targetable && body.root.targetable;
  return isPickable && source.isEnemy(body) && source.canHit(weapon.shell, body);
}

/** Goes through a gun's enemies, nearest first. Whatever it skips a branch for, it also tests each body for. */
export class Enemies {
  /** From the pivot to the centre of the last one. */
  distance = 0;
  readonly #waiting = new Heap<number | Collider>();
  readonly #branches: number[] = [];
  readonly #placement = new Placement();
  readonly #box = new Float64Array(6);
  readonly #centre = new Vec();
  #shooter!: Shooter;
  #survey: Survey | undefined;
  #kinds = 0;
  #onlyInReach = false;
  readonly #reach = new Reach();

  /** With a survey, it leaves out those that are hidden. */
  begin(shooter: Shooter, onlyInReach: boolean, survey?: Survey): this {
    this.#prepare(shooter, onlyInReach, survey);
    return this.#queue(shooter.field.scene.broadPhase.tree.roots[0]);
  }

  /** The members of all that are in reach, unless they are more than so many wholes, which any order can tell. */
  upTo(shooter: Shooter, most: number): Collider[] | undefined {
    const { tree } = shooter.field.scene.broadPhase;
    const branches = this.#branches;
    const members: Collider[] = [];
    this.#prepare(shooter, true, undefined);
    branches[0] = tree.roots[0];
    for (let size = 1, wholes = 0; size > 0; ) {
      const node = branches[--size];
      const body = tree.bodies[node];
      if (!this.#mayHoldPrey(node)) continue;
      if (!body) {
        branches[size++] = tree.childOf(node, 0);
        branches[size++] = tree.childOf(node, 1);
      } else if (this.#isInReach(body)) {
        const { root } = body;
        if ((root.parts.length === 0 || !members.some((other) => other.root === root)) && ++wholes > most)
          return undefined;
        members.push(body);
      }
    }
    for (const body of members) this.#queueBody(body);
    return members.map(() => this.#waiting.pop() as Collider);
  }

  next(): Collider | undefined {
    const waiting = this.#waiting;
    const survey = this.#survey;
    const { tree } = this.#shooter.field.scene.broadPhase;
    while (waiting.size > 0) {
      this.distance = waiting.key;
      const item = waiting.pop();
      if (typeof item !== "number") {
        if (!survey || !(survey.hidesBox(this.#bound(item), 0, item.pace) || survey.hides(item))) return item;
      } else if (!survey?.hidesBox(tree.boxes, item * BOX_STRIDE, tree.boxes[item * BOX_STRIDE + TOP_PACE])) {
        const body = tree.bodies[item];
        if (!body) this.#queue(tree.childOf(item, 0)).#queue(tree.childOf(item, 1));
        else if (this.#isInReach(body)) this.#queueBody(body);
      }
    }
    return undefined;
  }

  #prepare(shooter: Shooter, onlyInReach: boolean, survey: Survey | undefined): void {
    this.#shooter = shooter;
    this.#survey = survey;
    this.#onlyInReach = onlyInReach;
    this.#kinds = shooter.field.scene.teams.enemiesOf(shooter.source.team);
    this.#waiting.size = 0;
    this.#reach.of(shooter);
  }

  #queue(node: number): this {
    if (this.#mayHoldPrey(node)) this.#waiting.push(this.#reach.distance, NODES_FIRST, node);
    return this;
  }

  #queueBody(body: Collider): void {
    const { present, pivot } = this.#shooter;
    const centre = present.place(body, this.#placement).start.toWorld(this.#centre.copy(body.geometry.centre));
    this.#waiting.push(centre.distanceTo(pivot), body.id, body);
  }

  #mayHoldPrey(node: number): boolean {
    const { tree } = this.#shooter.field.scene.broadPhase;
    if ((tree.kindsOf(node) & this.#kinds) === 0) return false;
    const reach = this.#reach;
    reach.pace = tree.boxes[node * BOX_STRIDE + TOP_PACE];
    return reach.takesIn(tree.boxes, node * BOX_STRIDE) || !this.#onlyInReach;
  }

  #isInReach(body: Collider): boolean {
    if (!isPrey(this.#shooter, body)) return false;
    this.#reach.pace = body.pace;
    return !this.#onlyInReach || this.#reach.takesIn(this.#bound(body), 0);
  }

  #bound(body: Collider): Float64Array {
    return this.#shooter.present.place(body, this.#placement).bound(this.#box);
  }
}
