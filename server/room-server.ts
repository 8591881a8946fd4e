import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { createNodeMatchmakingMiddleware, matchMaker } from "@colyseus/core";
import { setTransport } from "@colyseus/core/Transport";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { ROOM } from "../games/flak/online/protocol.js";
import { FlakRoom, type RoomSettings } from "./flak-room.js";
import { MAX_MESSAGE_BYTES } from "./validation.js";

// Colyseus reads this global when a player reconnects, and Node has it only from version 22.
globalThis.WebSocket ??= WebSocket as never;

export interface RoomServerOptions extends Partial<RoomSettings> {
  /** With it, this process shares out the rooms with all others that have the same URL. */
  redisUrl?: string;
  /** Where players reach this one process, as host:port or host/path. */
  publicAddress?: string;
  /** Which WebSockets are the rooms', if the HTTP server has others too. */
  isForRooms?(request: IncomingMessage): boolean;
}

export interface Host {
  /** Answers a request for a seat, and passes on any other. */
  matchmake(request: IncomingMessage, response: ServerResponse, next: () => void): Promise<void>;
  /** Tells the players, and ends every room. */
  close(): Promise<void>;
}

/** Runs Flak's rooms on an HTTP server. Colyseus allows one such host in a process. */
export async function startRoomServer(server: Server, options: RoomServerOptions = {}): Promise<Host> {
  const { redisUrl, publicAddress, isForRooms, rewind = 500, mostRooms = 20, idleLimit = 90 } = options;
  const transport = new WebSocketTransport({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  setTransport(transport.attachToServer(server, { filter: isForRooms }));
  const [presence, driver] = redisUrl ? [new RedisPresence(redisUrl), new RedisDriver(redisUrl)] : [];
  await matchMaker.setup(presence, driver, publicAddress);
  matchMaker.defineRoomType(ROOM, FlakRoom, { rewind, mostRooms, idleLimit });
  await matchMaker.accept();
  return {
    matchmake: createNodeMatchmakingMiddleware(),
    async close(): Promise<void> {
      await matchMaker.gracefullyShutdown();
      transport.shutdown();
      matchMaker.presence.shutdown();
      await matchMaker.driver.shutdown();
    },
  };
}
