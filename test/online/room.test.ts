import { Protocol, ProtocolModifier } from "@colyseus/core";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { ARENA } from "../../games/flak/online/match-rules.js";
import { reserveSeat } from "../../games/flak/online/matchmaking.js";
import { Controls } from "../../games/flak/online/protocol.js";
import { HALT } from "../../games/flak/rules/driver.js";
import { Player } from "./player.js";
import { type Server, startProxy, startServer } from "./servers.js";
import { until } from "./until.js";

let server: Server;
const leavers = [];
beforeAll(async () => {
  server = await startServer({ MOST_ROOMS: "100", IDLE_SECONDS: "0" });
});
afterEach(() => {
  for (const leave of leavers.splice(0)) leave();
});
afterAll(() => server.stop());

async function join(request, url = server.url) {
  const player = await Player.join(url, request);
  leavers.push(() => player.leave());
  await until(() => player.isInBattle);
  return player;
}

/** A player in a room of its own, and a guest who comes through a proxy. */
async function pair(lag?) {
  const proxy = await startProxy(server.port, lag);
  const host = await join({ isPrivate: true, name: "Host" });
  const guest = await join({ roomId: host.room.roomId, name: "Guest" }, proxy.url);
  leavers.push(proxy.close);
  const guestSeat = () => host.room.state.seats.find(({ unit }) => unit === guest.replica.seat.unit);
  await until(() => guestSeat().name === "Guest" && guest.room.clock.lastServerTime() > 0);
  return { host, guest, proxy, guestSeat };
}

it("seats strangers together on opposite sides, and keeps a private room for its link", async () => {
  const secret = await join({ isPrivate: true });
  const [first, second] = [await join({}), await join({})];
  expect(second.room.roomId).toBe(first.room.roomId);
  expect(first.room.roomId).not.toBe(secret.room.roomId);
  expect([first, second].map(({ replica }) => replica.seat.side)).toEqual([0, 1]);
  expect(second.room.state.seats.filter(({ session }) => !session)).toHaveLength(4);
  const { roomId } = first.room;
  for (let more = 0; more < 4; more++) await join({ roomId });
  await expect(join({ roomId })).rejects.toThrow("All six seats in that room are taken.");
});

it("moves and fires a player's own tank before the server has heard of it", async () => {
  const { guest, proxy } = await pair();
  proxy.silence();
  const { x, y } = guest.replica.player.position;
  const toward = { x: x - 200, y };
  guest.orders = () => ({ move: { x: -1, y: 0 }, aim: toward, fire: true });
  await until(() => guest.replica.tally.shots > 0 && guest.replica.player.position.x < x - 20);
  expect(guest.record.shots).toBe(0);
  expect(guest.record.x).toBeGreaterThan(x - 20);
});

// A machine that stalls for the whole of a bomb's flight has nothing to compare, and tries again.
it("shows a late joiner the same walls, health and shells", { retry: 2 }, async () => {
  const { host, guest: early } = await pair();
  const { state } = host.room;
  const wall = { x: 8.5 * ARENA.tileSize, y: 17.2 * ARENA.tileSize };
  host.orders = () => ({ ...HALT, aim: wall, fire: true });
  await until(() => state.breaches.length > 0);
  // A bomb at its own feet, and then one that is long in the air.
  host.replica.magazine.select("mortar");
  const { x, y } = host.replica.player.position;
  host.orders = ({ magazine }) => ({ ...HALT, aim: { x: x + 60, y }, fire: magazine.stock.mortar === 2 });
  await until(() => host.record.health < 100 && early.replica.units[host.replica.seat.unit].health < 100);
  host.orders = () => ({ ...HALT, aim: { x: x + 420, y }, fire: host.replica.magazine.stock.mortar === 1 });
  await until(() => host.record.mortar === 0);
  const firedAt = state.time;
  const late = await join({ roomId: host.room.roomId });

  /** Each bomb's place at time 0 is the same whenever it is looked at. */
  const pictureOf = ({ replica }) => {
    const bombs = [];
    replica.world.shells.forEach(({ position, velocity, data }) => {
      if (data.name === "mortar") bombs.push(position.x - velocity.x * replica.time);
    });
    return {
      walls: ARENA.walls.map((_, tile) => replica.town.isStanding(tile)),
      health: replica.units.map((unit) => unit.health),
      bombs,
    };
  };
  const sightings = new Map();
  await until(() => {
    for (const player of [early, late]) for (const bomb of pictureOf(player).bombs) sightings.set(player, bomb);
    return sightings.size === 2 || state.time > firedAt + 3;
  });
  expect(sightings.get(late)).toBeCloseTo(sightings.get(early), 3);
  await until(() => String(pictureOf(late).health) === String(pictureOf(early).health));
  await until(() => String(pictureOf(late).walls) === String(pictureOf(early).walls));
  expect(pictureOf(late).walls).not.toEqual(ARENA.walls);
  expect(pictureOf(late).health[host.replica.seat.unit]).toBeLessThan(100);
});

