import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate as letSocketsRun } from "node:timers/promises";
import { afterAll, expect, it, vi } from "vitest";
import { hostRooms } from "../../server/host.js";
import { measureFairness } from "./fairness.js";

// The sockets are real, but the server, the proxy and the players share a clock that only the test moves. On a busy
// machine a real one would add lag of its own. `npm run bench -- lag` runs the same trial in real time.
vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"] });
afterAll(() => vi.useRealTimers());

async function pass(milliseconds) {
  for (let passed = 0; passed < milliseconds; passed += 5) {
    vi.advanceTimersByTime(5);
    await letSocketsRun();
  }
}

async function shareUpheld(hits, settings?) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = await hostRooms(server, settings);
  server.on("request", (request, response) => host.matchmake(request, response, () => response.end()));
  const { seen, upheld } = await measureFairness({ port: server.address().port, rooms: 1, hits, seconds: 300, pass });
  await Promise.all([host.close(), pass(1000)]);
  server.close();
  expect(seen).toBeGreaterThanOrEqual(hits);
  return upheld / seen;
}

it("upholds 95% of the hits on a shooter's screen, through 150 ms of lag", async () => {
  expect(await shareUpheld(100)).toBeGreaterThanOrEqual(0.95);
});

it("upholds far fewer with no compensation", async () => {
  expect(await shareUpheld(40, { rewind: 0 })).toBeLessThan(0.85);
});
