import type { EventEmitter } from "node:events";
import { Protocol, ProtocolModifier } from "@colyseus/core";
import { decode, Metadata, OPERATION } from "@colyseus/schema";
import type { SeatRequest } from "../games/flak/online/matchmaking.js";
import { Controls, MAX_NAME_LENGTH } from "../games/flak/online/protocol.js";
import { PLAYER_ROUNDS } from "../games/flak/rules/magazine.js";

/** An input is at most 38 bytes. */
export const MAX_MESSAGE_BYTES = 64;
/** An honest client sends 30, and up to 30 more after a stall. */
export const MAX_MESSAGES_PER_SECOND = 120;
/** How many milliseconds a client's clock may be out by, before it is taken to be lying. */
const CLOCK_TOLERANCE = { ahead: 2000, behind: 30_000 };
const MAX_AIM_DISTANCE = 10_000;

/** The messages of Colyseus's own that are one byte long. */
const SIGNALS: number[] = [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING];
const FIELD_BYTES = Object.values(Metadata.getFields(Controls)).map((type) => (type === "float32" ? 4 : 1));

/**
 * Whether a message has the form of an input: a time, then an index and a value for each control that has changed.
 * Colyseus's decoders trust what they are given, so nothing else may reach them.
 */
function isWellFormed(message: Buffer): boolean {
  if (message.length === 1 && SIGNALS.includes(message[0])) return true;
  if (message[0] !== (Protocol.ROOM_INPUT_RELIABLE | ProtocolModifier.TIMED)) return false;
  const cursor = { offset: 1 };
  if (!Number.isFinite(decode.number(message, cursor))) return false;
  while (cursor.offset < message.length) cursor.offset += 1 + FIELD_BYTES[message[cursor.offset] - OPERATION.ADD];
  return cursor.offset === message.length;
}

/** Each comparison fails for NaN. */
export function areValidControls({ moveX, moveY, aimX, aimY, round }: Controls): boolean {
  return (
    Math.hypot(moveX, moveY) <= 1.001 && Math.hypot(aimX, aimY) <= MAX_AIM_DISTANCE && round < PLAYER_ROUNDS.length
  );
}

/** Both are milliseconds on the room's clock. A client that does not yet know that clock says 0. */
export function isPlausibleTime(seenAt: number, now: number): boolean {
  return seenAt === 0 || (seenAt <= now + CLOCK_TOLERANCE.ahead && seenAt >= now - CLOCK_TOLERANCE.behind);
}

/** Calls `onViolation` for a message that no honest client sends. Call it before Colyseus adds its own listeners. */
export function watchMessages(socket: EventEmitter, onViolation: (reason: string) => void): void {
  let second = 0;
  let count = 0;
  socket.on("message", (message: Buffer) => {
    const now = Math.floor(performance.now() / 1000);
    count = now === second ? count + 1 : 1;
    second = now;
    if (count > MAX_MESSAGES_PER_SECOND) onViolation("too many messages");
    else if (!isWellFormed(message)) onViolation("a message that is not its controls");
  });
  // The socket itself refuses a message that is too large, or is not a WebSocket frame.
  socket.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code?.startsWith("WS_ERR_")) onViolation("a message that could not be read");
  });
}

function isName(name: unknown): boolean {
  return typeof name === "string" && name.length <= MAX_NAME_LENGTH && /\S/.test(name) && !/\p{Cc}/u.test(name);
}

export function isSeatRequest(body: unknown): body is SeatRequest {
  const { version, name, key, roomId = "", isPrivate = false, ...others } = Object(body);
  const isKey = typeof key === "string" && /^[0-9a-f]{32}$/.test(key);
  const hasTypes = typeof version === "number" && typeof roomId === "string" && typeof isPrivate === "boolean";
  return isName(name) && isKey && hasTypes && Object.keys(others).length === 0;
}
