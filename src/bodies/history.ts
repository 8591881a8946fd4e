import type { Placement } from "../collision/placement.js";
import type { Probe } from "../collision/probe.js";
import type { TileData, TileVersion } from "../collision/tile-data.js";
import { ONE_INSTANT } from "../math/clock.js";
import { Vec } from "../math/vec.js";
import { BodyTable, LAST_VELOCITY } from "./body-table.js";
import type { Visitor } from "./body-tree.js";
import { Collider } from "./collider.js";
import type { BodyView } from "./view.js";

const velocity = new Vec();

/** A span of the past in which every body kept one motion. */
export interface Frame {
  readonly start: number;
  readonly end: number;
  /** Copies of the bodies that moved in it or have changed since. Any other is still as it was. */
  readonly bodies: Map<Collider, Collider>;
  readonly versions: ReadonlyMap<TileData, TileVersion>;
}

/** A copy of a body that later changes leave alone. */
export function copyOf(body: Collider): Collider {
  const table = new BodyTable<Collider>();
  const copy = Object.assign(new Collider(body.id, table), body);
  table.free(0);
  copy.moveRow(table);
  return copy;
}

/** Keeps where bodies have been, for so many seconds. */
export class History {
  readonly seconds: number;
  /** Oldest first, end to end. The list is replaced and never edited. */
  frames: readonly Frame[] = [];

  constructor(seconds: number) {
    this.seconds = seconds;
  }

  /** Call it before a body changes. A snapshot may share the frames, but what this adds is true of it too. */
  remember(body: Collider): void {
    const { frames } = this;
    let copy: Collider | undefined;
    for (let index = frames.length - 1; index >= 0 && !frames[index].bodies.has(body); index--) {
      copy ??= copyOf(body);
      copy.halt();
      frames[index].bodies.set(body, copy);
    }
  }

  /** Adds the span that the given bodies have just set off on. */
  record(start: number, end: number, active: readonly Collider[], versions: Frame["versions"]): void {
    const hasJustStopped = (body: Collider): boolean => !body.read(LAST_VELOCITY, velocity).isZero();
    const movers = active.filter(
      (body) => body.inPlay && body.kind !== "turretFrame" && (body.isInMotion || hasJustStopped(body)),
    );
    for (const body of movers) this.remember(body);
    const bodies = new Map(movers.map((body) => [body, copyOf(body)]));
    this.frames = [...this.frames.filter((frame) => frame.end >= end - this.seconds), { start, end, bodies, versions }];
  }

  /** The frames from the one that holds a time. */
  since(time: number): Frame[] {
    return this.frames.filter(({ end }) => end > time + ONE_INSTANT);
  }
}

/** The bodies as they moved in one frame. */
export class PastView implements BodyView {
  readonly frame: Frame;
  readonly #present: BodyView;

  constructor(frame: Frame, present: BodyView) {
    this.frame = frame;
    this.#present = present;
  }

  search(probe: Probe, kinds: number, visitor: Visitor): void {
    const { bodies } = this.frame;
    for (const copy of bodies.values()) if (copy.inPlay && copy.kind !== "turretFrame") visitor.visit(copy);
    this.#present.search(probe, kinds, { visit: (body) => bodies.has(body) || visitor.visit(body) });
  }

  place(body: Collider, out: Placement): Placement {
    return (this.copyOf(body) ?? body).load(out);
  }

  copyOf({ original }: Collider): Collider | undefined {
    return this.frame.bodies.get(original);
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
