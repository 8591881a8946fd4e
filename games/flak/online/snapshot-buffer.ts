import type { FlakRoom } from "./connection.js";

/** The parts of the state that cannot be interpolated, as of one patch. */
export interface Snapshot {
  time: number;
  health: number[];
  crates: boolean[];
  breaches: number[];
}

/** A page that is hidden gets patches but no frames. It needs only the last few. */
const CAPACITY = 40;

/** Delays changes to health, crates and walls until the screen reaches their time, so that no wall falls before its shell. */
export class SnapshotBuffer {
  #room: FlakRoom;
  #waiting: Snapshot[] = [];

  constructor(room: FlakRoom) {
    this.#room = room;
    room.onStateChange(this.#record);
  }

  get latest(): Snapshot {
    const { time, units, crates, breaches } = this.#room.state;
    return { time, health: units.map(({ health }) => health), crates: [...crates], breaches: [...breaches] };
  }

  /** The last that is due at the room's `time`, if there is one that has not been taken. */
  take(time: number): Snapshot | undefined {
    return this.#waiting.splice(0, this.#waiting.findLastIndex((snapshot) => snapshot.time <= time) + 1).at(-1);
  }

  dispose(): void {
    this.#room.onStateChange.remove(this.#record);
  }

  #record = (): void => {
    this.#waiting = [...this.#waiting.slice(1 - CAPACITY), this.latest];
  };
}
