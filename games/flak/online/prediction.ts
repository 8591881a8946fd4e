import { type InputHandle, Predict, type Reconciler, type StepContext } from "@colyseus/sdk";
import type { FlakRoom } from "./connection.js";
import { Controls, MAX_PENDING_INPUTS, type UnitState } from "./protocol.js";

/** Milliseconds by which the others are shown late, so that there is always a patch to move toward. */
const INTERPOLATION_DELAY = 100;
/** A correction of more units than this is a jump, as to a new tank, and is not smoothed. */
const SNAP_DISTANCE = 100;
const POSE = ["x", "y", "angle", "gunAngle"] as const;

export type Pose = Pick<UnitState, (typeof POSE)[number] | "speed" | "reloadLeft">;
type InputValues = Pick<Controls, "moveX" | "moveY" | "aimX" | "aimY" | "fire" | "round" | "isReady" | "isInMenu">;

/** Colyseus's prediction, set up for Flak: the player's tank ahead of the server, and all else a little behind. */
export class Prediction {
  #room: FlakRoom;
  #own: UnitState;
  #predict: Predict;
  #input: InputHandle<Controls>;
  #reconciler: Reconciler<UnitState>;

  /** `step` is one tick of the player's tank. It is run again for each input that a correction undoes. */
  constructor(
    room: FlakRoom,
    own: UnitState,
    step: (state: UnitState, controls: Controls, context: StepContext) => void,
  ) {
    this.#room = room;
    this.#own = own;
    this.#input = room.input({ type: Controls });
    this.#predict = Predict.get(room, { mode: "lerp", delay: INTERPOLATION_DELAY });
    this.#predict.attach(room.state, { fields: ["time"] });
    for (const unit of room.state.units) if (unit !== own) this.#predict.attach(unit, { fields: POSE });
    this.#reconciler = this.#predict.reconciler(own, {
      input: this.#input,
      snap: SNAP_DISTANCE,
      step: (context, state, controls) => step(state, controls as Controls, context),
    });
  }

  /** The room's time that is on the screen. Each input is stamped with it. */
  get time(): number {
    return this.#predict.value(this.#room.state, "time");
  }

  /** The player's tank, once the server has applied all that has been sent. */
  get own(): UnitState {
    return this.#reconciler.state;
  }

  /** Call it on every frame, before anything is read. It sends as many inputs as are due. */
  send(now: number, values: InputValues): void {
    const input = this.#input;
    for (let due = this.#predict.tick(now); due > 0; due--) {
      if (this.#room.reconnection.isReconnecting || input.pendingCount >= MAX_PENDING_INPUTS) return;
      Object.assign(input.data, values);
      input.send();
    }
  }

  poseOf(unit: UnitState): Pose {
    const [x, y, angle, gunAngle] = POSE.map((field) => this.#predict.value(unit, field));
    const { speed, reloadLeft } = unit === this.#own ? this.own : unit;
    return { x, y, angle, gunAngle, speed, reloadLeft };
  }

  dispose(): void {
    this.#reconciler.dispose();
    this.#predict.dispose();
  }
}
