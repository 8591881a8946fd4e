import { Protocol, ProtocolModifier } from "@colyseus/core";
import { decode, Metadata, OPERATION } from "@colyseus/schema";
import { Controls, type JoinOptions, MAX_NAME_LENGTH } from "../games/flak/online/protocol.js";
import { PLAYER_ROUNDS } from "../games/flak/rules/magazine.js";

/** An input is at most 36 bytes. */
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
export function isWellFormed(message: Buffer): boolean {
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

export function areJoinOptions(options: unknown): options is JoinOptions {
  const { name, isPrivate = false, ...others } = Object(options);
  const isName = typeof name === "string" && name.length <= MAX_NAME_LENGTH && /\S/.test(name) && !/\p{Cc}/u.test(name);
  return isName && typeof isPrivate === "boolean" && Object.keys(others).length === 0;
}
