import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { createPlayerKey } from "../../games/flak/online/matchmaking.js";
import { hasRedis, joinBattle, playsOn, processOf, refusalOf, startFleet } from "./fleet.js";
import { connect } from "./player.js";
import { until } from "./until.js";

describe.runIf(hasRedis)("SIGTERM", () => {
  it("stops new rooms, lets a battle finish and show its result, and then exits", async () => {
    const { servers, addServer } = await startFleet([{}], { preload: "./test/online/end-battles.js" });
    const [server] = servers;
    const key = createPlayerKey();
    const { roomId } = (await joinBattle(server, { key })).room;
    const waiting = await connect(server.url, { isPrivate: true });
    const exit = once(server.process, "exit");
    server.process.kill("SIGTERM");
    await until(() => waiting.closeReason === "shutdown");
    // A supervisor may well send it twice.
    server.process.kill("SIGTERM");
    for (const request of [{}, { isPrivate: true }]) expect(await refusalOf(server, request)).toBe("restarting");

    const successor = await addServer({});
    expect(processOf(await joinBattle(server), [server, successor])).toBe(successor);
    const reloaded = await joinBattle(successor, { roomId, key });
    await playsOn(reloaded);

    const { state } = reloaded.room;
    reloaded.replica.isReady = true;
    server.process.send("end battles");
    await until(() => reloaded.connection.closeReason);
    expect(reloaded.connection.closeReason).toBe("shutdown");
    expect([state.isOver, state.isClosing, state.time > state.endedAt + 5]).toEqual([true, true, true]);
    expect(await exit).toEqual([0, null]);
    expect(server.errors()).toBe("");
  });

  it.each(["SIGKILL", "SIGSTOP"])("keeps its deadline and tells the players, after Redis has had a %s", async (how) => {
    const { redis, servers } = await startFleet([{ DRAIN_SECONDS: "2" }]);
    const player = await joinBattle(servers[0]);
    redis.signal(how);
    const signalledAt = performance.now();
    await servers[0].stop("SIGTERM");
    expect(performance.now() - signalledAt).toBeGreaterThan(1900);
    expect(performance.now() - signalledAt).toBeLessThan(8000);
    await until(() => player.connection.closeReason);
    expect([player.connection.closeReason, servers[0].process.exitCode]).toEqual(["shutdown", 0]);
  });
});
