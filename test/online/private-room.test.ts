import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { createPlayerKey, reserveSeat } from "../../games/flak/online/matchmaking.js";
import { Controls } from "../../games/flak/online/protocol.js";
import { ownSeat } from "../../games/flak/online/replica.js";
import { WAITING_RECONNECT_SECONDS } from "../../server/flak-room.js";
import { LINK_SECONDS } from "../../server/local-rooms.js";
import { pass, serveRoomsHere, stopTheClock } from "./clock.js";
import { connect } from "./player.js";

stopTheClock();

let server: Awaited<ReturnType<typeof serveRoomsHere>>;
let url: string;
beforeAll(async () => {
  server = await serveRoomsHere({ idleSeconds: 5 });
  url = `http://127.0.0.1:${server.port}/`;
});
afterAll(() => server.close());

const wait = (seconds) => pass(1000 * seconds, 100);
const playersIn = ({ room }) => room.state.seats.filter(({ session }) => session).map(({ name }) => name);

async function join(request) {
  const connection = await connect(url, request);
  onTestFinished(() => connection.leave());
  return connection;
}

function send({ room }, values) {
  const input = room.input({ type: Controls });
  Object.assign(input.data, values);
  input.send();
}

/** As when a tab is closed, or a phone suspends it. */
function vanish(connection) {
  connection.room.reconnection.enabled = false;
  connection.room.connection.transport.ws.terminate();
}

it("keeps everything still, and nobody idle, until the host starts the battle", async () => {
  const host = await join({ isPrivate: true });
  const guest = await join({ roomId: host.room.roomId });
  const { state } = host.room;
  const before = state.units.toJSON();
  send(guest, { isReady: true, moveX: 1, aimX: 100, fire: true });
  await wait(30);
  expect([state.isWaiting, state.shots.size, state.units.toJSON()]).toEqual([true, 0, before]);
  expect([host.closeReason, guest.closeReason]).toEqual([undefined, undefined]);

  send(host, { isReady: true });
  await wait(1);
  expect(state.isWaiting).toBe(false);
  expect(state.time - state.startedAt).toBeLessThan(1.1);
  expect(state.units.toJSON()).not.toEqual(before);
});

it("waits for a host who is away, then lets a guest start, and makes the host the host again", async () => {
  const key = createPlayerKey();
  const host = await join({ isPrivate: true, key });
  const { roomId } = host.room;
  vanish(host);
  await wait(WAITING_RECONNECT_SECONDS - 10);
  const guest = await join({ roomId });
  expect(ownSeat(guest.room).isHost).toBe(false);
  await wait(12);
  expect(ownSeat(guest.room).isHost).toBe(true);
  const back = await join({ roomId, key });
  await wait(1);
  expect([guest, back].map(({ room }) => ownSeat(room).isHost)).toEqual([false, true]);
});

it("keeps the link of an empty room for over ten minutes, and keeps the room private", async () => {
  expect(LINK_SECONDS).toBeGreaterThan(600);
  const host = await join({ isPrivate: true });
  const { roomId } = host.room;
  host.leave();
  await wait(1);
  await pass(1000 * (LINK_SECONDS - 10), 1000);
  const friend = await join({ roomId });
  expect([friend.room.roomId, friend.room.state.isWaiting]).toEqual([roomId, true]);
  const stranger = await join({});
  expect(stranger.room.roomId).not.toBe(roomId);

  for (const connection of [friend, stranger]) connection.leave();
  await wait(1);
  await pass(1000 * (LINK_SECONDS + 1), 1000);
  await expect(join({ roomId })).rejects.toMatchObject({ refusal: "missing" });
});

it("gives a tab its own seat in a full room, however often its reloads are cut short", async () => {
  const key = createPlayerKey();
  const first = await join({ isPrivate: true, key, name: "Host" });
  const { roomId } = first.room;
  const { unit } = ownSeat(first.room);
  for (const name of "abcde") await join({ roomId, name });
  const request = { roomId, key, name: "Host" };
  await reserveSeat(url, request);
  vanish(await join(request));
  await reserveSeat(url, request);
  const last = await join(request);
  await wait(20);
  expect([first.closeReason, last.closeReason]).toEqual(["replaced", undefined]);
  expect(ownSeat(last.room)).toMatchObject({ unit, isAway: false, isHost: true });
  expect(playersIn(last).sort()).toEqual(["Host", ..."abcde"]);
});

it("frees a seat that was asked for and never taken", async () => {
  const { roomId } = (await join({ isPrivate: true })).room;
  for (const name of "abcde") await reserveSeat(url, { roomId, name, key: createPlayerKey() });
  await expect(join({ roomId })).rejects.toMatchObject({ refusal: "roomFull" });
  await wait(16);
  expect(playersIn(await join({ roomId }))).toHaveLength(2);
});
