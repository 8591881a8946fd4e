import { angleDelta, type Vector } from "gunnery/2d";
import { FIRM_THUMB } from "../common/controls.js";
import type { Input } from "../common/input.js";
import { ahead, bearing, distance, nearest } from "../common/vectors.js";
import type { Action } from "./controls.js";
import type { Viewpoint } from "./rules/battlefield.js";
import { PLAYER_ROUNDS } from "./rules/magazine.js";
import { PLAYER_RANGE } from "./rules/rounds.js";
import type { Orders, Unit } from "./rules/unit.js";

/** Seconds for which a press outlasts the reload: enough for the gun to turn right round. */
const PATIENCE = 0.75;
/** A stick is coarser than a mouse, so it snaps to an enemy within this many radians. */
const ASSIST = 0.13;

/** Turns what the player does, on any device, into orders for the tank. */
export class Commander {
  #input: Input<Action>;
  #battle: Viewpoint;
  /** Where the right stick last pointed. */
  #stick: { angle: number; push: number };
  /** A press waits for the gun, until this time or until the tally of shots has moved on. */
  #press: { until: number; shots: number } | undefined;

  constructor(input: Input<Action>, battle: Viewpoint) {
    this.#input = input;
    this.#battle = battle;
    this.#stick = { angle: battle.player.angle, push: 0.6 };
  }

  /** `mouse` is where the pointer is in the world. */
  orders(mouse: Vector, seconds: number): Orders {
    const input = this.#input;
    const { magazine, world, player, tally } = this.#battle;
    if (input.takePress("nextRound")) magazine.selectNext();
    for (const round of PLAYER_ROUNDS) if (input.takePress(round)) magazine.select(round);

    const lift = input.takeLift();
    const { x, y } = lift ?? input.aim;
    if (x || y) this.#stick = { angle: Math.atan2(y, x), push: Math.hypot(x, y) };
    if (input.takePress("fire") || lift) {
      this.#press = { until: world.time + (player.gun?.reloadLeft ?? 0) + PATIENCE, shots: tally.shots };
    }
    const isWaiting = this.#press?.shots === tally.shots && world.time < this.#press.until;

    const aim = input.device === "keyboard" ? mouse : this.#stickAim(seconds);
    return { move: input.move, aim, fire: input.isHeld("fire") || isWaiting };
  }

  /** Forgets a press that is still waiting for the gun. */
  holdFire(): void {
    this.#press = undefined;
  }

  #stickAim(seconds: number): Vector {
    const { player, magazine, enemies } = this.#battle;
    const { angle, push } = this.#stick;
    // From where the tank is about to be, or the gun would trail by a frame.
    const pivot = ahead(player.position, player.angle, player.speed * seconds);
    // How far the stick is pushed sets a mortar's range, which is never so short that the burst reaches the tank.
    if (magazine.selected === "mortar") return ahead(pivot, angle, Math.max(push, FIRM_THUMB) * PLAYER_RANGE);
    const isInSights = ({ position }: Unit): boolean =>
      distance(player.position, position) < PLAYER_RANGE &&
      Math.abs(angleDelta(angle, bearing(player.position, position))) < ASSIST;
    const enemy = magazine.selected === "explosive" ? nearest(player.position, enemies.filter(isInSights)) : undefined;
    return enemy?.position ?? ahead(pivot, angle, 0.85 * PLAYER_RANGE);
  }
}
