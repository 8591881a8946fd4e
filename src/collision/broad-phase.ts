import { Vec } from "../math/vec.js";
import { BOX_STRIDE, BodyTree, NONE, SPEED } from "./body-tree.js";
import type { Collider, Found } from "./collider.js";
import type { Occupancy } from "./occupancy.js";
import type { Probe } from "./probe.js";

/** Which bodies a search wants, as bits. */
export const SCENERY = 1;
export const TEAMED = 2;
export const EVERYTHING = SCENERY | TEAMED;

/** Stands in for the extent of a plane. */
const ENDLESS = 1e60;
/** A moving body's box has room for this many more steps, so that it seldom has to be put back in the tree. */
const STEPS_AHEAD = 8;

const needed = new Float64Array(BOX_STRIDE);
const roomy = new Float64Array(BOX_STRIDE);
const row = new Vec();

function groupOf(body: Collider): number {
  return body.team === undefined ? 0 : 1;
}

/** Finds the few bodies that a path may meet. A still body costs nothing until something comes near it. */
export class BroadPhase {
  readonly tree = new BodyTree();
  /** Kept only while there are enough shells to pay for it. */
  occupancy: Occupancy | undefined;
  /** Seconds that the boxes of moving bodies must cover. */
  duration = 0;

  /** Makes sure that the body's box holds it for the whole step, and is not far too large. */
  update(body: Collider): void {
    this.#measure(body);
    if (body.leaf !== NONE) {
      const { boxes } = this.tree;
      const at = body.leaf * BOX_STRIDE;
      let fits = needed[SPEED] <= boxes[at + SPEED];
      let excess = 0;
      for (let low = 0, high = 3; low < 3; low++, high++) {
        fits &&= needed[low] >= boxes[at + low] && needed[high] <= boxes[at + high];
        excess += boxes[at + high] - boxes[at + low] - 2 * (roomy[high] - roomy[low]);
      }
      if (fits && excess <= 0) return;
      this.remove(body);
    }
    body.leaf = this.tree.insert(body, groupOf(body), roomy);
    this.occupancy?.mark(this.tree.boxes, body.leaf, 1);
  }

  remove(body: Collider): void {
    this.occupancy?.mark(this.tree.boxes, body.leaf, -1);
    this.tree.remove(body.leaf, groupOf(body));
    body.leaf = NONE;
  }

  collect(probe: Probe, wanted: number, found: Found): Found {
    found.count = 0;
    probe.prepare();
    if (wanted & SCENERY) this.tree.collect(0, probe, found);
    if (wanted & TEAMED) this.tree.collect(1, probe, found);
    return found;
  }

  /** Fills in the box that the body needs for this step, and the roomier one that it is given. */
  #measure(body: Collider): void {
    const { min, max, reach, round } = body.geometry;
    const { start, velocity, turnRate } = body.motion;
    const { position } = start;
    const swing = round || turnRate === 0 ? 0 : reach * Math.min(2, turnRate * this.duration);
    const size = Math.min(reach, ENDLESS);
    const room = body.moving ? Math.min(size / 16 + STEPS_AHEAD * swing, size / 4) : 0;
    const rounding = 1e-9 + 1e-12 * (Math.abs(position.x) + Math.abs(position.y) + Math.abs(position.z));

    for (let axis = 0; axis < 3; axis++) {
      // A world axis in the body's frame picks out the corners of the bounds that reach furthest along it.
      const { x, y, z } = start.orientation.unrotate(row.set(+(axis === 0), +(axis === 1), +(axis === 2)));
      const least =
        (x && x * (x > 0 ? min.x : max.x)) + (y && y * (y > 0 ? min.y : max.y)) + (z && z * (z > 0 ? min.z : max.z));
      const most =
        (x && x * (x > 0 ? max.x : min.x)) + (y && y * (y > 0 ? max.y : min.y)) + (z && z * (z > 0 ? max.z : min.z));
      const low = Math.max(least - swing, -size);
      const high = Math.min(most + swing, size);
      const origin = axis === 0 ? position.x : axis === 1 ? position.y : position.z;
      const travel = (axis === 0 ? velocity.x : axis === 1 ? velocity.y : velocity.z) * this.duration;
      const ahead = Math.max(-size, Math.min(size, travel * STEPS_AHEAD));
      const pad = rounding + (reach < Infinity ? 1e-12 * reach : 0);
      needed[axis] = origin + low + Math.min(travel, 0) - pad;
      needed[axis + 3] = origin + high + Math.max(travel, 0) + pad;
      roomy[axis] = needed[axis] + Math.min(ahead, 0) - room;
      roomy[axis + 3] = needed[axis + 3] + Math.max(ahead, 0) + room;
    }
    const { x, y, z } = body.drift;
    needed[SPEED] = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    roomy[SPEED] = 1.25 * needed[SPEED];
  }
}
