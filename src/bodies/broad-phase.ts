import { withRoom } from "../math/arrays.js";
import { BodyGrid } from "./body-grid.js";
import { MAX_SPEED, POSITION, ROW_SIZE, TURN_RATE, VELOCITY } from "./body-table.js";
import { BOX_STRIDE, BodyTree, NODE_MAX_SPEED, NONE } from "./body-tree.js";
import type { Collider } from "./collider.js";
import { Extent } from "./extent.js";
import { OrientedBoxes } from "./oriented-boxes.js";
import { STILL_SCENERY } from "./teams.js";

/** A moving body's box has room for this many more steps, so that it seldom has to be put back in the tree. */
const STEPS_AHEAD = 14;
/** That room is no longer than the body, unless the body is so small and quick that it would not last this many. */
const FEWEST_STEPS_AHEAD = 3;

/** A body is put back in the tree once its box allows for this many times the speed that it has. */
const MOST_SPARE_SPEED = 2.25;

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
  /** Up to date only for the bodies that are in the grid. */
  readonly orientedBoxes = new OrientedBoxes();
  /** How many bodies it holds. */
  count = 0;
  /** Counts the changes to still scenery, so that what was learnt about it can be kept until the next. */
  revision = 0;
  readonly #extent = new Extent();
  /** By row, and laid out as a node is: where a sliding body's origin may be without leaving its box, and how fast. */
  #leeway = new Float64Array(0);

  /** Seconds that the boxes of moving bodies must cover. */
  set duration(seconds: number) {
    this.#extent.duration = seconds;
  }

  /** Makes sure that the body's box holds it for the whole step, and is not far too large. */
  update(body: Collider, kinds: number): void {
    const { tree, grid } = this;
    const extent = this.#extent.read(body);
    if (grid && (grid.layers & body.layer) !== 0) this.orientedBoxes.write(body, extent);
    extent.bound(needed);
    needed[NODE_MAX_SPEED] = body.maxSpeed;
    if (kinds !== tree.kindsOf(body.leaf)) this.remove(body);
    if (body.leaf === NONE || !this.#fits(body)) this.#rebox(body, kinds);
    this.#measureLeeway(body);
  }

  /**
   * A quicker `update`, for a body of which nothing has changed but its place and its velocity. Returns false if that
   * is not enough.
   */
  slide(body: Collider): boolean {
    const { grid } = this;
    const { numbers } = body.table;
    const { at } = body;
    const leeway = this.#leeway;
    const extent = this.#extent;
    const first = (at / ROW_SIZE) * BOX_STRIDE;
    if (body.leaf === NONE || body.motionChain || (numbers[at + TURN_RATE] > 0 && !body.round)) return false;
    const speed = numbers[at + MAX_SPEED];
    let fits = speed <= leeway[first + NODE_MAX_SPEED] && MOST_SPARE_SPEED * speed > leeway[first + NODE_MAX_SPEED];
    for (let axis = 0; axis < 3; axis++) {
      const from = numbers[at + POSITION + axis];
      const to = from + numbers[at + VELOCITY + axis] * extent.duration;
      fits &&= Math.min(from, to) >= leeway[first + axis] && Math.max(from, to) <= leeway[first + 3 + axis];
    }
    extent.swing = 0;
    if (fits && grid && (grid.layers & body.layer) !== 0) this.orientedBoxes.place(body, extent);
    return fits;
  }

  /** `masks` are those of the shells that will look in it. */
  buildGrid(groundAxis: number, margin: number, masks: readonly number[]): void {
    this.grid = new BodyGrid(this.tree, groundAxis, margin, masks);
    this.orientedBoxes.dimensions = groundAxis + 1;
    for (const body of this.tree.bodies) if (body) this.orientedBoxes.write(body, this.#extent.read(body));
  }

  remove(body: Collider): void {
    if (body.leaf === NONE) return;
    this.grid?.mark(this.tree.boxes, body, -1);
    if (this.tree.kindsOf(body.leaf) & STILL_SCENERY) this.revision++;
    this.tree.remove(body.leaf);
    this.count--;
    body.leaf = NONE;
  }

  #rebox(body: Collider, kinds: number): void {
    const { tree, grid } = this;
    this.#addRoom(body);
    if (body.leaf !== NONE) grid?.mark(tree.boxes, body, -1);
    else this.count++;
    body.leaf = body.leaf === NONE ? tree.insert(body, kinds, roomy) : tree.move(body.leaf, roomy);
    if (kinds & STILL_SCENERY) this.revision++;
    grid?.mark(tree.boxes, body, 1);
  }

  #measureLeeway({ at, leaf }: Collider): void {
    const { boxes } = this.tree;
    const { origin, travel, swing } = this.#extent;
    const first = (at / ROW_SIZE) * BOX_STRIDE;
    const leeway = withRoom(this.#leeway, first + BOX_STRIDE);
    this.#leeway = leeway;
    // One that turns will have other bounds after this span, so it is given a speed limit that it cannot meet.
    leeway[first + NODE_MAX_SPEED] = swing > 0 ? 0 : boxes[leaf * BOX_STRIDE + NODE_MAX_SPEED];
    if (swing > 0) return;
    for (let low = 0, high = 3; low < 3; low++, high++) {
      leeway[first + low] = origin[low] + Math.min(travel[low], 0) - (needed[low] - boxes[leaf * BOX_STRIDE + low]);
      leeway[first + high] = origin[low] + Math.max(travel[low], 0) + (boxes[leaf * BOX_STRIDE + high] - needed[high]);
    }
  }

  #fits(body: Collider): boolean {
    const { boxes } = this.tree;
    const at = body.leaf * BOX_STRIDE;
    const speed = needed[NODE_MAX_SPEED];
    if (speed > boxes[at + NODE_MAX_SPEED] || MOST_SPARE_SPEED * speed < boxes[at + NODE_MAX_SPEED]) return false;
    let excess = 0;
    for (let low = 0, high = 3; low < 3; low++, high++) {
      if (needed[low] < boxes[at + low] || needed[high] > boxes[at + high]) return false;
      excess += boxes[at + high] - boxes[at + low] - 2 * (needed[high] - needed[low]);
    }
    // Between steps a moving body stands still, and keeps the room that it will need again.
    if (excess <= 0 || (speed > 0 && !body.isInMotion)) return true;
    this.#addRoom(body);
    for (let low = 0, high = 3; low < 3; low++, high++)
      excess -= 2 * (roomy[high] - roomy[low] - needed[high] + needed[low]);
    return excess <= 0;
  }

  /** Fills in the roomier box that a body is given. */
  #addRoom(body: Collider): void {
    const { size, swing, travel } = this.#extent;
    const room = body.isInMotion ? Math.min(size / 8 + STEPS_AHEAD * swing, size / 4) : 0;
    roomy[NODE_MAX_SPEED] = 1.125 * needed[NODE_MAX_SPEED];
    for (let axis = 0; axis < 3; axis++) {
      const furthest = Math.max(size, FEWEST_STEPS_AHEAD * Math.abs(travel[axis]));
      const ahead = Math.max(-furthest, Math.min(furthest, travel[axis] * STEPS_AHEAD));
      roomy[axis] = needed[axis] + Math.min(ahead, 0) - room;
      roomy[axis + 3] = needed[axis + 3] + Math.max(ahead, 0) + room;
    }
  }
}
