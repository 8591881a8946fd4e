import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, connect as openSocket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { createPlayerKey, reserveSeat, SeatRefusedError } from "../../games/flak/online/matchmaking.js";
import { Player } from "./player.js";
import { announcement, startServer, stop } from "./servers.js";
import { until } from "./until.js";

/** .ci/run installs Redis and sets REQUIRE_REDIS, so there these tests are never skipped. */
export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0 || Boolean(process.env.REQUIRE_REDIS);

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "flak-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A redis-server on loopback that saves nothing, and so always restarts empty. */
async function createRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const settings = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", "--dir", temporaryFolder()];
  let child: ChildProcess;
  onTestFinished(() => child && stop(child));
  return {
    url: `redis://127.0.0.1:${port}`,
    async start() {
      child = spawn("redis-server", settings, { timeout: 280_000, killSignal: "SIGKILL" });
      await announcement(child, /Ready to accept connections/);
    },
    stop: () => stop(child),
    signal: (name) => child.kill(name),
  };
}

/** A Redis, and a server process for each set of settings. All end with the test. */
export async function startFleet(settingsOfEach, { isRedisUp = true, preload = undefined } = {}) {
  const redis = await createRedis();
  if (isRedisUp) await redis.start();
  const addServer = async (settings, preload?) => {
    const server = await startServer({ REDIS_URL: redis.url, IDLE_SECONDS: "0", ...settings }, preload);
    onTestFinished(() => server.stop());
    return server;
  };
  const servers = await Promise.all(settingsOfEach.map((settings) => addServer(settings, preload)));
  return { redis, servers, addServer };
}

export async function joinBattle({ url }, request?) {
  const player = await Player.join(url, request);
  onTestFinished(() => player.leave());
  await until(() => player.isInBattle);
  return player;
}

export const processOf = ({ room }, servers) => servers.find(({ port }) => room.connection.url.includes(`:${port}/`));

/** Undefined if a seat was given. */
export async function refusalOf({ url }, request) {
  try {
    await reserveSeat(url, { name: "Tester", key: createPlayerKey(), ...request });
  } catch (error) {
    if (error instanceof SeatRefusedError) return error.refusal;
    throw error;
  }
}

/** Tries again for as long as matchmaking says that it is down. Any other refusal fails the test. */
export async function whenAvailable(join) {
  for (const deadline = performance.now() + 60_000; ; await sleep(100)) {
    try {
      return await join();
    } catch (error) {
      if (error.refusal !== "unavailable" || performance.now() > deadline) throw error;
    }
  }
}

export async function playsOn({ room, connection }) {
  const { time } = room.state;
  await until(() => room.state.time > time + 0.2 || connection.closeReason);
  expect(connection.closeReason).toBeUndefined();
}

/** Sends text that `fetch` would refuse to, and gives the status of the reply, or 0 if there is none. */
export function rawRequest({ port }, line, headers = [], body = "") {
  return new Promise((resolve) => {
    const socket = openSocket(port, "127.0.0.1");
    socket.write([`${line} HTTP/1.1`, "Host: localhost", ...headers, "", body].join("\r\n"));
    socket.on("error", () => {}).on("close", () => resolve(0));
    socket.once("data", (reply) => {
      resolve(Number(String(reply).split(" ")[1]));
      socket.resetAndDestroy();
    });
  });
}

const post = (body, type = "application/json") => [
  "POST /matchmake/seat",
  [`Content-Type: ${type}`, `Content-Length: ${body.length}`],
  body,
];
export const upgrade = (path, key = "AAAAAAAAAAAAAAAAAAAAAA==") => [
  `GET ${path}`,
  ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", `Sec-WebSocket-Key: ${key}`],
];

/** Each is the status that it should get, then the arguments of `rawRequest`. The site needs a short index.html. */
export const BAD_REQUESTS = [
  [416, "GET /index.html", ["Range: bytes=50-10"]],
  [416, "GET /index.html", ["Range: bytes=99999-"]],
  [200, "GET /index.html", ["Range: lines"]],
  [412, "GET /index.html", ['If-Match: "other"']],
  [404, "GET /missing.js"],
  [404, "GET /%"],
  [404, "GET /%00"],
  [404, "GET /..%2f..%2fpackage.json"],
  [404, `GET /${"long".repeat(100)}`],
  [400, "GET //"],
  [404, "DELETE /index.html"],
  [400, "NONSENSE /"],
  [431, "GET /", [`Cookie: ${"x".repeat(20_000)}`]],
  [404, "GET /matchmake/seat"],
  [404, "POST /matchmake/create/flak", ["Content-Length: 0"]],
  [400, ...post("{")],
  [400, ...post("null")],
  [400, ...post("[]")],
  [400, ...post("name=a", "text/plain")],
  [415, ...post("{}", "application/json; charset=unknown")],
  [413, ...post(JSON.stringify({ name: "x".repeat(2000) }))],
  [400, ...upgrade("/a/b", "short")],
  [101, ...upgrade("/a/nowhere?sessionId=nobody")],
  [101, ...upgrade("/a/nowhere?sessionId=nobody&reconnectionToken=stale")],
];
