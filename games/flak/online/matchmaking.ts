import { Metadata } from "@colyseus/schema";
import type { SeatReservation } from "@colyseus/sdk";
import { ARENA } from "./match-rules.js";
import { Controls, MAX_NAME_LENGTH, RoomState, SeatState, ShotState, UnitState } from "./protocol.js";

/** From the site's root. */
export const SEAT_PATH = "matchmake/seat";

/** What a page posts to ask for a seat. */
export interface SeatRequest {
  version: number;
  name: string;
  /** A secret of the tab's, from `createPlayerKey`. Asking again with the same key gives the same tank back. */
  key: string;
  /** The room of a link. Without it, the player joins any public battle. */
  roomId?: string;
  /** Asks for a new private room. */
  isPrivate?: boolean;
}

/** Why a seat was refused. The page goes by the name in the reply's body, since a proxy can send any status. */
export const REFUSALS = {
  invalid: { status: 400, message: `A player needs a name of 1 to ${MAX_NAME_LENGTH} letters, a key and a version.` },
  missing: { status: 404, message: "That link has expired, or was not copied whole." },
  roomFull: { status: 409, message: "All six seats in that room are taken." },
  outdated: { status: 409, message: "This page and that battle are from different versions of the game." },
  rateLimited: { status: 429, message: "Too many rooms were started from your address. Try again in a minute." },
  full: { status: 503, message: "The server is full. Try again in a few minutes." },
  restarting: { status: 503, message: "The server is restarting. Try again in a few minutes." },
  unavailable: { status: 503, message: "Battles go on, but none can be joined just now. Try again in a moment." },
} as const;
export type Refusal = keyof typeof REFUSALS;

export class SeatRefusedError extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(REFUSALS[refusal].message);
    this.refusal = refusal;
  }
}

function hash(text: string): number {
  return [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);
}

/**
 * Changes by itself with any field of the protocol, and with the map. A page that disagrees with the server on those
 * would misread the room's state, so it is refused.
 */
export const PROTOCOL_VERSION = hash(
  JSON.stringify([[Controls, RoomState, SeatState, ShotState, UnitState].map(Metadata.getFields), ARENA]),
);

/** 32 hexadecimal digits. `crypto.randomUUID` is missing from pages that are served without TLS. */
export function createPlayerKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `server` is the URL of the site's root. Any error but a `SeatRefusedError` means that the server was not reached. */
export async function reserveSeat(server: string, request: Omit<SeatRequest, "version">): Promise<SeatReservation> {
  const response = await fetch(new URL(SEAT_PATH, server), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ version: PROTOCOL_VERSION, ...request }),
  });
  const { reservation, refusal } = await response.json();
  if (Object.hasOwn(REFUSALS, refusal)) throw new SeatRefusedError(refusal);
  if (!reservation) throw new Error(`The request for a seat was answered with status ${response.status}.`);
  return reservation;
}
