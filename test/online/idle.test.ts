import { matchMaker } from "@colyseus/core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { WINNING_SCORE } from "../../games/flak/online/match-rules.js";
import { TICK_RATE } from "../../games/flak/online/protocol.js";
import { IdleTimer } from "../../server/idle-timer.js";
import { pass, serveRoomsHere, stopTheClock } from "./clock.js";
import { Player } from "./player.js";

stopTheClock();

const LIMIT = 6;
let server: Awaited<ReturnType<typeof serveRoomsHere>>;
beforeAll(async () => {
  server = await serveRoomsHere({ idleSeconds: LIMIT });
});
afterAll(() => server.close());

const join = (request) => Player.join(`http://127.0.0.1:${server.port}/`, request);

it("gives a bot the seat of a player who does nothing or sends nothing, and says why", async () => {
  const driver = await join({ isPrivate: true });
  const { roomId, state } = driver.room;
  const [gunner, still, hidden] = [await join({ roomId }), await join({ roomId }), await join({ roomId })];
  const players = [driver, gunner, still, hidden];
  driver.orders = () => ({ move: { x: 0, y: 0.1 } });
  gunner.orders = () => ({ move: { x: 0, y: 0 }, fire: true });
  hidden.freeze();
  const endings = () => players.map(({ connection }) => connection.closeReason);
  await pass(1000 * (LIMIT - 1));
  expect(endings()).toEqual([undefined, undefined, undefined, undefined]);
  await pass(3000);
  expect(endings()).toEqual([undefined, undefined, "idle", "idle"]);
  expect(state.seats.filter(({ session }) => session)).toHaveLength(2);
  for (const player of players) player.leave();
});

it("waits five times as long for a player who is alone", async () => {
  const { connection } = await join({ isPrivate: true });
  await pass(1000 * (5 * LIMIT - 1));
  expect(connection.closeReason).toBeUndefined();
  await pass(3000);
  expect(connection.closeReason).toBe("idle");
});

it("does not count time on the pause screen or the result screen", async () => {
  const paused = await join({ isPrivate: true });
  const { roomId, state } = paused.room;
  const resting = await join({ roomId });
  await pass(500);
  paused.replica.isInMenu = true;
  resting.orders = () => ({ move: { x: 0, y: 0 }, fire: true });
  await pass(1000 * (LIMIT + 2), 25);
  matchMaker.getLocalRoomById(roomId).state.score[0] = WINNING_SCORE;
  for (const player of [paused, resting]) player.freeze();
  await pass(1000 * 2 * LIMIT, 100);
  expect([state.isOver, paused.connection.closeReason, resting.connection.closeReason]).toEqual([
    true,
    undefined,
    undefined,
  ]);
  for (const player of [paused, resting]) player.leave();
});

it("frees the seat of a tab that is forgotten on a menu for an hour", () => {
  const timer = new IdleTimer();
  let ticks = 0;
  for (; !timer.hasExpired(LIMIT); ticks++) timer.tick({ isBattleOn: false, isAlone: false });
  expect(ticks / TICK_RATE).toBeCloseTo(3600, 0);
  expect(timer.hasExpired(0)).toBe(false);
});
