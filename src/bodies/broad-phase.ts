import { ENDLESS, Placement } from "../collision/placement.js";
import { BodyGrid } from "./body-grid.js";
import { ROW_SIZE } from "./body-table.js";
import { BOX_STRIDE, BodyTree, NODE_MAX_SPEED, NONE } from "./body-tree.js";
import type { Collider } from "./collider.js";
import { OrientedBoxes } from "./oriented-boxes.js";
import { STILL_SCENERY, TEAMED } from "./teams.js";

/** A moving body's box has room for this many more steps, so that it seldom has to be put back in the tree. */
const STEPS_AHEAD = 8;
/** That room is no longer than the body, unless the body is so small and quick that it would not last this many. */
const FEWEST_STEPS_AHEAD = 3;

const needed = new Float64Array(BOX_STRIDE);
const roomy = new Float64Array(BOX_STRIDE);

/**
 * Keeps the bodies that are in play where a search can find them. A still body costs nothing until something comes
 * near it. It is only a cache: how roomy a box is, and the order of a search, must never change a result.
 */
export class BroadPhase {
  readonly tree = new BodyTree();
  /** Kept only while there are enough shells to pay for it. */
  grid: BodyGrid | undefined;
  /** Up to date only while there is a map. */
  readonly orientedBoxes = new OrientedBoxes();
  /** How many bodies it holds, and how many of those have a team. */
  count = 0;
  teamed = 0;
  /** Seconds that the boxes of moving bodies must cover. */
  duration = 0;
  /** Counts the changes to still scenery, so that what was learnt about it can be kept until the next. */
  revision = 0;

  /** Makes sure that the body's box holds it for the whole step, and is not far too large. */
  update(body: Collider, placement: Placement, kinds: number): void {
    if (this.grid) this.orientedBoxes.write(body.at / ROW_SIZE, placement, this.duration);
    this.#measure(placement);
    needed[NODE_MAX_SPEED] = body.maxSpeed;
    roomy[NODE_MAX_SPEED] = 1.125 * needed[NODE_MAX_SPEED];
    if (body.leaf !== NONE) {
      const { boxes } = this.tree;
      const at = body.leaf * BOX_STRIDE;
      const maxSpeed = boxes[at + NODE_MAX_SPEED];
      let fits =
        kinds === this.tree.kindsOf(body.leaf) &&
        needed[NODE_MAX_SPEED] <= maxSpeed &&
        maxSpeed <= 2 * roomy[NODE_MAX_SPEED];
      let excess = 0;
      for (let low = 0, high = 3; low < 3; low++, high++) {
        fits &&= needed[low] >= boxes[at + low] && needed[high] <= boxes[at + high];
        excess += boxes[at + high] - boxes[at + low] - 2 * (roomy[high] - roomy[low]);
      }
      // Between steps a moving body stands still, and keeps the room that it will need again.
      if (fits && (excess <= 0 || (body.maxSpeed > 0 && !placement.moves))) return;
      this.remove(body);
    }
    body.leaf = this.tree.insert(body, kinds, roomy);
    this.count++;
    if (kinds & TEAMED) this.teamed++;
    if (kinds & STILL_SCENERY) this.revision++;
    this.grid?.mark(this.tree.boxes, body, 1);
  }

  buildGrid(groundAxis: number, margin: number): void {
    const placement = new Placement();
    this.grid = new BodyGrid(this.tree, groundAxis, margin);
    for (const body of this.tree.bodies)
      if (body) this.orientedBoxes.write(body.at / ROW_SIZE, body.load(placement), this.duration);
  }

  remove(body: Collider): void {
    if (body.leaf === NONE) return;
    this.grid?.mark(this.tree.boxes, body, -1);
    if (this.tree.kindsOf(body.leaf) & STILL_SCENERY) this.revision++;
    if (this.tree.kindsOf(body.leaf) & TEAMED) this.teamed--;
    this.tree.remove(body.leaf);
    this.count--;
    body.leaf = NONE;
  }

  /** Fills in the box that the body needs for this step, and the roomier one that it is given. */
  #measure(placement: Placement): void {
    const { reach, start, velocity, maxDeviation } = placement;
    const { position } = start;
    const swing = placement.swing(this.duration);
    const size = Math.min(reach, ENDLESS) + maxDeviation;
    const room = placement.moves ? Math.min(size / 16 + STEPS_AHEAD * swing, size / 4) : 0;
    const rounding = 1e-9 + 1e-12 * (Math.abs(position.x) + Math.abs(position.y) + Math.abs(position.z));
    placement.bound(needed);

    for (let axis = 0; axis < 3; axis++) {
      const origin = axis === 0 ? position.x : axis === 1 ? position.y : position.z;
      const travel = (axis === 0 ? velocity.x : axis === 1 ? velocity.y : velocity.z) * this.duration;
      const furthest = Math.max(size, FEWEST_STEPS_AHEAD * Math.abs(travel));
      const ahead = Math.max(-furthest, Math.min(furthest, travel * STEPS_AHEAD));
      const pad = rounding + (reach < Infinity ? 1e-12 * reach : 0);
      needed[axis] = Math.max(needed[axis] - swing, origin - size) + Math.min(travel, 0) - pad;
      needed[axis + 3] = Math.min(needed[axis + 3] + swing, origin + size) + Math.max(travel, 0) + pad;
      roomy[axis] = needed[axis] + Math.min(ahead, 0) - room;
      roomy[axis + 3] = needed[axis + 3] + Math.max(ahead, 0) + room;
    }
  }
}
