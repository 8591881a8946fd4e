import { ARENA, SEATS, sideOf } from "../games/flak/online/match-rules.js";
import { RoomState, SeatState, UnitState } from "../games/flak/online/protocol.js";
import { unitsOf } from "../games/flak/rules/battlefield.js";

const BOT_NAMES = ["Anvil", "Badger", "Cinder", "Drum", "Ember", "Flint"];

const botName = (unit: number): string => BOT_NAMES[unit % BOT_NAMES.length];
const botKey = ({ unit }: SeatState): string => `bot ${unit}`;

/** A state with a record for each unit of the arena, and a bot in each tank. */
export function createRoomState(): RoomState {
  const state = new RoomState();
  for (const [unit, placement] of unitsOf(ARENA).entries()) {
    state.units.push(new UnitState());
    if (placement.kind !== "player") continue;
    state.seats.push(new SeatState({ unit, side: sideOf(placement), name: botName(unit) }));
  }
  return state;
}

/** Who has which tank. A player is known by a key that outlasts any one connection. */
export class Seating {
  #state: RoomState;
  #creatorKey: string | undefined;
  /** By key, in the order of arrival. */
  #seats = new Map<string, SeatState>();
  /** Until when a seat is held for each key that has yet to connect. */
  #holds = new Map<string, number>();
  /** What each player or bot had scored in this battle on giving up a seat. Figures never pass to someone else. */
  #savedFigures = new Map<string, { seat: SeatState; kills: number; losses: number }>();

  /** The creator is the host whenever seated. Otherwise, the player who has been there longest is. */
  constructor(state: RoomState, creatorKey?: string) {
    this.#state = state;
    this.#creatorKey = creatorKey;
  }

  /** Includes players who are away, and those for whom a seat is held. */
  get playerCount(): number {
    return new Set([...this.#seats.keys(), ...this.#holds.keys()]).size;
  }

  hasSeatFor(key: string): boolean {
    return this.#seats.has(key) || this.#holds.has(key) || this.playerCount < SEATS;
  }

  hold(key: string, until: number): void {
    this.#holds.set(key, until);
  }

  expireHolds(now: number): void {
    for (const [key, until] of this.#holds) if (until < now) this.#holds.delete(key);
  }

  /** Gives a player the seat that the key has already, or else a bot's. */
  take(key: string, session: string, name: string): SeatState {
    this.#holds.delete(key);
    let seat = this.#seats.get(key);
    if (!seat) {
      seat = this.#freeSeatFor(key);
      this.#seats.set(key, seat);
      this.#swapFigures(seat, botKey(seat), key);
      this.#appointHost();
    }
    return seat.assign({ session, name: name.trim(), isAway: false });
  }

  /** Gives the seat back to its bot. */
  release(key: string): void {
    const seat = this.#seats.get(key);
    if (!seat) return;
    this.#seats.delete(key);
    this.#swapFigures(seat, key, botKey(seat));
    seat.assign({ session: "", name: botName(seat.unit), isAway: false, isReady: false });
    this.#appointHost();
  }

  /** Call it when a battle begins. */
  forgetFigures(): void {
    this.#savedFigures.clear();
  }

  /** The player's former seat if it is free, or else one on the side with fewer players. */
  #freeSeatFor(key: string): SeatState {
    const former = this.#savedFigures.get(key)?.seat;
    if (former && !former.session) return former;
    const { seats } = this.#state;
    const playersBeside = ({ side }: SeatState): number =>
      seats.filter((other) => other.side === side && other.session).length;
    return seats.filter(({ session }) => !session).sort((a, b) => playersBeside(a) - playersBeside(b))[0];
  }

  #swapFigures(seat: SeatState, leaving: string, arriving: string): void {
    const { kills, losses } = seat;
    if (kills + losses > 0) this.#savedFigures.set(leaving, { seat, kills, losses });
    const saved = this.#savedFigures.get(arriving);
    this.#savedFigures.delete(arriving);
    // Figures count toward one side's score, so they do not follow a player to the other.
    seat.assign(
      saved?.seat.side === seat.side ? { kills: saved.kills, losses: saved.losses } : { kills: 0, losses: 0 },
    );
  }

  #appointHost(): void {
    const host = this.#seats.get(this.#creatorKey ?? "") ?? [...this.#seats.values()][0];
    for (const seat of this.#state.seats) seat.isHost = seat === host;
  }
}

export function isEveryoneReady({ seats }: RoomState): boolean {
  const present = seats.filter(({ session, isAway }) => session && !isAway);
  return present.length > 0 && present.every(({ isReady }) => isReady);
}
