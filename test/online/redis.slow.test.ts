import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { createPlayerKey } from "../../games/flak/online/matchmaking.js";
import { hasRedis, joinBattle, playsOn, processOf, refusalOf, startFleet, whenAvailable } from "./fleet.js";
import { until } from "./until.js";

/** The outage is this many seconds long. Set it to 130 or more to outlast every timer of Colyseus's and ioredis's. */
const OUTAGE_SECONDS = Number(process.env.OUTAGE_SECONDS ?? 12);

describe.runIf(hasRedis)("several processes with one Redis", () => {
  it("share rooms, and outlive one of their number", async () => {
    const { servers } = await startFleet([{}, {}]);
    const hostOf = (player) => processOf(player, servers);

    const first = await joinBattle(servers[0], { name: "First" });
    const second = await joinBattle(servers[1], { name: "Second" });
    expect(second.room.roomId).toBe(first.room.roomId);
    await until(() => first.room.state.seats.some(({ name }) => name === "Second"));

    // A new room goes to the process with the fewest, whichever is asked.
    const doomed = hostOf(first);
    const survivor = await joinBattle(doomed, { isPrivate: true });
    const spared = hostOf(survivor);
    expect(spared).not.toBe(doomed);

    await doomed.stop("SIGKILL");
    await until(() => first.connection.isDropped);
    const { x } = survivor.record;
    survivor.orders = () => ({ move: { x: 1, y: 0 } });
    await until(() => survivor.record.x > x + 30);

    // A newcomer must not be sent to the dead process's open room.
    const newcomer = await joinBattle(spared);
    expect(hostOf(newcomer)).toBe(spared);
    const friend = await joinBattle(spared, { roomId: survivor.room.roomId, name: "Friend" });
    await until(() => survivor.room.state.seats.some(({ session }) => session === friend.room.sessionId));
  });

  it("play on through an outage, and have their links and spare rooms back when Redis restarts empty", async () => {
    const { redis, servers } = await startFleet([{ MOST_ROOMS: "2" }, { MOST_ROOMS: "2" }]);
    const key = createPlayerKey();
    const host = await joinBattle(servers[0], { isPrivate: true, key });
    const { roomId } = host.room;
    const owner = processOf(host, servers);
    const other = servers.find((server) => server !== owner);
    const guest = await joinBattle(other, { roomId });
    const loner = await joinBattle(other, { isPrivate: true });

    await redis.stop();
    const outage = sleep(1000 * OUTAGE_SECONDS);
    for (const player of [guest, loner]) player.leave();
    await until(() => host.room.state.seats.filter(({ session }) => session).length === 1);
    for (const request of [{}, { isPrivate: true }, { roomId }])
      expect(await refusalOf(other, request)).toBe("unavailable");
    // A reload needs no Redis if it reaches the room's own process.
    const reloaded = await joinBattle(owner, { roomId, key });
    expect(reloaded.replica.seat.unit).toBe(host.replica.seat.unit);
    await outage;
    await playsOn(reloaded);

    await redis.start();
    const backAt = performance.now();
    const friend = await whenAvailable(() => joinBattle(other, { roomId }));
    expect(performance.now() - backAt).toBeLessThan(10_000);
    expect(friend.room.roomId).toBe(roomId);
    await whenAvailable(() => joinBattle(owner, { roomId: loner.room.roomId }));
    for (let spare = 0; spare < 2; spare++) await whenAvailable(() => joinBattle(owner, { isPrivate: true }));
    await expect.poll(() => refusalOf(owner, { isPrivate: true }), { timeout: 20_000 }).toBe("full");
    expect(await refusalOf(owner, { roomId: "nowhere" })).toBe("missing");
    for (const server of servers) expect(server.errors()).toMatch(/^(Redis is down .*\n)+$/);
  });

  it("start without Redis, and get over one that hangs", async () => {
    const { redis, servers } = await startFleet([{}], { isRedisUp: false });
    const [server] = servers;
    expect(await refusalOf(server, {})).toBe("unavailable");
    await redis.start();
    const player = await whenAvailable(() => joinBattle(server));
    redis.signal("SIGSTOP");
    for (let tries = 0; tries < 3; tries++) expect(await refusalOf(server, {})).toBe("unavailable");
    await playsOn(player);
    redis.signal("SIGCONT");
    expect((await whenAvailable(() => joinBattle(server))).room.roomId).toBe(player.room.roomId);
  });

  it("go on without one that hangs, and do not say that its rooms are gone", async () => {
    const { servers } = await startFleet([{}, {}]);
    const player = await joinBattle(servers[0]);
    const hung = processOf(player, servers);
    const other = servers.find((server) => server !== hung);
    hung.process.kill("SIGSTOP");
    expect(await refusalOf(other, { roomId: player.room.roomId })).toBe("unavailable");
    expect(processOf(await joinBattle(other), servers)).toBe(other);
  });

  it("use every room that any of them has, and only then say that they are full", async () => {
    const { servers } = await startFleet([{ MOST_ROOMS: "1" }, { MOST_ROOMS: "4" }]);
    const requests = Array.from({ length: 7 }, (_, index) => refusalOf(servers[index % 2], { isPrivate: true }));
    expect((await Promise.all(requests)).filter(Boolean)).toEqual(["full", "full"]);
    for (const server of servers) expect(await refusalOf(server, {})).toBe("full");
  });

  it("seat strangers who ask at the same moment in as few rooms as will hold them", async () => {
    const { servers } = await startFleet([{}, {}]);
    const players = await Promise.all(Array.from({ length: 6 }, (_, index) => joinBattle(servers[index % 2])));
    expect(new Set(players.map(({ room }) => room.roomId)).size).toBe(1);
    for (const server of servers) expect(await refusalOf(server, { roomId: players[0].room.roomId })).toBe("roomFull");
  });

  it("refuse a page from before a deploy that added a field, but let it back into its old battle", async () => {
    const { servers, addServer } = await startFleet([{}]);
    const player = await joinBattle(servers[0], { isPrivate: true });
    const updated = await addServer({}, "./test/online/newer-protocol.js");
    servers[0].process.kill("SIGTERM");
    await until(() => player.room.state.isClosing);
    for (const server of [servers[0], updated]) expect(await refusalOf(server, {})).toBe("outdated");
    await playsOn(await joinBattle(updated, { roomId: player.room.roomId }));
  });
});
