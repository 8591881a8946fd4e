import type { FireEvent } from "gunnery/2d";
import type { Round } from "../rules/rounds.js";
import type { BattleWorld, Unit } from "../rules/unit.js";
import { fireShot, SHOT_SHELLS, type Shot } from "./player-tank.js";
import type { RoomState, ShotState } from "./protocol.js";

/** Seconds that a shell may fly on here after its end on the server, to come to the same end by itself. */
const END_TOLERANCE = 0.04;

/** Flies the room's shots in a player's own world. */
export class ShotReplicator {
  /** The shell of each of the player's own shots, by the shot's `number`. */
  readonly own = new Map<number, number>();
  #world: BattleWorld;
  #units: Unit[];
  #ownUnit: number;
  #show: (event: FireEvent<Unit, Round>) => void;
  #shells = new WeakMap<ShotState, number>();

  /** `ownUnit` is the index of the player's unit. */
  constructor(world: BattleWorld, units: Unit[], ownUnit: number, show: (event: FireEvent<Unit, Round>) => void) {
    this.#world = world;
    this.#units = units;
    this.#ownUnit = ownUnit;
    this.#show = show;
  }

  /** Fires a shot of the player's at once, before the server has heard of it. */
  predict(shot: Shot): void {
    this.own.set(shot.number, this.#fire(this.#ownUnit, shot, 0));
  }

  /** Fires each shot whose time has come, as of that time, and takes out any shell that the server has seen end. */
  sync(shots: RoomState["shots"], now: number): void {
    for (const shot of shots.values()) {
      const age = now - shot.time;
      const predicted = shot.by === this.#ownUnit ? this.own.get(shot.number) : undefined;
      const shell = this.#shells.get(shot) ?? predicted;
      if (shell === undefined) {
        if (age >= 0 && age < this.#world.history) this.#shells.set(shot, this.#fire(shot.by, shot, age));
      } else if (shot.endedAt > 0 && now > shot.endedAt + END_TOLERANCE) this.#world.shells.remove(shell);
    }
  }

  #fire(by: number, shot: Shot, age: number): number {
    const unit = this.#units[by];
    const time = this.#world.time - age;
    const shell = fireShot(this.#world, unit, shot, time);
    const { data } = SHOT_SHELLS[shot.shell];
    if (!unit.gun || !data) return shell;
    this.#show({
      type: "fire",
      time,
      shell,
      data,
      position: { x: shot.x, y: shot.y },
      velocity: { x: shot.vx, y: shot.vy },
      team: unit.body.team,
      owner: unit.body,
      turret: unit.gun,
      target: undefined,
      aimPoint: undefined,
      flightTime: shot.lifetime,
    });
    return shell;
  }
}
