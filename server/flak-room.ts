import {
  type Client,
  CloseCode,
  type Deferred,
  ErrorCode,
  Room,
  type RoomException,
  ServerError,
} from "@colyseus/core";
import type { SeatRequest } from "../games/flak/online/matchmaking.js";
import {
  Controls,
  KICK_CODES,
  RECONNECT_SECONDS,
  type RoomState,
  type SeatState,
  TICK_RATE,
} from "../games/flak/online/protocol.js";
import { IdleTimer } from "./idle-timer.js";
import { InputLimiter } from "./input-limiter.js";
import { LagCompensation } from "./lag-compensation.js";
import { Match } from "./match.js";
import { createRoomState, isEveryoneReady, Seating } from "./seating.js";
import { areValidControls, isPlausibleTime, MAX_MESSAGES_PER_SECOND, watchMessages } from "./validation.js";

export interface RoomSettings {
  /** The most lag that a shot is forgiven. With 0, a shot is fired when it arrives. */
  rewindMs: number;
  /** How long a player who does nothing keeps a seat. With 0, there is no limit. */
  idleSeconds: number;
}

/** What a room's link stands for. It outlasts the room. */
export interface RoomIdentity {
  /** Given when a link brings its room back. */
  roomId?: string;
  /** A private room is found only by its link, and waits for its host to start. */
  isPrivate: boolean;
  creatorKey: string;
}

interface Player {
  key: string;
  seat: SeatState;
  limiter: InputLimiter;
  idleTimer: IdleTimer;
  /** When the connection was last lost. */
  droppedAt: number;
  reconnection?: Deferred<Client>;
}

/** How long the first player to ask for another battle waits for the rest. */
const REMATCH_SECONDS = 15;
/** How long a dropped player's seat is kept before the start. A phone drops while its owner sends the link. */
export const WAITING_RECONNECT_SECONDS = 180;
/** How long the last result is shown before a room closes for a restart. */
const LAST_RESULT_SECONDS = 8;

/** Seats players, checks what they send, and runs one battle after another for them. */
export class FlakRoom extends Room<{ state: RoomState; input: Controls }> {
  // `Seating` counts the players, and so decides when the room is full or empty.
  override autoDispose = false;
  override state = createRoomState();
  override inputs = this.defineInput(Controls, { bufferMaxSize: MAX_MESSAGES_PER_SECOND });
  identity!: RoomIdentity;
  settings!: RoomSettings;
  /** Colyseus may take some seconds more to dispose of it. */
  isClosed = false;
  #seating!: Seating;
  #lagCompensation!: LagCompensation;
  /** There is none until a player connects. */
  #match: Match | undefined;
  /** By session id. */
  #players = new Map<string, Player>();
  #rematchAt = Infinity;

  get playerCount(): number {
    return this.#seating.playerCount;
  }

  hasSeatFor(key: string): boolean {
    return this.#seating.hasSeatFor(key);
  }

  holdSeatFor(key: string): void {
    this.#seating.hold(key, this.#now + this.seatReservationTimeout);
  }

  closeAfterBattle(): void {
    this.state.isClosing = true;
  }

