import { Client, CloseCode, type Room, type SeatReservation } from "@colyseus/sdk";
import { KICK_CODES, RECONNECT_SECONDS, RoomState } from "./protocol.js";

export type FlakRoom = Room<unknown, RoomState>;

/** Why a connection is over for good. */
export type CloseReason = keyof typeof KICK_CODES | "shutdown" | "lost" | "left";

const CLOSE_REASONS: Record<number, CloseReason | undefined> = {
  [KICK_CODES.invalidInput]: "invalidInput",
  [KICK_CODES.idle]: "idle",
  [KICK_CODES.replaced]: "replaced",
  [CloseCode.SERVER_SHUTDOWN]: "shutdown",
};

/** After this long without a patch, the socket is taken to be dead. */
const TIMEOUT_SECONDS = 5;

/** The connection to a room. Colyseus reconnects after a drop, and this says how that is going. */
export class Connection {
  readonly room: FlakRoom;
  closeReason: CloseReason | undefined;
  #silentSeconds = 0;
  #watchdog = setInterval(() => this.#checkSilence(), 1000);

  /** Resolves once the room's state has come. `server` is the URL of the site's root. */
  static async open(server: string, reservation: SeatReservation): Promise<Connection> {
    const connection = new Connection(await new Client(server).consumeSeatReservation(reservation, RoomState));
    await new Promise((resolve, reject) => {
      connection.room.onStateChange.once(resolve);
      connection.room.onLeave(() => reject(new Error("The server closed the connection.")));
    });
    return connection;
  }

  private constructor(room: FlakRoom) {
    this.room = room;
    Object.assign(room.reconnection, { minUptime: 0, maxDelay: 1000, maxRetries: RECONNECT_SECONDS + 3 });
    room.onStateChange(() => (this.#silentSeconds = 0));
    // An attempt that was under way may succeed after the player has gone.
    room.onReconnect(() => this.closeReason && room.leave());
    room.onLeave((code) => this.#close(CLOSE_REASONS[code] ?? "lost"));
  }

  get isDropped(): boolean {
    return this.room.reconnection.isReconnecting;
  }

  /** Gives the seat to a bot at once. */
  leave(): void {
    this.#close("left");
    if (this.room.connection.isOpen) this.room.leave();
  }

  /** A socket can die without closing. Seconds are counted and not timed, so that a stalled page does not blame it. */
  #checkSilence(): void {
    this.#silentSeconds++;
    if (this.#silentSeconds > TIMEOUT_SECONDS + RECONNECT_SECONDS) this.#close("lost");
    else if (this.#silentSeconds === TIMEOUT_SECONDS && !this.isDropped) {
      this.room.connection.close(CloseCode.MAY_TRY_RECONNECT);
    }
  }

  #close(reason: CloseReason): void {
    this.closeReason ??= reason;
    Object.assign(this.room.reconnection, { enabled: false, maxRetries: 0 });
    clearInterval(this.#watchdog);
  }
}
