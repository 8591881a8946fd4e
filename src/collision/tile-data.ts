import type { Callbacks } from "../input/callbacks.js";
import { assign } from "../math/assign.js";

/** The cells as they once were: a later version, with one cell different. The present version has no `next`. */
export class TileVersion {
  next: TileVersion | undefined;
  index = 0;
  value = 0;
}

/**
 * The tiles of a map, with every earlier state that anyone still holds. Old versions point toward the present one, so
 * holding one costs a record for each edit since, and those that nobody holds are collected.
 */
export class TileData {
  readonly values: Uint8Array;
  version = new TileVersion();
  /** How many bodies have them, in all worlds. */
  users = 0;
  /** Of the world that last ran with them. */
  callbacks: Callbacks | undefined;
  /** Copies that a world made for itself, which still take the game's edits. */
  readonly followers = new Set<WeakRef<TileData>>();

  constructor(values: Uint8Array) {
    this.values = values;
  }

  set(index: number, value: number): void {
    const { version, values } = this;
    if (values[index] === value) return;
    this.version = version.next = new TileVersion();
    version.index = index;
    version.value = values[index];
    values[index] = value;
  }

  /** A game's edit, which the copies take too. */
  edit(index: number, value: number): void {
    this.set(index, value);
    for (const follower of this.followers) {
      const copy = follower.deref();
      if (copy) copy.edit(index, value);
      else this.followers.delete(follower);
    }
  }

  /** Makes any version the present one, by turning round the links that lead from it. */
  rewind(wanted: TileVersion): void {
    const path: TileVersion[] = [];
    for (let version = wanted; version.next; version = version.next) path.push(version);
    for (const version of path.reverse()) {
      const { index, value } = version;
      assign(this.version, { next: version, index, value: this.values[index] });
      this.values[index] = value;
      version.next = undefined;
      this.version = version;
    }
  }

  /** The cells that had another value in a version, in rising order. */
  changedSince(earlier: TileVersion): number[] {
    const then = new Map<number, number>();
    for (let version = earlier; version.next; version = version.next) {
      if (!then.has(version.index)) then.set(version.index, version.value);
    }
    return [...then.keys()].filter((index) => then.get(index) !== this.values[index]).sort((a, b) => a - b);
  }
}
