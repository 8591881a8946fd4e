import { afterAll, beforeAll, expect, it } from "vitest";
import { pass, serveRoomsHere, stopTheClock } from "./clock.js";
import { Player } from "./player.js";

stopTheClock();

const LIMIT = 6;
let server: Awaited<ReturnType<typeof serveRoomsHere>>;
beforeAll(async () => {
  server = await serveRoomsHere({ idleLimit: LIMIT });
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
  const endings = () => players.map(({ connection }) => connection.ending);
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
  expect(connection.ending).toBeUndefined();
  await pass(3000);
  expect(connection.ending).toBe("idle");
});
