import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { Player } from "./player.js";
import { announcement, startServer, stop } from "./servers.js";
import { until } from "./until.js";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const settings = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", "--dir", tmpdir()];
  const redis = spawn("redis-server", settings, { timeout: 280_000 });
  onTestFinished(() => stop(redis));
  await announcement(redis, /Ready to accept connections/);
  return `redis://127.0.0.1:${port}`;
}

// .ci/run installs Redis and sets REQUIRE_REDIS, so there it is never skipped.
it.runIf(hasRedis || process.env.REQUIRE_REDIS)("shares rooms among processes, and outlives one of them", async () => {
  const REDIS_URL = await startRedis();
  const servers = await Promise.all([startServer({ REDIS_URL }), startServer({ REDIS_URL })]);
  for (const server of servers) onTestFinished(() => server.stop());
  const join = async ({ url }, request?) => {
    const player = await Player.join(url, request);
    onTestFinished(() => player.leave());
    return player;
  };
  const hostOf = ({ room }) => servers.find(({ port }) => room.connection.url.includes(`:${port}/`));

  const first = await join(servers[0], { name: "First" });
  const second = await join(servers[1], { name: "Second" });
  expect(second.room.roomId).toBe(first.room.roomId);
  await until(() => first.room.state.seats.some(({ name }) => name === "Second"));

  // A new room goes to the process with the fewest, whichever is asked.
  const doomed = hostOf(first);
  const survivor = await join(doomed, { isPrivate: true });
  const spared = hostOf(survivor);
  expect(spared).not.toBe(doomed);

  await doomed.stop("SIGKILL");
  await until(() => first.connection.isDropped);
  const { x } = survivor.record;
  survivor.orders = () => ({ move: { x: 1, y: 0 } });
  await until(() => survivor.record.x > x + 30);

  // The dead process's open room is still listed, and must not be where a newcomer is sent.
  const newcomer = await join(spared);
  expect(hostOf(newcomer)).toBe(spared);
  const friend = await join(spared, { roomId: survivor.room.roomId, name: "Friend" });
  await until(() => survivor.room.state.seats.some(({ session }) => session === friend.room.sessionId));
});
