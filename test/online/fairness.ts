import { SEATS } from "../../games/flak/online/match-rules.js";
import type { SeatRequest } from "../../games/flak/online/matchmaking.js";
import { NO_UNIT } from "../../games/flak/online/protocol.js";
import { fight, Player } from "./player.js";
import { startProxy } from "./servers.js";

export const LAG = { roundTrip: 150, jitter: 20 };

export interface Fairness {
  /** Shots that hit a moving enemy tank on the shooter's screen. */
  seen: number;
  /** Those of them that hit the same tank on the server. */
  upheld: number;
}

/** Seconds after a hit on the screen by which the server's verdict must have come. */
const VERDICT_WAIT = 0.9;

function keepCount(player: Player, count: Fairness): void {
  const verdicts = new Map<string, number>();
  let claims: { shot: string; unit: number; time: number }[] = [];
  const { room } = player;
  const nameOf = (number: number): string => `${room.state.startedAt} ${number}`;
  player.onEvent = (event) => {
    const { shotReplicator, units, enemies } = player.replica;
    const tank = event.type === "hit" ? event.body.data : undefined;
    const [number] = [...shotReplicator.own].find(([, shell]) => shell === event.shell) ?? [];
    if (!number || !tank || !enemies.includes(tank) || tank.speed === 0) return;
    claims.push({ shot: nameOf(number), unit: units.indexOf(tank), time: room.state.time });
  };
  room.onStateChange(({ shots, time }) => {
    for (const { by, number, struck } of shots.values()) {
      if (by === player.replica.seat.unit && struck !== NO_UNIT) verdicts.set(nameOf(number), struck);
    }
    for (const claim of claims.filter((claim) => claim.time + VERDICT_WAIT < time)) {
      count.seen++;
      if (verdicts.get(claim.shot) === claim.unit) count.upheld++;
      claims = claims.filter((other) => other !== claim);
    }
  });
}

export interface Trial {
  /** Of a server on loopback. */
  port: number;
  rooms: number;
  /** It ends when so many have been seen, or when the seconds are up. */
  hits: number;
  seconds: number;
  /** Lets so many milliseconds pass. */
  pass(milliseconds: number): Promise<unknown>;
}

/** Full rooms fight through a proxy that lags. */
export async function measureFairness({ port, rooms, hits, seconds, pass }: Trial): Promise<Fairness> {
  const proxy = await startProxy(port, LAG);
  const count = { seen: 0, upheld: 0 };
  const players: Player[] = [];
  const seat = async (request: Partial<SeatRequest>): Promise<Player> => {
    const player = await Player.join(proxy.url, request);
    player.orders = fight;
    keepCount(player, count);
    players.push(player);
    return player;
  };
  const fillRoom = async (): Promise<unknown> => {
    const { roomId } = (await seat({ isPrivate: true })).room;
    return Promise.all(Array.from({ length: SEATS - 1 }, () => seat({ roomId })));
  };
  const play = async (): Promise<void> => {
    for (let passed = 0; count.seen < hits && passed < seconds; passed += 0.25) await pass(250);
  };
  try {
    await Promise.all([play(), ...Array.from({ length: rooms }, fillRoom)]);
    return { ...count };
  } finally {
    for (const player of players) player.leave();
    await pass(LAG.roundTrip * 2);
    proxy.close();
  }
}
