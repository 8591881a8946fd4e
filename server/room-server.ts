import type { IncomingMessage, Server } from "node:http";
import { matchMaker } from "@colyseus/core";
import { setTransport } from "@colyseus/core/Transport";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Express } from "express";
import { WebSocket } from "ws";
import { LocalRooms } from "./local-rooms.js";
import { Matchmaker } from "./matchmaker.js";
import { seatRoute } from "./seat-route.js";
import { MAX_MESSAGE_BYTES } from "./validation.js";

// Colyseus reads this global when a player reconnects, and Node has it only from version 22.
globalThis.WebSocket ??= WebSocket as never;

/** docs/online.md describes the environment variable behind each. */
export interface RoomServerOptions {
  rewindMs?: number;
  maxRooms?: number;
  idleSeconds?: number;
  roomsPerMinute?: number;
  trustedProxies?: number;
  redisUrl?: string;
  publicAddress?: string;
  /** Picks out the rooms' WebSockets, if the HTTP server has others too. */
  isForRooms?(request: IncomingMessage): boolean;
}

export interface RoomServer {
  /** Middleware that answers requests for a seat, and passes on all others. */
  matchmake: Express;
  /** Takes no new rooms, and resolves once every battle has finished. */
  drain(): Promise<void>;
  /** Ends every room at once, and tells the players. */
  close(): Promise<void>;
}

/** Runs Flak's rooms on an HTTP server. Colyseus allows only one at a time in a process. */
export async function startRoomServer(server: Server, options: RoomServerOptions = {}): Promise<RoomServer> {
  const { rewindMs = 500, maxRooms = 20, idleSeconds = 90, roomsPerMinute = 10, trustedProxies = 0 } = options;
  const transport = new WebSocketTransport({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  setTransport(transport.attachToServer(server, { filter: options.isForRooms }));
  // Colyseus is not given Redis. Its rooms would wait on Redis for every join and leave, and so fail with it.
  await matchMaker.setup(undefined, undefined, options.publicAddress);
  await matchMaker.accept();
  const rooms = new LocalRooms(maxRooms, { rewindMs, idleSeconds });
  const matchmaker = new Matchmaker(rooms, options.redisUrl);
  await matchmaker.ready;

  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    matchmaker.close();
    await matchMaker.gracefullyShutdown();
    transport.shutdown();
    matchMaker.presence.shutdown();
  };
  return {
    matchmake: seatRoute(matchmaker, { roomsPerMinute, trustedProxies }),
    drain: () => rooms.drain(),
    close: () => (closing ??= close()),
  };
}
