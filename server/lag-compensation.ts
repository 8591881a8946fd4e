import type { Rewind } from "@colyseus/core";
import type { RoomState, SeatState } from "../games/flak/online/protocol.js";
import type { Stance } from "../games/flak/rules/driving.js";

/** What was on a player's screen. */
export interface ClientView {
  /** On the room's clock. */
  time: number;
  /** The other tanks. */
  traffic: Stance[];
}

/** Turns Colyseus's stamp on an input into what its player saw. Shells need only the time, as the world has a history. */
export class LagCompensation {
  #rewind: Rewind;
  #state: RoomState;

  constructor(rewind: Rewind, state: RoomState) {
    this.#rewind = rewind;
    this.#state = state;
    rewind.attach(state, { fields: ["time"] });
    for (const { unit } of state.seats) {
      rewind.attach(state.units[unit], { fields: ["x", "y", "angle"] });
      rewind.attach(state.units[unit], { fields: ["health"], interpolate: "step" });
    }
  }

  /** As of the input that was last taken from that seat's player. */
  of(seat: SeatState): ClientView {
    const state = this.#state;
    const seen = this.#rewind.lastSeenBy(seat.session);
    const traffic: Stance[] = [];
    for (const { unit } of state.seats) {
      const tank = state.units[unit];
      if (unit === seat.unit || seen.value(tank, "health") === 0) continue;
      traffic.push({ x: seen.value(tank, "x"), y: seen.value(tank, "y"), angle: seen.value(tank, "angle") });
    }
    return { time: seen.value(state, "time"), traffic };
  }
}
