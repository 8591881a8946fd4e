import { type Client, ErrorCode, matchMaker, Room, type RoomException, ServerError } from "@colyseus/core";
import { SEATS } from "../games/flak/online/match-rules.js";
import {
  Controls,
  EXPELLED,
  IDLE,
  type JoinOptions,
  MAX_NAME_LENGTH,
  RECONNECT_SECONDS,
  RoomState,
  type SeatState,
  TICK_RATE,
} from "../games/flak/online/protocol.js";
import { IdleTimer } from "./idle-timer.js";
import { InputLimiter } from "./input-limiter.js";
import { LagCompensation } from "./lag-compensation.js";
import { Match } from "./match.js";
import { isRematchAgreed, populate, takeSeat, vacate } from "./seating.js";
import {
  areJoinOptions,
  areValidControls,
  isPlausibleTime,
  isWellFormed,
  MAX_MESSAGES_PER_SECOND,
} from "./validation.js";

export interface RoomSettings {
  /** The most milliseconds of lag that a shot is forgiven. With 0, it is fired when it arrives. */
  rewind: number;
  /** That one process holds. */
  mostRooms: number;
  /** Seconds for which a player who does nothing keeps a seat. With 0, it is kept for good. */
  idleLimit: number;
}

/** Milliseconds for which the first to ask for another battle waits for the rest. */
const REMATCH_WAIT = 15_000;

/** Seats players, checks what they send, and runs one battle after another for them. */
export class FlakRoom extends Room<{ state: RoomState; input: Controls }> {
  override maxClients = SEATS;
  override state = populate(new RoomState());
  override inputs = this.defineInput(Controls, { bufferMaxSize: MAX_MESSAGES_PER_SECOND });
  idleLimit = 0;
  #rewindSeconds = 0;
  #lagCompensation!: LagCompensation;
  /** There is none until someone sits down, so a room that is only booked costs nothing. */
  #match: Match | undefined;
  #players = new Map<string, { seat: SeatState; limiter: InputLimiter; idleTimer: IdleTimer }>();
  #rematchAt = Infinity;

  static override async onAuth(_token: string, options: unknown): Promise<boolean> {
    if (areJoinOptions(options)) return true;
    throw new ServerError(ErrorCode.AUTH_FAILED, `A player needs a name of 1 to ${MAX_NAME_LENGTH} letters.`);
  }

  override async onCreate(options: RoomSettings & Partial<JoinOptions>): Promise<void> {
    const { rewind, mostRooms, idleLimit, isPrivate } = options;
    if (matchMaker.stats.local.roomCount >= mostRooms) {
      throw new ServerError(ErrorCode.APPLICATION_ERROR, "The server is full.");
    }
    this.idleLimit = idleLimit;
    this.#rewindSeconds = rewind / 1000;
    this.#lagCompensation = new LagCompensation(this.allowRewindState({ maxRewindMs: rewind }), this.state);
    this.setFixedTimestep(() => this.#tick(), TICK_RATE);
    await this.setPrivate(isPrivate === true);
  }

  override onJoin(client: Client, { name }: JoinOptions): void {
    this.#match ??= new Match(this.state, this.#rewindSeconds);
    const seat = takeSeat(this.state, client.sessionId, name);
    this.#players.set(client.sessionId, { seat, limiter: new InputLimiter(), idleTimer: new IdleTimer() });
    this.#guard(client);
  }

  override onDrop(client: Client, code?: number): void {
    if (code === EXPELLED || code === IDLE) return;
    this.#setAway(client, true);
    // If the time runs out, Colyseus calls `onLeave`.
    this.allowReconnection(client, RECONNECT_SECONDS).catch(() => {});
  }

  override onReconnect(client: Client): void {
    this.#setAway(client, false);
    this.#guard(client);
  }

  override onLeave({ sessionId }: Client): void {
    const player = this.#players.get(sessionId);
    if (player) vacate(player.seat);
    this.#players.delete(sessionId);
  }

  /** A fault in one battle ends that room, and not the process. */
  override onUncaughtException(error: RoomException, method: string): void {
    if (error.cause instanceof ServerError) return;
    console.error(error);
    if (method === "setFixedTimestep") this.disconnect();
  }

  #tick(): void {
    if (!this.#match) return;
    for (const [sessionId, { seat, limiter, idleTimer }] of this.#players) {
      const inputs = this.inputs.get(sessionId);
      for (const controls of limiter.take(inputs)) {
        if (!areValidControls(controls)) this.#expel(sessionId, "controls that no player could give");
        else if (!isPlausibleTime(inputs.renderTime, this.clock.elapsedTime)) this.#expel(sessionId, "a false time");
        else this.#match.applyInput(seat, controls, this.#lagCompensation.of(seat));
        idleTimer.note(controls);
      }
      if (seat.isAway || seat.isReady) continue;
      idleTimer.tick(this.#players.size === 1);
      if (this.idleLimit > 0 && idleTimer.seconds > this.idleLimit) this.kickClient(sessionId, IDLE, "no orders");
    }
    this.#match.step();

    if (!this.state.seats.some(({ isReady }) => isReady)) this.#rematchAt = Infinity;
    else this.#rematchAt = Math.min(this.#rematchAt, this.clock.elapsedTime + REMATCH_WAIT);
    if (isRematchAgreed(this.state) || this.clock.elapsedTime >= this.#rematchAt) {
      this.#match = new Match(this.state, this.#rewindSeconds);
    }
  }

  /** These listeners come before Colyseus's own, which ignores a client once it is expelled. */
  #guard({ ref, sessionId }: Client): void {
    let second = 0;
    let count = 0;
    ref.on("message", (message: Buffer) => {
      const now = Math.floor(performance.now() / 1000);
      count = now === second ? count + 1 : 1;
      second = now;
      if (count > MAX_MESSAGES_PER_SECOND) this.#expel(sessionId, "too many messages");
      else if (!isWellFormed(message)) this.#expel(sessionId, "a message that is not its controls");
    });
    // The socket refuses one that is too large, or is not a WebSocket frame.
    ref.on("error", ({ code }: NodeJS.ErrnoException) => {
      if (code?.startsWith("WS_ERR_")) this.#expel(sessionId, "a message that could not be read");
    });
  }

  #expel(sessionId: string, offence: string): void {
    this.kickClient(sessionId, EXPELLED, offence);
  }

  #setAway({ sessionId }: Client, isAway: boolean): void {
    const player = this.#players.get(sessionId);
    if (player) player.seat.isAway = isAway;
  }
}
