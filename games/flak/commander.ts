import { angleDelta, type Vector } from "gunnery/2d";
import type { Input } from "../common/input.js";
import { ahead, bearing, distance, nearest } from "../common/vectors.js";
import type { Action } from "./controls.js";
import type { Battle } from "./rules/battle.js";
import { PLAYER_ROUNDS } from "./rules/magazine.js";
import { PLAYER_RANGE } from "./rules/rounds.js";
import type { Orders, Unit } from "./rules/unit.js";

/** Seconds for which a press waits on a gun that is still turning or loading. Less than a reload: one press, one shot. */
const PATIENCE = 0.6;
/** A stick is coarser than a mouse, so it snaps to an enemy within this many radians. */
const ASSIST = 0.13;

/** Turns what the player does, on any device, into orders for the tank. */
export class Commander {
  #input: Input<Action>;
  #battle: Battle;
  /** Where the right stick last pointed. */
  #stick: { angle: number; push: number };
  #wasAiming = false;
  #firedAt = -Infinity;

  constructor(input: Input<Action>, battle: Battle) {
    this.#input = input;
    this.#battle = battle;
    this.#stick = { angle: battle.player.angle, push: 0.6 };
  }

  /** `mouse` is where the pointer is in the world. */
  orders(mouse: Vector, seconds: number): Orders {
    const input = this.#input;
    const { magazine, world } = this.#battle;
    if (input.takePress("nextRound")) magazine.selectNext();
    for (const round of PLAYER_ROUNDS) if (input.takePress(round)) magazine.select(round);

    const push = Math.hypot(input.aim.x, input.aim.y);
    const isAiming = push > 0;
    if (isAiming) this.#stick = { angle: Math.atan2(input.aim.y, input.aim.x), push };
    const hasLifted = input.device === "touch" && this.#wasAiming && !isAiming;
    this.#wasAiming = isAiming;
    if (input.takePress("fire") || hasLifted) this.#firedAt = world.time;

    const aim = input.device === "keyboard" ? mouse : this.#stickAim(seconds);
    return { move: input.move, aim, fire: input.isHeld("fire") || world.time - this.#firedAt < PATIENCE };
  }

  #stickAim(seconds: number): Vector {
    const { player, magazine, enemies } = this.#battle;
    const { angle, push } = this.#stick;
    // From where the tank is about to be, or the gun would trail by a frame.
    const pivot = ahead(player.position, player.angle, player.speed * seconds);
    // How far the stick is pushed sets a mortar's range.
    if (magazine.selected === "mortar") return ahead(pivot, angle, push * PLAYER_RANGE);
    const isInSights = ({ position }: Unit): boolean =>
      distance(player.position, position) < PLAYER_RANGE &&
      Math.abs(angleDelta(angle, bearing(player.position, position))) < ASSIST;
    const enemy = magazine.selected === "explosive" ? nearest(player.position, enemies.filter(isInSights)) : undefined;
    return enemy?.position ?? ahead(pivot, angle, 0.85 * PLAYER_RANGE);
  }
}
