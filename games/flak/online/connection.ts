import { Client, CloseCode, type Room } from "@colyseus/sdk";
import { EXPELLED, IDLE, type JoinOptions, RECONNECT_SECONDS, ROOM, RoomState } from "./protocol.js";

export type FlakRoom = Room<unknown, RoomState>;

export interface Request extends JoinOptions {
  /** The room of a link. Without it, any open room will do, or a new one if that is private. */
  roomId?: string;
  /** The token of a seat that was held before the page was loaded again. */
  token?: string;
}

/** Why a connection is over for good. */
export type Ending = "expelled" | "idle" | "lost" | "left";

const DISMISSALS: Record<number, Ending | undefined> = { [EXPELLED]: "expelled", [IDLE]: "idle" };

/** Seconds without a word from the server, after which the line is taken to be dead. */
const PATIENCE = 5;

/** A seat in a room. Colyseus gets it back after a drop, and this says how that is going. */
export class Connection {
  readonly room: FlakRoom;
  ending: Ending | undefined;
  #silence = 0;
  #watch = setInterval(() => this.#listen(), 1000);

  /** Resolves once the room's state has come. `server` is the URL of the site's root. */
  static async open(server: string, { roomId, token, ...options }: Request): Promise<Connection> {
    const client = new Client(server);
    const join = (): Promise<FlakRoom> => {
      if (roomId) return client.joinById(roomId, options, RoomState);
      return options.isPrivate
        ? client.create(ROOM, options, RoomState)
        : client.joinOrCreate(ROOM, options, RoomState);
    };
    const connection = new Connection(await (token ? client.reconnect(token, RoomState).catch(join) : join()));
    await new Promise((resolve, reject) => {
      connection.room.onStateChange.once(resolve);
      connection.room.onLeave(() => reject(new Error("The server closed the connection.")));
    });
    return connection;
  }

  private constructor(room: FlakRoom) {
    this.room = room;
    Object.assign(room.reconnection, { minUptime: 0, maxDelay: 1000, maxRetries: RECONNECT_SECONDS + 3 });
    room.onStateChange(() => (this.#silence = 0));
    // An attempt that was under way may succeed after the player has gone.
    room.onReconnect(() => this.ending && room.leave());
    room.onLeave((code) => this.#end(DISMISSALS[code] ?? "lost"));
  }

  get isDropped(): boolean {
    return this.room.reconnection.isReconnecting;
  }

  /** Gives the seat to a bot at once. */
  leave(): void {
    this.#end("left");
    if (this.room.connection.isOpen) this.room.leave();
  }

  /** A line can die without closing. Seconds are counted and not timed, so that a page that stalls does not blame it. */
  #listen(): void {
    this.#silence++;
    if (this.#silence > PATIENCE + RECONNECT_SECONDS) this.#end("lost");
    else if (this.#silence === PATIENCE && !this.isDropped) this.room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  }

  #end(ending: Ending): void {
    this.ending ??= ending;
    Object.assign(this.room.reconnection, { enabled: false, maxRetries: 0 });
    clearInterval(this.#watch);
  }
}
