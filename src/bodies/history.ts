import type { Placement } from "../collision/placement.js";
import type { Probe } from "../collision/probe.js";
import { MOST_REMEMBERED_MOVES } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import { LAST_VELOCITY } from "./body-table.js";
import type { Visitor } from "./body-tree.js";
import type { Collider } from "./collider.js";
import { copyOf, HistoryFrame, Movers } from "./history-frame.js";
import type { BodyView } from "./view.js";

/** What a frame itself costs, counted as so many movers. */
const FRAME_OVERHEAD = 8;

const velocity = new Vec();

/** Keeps where bodies have been, for so many seconds. */
export class History {
  readonly seconds: number;
  /** Oldest first, end to end. The list is replaced and never edited. */
  frames: readonly HistoryFrame[] = [];

  constructor(seconds: number) {
    this.seconds = seconds;
  }

  /** Call it before a body changes. A snapshot may share the frames, but what this adds is true of it too. */
  remember(body: Collider): void {
    const { frames } = this;
    let copy: Collider | undefined;
    for (let index = frames.length - 1; index >= 0 && !frames[index].copies.has(body); index--) {
      copy ??= copyOf(body);
      copy.halt();
      frames[index].copies.set(body, copy);
    }
  }

  /** Adds the span that the given bodies have just set off on. */
  record(start: number, end: number, active: readonly Collider[], versions: HistoryFrame["versions"]): void {
    const { frames } = this;
    const last = frames.at(-1)?.movers;
    // A part's motion may be told in terms of its parent's.
    const isMover = (body: Collider): boolean =>
      body.inPlay && (body.isInMotion || body.parts.length > 0 || !body.read(LAST_VELOCITY, velocity).isZero());
    const bodies = active.filter(isMover);
    const isSame = last?.bodies.length === bodies.length && bodies.every((body, row) => body === last.bodies[row]);
    if (!isSame) for (const body of bodies) if (last?.rowOf(body) === undefined) this.remember(body);

    let first = frames.length;
    for (let size = bodies.length; first > 0 && frames[first - 1].end >= end - this.seconds; first--) {
      size += frames[first - 1].movers.bodies.length + FRAME_OVERHEAD;
      if (size > MOST_REMEMBERED_MOVES) break;
    }
    this.frames = [...frames.slice(first), new HistoryFrame(start, end, versions, isSame ? last : new Movers(bodies))];
  }

  /** The bodies in each frame that ends after a time, oldest first. */
  viewsFrom(time: number, present: BodyView): PastView[] {
    const { frames } = this;
    const views: PastView[] = [];
    for (let index = frames.length - 1, travel = 0; index >= 0 && frames[index].end > time; index--) {
      travel += frames[index].travel;
      views.push(new PastView(frames[index], present, travel));
    }
    return views.reverse();
  }
}

/** The bodies as they moved in one frame. */
export class PastView implements BodyView {
  readonly frame: HistoryFrame;
  readonly #present: BodyView;
  readonly #travel: number;

  /** `travel` is the furthest that any body has moved since the frame began, other than by a jump. */
  constructor(frame: HistoryFrame, present: BodyView, travel: number) {
    this.frame = frame;
    this.#present = present;
    this.#travel = travel;
  }

  search(probe: Probe, kinds: number, visitor: Visitor): void {
    const { copies } = this.frame;
    const { pad } = probe;
    const { x, y, z } = pad;
    const room = 1.001 * this.#travel;
    for (const copy of copies.values()) if (copy.inPlay && copy.kind !== "turretFrame") visitor.visit(copy);
    pad.set(x + room, y + room, z + room);
    this.#present.search(probe, kinds, { visit: (body) => copies.has(body) || visitor.visit(body) });
    pad.set(x, y, z);
  }

  place(body: Collider, out: Placement): Placement {
    return this.frame.place(body, out);
  }

  copyOf(body: Collider): Collider | undefined {
    return this.frame.copyOf(body);
  }

  /** Runs something with the tile maps as they were then. */
  during<Result>(action: () => Result): Result {
    const present = [...this.frame.versions.keys()].map((tiles) => [tiles, tiles.version] as const);
    for (const [tiles, version] of this.frame.versions) tiles.rewind(version);
    try {
      return action();
    } finally {
      for (const [tiles, version] of present) tiles.rewind(version);
    }
  }
}
