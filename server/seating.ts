import { ARENA, sideOf } from "../games/flak/online/match-rules.js";
import { type RoomState, SeatState, UnitState } from "../games/flak/online/protocol.js";
import { unitsOf } from "../games/flak/rules/battlefield.js";

const BOT_NAMES = ["Anvil", "Badger", "Cinder", "Drum", "Ember", "Flint"];

/** Gives a new state a record for each unit of the arena, and a bot for each tank. */
export function populate(state: RoomState): RoomState {
  for (const [unit, placement] of unitsOf(ARENA).entries()) {
    state.units.push(new UnitState());
    if (placement.kind !== "player") continue;
    state.seats.push(new SeatState({ unit, side: sideOf(placement), name: botName(unit) }));
  }
  return state;
}

/** A player takes over from a bot, on the side with fewer players. */
export function takeSeat({ seats }: RoomState, session: string, name: string): SeatState {
  const playersBeside = ({ side }: SeatState): number =>
    seats.filter((other) => other.side === side && other.session).length;
  const [seat] = seats.filter((other) => !other.session).sort((a, b) => playersBeside(a) - playersBeside(b));
  return seat.assign({ session, name: name.trim(), kills: 0, losses: 0 });
}

export function vacate(seat: SeatState): void {
  seat.assign({ session: "", name: botName(seat.unit), isAway: false, isReady: false });
}

export function isRematchAgreed({ seats }: RoomState): boolean {
  const present = seats.filter(({ session, isAway }) => session && !isAway);
  return present.length > 0 && present.every(({ isReady }) => isReady);
}

function botName(unit: number): string {
  return BOT_NAMES[unit % BOT_NAMES.length];
}
