import { World, type WorldEvent } from "gunnery/2d";
import { distance, nearest } from "../../games/common/vectors.js";
import { Connection } from "../../games/flak/online/connection.js";
import { ARENA } from "../../games/flak/online/match-rules.js";
import { createPlayerKey, reserveSeat, type SeatRequest } from "../../games/flak/online/matchmaking.js";
import { Replica } from "../../games/flak/online/replica.js";
import { Autopilot } from "../../games/flak/rules/autopilot.js";
import { Battlefield } from "../../games/flak/rules/battlefield.js";
import { HALT } from "../../games/flak/rules/driver.js";
import type { Round } from "../../games/flak/rules/rounds.js";
import { Router } from "../../games/flak/rules/router.js";
import type { Orders, Unit } from "../../games/flak/rules/unit.js";

const ROUTER = new Router(new Battlefield(new World(), ARENA).world, ARENA);
const pilots = new WeakMap<Unit, Autopilot>();

/** Takes a seat as the page does. Without a `key`, it is a new player. */
export async function connect(url: string, request: Partial<SeatRequest> = {}): Promise<Connection> {
  return Connection.open(url, await reserveSeat(url, { name: "Tester", key: createPlayerKey(), ...request }));
}

/** The page's own client with no picture, at 40 frames a second. */
export class Player {
  readonly connection: Connection;
  replica: Replica;
  orders: (replica: Replica) => Orders = () => HALT;
  /** As the host of a private room, it starts the battle at once. */
  startsBattle = true;
  onEvent: (event: WorldEvent<Unit, Round>) => void = () => {};
  #frames = setInterval(() => this.#frame(), 1000 / 40).unref();

  static async join(url: string, request: Partial<SeatRequest> = {}): Promise<Player> {
    return new Player(await connect(url, request));
  }

  constructor(connection: Connection) {
    this.connection = connection;
    this.replica = this.#replicate();
  }

  get room(): Connection["room"] {
    return this.connection.room;
  }

  get isInBattle(): boolean {
    const { isWaiting, startedAt } = this.room.state;
    return !isWaiting && startedAt === this.replica.startedAt;
  }

  /** The server's record of its tank. */
  get record(): Connection["room"]["state"]["units"][number] {
    return this.room.state.units[this.replica.seat.unit];
  }

  /** It draws no more frames, and so sends nothing. */
  freeze(): void {
    clearInterval(this.#frames);
  }

  leave(): void {
    this.freeze();
    this.connection.leave();
  }

  #replicate(): Replica {
    const replica = new Replica(this.room);
    replica.listener = { showEvent: (event) => this.onEvent(event), showNews: () => {} };
    return replica;
  }

  #frame(): void {
    if (this.connection.closeReason) return;
    if (this.room.state.startedAt !== this.replica.startedAt) {
      this.replica.dispose();
      this.replica = this.#replicate();
    }
    if (this.room.state.isWaiting) this.replica.isReady = this.startsBattle;
    this.replica.advance(performance.now(), this.orders(this.replica));
  }
}

/** Drives at the enemy, weaves when it is near, and leads the nearest tank that it can see. */
export function fight(replica: Replica): Orders {
  const { player, enemies, world } = replica;
  replica.isReady = true;
  if (!player.isAlive) return HALT;
  const shotAt = ({ body }: Unit) => player.gun?.solve(body);
  const tanks = enemies.filter(({ kind, position }) => kind === "player" && distance(position, player.position) < 400);
  const target = nearest(player.position, tanks.filter(shotAt));
  if (target) {
    const side = Math.floor(world.time / 1.3) % 2 === 0 ? 1 : -1;
    const { x, y } = target.position;
    const across = side / distance(target.position, player.position);
    const move = { x: (player.position.y - y) * across, y: (x - player.position.x) * across };
    return { move, aim: shotAt(target)?.aimPoint, fire: true };
  }
  const pilot = pilots.get(player) ?? new Autopilot(replica, ROUTER, player);
  pilots.set(player, pilot);
  return pilot.orders();
}
