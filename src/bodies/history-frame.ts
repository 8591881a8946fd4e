import { Motion } from "../collision/motion.js";
import { Placement } from "../collision/placement.js";
import type { TileData, TileVersion } from "../collision/tile-data.js";
import { Vec } from "../math/vec.js";
import { BodyTable, LAST_VELOCITY, POSITION } from "./body-table.js";
import { Collider } from "./collider.js";

// A row of a frame: a body's `Motion`, and its velocity in the frame before.
const START = 0;
const TURNED = 3;
const MOVES = 7;
const TURNS_ABOUT = 10;
const RATE = 13;
const MOVED = 14;
/** 1 if the motion is in the frame of the body's parent, as it is for a part that turns, and 0 if it is in the world. */
const IS_LINK = 17;
const FRAME_ROW = 18;

const placement = new Placement();

/** A copy of a body that later changes leave alone. */
export function copyOf(body: Collider): Collider {
  const table = new BodyTable<Collider>();
  const copy = Object.assign(new Collider(body.id, table), body);
  table.free(0);
  copy.moveRow(table);
  return copy;
}

/** The bodies that moved in a frame. Frames share one for as long as the same bodies move. */
export class Movers {
  readonly bodies: readonly Collider[];
  #rows: Map<Collider, number> | undefined;

  constructor(bodies: readonly Collider[]) {
    this.bodies = bodies;
  }

  rowOf(body: Collider): number | undefined {
    this.#rows ??= new Map(this.bodies.map((mover, row) => [mover, row]));
    return this.#rows.get(body);
  }
}

/** A span of the past in which every body kept one motion. A body with no entry here has not changed since. */
export class HistoryFrame {
  readonly start: number;
  readonly end: number;
  readonly versions: ReadonlyMap<TileData, TileVersion>;
  /** Copies of the bodies that have changed, or have begun to move, since. */
  readonly copies = new Map<Collider, Collider>();
  readonly movers: Movers;
  /** The furthest that any point of any mover goes in it, along any axis. */
  readonly travel: number = 0;
  readonly #numbers: Float64Array;

  /** Records the motions of `movers`, which must just have started on this span. */
  constructor(start: number, end: number, versions: HistoryFrame["versions"], movers = new Movers([])) {
    const numbers = new Float64Array(FRAME_ROW * movers.bodies.length);
    this.start = start;
    this.end = end;
    this.versions = versions;
    this.movers = movers;
    this.#numbers = numbers;
    for (let row = 0, at = 0; row < movers.bodies.length; row++, at += FRAME_ROW) {
      const body = movers.bodies[row];
      const motion = body.load(placement).motionChain?.at(-1) ?? placement;
      this.travel = Math.max(this.travel, placement.velocity.largest() * (end - start) + placement.swing(end - start));
      motion.start.position.write(numbers, at + START);
      motion.start.orientation.write(numbers, at + TURNED);
      motion.velocity.write(numbers, at + MOVES);
      motion.axis.write(numbers, at + TURNS_ABOUT);
      numbers[at + RATE] = motion.turnRate;
      numbers[at + IS_LINK] = +(motion !== placement);
      body.read(LAST_VELOCITY, placement.velocity).write(numbers, at + MOVED);
    }
  }

  /** Unpacks a body as it moved then. */
  place({ original }: Collider, out: Placement): Placement {
    const copy = this.copies.get(original);
    const row = this.movers.rowOf(original);
    (copy ?? original).load(out);
    if (row === undefined && copy) return out;
    out.halt();
    if (row === undefined) return out;
    const links = this.#linksOf(original);
    if (links.length > 1) out.follow(links, this.end - this.start);
    else out.copy(links[0]);
    return out;
  }

  /** A full copy of a body as it was in this frame, or `undefined` if it has not changed since. */
  copyOf({ original }: Collider): Collider | undefined {
    const row = this.movers.rowOf(original);
    if (row === undefined) return this.copies.get(original);
    const copy = copyOf(this.copies.get(original) ?? original);
    copy.writePose(POSITION, this.place(original, placement).start);
    copy.setMotion(placement);
    copy.write(LAST_VELOCITY, new Vec().read(this.#numbers, row * FRAME_ROW + MOVED));
    return copy;
  }

  #linksOf(body: Collider): Motion[] {
    const numbers = this.#numbers;
    const at = (this.movers.rowOf(body) as number) * FRAME_ROW;
    const motion = new Motion();
    motion.start.position.read(numbers, at + START);
    motion.start.orientation.read(numbers, at + TURNED);
    motion.velocity.read(numbers, at + MOVES);
    motion.axis.read(numbers, at + TURNS_ABOUT);
    motion.turnRate = numbers[at + RATE];
    const { parent } = this.copies.get(body) ?? body;
    return parent && numbers[at + IS_LINK] ? [...this.#linksOf(parent), motion] : [motion];
  }
}
