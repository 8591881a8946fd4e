import { Vec } from "../math/vec.js";
import { BOX_STRIDE, BodyTree, NONE, SPEED } from "./body-tree.js";
import type { Collider, Found } from "./collider.js";
import type { Figure } from "./figure.js";
import type { Occupancy } from "./occupancy.js";
import type { Probe } from "./probe.js";

// The groups that bodies are kept in, as bits, so that a search can say which it wants.
export const STILL_SCENERY = 1;
export const MOVING_SCENERY = 2;
export const TEAMED = 4;
export const SCENERY = STILL_SCENERY | MOVING_SCENERY;
export const EVERYTHING = SCENERY | TEAMED;

/** Stands in for the extent of a plane. */
const ENDLESS = 1e60;
/** A moving body's box has room for this many more steps, so that it seldom has to be put back in the tree. */
const STEPS_AHEAD = 8;

const needed = new Float64Array(BOX_STRIDE);
const roomy = new Float64Array(BOX_STRIDE);
const row = new Vec();

/** Finds the few bodies that a path may meet. A still body costs nothing until something comes near it. */
export class BroadPhase {
  readonly tree = new BodyTree();
  /** Kept only while there are enough shells to pay for it. */
  occupancy: Occupancy | undefined;
  /** Seconds that the boxes of moving bodies must cover. */
  duration = 0;

  /** Counts the changes to still scenery, so that what was learnt about it can be kept until the next. */
  revision = 0;

  /** Makes sure that the body's box holds it for the whole step, and is not far too large. */
  update(body: Collider, figure: Figure): void {
    const moves = figure.turnRate > 0 || !figure.velocity.isZero() || !figure.drift.isZero();
    // Scenery that has moved once is likely to again.
    const isRestless = moves || body.group === MOVING_SCENERY || body.geometry.editable;
    const group = body.team !== undefined ? TEAMED : isRestless ? MOVING_SCENERY : STILL_SCENERY;
    this.#measure(figure, moves);
    if (body.leaf !== NONE) {
      const { boxes } = this.tree;
      const at = body.leaf * BOX_STRIDE;
      let fits = group === body.group && needed[SPEED] <= boxes[at + SPEED];
      let excess = 0;
      for (let low = 0, high = 3; low < 3; low++, high++) {
        fits &&= needed[low] >= boxes[at + low] && needed[high] <= boxes[at + high];
        excess += boxes[at + high] - boxes[at + low] - 2 * (roomy[high] - roomy[low]);
      }
      if (fits && excess <= 0) return;
      this.remove(body);
    }
    body.group = group;
    body.leaf = this.tree.insert(body, group, roomy);
    this.occupancy?.mark(this.tree.boxes, body, 1);
  }

  remove(body: Collider): void {
    if (body.group === STILL_SCENERY) this.revision++;
    this.occupancy?.mark(this.tree.boxes, body, -1);
    this.tree.remove(body.leaf, body.group);
    body.leaf = NONE;
  }

  collect(probe: Probe, wanted: number, found: Found): Found {
    found.count = 0;
    probe.prepare();
    for (let group = 1; group <= wanted; group *= 2) if (wanted & group) this.tree.collect(group, probe, found);
    return found;
  }

  /** Fills in the box that the body needs for this step, and the roomier one that it is given. */
  #measure(figure: Figure, moves: boolean): void {
    const { min, max, reach, start, velocity, turnRate } = figure;
    const { position } = start;
    const swing = figure.round || turnRate === 0 ? 0 : reach * Math.min(2, turnRate * this.duration);
    const size = Math.min(reach, ENDLESS);
    const room = moves ? Math.min(size / 16 + STEPS_AHEAD * swing, size / 4) : 0;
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
    const { x, y, z } = figure.drift;
    needed[SPEED] = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    roomy[SPEED] = 1.25 * needed[SPEED];
  }
}