describe.concurrent("a dropped player", () => {
  async function drop(how) {
    const proxy = await startProxy(server.port);
    const host = await Player.join(server.url, { isPrivate: true });
    await until(() => host.isInBattle);
    const guest = await Player.join(proxy.url, { roomId: host.room.roomId, name: "Guest" });
    const seat = host.room.state.seats.find(({ unit }) => unit === guest.replica.seat.unit);
    await until(() => seat.name === "Guest");
    proxy[how]();
    await until(() => guest.connection.isDropped && seat.isAway);
    const close = () => [host.leave(), guest.leave(), proxy.close()];
    return { host, guest, proxy, seat, close };
  }

  it.for(["cut", "silence"])("gets the same tank back after a %s", async (how, { onTestFinished }) => {
    const { guest, proxy, seat, close } = await drop(how);
    onTestFinished(close);
    proxy.cut();
    proxy.mend();
    await until(() => !guest.connection.isDropped && !seat.isAway);
    const { x } = guest.record;
    guest.orders = () => ({ move: { x: -1, y: 0 } });
    await until(() => guest.record.x < x - 30);
    expect(seat.session).toBe(guest.room.sessionId);
  });

  it("loses it to a bot after 20 seconds, and is told", async ({ onTestFinished }) => {
    const { host, guest, seat, close } = await drop("cut");
    onTestFinished(close);
    const droppedAt = performance.now();
    await until(() => seat.session === "" && guest.connection.closeReason === "lost");
    expect(performance.now() - droppedAt).toBeGreaterThan(17_000);
    const { x } = host.room.state.units[seat.unit];
    await until(() => host.room.state.units[seat.unit].x !== x);
  });
});

describe("a client that breaks the rules", () => {
  const INPUT = Protocol.ROOM_INPUT_RELIABLE | ProtocolModifier.TIMED;
  const bytes =
    (...message) =>
    (room) =>
      room.connection.send(Uint8Array.from(message));
  const controls = (values) => (room) => {
    const input = room.input({ type: Controls });
    Object.assign(input.data, values);
    input.send();
  };
  const offences = {
    "too much throttle": controls({ moveX: 1, moveY: 1 }),
    "a round that there is not": controls({ round: 3, fire: true }),
    "an aim that is no number": bytes(INPUT, 0, 0x82, 0, 0, 0xc0, 0x7f),
    "a control that there is not": bytes(INPUT, 0, 0x99, 1),
    "half an input": bytes(INPUT, 0, 0x80, 1),
    "an empty message": bytes(),
    "a message of its own": (room) => room.send("health", 100),
    "an unreliable input with a negative length": bytes(Protocol.ROOM_INPUT_UNRELIABLE, 1, 0xff),
    "a time in the future": (room) => {
      room.clock.serverNow = () => 1e7;
      controls({})(room);
    },
    "a flood": (room) => Array.from({ length: 400 }, () => controls({})(room)),
    "an oversized message": (room) => room.connection.send(new Uint8Array(100_000)),
  };

  it.each(Object.keys(offences))("loses its seat at once for %s, and the others play on", async (offence) => {
    const { host, guest, guestSeat } = await pair();
    guest.freeze();
    let wasKept = false;
    host.room.onStateChange(() => (wasKept ||= guestSeat().isAway));
    offences[offence](guest.room);
    await until(() => guestSeat().session === "" && guest.connection.closeReason !== undefined);
    expect(wasKept).toBe(false);
    const { time } = host.room.state;
    await until(() => host.room.state.time > time);
    expect(host.connection.closeReason).toBeUndefined();
  });

  it.each([
    {},
    { name: "a", key: "bot 1" },
    { name: "a", roomId: 7 },
    { name: "a", version: null },
    { name: 7 },
    { name: " " },
    { name: "x".repeat(17) },
    { name: "a\nb" },
    { name: "a", rewind: 9000 },
  ])("is given no seat for the options %j", async (options) => {
    await expect(reserveSeat(server.url, { key: "0".repeat(32), ...options })).rejects.toThrow(/needs a name/);
  });
});

it("refuses a room beyond its limit, and tells its players when it shuts down", async () => {
  const small = await startServer({ MOST_ROOMS: "1" });
  leavers.push(small.stop);
  const player = await join({ isPrivate: true }, small.url);
  await expect(join({ isPrivate: true }, small.url)).rejects.toThrow("The server is full.");
  await small.stop("SIGINT");
  await until(() => player.connection.closeReason === "shutdown");
});
