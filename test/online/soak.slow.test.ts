import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { createPlayerKey } from "../../games/flak/online/matchmaking.js";
import { seeded } from "../support/random.js";
import {
  BAD_REQUESTS,
  hasRedis,
  joinBattle,
  playsOn,
  processOf,
  rawRequest,
  startFleet,
  temporaryFolder,
  whenAvailable,
} from "./fleet.js";
import { connect } from "./player.js";
import { until } from "./until.js";

/** Raise SOAK_ROUNDS, or change SOAK_SEED, for a longer hunt. */
const ROUNDS = Number(process.env.SOAK_ROUNDS ?? 250);
const SEED = Number(process.env.SOAK_SEED ?? 1);
/** What a visitor may be told in the midst of it all. */
const FAIR_REFUSALS = ["unavailable", "roomFull", "full"];

it.runIf(hasRedis)("loses no process and no battle to bad requests, joins, drops and Redis restarts", async () => {
  const site = temporaryFolder();
  writeFileSync(join(site, "index.html"), "x".repeat(100));
  const settings = { SITE_DIR: site, MOST_ROOMS: "4" };
  const { redis, servers } = await startFleet([settings, settings]);
  const random = seeded(SEED);

  // Each of these stays in its battle from first to last.
  const residents = [];
  for (const isPrivate of [true, true, false]) {
    const key = createPlayerKey();
    const player = await joinBattle(servers[0], { isPrivate, key });
    player.freeze();
    const { room, connection, replica } = player;
    const { roomId, state } = room;
    const owner = processOf(player, servers);
    residents.push({ key, connection, owner, roomId, unit: replica.seat.unit, startedAt: state.startedAt });
  }
  const visitors = [];
  const links = residents.map(({ roomId }) => roomId);
  onTestFinished(() => {
    for (const connection of [...visitors, ...residents.map(({ connection }) => connection)]) connection.leave();
  });

  const counts = { badRequest: 0, join: 0, leave: 0, drop: 0, reload: 0, redisRestart: 0 };
  const anyVisitor = () => visitors.splice(random.whole(0, visitors.length - 1), 1)[0];
  let isRedisUp = true;
  const actions = {
    async badRequest() {
      const [status, ...request] = random.pick(BAD_REQUESTS);
      expect(await rawRequest(random.pick(servers), ...request)).toBe(status);
      counts.badRequest++;
    },
    async join() {
      const request = random.pick([{}, { isPrivate: true }, { roomId: random.pick(links) }]);
      try {
        const visitor = await connect(random.pick(servers).url, request);
        visitors.push(visitor);
        links.push(visitor.room.roomId);
        counts.join++;
      } catch (error) {
        if (!FAIR_REFUSALS.includes(error.refusal)) throw error;
      }
    },
    leave() {
      const visitor = anyVisitor();
      // Some go by breaking the rules.
      if (random.chance(0.3)) visitor?.room.connection.send(Uint8Array.of(0xff, 0xff));
      else visitor?.leave();
      if (visitor) counts.leave++;
    },
    async drop() {
      const { connection } = random.pick(residents);
      const { transport } = connection.room.connection;
      const token = connection.room.reconnectionToken;
      transport.ws.terminate();
      await until(() => connection.room.reconnectionToken !== token || connection.closeReason);
      await playsOn({ room: connection.room, connection });
      counts.drop++;
    },
    async reload() {
      const resident = random.pick(residents);
      const { owner, roomId, key } = resident;
      resident.connection = await connect(owner.url, { roomId, key });
      counts.reload++;
    },
    async toggleRedis() {
      await (isRedisUp ? redis.stop() : redis.start());
      isRedisUp = !isRedisUp;
      if (isRedisUp) counts.redisRestart++;
    },
  };
  const weights = { badRequest: 8, join: 8, leave: 4, drop: 1, reload: 1 };
  const deck = Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(actions[name]));
  for (let round = 0, toggleAt = 20; round < ROUNDS; round++) {
    if (round === toggleAt) {
      await actions.toggleRedis();
      toggleAt += isRedisUp ? random.whole(30, 60) : random.whole(1, 20);
    }
    await Promise.all([random.pick(deck)(), sleep(40)]);
  }
  if (!isRedisUp) await actions.toggleRedis();

  for (const [name, count] of Object.entries(counts)) expect(count, name).toBeGreaterThanOrEqual(3);
  for (const visitor of visitors.splice(0)) visitor.leave();
  for (const { connection, owner, roomId, key, unit, startedAt } of residents) {
    await playsOn({ room: connection.room, connection });
    const other = servers.find((server) => server !== owner);
    const { room } = await whenAvailable(() => joinBattle(other, { roomId, key }));
    expect(room.state.startedAt).toBe(startedAt);
    expect(room.state.seats.find(({ session }) => session === room.sessionId).unit).toBe(unit);
  }
  for (const server of servers) {
    expect(server.isAlive()).toBe(true);
    expect(server.errors()).toMatch(/^(Redis is down .*\n)+$/);
  }
});
