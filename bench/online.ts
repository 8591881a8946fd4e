import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { bearing, heading, nearest, subtract } from "../games/common/vectors.js";
import type { Connection } from "../games/flak/online/connection.js";
import { SEATS } from "../games/flak/online/match-rules.js";
import { Controls, MAX_PENDING_INPUTS, TICK_RATE } from "../games/flak/online/protocol.js";
import { ownSeat } from "../games/flak/online/replica.js";
import { LAG, measureFairness } from "../test/online/fairness.js";
import { connect } from "../test/online/player.js";
import { type Server, startServer } from "../test/online/servers.js";
import { printTable } from "./table.js";

/** Players in each room; bots have the other seats. */
const FILLINGS = [SEATS, 2];
/** Rooms are added until the server falls behind. */
const ROOM_COUNTS = [10, 20, 30, 40, 50, 60];
/** Seconds for the compiler to finish, as its threads count toward the server's CPU time. */
const WARM_UP = 20;
/** Seconds for the sides to meet, and then seconds that are measured. */
const SETTLING = 6;
const MEASURED = 10;
/** A server keeps up if it runs this share of its ticks, and is busy for less of the time, or its patches are late. */
const KEEPING_UP = 0.98;

/** A real client that drives at the nearest enemy tank and fires without pause. It predicts nothing, to spare its core. */
function loadClient({ room }: Connection): () => void {
  const input = room.input({ type: Controls });
  const seat = ownSeat(room);
  const own = room.state.units[seat.unit];
  const enemies = room.state.seats.filter(({ side }) => side !== seat.side).map(({ unit }) => room.state.units[unit]);
  const marks = enemies.map((position) => ({ position }));
  return () => {
    if (input.pendingCount >= MAX_PENDING_INPUTS) return;
    const { position } = nearest(own, marks) ?? marks[0];
    const { x: moveX, y: moveY } = heading(bearing(own, position) + Math.sin(room.state.time + seat.unit));
    const { x: aimX, y: aimY } = subtract(position, own);
    Object.assign(input.data, { moveX, moveY, aimX, aimY, fire: true, isReady: true });
    input.send();
  };
}

/** The clients of one server. Each sends in its own part of the tick, as players do. */
class Crowd {
  readonly connections: Connection[] = [];
  #senders: (() => void)[] = [];
  #sent = 0;
  #due = 0;
  #sentAt = performance.now();
  #ticker = setInterval(() => this.#send(), 2);

  async fillRoom(url: string, players: number): Promise<void> {
    const first = await connect(url, { name: "Load", isPrivate: true });
    const request = { name: "Load", roomId: first.room.roomId };
    const others = await Promise.all(Array.from({ length: players - 1 }, () => connect(url, request)));
    this.connections.push(first, ...others);
    this.#senders.push(...[first, ...others].map(loadClient));
  }

  leave(): void {
    clearInterval(this.#ticker);
    for (const connection of this.connections) connection.leave();
  }

  #send(): void {
    const now = performance.now();
    const senders = this.#senders;
    this.#due += ((now - this.#sentAt) / 1000) * TICK_RATE * senders.length;
    this.#sentAt = now;
    for (; this.#due >= 1; this.#due--) senders[this.#sent++ % senders.length]();
  }
}

async function measureLoad(server: Server, { connections }: Crowd, rooms: number) {
  const read = async () => ({
    ...(await server.usage()),
    simulated: connections.reduce((sum, { room }) => sum + room.state.time, 0) / connections.length,
    clientsBusySeconds: performance.eventLoopUtilization().active / 1000,
    seconds: performance.now() / 1000,
  });
  const before = await read();
  await sleep(1000 * MEASURED);
  const after = await read();
  if (connections.some(({ closeReason }) => closeReason)) throw new Error("A player lost its seat");
  const rate = (key: keyof typeof after): number => (after[key] - before[key]) / (after.seconds - before.seconds);
  // Once behind, it runs several ticks for each patch and is sent fewer inputs, so a tick seems cheaper than it is.
  const isKeepingUp = rate("simulated") >= KEEPING_UP && rate("busySeconds") < KEEPING_UP;
  const figures = [
    (rooms / rate("cpuSeconds")).toFixed(0),
    ...[rate("sent"), rate("received")].map((bytes) => (bytes / connections.length / 1000).toFixed(1)),
  ];
  const row = [
    `${rooms} × ${connections.length / rooms}`,
    (TICK_RATE * rate("simulated")).toFixed(1),
    ...[rate("cpuSeconds"), rate("busySeconds"), rate("clientsBusySeconds")].map(
      (share) => `${Math.round(100 * share)}%`,
    ),
    ...figures.map((figure) => (isKeepingUp ? figure : "")),
    (after.memory / 1e6).toFixed(0),
  ];
  return { row, isKeepingUp };
}

async function raiseLoad(playersEach: number): Promise<string[][]> {
  const rows: string[][] = [];
  const server = await startServer({ MOST_ROOMS: "100" });
  const crowd = new Crowd();
  try {
    for (const rooms of ROOM_COUNTS) {
      while (crowd.connections.length < rooms * playersEach) await crowd.fillRoom(server.url, playersEach);
      await sleep(1000 * (rows.length === 0 ? WARM_UP : SETTLING));
      const { row, isKeepingUp } = await measureLoad(server, crowd, rooms);
      rows.push(row);
      if (!isKeepingUp) break;
    }
    return rows;
  } finally {
    crowd.leave();
    await sleep(500);
    await server.stop();
  }
}

export async function reportLoad(): Promise<void> {
  const rows: string[][] = [];
  for (const playersEach of FILLINGS) rows.push(...(await raiseLoad(playersEach)));
  const shares = ["Of a core", "Server busy", "Clients busy"];
  const traffic = ["kB/s to a player", "kB/s from a player"];
  printTable(["Rooms × players", "Ticks/s", ...shares, "Rooms a core at 30 Hz", ...traffic, "MB"], rows);
  console.log("A server that is busy for more of the time than it has a core is waiting for other processes.\n");
}

export async function reportLag(): Promise<void> {
  const rows = [];
  for (const [name, rewind] of Object.entries({ On: "", Off: "0" })) {
    const { port, stop } = await startServer({ REWIND_MS: rewind });
    const { seen, upheld } = await measureFairness({
      port,
      rooms: 3,
      hits: Infinity,
      seconds: 24,
      pass: sleep,
    }).finally(stop);
    rows.push([name, String(seen), String(upheld), `${((100 * upheld) / seen).toFixed(1)}%`]);
  }
  console.log(`Through ${LAG.roundTrip} ms of round trip, give or take ${LAG.jitter} ms each way\n`);
  printTable(["Compensation", "Hits on the screen", "Hits on the server", "Share"], rows);
}
