import { element, setText } from "../../common/dom.js";
import { minutes } from "../result.js";
import { SIDE_NAMES, TIME_LIMIT } from "./match-rules.js";
import type { RoomState, SeatState } from "./protocol.js";

export function labelOf({ name, session, isAway, isHost }: SeatState, showsHost = false): string {
  const notes = [!session && "bot", showsHost && isHost && "host", isAway && "away"].filter(Boolean);
  return notes.length > 0 ? `${name} (${notes.join(", ")})` : name;
}

/** The player's side first. */
const sidesFor = ({ side }: SeatState): number[] => [side, 1 - side];

/** The score and the time that is left, for the panel. */
export class Score {
  #ours = element("b", "ours");
  #clock = element("span", "");
  #theirs = element("b", "theirs");
  readonly element = element("div", "score", this.#ours, this.#clock, this.#theirs);

  show({ score, time, startedAt, isWaiting, isOver }: RoomState, own: SeatState): void {
    const [ours, theirs] = sidesFor(own).map((side) => String(score[side]));
    setText(this.#ours, ours);
    setText(this.#theirs, theirs);
    if (!isOver) setText(this.#clock, minutes(Math.ceil(TIME_LIMIT - (isWaiting ? 0 : time - startedAt))));
  }
}

export interface RosterRow {
  label: string;
  kills: number;
  losses: number;
  seat?: SeatState;
}

/**
 * One side's rows, which add up to the score. The last has what belongs to nobody who is now seated: the figures of
 * players and bots who have gone, and kills by the 88s or by accident.
 */
export function rosterRows({ seats, score, isWaiting }: RoomState, side: number): RosterRow[] {
  const rest = { label: "Others", kills: score[side], losses: score[1 - side] };
  const rows: RosterRow[] = [];
  for (const seat of seats.filter((seat) => seat.side === side)) {
    const { kills, losses, isReady } = seat;
    const label = `${isReady ? "✓ " : ""}${labelOf(seat, isWaiting)}`;
    rows.push({ label, kills, losses, seat });
    rest.kills -= kills;
    rest.losses -= losses;
  }
  return rest.kills + rest.losses > 0 ? [...rows, rest] : rows;
}

/** Both sides' players and bots, with their kills and losses. */
export class Roster {
  readonly element = element("div", "roster");
  #shown = "";

  /** It can be called every frame: only a change touches the page. */
  show(state: RoomState, own: SeatState): void {
    const content = JSON.stringify([state.seats, state.score, state.isWaiting]);
    if (content === this.#shown) return;
    this.#shown = content;
    const row = (kind: string, cell: "th" | "td", ...cells: (string | number)[]): HTMLElement =>
      element("tr", kind, ...cells.map((text) => element(cell, "", String(text))));
    const figuresRow = ({ label, kills, losses, seat }: RosterRow): HTMLElement =>
      row(seat === own ? "own" : seat ? "" : "rest", "td", label, kills, losses);
    this.element.replaceChildren(
      ...sidesFor(own).map((side) =>
        element(
          "table",
          side === own.side ? "ours" : "theirs",
          row("", "th", `${SIDE_NAMES[side]}: ${state.score[side]}`, "Kills", "Lost"),
          ...rosterRows(state, side).map(figuresRow),
        ),
      ),
    );
  }
}
