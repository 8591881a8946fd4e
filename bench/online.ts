import { setTimeout as sleep } from "node:timers/promises";
import { bearing, heading, nearest, subtract } from "../games/common/vectors.js";
import { Connection } from "../games/flak/online/connection.js";
import { Controls, MOST_UNANSWERED, TICK_RATE } from "../games/flak/online/protocol.js";
import { ownSeat } from "../games/flak/online/replica.js";
import { SEATS } from "../games/flak/online/terms.js";
import { LAG, measureFairness } from "../test/online/fairness.js";
import { type Server, startServer } from "../test/online/servers.js";
import { printTable } from "./table.js";

/** Rooms, and players in each; bots have the other seats. */
const LOADS = [
  [25, SEATS],
  [50, SEATS],
  [25, 2],
];
/** Seconds for the sides to meet, and then seconds that are measured. */
const WARM_UP = 6;
const MEASURED = 8;

/** A real client that drives at the nearest enemy tank and fires without pause. It predicts nothing, to spare its core. */
function crew({ room }: Connection): () => void {
  const input = room.input({ type: Controls });
  const seat = ownSeat(room);
  const own = room.state.units[seat.unit];
  const enemies = room.state.seats.filter(({ side }) => side !== seat.side).map(({ unit }) => room.state.units[unit]);
  const marks = enemies.map((position) => ({ position }));
  return () => {
    if (input.pendingCount >= MOST_UNANSWERED) return;
    const { position } = nearest(own, marks) ?? marks[0];
    const { x: moveX, y: moveY } = heading(bearing(own, position) + Math.sin(room.state.time + seat.unit));
    const { x: aimX, y: aimY } = subtract(position, own);
    Object.assign(input.data, { moveX, moveY, aimX, aimY, fire: true, wantsRematch: true });
    input.send();
  };
}

async function measureLoad(server: Server, rooms: number, playersEach: number): Promise<string[]> {
  const connections: Connection[] = [];
  let ticker: NodeJS.Timeout | undefined;
  try {
    for (let room = 0; room < rooms; room++) {
      const first = await Connection.open(server.url, { name: "Load", isPrivate: true });
      const request = { name: "Load", roomId: first.room.roomId };
      const others = Array.from({ length: playersEach - 1 }, () => Connection.open(server.url, request));
      connections.push(first, ...(await Promise.all(others)));
    }
    // Each sends in its own part of the tick, as players do.
    const crews = connections.map(crew);
    const began = performance.now();
    let sent = 0;
    ticker = setInterval(() => {
      const due = ((performance.now() - began) / 1000) * TICK_RATE * crews.length;
      for (const most = sent + crews.length; sent < Math.min(due, most); sent++) crews[sent % crews.length]();
    }, 2);
    const read = async () => {
      const usage = await server.usage();
      const simulated = connections.reduce((sum, { room }) => sum + room.state.time, 0) / connections.length;
      return { ...usage, simulated, seconds: performance.now() / 1000 };
    };
    await sleep(1000 * WARM_UP);
    const before = await read();
    await sleep(1000 * MEASURED);
    const after = await read();
    const rate = (key: keyof typeof after): number => (after[key] - before[key]) / (after.seconds - before.seconds);
    if (connections.some(({ ending }) => ending)) throw new Error("A player lost its seat");
    return [
      `${rooms} × ${playersEach}`,
      (TICK_RATE * rate("simulated")).toFixed(1),
      `${Math.round(100 * rate("cpuSeconds"))}%`,
      ((rooms * rate("simulated")) / rate("cpuSeconds")).toFixed(0),
      ...[rate("sent"), rate("received")].map((bytes) => (bytes / crews.length / 1000).toFixed(1)),
      (after.memory / 1e6).toFixed(0),
    ];
  } finally {
    clearInterval(ticker);
    for (const connection of connections) connection.leave();
    await sleep(500);
  }
}

export async function reportLoad(): Promise<void> {
  const rows = [];
  const server = await startServer({ MOST_ROOMS: "100" });
  try {
    for (const [rooms, playersEach] of LOADS) rows.push(await measureLoad(server, rooms, playersEach));
  } finally {
    await server.stop();
  }
  const traffic = ["kB/s to a player", "kB/s from a player"];
  printTable(["Rooms × players", "Ticks/s", "Of a core", "Rooms a core at 30 Hz", ...traffic, "MB"], rows);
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
