import type { Refusal, SeatRequest } from "../games/flak/online/matchmaking.js";
import type { LocalRooms, Offer, SeatAnswer } from "./local-rooms.js";
import { RedisBus } from "./redis-bus.js";

/** What one process can ask of another. */
type Remote = Pick<LocalRooms, "offer" | "reserve">;

/** When processes refuse for different reasons, the player is told the first of these that applies. */
const REFUSAL_ORDER: Refusal[] = ["roomFull", "unavailable", "full", "outdated", "restarting", "missing"];

/**
 * Finds a player a seat, in this process or in another. It asks every process for an offer and takes the best.
 * Nothing is stored in Redis, so there is nothing to go stale or to restore after an outage.
 */
export class Matchmaker {
  /** Resolves once Redis has been tried, whether or not it answered. */
  readonly ready: Promise<unknown> | undefined;
  #rooms: LocalRooms;
  #bus: RedisBus<Remote> | undefined;

  constructor(rooms: LocalRooms, redisUrl: string | undefined) {
    this.#rooms = rooms;
    if (!redisUrl) return;
    this.#bus = new RedisBus<Remote>(redisUrl, {
      offer: (request) => rooms.offer(request),
      reserve: (request, mayCreate) => rooms.reserve(request, mayCreate),
    });
    this.ready = this.#bus.ready;
  }

  async findSeat(request: SeatRequest, mayCreate: boolean): Promise<SeatAnswer> {
    const bus = this.#bus;
    // A link to one of this process's own rooms works even while Redis is down.
    if (!bus || (request.roomId && this.#rooms.owns(request.roomId))) return this.#rooms.reserve(request, mayCreate);

    const { replies, isComplete } = await bus.callAll("offer", request);
    const refusals: Refusal[] = isComplete ? [] : ["unavailable"];
    const candidates: (Offer & { processId: string })[] = [];
    for (const [processId, reply] of replies) {
      if ("refusal" in reply) refusals.push(reply.refusal);
      else candidates.push({ ...reply, processId });
    }
    // Every process breaks a tie the same way, so two strangers who ask at the same moment meet in one room.
    candidates.sort((a, b) => b.players - a.players || a.load - b.load || (a.processId < b.processId ? -1 : 1));
    for (const { processId } of candidates) {
      const answer = (await bus.call(processId, "reserve", request, mayCreate)) ?? { refusal: "unavailable" };
      if (!("refusal" in answer)) return answer;
      refusals.push(answer.refusal);
    }
    return { refusal: REFUSAL_ORDER.find((refusal) => refusals.includes(refusal)) ?? "unavailable" };
  }

  close(): void {
    this.#bus?.close();
  }
}
