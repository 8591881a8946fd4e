import type { CloseReason } from "./connection.js";
import { REFUSALS, type Refusal } from "./matchmaking.js";

/** Every reason for which a player may be left without a seat. */
export type Problem = Refusal | Exclude<CloseReason, "left"> | "unreachable";

interface ProblemScreen {
  heading: string;
  text: string;
  /** The way on: back to the same room, to any other, or through a reload. */
  remedy: "retry" | "otherRoom" | "reload";
  /** Of the button that goes back to the same room. Default "Try again". */
  retryLabel?: string;
}

export const PROBLEMS: Record<Problem, ProblemScreen> = {
  unreachable: {
    heading: "No server",
    text: "Flak's server cannot be reached from this page, so there is no battle to join.",
    remedy: "retry",
  },
  missing: { heading: "No such room", text: REFUSALS.missing.message, remedy: "otherRoom" },
  roomFull: { heading: "The room is full", text: REFUSALS.roomFull.message, remedy: "otherRoom" },
  full: { heading: "The server is full", text: "It has no room for another battle just now.", remedy: "retry" },
  rateLimited: { heading: "Too many rooms", text: REFUSALS.rateLimited.message, remedy: "retry" },
  unavailable: { heading: "Matchmaking is down", text: REFUSALS.unavailable.message, remedy: "retry" },
  restarting: { heading: "Back soon", text: REFUSALS.restarting.message, remedy: "otherRoom" },
  outdated: { heading: "Flak was updated", text: REFUSALS.outdated.message, remedy: "reload" },
  invalid: { heading: "No seat", text: "The server could not accept what this page sent.", remedy: "reload" },
  invalidInput: { heading: "Seat lost", text: "The server could not accept what this page sent.", remedy: "reload" },
  shutdown: { heading: "The room has closed", text: "Its server is restarting.", remedy: "otherRoom" },
  lost: {
    heading: "Connection lost",
    text: "The server has gone away, or could not keep your tank any longer.",
    remedy: "retry",
  },
  idle: {
    heading: "A bot has your tank",
    text: "You had neither driven nor fired for a long time, so your seat was freed.",
    remedy: "retry",
    retryLabel: "Join again",
  },
  replaced: {
    heading: "Playing elsewhere",
    text: "Another tab has taken over your tank.",
    remedy: "retry",
    retryLabel: "Join again",
  },
};
