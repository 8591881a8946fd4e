import { MathUtils } from "three";
import type { Controls } from "../common/controls.js";
import type { Input } from "../common/input.js";
import type { Battle } from "./rules/battle.js";
import { type Contact, findContacts, layGuns } from "./rules/director.js";
import { Telegraph } from "./rules/telegraph.js";
import { type Aim, MOUSE_ASSIST, STICK_ASSIST, takeAim } from "./sight.js";
import { type ChaseCamera, type ScreenPoint, SIGHT_LINE } from "./view/camera.js";

export type Action = "fire" | "zoom";

export const CONTROLS: Controls<Action> = {
  move: "Throttle, rudder",
  aim: "Aim, look round",
  touchAim: "Look round",
  actions: {
    fire: { label: "Fire", mouse: 0, keys: ["Space"], pad: "RT", touch: true },
    zoom: { label: "Zoom", mouse: 2, keys: ["KeyZ"], pad: "LT", touch: true },
  },
};

/** Radians a second that the view turns, at most. */
const LOOK_RATE = 1.7;
/** The mouse turns the view once it is this far from the middle toward either edge. */
const EDGE = 0.62;
/** A click waits this long for the guns to bear and load. */
const CLICK_SECONDS = 0.35;

/** Turns the player's input into orders for the ship, its guns and the camera. */
export class Command {
  sight: ScreenPoint = { x: 0.5, y: SIGHT_LINE };
  contacts: readonly Contact[] = [];
  aim: Aim | undefined;
  readonly #input: Input<Action>;
  readonly #battle: Battle;
  readonly #camera: ChaseCamera;
  /** Where the mouse was left by the menu. It does not turn the view until it has been moved. */
  readonly #parked: ScreenPoint;
  readonly #telegraph = new Telegraph();
  #zoomed = false;
  #firingUntil = 0;

  constructor(input: Input<Action>, battle: Battle, camera: ChaseCamera) {
    this.#input = input;
    this.#battle = battle;
    this.#camera = camera;
    this.#parked = { ...input.pointer };
  }

  update(seconds: number): void {
    const input = this.#input;
    const { player, world } = this.#battle;
    if (input.takePress("zoom")) this.#zoomed = !this.#zoomed;
    if (input.takePress("fire")) this.#firingUntil = world.time + CLICK_SECONDS;
    const byMouse = input.device === "keyboard";
    this.sight = byMouse ? input.pointer : { x: 0.5, y: SIGHT_LINE };
    this.contacts = findContacts(this.#battle);
    this.aim = takeAim(this.sight, byMouse ? MOUSE_ASSIST : STICK_ASSIST, this.#camera, player, this.contacts);
    const { point, contact, onMarker } = this.aim;
    const target = onMarker && !contact?.masked ? contact?.unit : undefined;
    layGuns(player, point, input.isHeld("fire") || world.time < this.#firingUntil, target);
    this.#steer(seconds);
    this.#look(byMouse ? this.#edgePush() : input.aim.x * Math.abs(input.aim.x), byMouse, seconds);
  }

  #steer(seconds: number): void {
    const { sailing, alive } = this.#battle.player;
    if (!sailing || !alive) return;
    const { x, y } = this.#input.move;
    // Only a firm push moves the throttle, so that a thumb working the rudder leaves it where it was set.
    const push = Math.abs(y) > 0.5 ? -Math.sign(y) : 0;
    sailing.helm.throttle = this.#telegraph.work(sailing.helm.throttle, push, seconds);
    sailing.helm.rudder = MathUtils.clamp(x * Math.SQRT2, -1, 1);
  }

  #edgePush(): number {
    const { x, y } = this.sight;
    if (!this.#input.pointerOnStage || (x === this.#parked.x && y === this.#parked.y)) return 0;
    const across = 2 * x - 1;
    return Math.sign(across) * MathUtils.smoothstep(Math.abs(across), EDGE, 1.05);
  }

  #look(push: number, byMouse: boolean, seconds: number): void {
    const camera = this.#camera;
    camera.bearing -= (push * LOOK_RATE * seconds) / camera.magnification;
    camera.zoom(this.#zoomed && !this.#battle.outcome, this.sight, seconds);
    // A stick's sight is fixed in the middle, so the view itself keeps to the enemy until it is pushed away.
    const held = !byMouse && push === 0 && this.aim?.contact?.lead;
    if (held) camera.swingToward(this.#battle.player.position, held, 4, seconds);
  }
}
