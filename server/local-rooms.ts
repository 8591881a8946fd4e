import { EventEmitter, once } from "node:events";
import { type IRoomCache, matchMaker } from "@colyseus/core";
import { PROTOCOL_VERSION, type Refusal, type SeatRequest } from "../games/flak/online/matchmaking.js";
import { FlakRoom, type RoomIdentity, type RoomSettings } from "./flak-room.js";

/** How long a room's link still works after its last player has gone. */
export const LINK_SECONDS = 1800;
const ROOM_TYPE = "flak";

/** The seat that a process could give. */
export interface Offer {
  /** In the room already. It is 0 for a room that would have to be created. */
  players: number;
  /** The share of the process's limit on rooms that is in use. */
  load: number;
}

export type SeatAnswer = { reservation: matchMaker.ISeatReservation } | { refusal: Refusal } | { needsNewRoom: true };

interface OpenRoom {
  room: FlakRoom;
  listing: IRoomCache;
}

/** Either a room that is running, or what a new one is to be. */
type Placement = { refusal: Refusal } | OpenRoom | { identity: RoomIdentity };

/** This process's rooms, and the links of rooms that have emptied. Opening such a link creates its room again. */
export class LocalRooms {
  #maxRooms: number;
  #rooms = new Map<string, OpenRoom>();
  #links = new Map<string, { identity: RoomIdentity; expiry: NodeJS.Timeout }>();
  #isDraining = false;
  #events = new EventEmitter();
  #lastReservation: Promise<unknown> = Promise.resolve();

  constructor(maxRooms: number, settings: RoomSettings) {
    this.#maxRooms = maxRooms;
    matchMaker.defineRoomType(ROOM_TYPE, FlakRoom, { settings }).on("dispose", (room) => this.#keepLink(room));
  }

  owns(roomId: string): boolean {
    return this.#rooms.has(roomId) || this.#links.has(roomId);
  }

  offer(request: SeatRequest): Offer | { refusal: Refusal } {
    const placement = this.#place(request);
    if ("refusal" in placement) return placement;
    return { players: "room" in placement ? placement.room.playerCount : 0, load: this.#rooms.size / this.#maxRooms };
  }

  /** Requests take turns, so that two can never both be given the last seat or the last room. */
  reserve(request: SeatRequest, mayCreate: boolean): Promise<SeatAnswer> {
    const answer = this.#lastReservation.then(() => this.#reserve(request, mayCreate));
    this.#lastReservation = answer.catch(() => {});
    return answer;
  }

  /** Resolves once every battle has finished. */
  async drain(): Promise<void> {
    this.#isDraining = true;
    await this.#lastReservation;
    for (const { room } of this.#rooms.values()) room.closeAfterBattle();
    while (this.#rooms.size > 0) await once(this.#events, "dispose");
  }

  #place({ version, roomId, isPrivate = false, key }: SeatRequest): Placement {
    if (roomId && !this.owns(roomId)) return { refusal: "missing" };
    const linked = roomId ? this.#rooms.get(roomId) : undefined;
    // A battle that is finishing still takes its own players back, and their friends.
    if (this.#isDraining && !linked) return { refusal: "restarting" };
    if (version !== PROTOCOL_VERSION) return { refusal: "outdated" };
    if (linked?.room.isClosed) return { refusal: "unavailable" };
    if (linked) return linked.room.hasSeatFor(key) ? linked : { refusal: "roomFull" };

    const open = roomId || isPrivate ? undefined : this.#fullestPublicRoom(key);
    if (open) return open;
    if (this.#rooms.size >= this.#maxRooms) return { refusal: "full" };
    return { identity: this.#links.get(roomId ?? "")?.identity ?? { isPrivate, creatorKey: key } };
  }

  #fullestPublicRoom(key: string): OpenRoom | undefined {
    return [...this.#rooms.values()]
      .filter(({ room }) => !room.identity.isPrivate && !room.isClosed && !room.state.isOver && room.hasSeatFor(key))
      .sort((a, b) => b.room.playerCount - a.room.playerCount)[0];
  }

  async #reserve(request: SeatRequest, mayCreate: boolean): Promise<SeatAnswer> {
    const placement = this.#place(request);
    if ("refusal" in placement) return placement;
    if ("identity" in placement && !mayCreate) return { needsNewRoom: true };
    const { room, listing } = "room" in placement ? placement : await this.#create(placement.identity);
    const { key, name } = request;
    room.holdSeatFor(key);
    return { reservation: await matchMaker.reserveSeatFor(listing, { key, name }) };
  }

  async #create(identity: RoomIdentity): Promise<OpenRoom> {
    const listing = await matchMaker.createRoom(ROOM_TYPE, { identity });
    const { roomId } = listing;
    const open = { room: matchMaker.getLocalRoomById(roomId) as FlakRoom, listing };
    this.#rooms.set(roomId, open);
    clearTimeout(this.#links.get(roomId)?.expiry);
    this.#links.delete(roomId);
    return open;
  }

  #keepLink({ roomId, identity }: FlakRoom): void {
    this.#rooms.delete(roomId);
    const expiry = setTimeout(() => this.#links.delete(roomId), 1000 * LINK_SECONDS).unref();
    this.#links.set(roomId, { identity: { ...identity, roomId }, expiry });
    this.#events.emit("dispose");
  }
}
