import type { FireEvent, WorldEvent } from "gunnery/2d";
import { SHOT_SHELLS, type Shot } from "../games/flak/online/player-tank.js";
import { NO_UNIT, type RoomState, ShotState } from "../games/flak/online/protocol.js";
import type { Round } from "../games/flak/rules/rounds.js";
import type { Unit } from "../games/flak/rules/unit.js";

/** Seconds for which a shot is kept after its end, so that the shortest is in at least one patch. */
const RETENTION_SECONDS = 1;

/** Keeps a battle's fire events in the room's state, where a player who joins late finds them too. */
export class ShotLog {
  #shots: RoomState["shots"];
  #units: Unit[];

  constructor(shots: RoomState["shots"], units: Unit[]) {
    this.#shots = shots;
    this.#units = units;
    shots.clear();
  }

  add(id: number, by: number, shot: Shot, time: number): void {
    this.#shots.set(String(id), new ShotState({ ...shot, by, time }));
  }

  note(event: WorldEvent<Unit, Round>): void {
    if (event.type === "fire") this.#addTurrets(event);
    const shot = this.#shots.get(String(event.shell));
    if (!shot || event.type === "fire") return;
    if (event.type === "hit" && event.body.data && shot.struck === NO_UNIT) {
      shot.struck = this.#units.indexOf(event.body.data);
    }
    // 0 would mean that it still flies.
    if (event.type === "expire" || event.outcome === "stop") shot.endedAt = Math.max(event.time, 0.001);
  }

  prune(now: number): void {
    for (const [id, { endedAt }] of this.#shots)
      if (endedAt > 0 && endedAt < now - RETENTION_SECONDS) this.#shots.delete(id);
  }

  #addTurrets({ shell: id, owner, data, position, velocity, time }: FireEvent<Unit, Round>): void {
    const shell = SHOT_SHELLS.findIndex((candidate) => candidate.data === data);
    const { lifetime = 0 } = SHOT_SHELLS[shell];
    const by = this.#units.findIndex(({ body }) => body === owner);
    this.add(id, by, { ...position, vx: velocity.x, vy: velocity.y, shell, lifetime, number: 0 }, time);
  }
}