  override onCreate({ settings, identity }: { settings: RoomSettings; identity?: RoomIdentity }): void {
    if (!identity) throw new TypeError("A room needs an identity");
    this.roomId = identity.roomId ?? this.roomId;
    this.identity = identity;
    this.settings = { ...settings };
    this.#seating = new Seating(this.state, identity.creatorKey);
    this.#lagCompensation = new LagCompensation(this.allowRewindState({ maxRewindMs: settings.rewindMs }), this.state);
    this.setFixedTimestep(() => this.#tick(), TICK_RATE);
  }

  /** A key that is seated already gets its tank back, as after a reload, and its old connection is closed. */
  override onJoin(client: Client, { key, name }: Pick<SeatRequest, "key" | "name">): void {
    if (!this.hasSeatFor(key)) throw new ServerError(ErrorCode.MATCHMAKE_EXPIRED, "The seat is no longer held.");
    if (!this.#match) this.#startMatch(this.identity.isPrivate);
    for (const [sessionId, other] of this.#players) if (other.key === key) this.#kick(sessionId, KICK_CODES.replaced);
    const seat = this.#seating.take(key, client.sessionId, name);
    const player = { key, seat, limiter: new InputLimiter(), idleTimer: new IdleTimer(), droppedAt: 0 };
    this.#players.set(client.sessionId, player);
    this.#watch(client);
  }

  override onDrop(client: Client): void {
    const player = this.#markAway(client);
    if (!player) return;
    player.reconnection = this.allowReconnection(client, "manual");
    player.reconnection.catch(() => {});
  }

  override onReconnect(client: Client): void {
    const player = this.#players.get(client.sessionId);
    if (player) player.seat.isAway = false;
    this.#watch(client);
  }

  /** Colyseus also calls this for a connection that broke while it was being set up. That player may yet return. */
  override onLeave(client: Client, code?: number): void {
    if (code === CloseCode.CONSENTED) this.#unseat(client.sessionId, code);
    else this.#markAway(client);
  }

  /** A fault in one battle ends that room, and not the process. */
  override onUncaughtException(error: RoomException, method: string): void {
    if (error.cause instanceof ServerError) return;
    console.error(error);
    if (method === "setFixedTimestep") this.#close(CloseCode.WITH_ERROR);
  }

  /** In seconds. */
  get #now(): number {
    return this.clock.elapsedTime / 1000;
  }

  get #isBattleOn(): boolean {
    return this.#match !== undefined && !this.state.isWaiting && !this.state.isOver;
  }

  #tick(): void {
    if (this.isClosed) return;
    const match = this.#match;
    this.#seating.expireHolds(this.#now);
    if (match) {
      for (const [sessionId, player] of this.#players) {
        this.#applyInputs(sessionId, player, match);
        this.#checkPresence(sessionId, player);
      }
      match.step();
    }
    if (this.playerCount === 0) this.#close(CloseCode.CONSENTED);
    else if (this.#isBattleOn) this.#rematchAt = Infinity;
    else if (!this.state.isClosing) this.#startIfReady();
    else if (!this.state.isOver || this.state.time > this.state.endedAt + LAST_RESULT_SECONDS) {
      this.#close(CloseCode.SERVER_SHUTDOWN);
    }
  }

  #applyInputs(sessionId: string, { seat, limiter, idleTimer }: Player, match: Match): void {
    const inputs = this.inputs.get(sessionId);
    for (const controls of limiter.take(inputs)) {
      if (!areValidControls(controls) || !isPlausibleTime(inputs.renderTime, this.clock.elapsedTime)) {
        this.#unseat(sessionId, KICK_CODES.invalidInput, "controls or a time that no player could give");
        return;
      }
      match.applyInput(seat, controls, this.#lagCompensation.of(seat));
      idleTimer.note(controls);
    }
  }

  /** Frees the seat of a player who has been away or idle for too long. */
  #checkPresence(sessionId: string, { seat, idleTimer, droppedAt }: Player): void {
    if (seat.isAway) {
      const limit = this.state.isWaiting ? WAITING_RECONNECT_SECONDS : RECONNECT_SECONDS;
      if (this.#now > droppedAt + limit) this.#unseat(sessionId, CloseCode.FAILED_TO_RECONNECT);
      return;
    }
    idleTimer.tick({ isBattleOn: this.#isBattleOn, isAlone: this.#players.size === 1 });
    if (idleTimer.hasExpired(this.settings.idleSeconds)) this.#unseat(sessionId, KICK_CODES.idle);
  }

  #startIfReady(): void {
    const { seats, isWaiting } = this.state;
    if (isWaiting) {
      if (seats.some(({ isHost, isReady }) => isHost && isReady)) this.#startMatch(false);
      return;
    }
    const isAnyoneReady = seats.some(({ isReady }) => isReady);
    this.#rematchAt = isAnyoneReady ? Math.min(this.#rematchAt, this.#now + REMATCH_SECONDS) : Infinity;
    if (isEveryoneReady(this.state) || this.#now >= this.#rematchAt) this.#startMatch(false);
  }

  #startMatch(isWaiting: boolean): void {
    this.#match = new Match(this.state, this.settings.rewindMs / 1000, isWaiting);
    this.#seating.forgetFigures();
    // The battle closes every menu, even on a hidden page that cannot say so.
    for (const { idleTimer } of this.#players.values()) idleTimer.isInMenu = false;
  }

  #close(closeCode: number): void {
    this.isClosed = true;
    this.disconnect(closeCode);
  }

  #watch({ ref, sessionId }: Client): void {
    watchMessages(ref, (reason) => this.#unseat(sessionId, KICK_CODES.invalidInput, reason));
  }

  #markAway({ sessionId }: Client): Player | undefined {
    const player = this.#players.get(sessionId);
    if (!player) return;
    if (!player.seat.isAway) player.droppedAt = this.#now;
    player.seat.isAway = true;
    return player;
  }

  /** Gives a player's tank to a bot. */
  #unseat(sessionId: string, closeCode: number, reason?: string): void {
    const player = this.#players.get(sessionId);
    if (!player) return;
    this.#kick(sessionId, closeCode, reason);
    this.#seating.release(player.key);
  }

  /** Ends a session for good. The player is forgotten first, so that `onDrop` keeps nothing for it. */
  #kick(sessionId: string, closeCode: number, reason?: string): void {
    this.#players.get(sessionId)?.reconnection?.reject();
    this.#players.delete(sessionId);
    this.kickClient(sessionId, closeCode, reason);
  }
}
