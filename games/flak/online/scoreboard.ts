import { element, setText } from "../../common/dom.js";
import { minutes } from "../result.js";
import { SIDE_NAMES, TIME_LIMIT } from "./match-rules.js";
import type { RoomState, SeatState } from "./protocol.js";

export function labelOf({ name, session, isAway }: SeatState): string {
  return session ? `${name}${isAway ? " (away)" : ""}` : `${name} (bot)`;
}

/** The player's side first. */
const sidesFor = ({ side }: SeatState): number[] => [side, 1 - side];

/** The score and the time that is left, for the panel. */
export class Score {
  #ours = element("b", "ours");
  #clock = element("span", "");
  #theirs = element("b", "theirs");
  readonly element = element("div", "score", this.#ours, this.#clock, this.#theirs);

  show({ score, time, startedAt, isOver }: RoomState, own: SeatState): void {
    const [ours, theirs] = sidesFor(own).map((side) => String(score[side]));
    setText(this.#ours, ours);
    setText(this.#theirs, theirs);
    if (!isOver) setText(this.#clock, minutes(Math.ceil(TIME_LIMIT - (time - startedAt))));
  }
}

/** Every seat, with what it has knocked out and lost. */
export class Roster {
  readonly element = element("div", "roster");
  #shown = "";

  /** It can be called every frame: only a change touches the page. */
  show({ seats, score }: RoomState, own: SeatState): void {
    const content = JSON.stringify([seats, score]);
    if (content === this.#shown) return;
    this.#shown = content;
    const row = (kind: string, cell: "th" | "td", ...cells: (string | number)[]): HTMLElement =>
      element("tr", kind, ...cells.map((text) => element(cell, "", String(text))));
    const seatRow = (seat: SeatState): HTMLElement =>
      row(seat === own ? "own" : "", "td", `${seat.isReady ? "✓ " : ""}${labelOf(seat)}`, seat.kills, seat.losses);
    this.element.replaceChildren(
      ...sidesFor(own).map((side) =>
        element(
          "table",
          side === own.side ? "ours" : "theirs",
          row("", "th", `${SIDE_NAMES[side]}: ${score[side]}`, "Kills", "Lost"),
          ...seats.filter((seat) => seat.side === side).map(seatRow),
        ),
      ),
    );
  }
}
