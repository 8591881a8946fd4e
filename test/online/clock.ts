import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as letSocketsRun } from "node:timers/promises";
import { afterAll, vi } from "vitest";
import { type RoomServerOptions, startRoomServer } from "../../server/room-server.js";

/** For one file of tests. Sockets stay real, but all in this process share a clock that only `pass` moves. */
export function stopTheClock(): void {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"] });
  afterAll(() => vi.useRealTimers());
}

/** A `step` that is longer than a tick is quicker, but gives the clients fewer frames. */
export async function pass(milliseconds: number, step = 5): Promise<void> {
  for (let passed = 0; passed < milliseconds; passed += step) {
    vi.advanceTimersByTime(step);
    await letSocketsRun();
  }
}

/** Runs the rooms in this process, on loopback. */
export async function serveRoomsHere(settings?: RoomServerOptions): Promise<{ port: number; close(): Promise<void> }> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const rooms = await startRoomServer(server, { roomsPerMinute: 0, ...settings });
  server.on("request", rooms.matchmake);
  return {
    port: (server.address() as AddressInfo).port,
    async close(): Promise<void> {
      await Promise.all([rooms.close(), pass(1000)]);
      server.close();
    },
  };
}
