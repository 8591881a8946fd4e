import type { Shooter } from "../aiming/shooter.js";
import { NODE_MAX_SPEED } from "../bodies/body-tree.js";
import { distanceToBox } from "../collision/probe.js";
import { DEFAULT_LIFETIME } from "../flight/lifetime.js";
import { Vec } from "../math/vec.js";

/** Rules out the boxes that a gun's shells cannot get to. */
export class Reach {
  /** From the pivot to the box that `mayReach` was last given. */
  distance = 0;

  readonly #pivot = new Vec();
  readonly #gravity = new Vec();
  /** How many times its speed along one axis a body's whole speed can be. */
  #diagonal = 1;
  #range = 0;
  #speed = 0;
  #pull = 0;
  #lifetime: number | undefined;
  /** The distance that a shell need not fly: its reach, the barrel, and for an indirect shot its splash. */
  #size = 0;
  /** How fast the gun's movement and the wind can close the gap. `#moves` is 0 for a beam, and otherwise 1. */
  #drift = 0;
  #moves = 1;
  /** Seconds that bodies are given to come closer before the shot, and how fast the mount can close on them meanwhile. */
  #wait = 0;
  #mountSpeed = 0;
  /** Nothing adds to the shell's energy or turns it. */
  #isThrown = false;
  /** The most seconds that a low shot takes to fly one unit. It is 0 if only the shell's lifetime bounds the flight. */
  #slowness = 0;

  /** Prepares for one gun. With `wait`, boxes that could come in reach within that many seconds count too. */
  prepare(shooter: Shooter, wait = 0): void {
    const { weapon, range, gravity, pivot, inherited, sideways, env } = shooter;
    const { shell, speed, indirect } = weapon;
    const pull = gravity.length();
    const wind = shell.drag > 0 ? env.flightModel.air.wind.length() : 0;
    this.#pivot.copy(pivot);
    this.#gravity.copy(gravity);
    this.#diagonal = Math.sqrt(env.space.dimensions);
    this.#range = range;
    this.#speed = weapon.topSpeed + wind;
    this.#pull = pull;
    this.#lifetime = shell.lifetime;
    this.#size = shell.hitRadius + weapon.barrelLength + Math.abs(sideways) + (indirect ? shell.splash : 0);
    this.#drift = inherited.length() + wind;
    this.#moves = shooter.driftOf(1);
    this.#wait = wait;
    this.#mountSpeed = wait > 0 ? shooter.velocity.length() : 0;
    this.#isThrown = !shell.thrust && shell.curve === 0 && !shell.homing;

    // How many times as long as a straight shot the flight can take: 2 for gravity, 3 for homing, 1.6 for a curve (a
    // half circle is π/2 of its chord), and the square of `slowing` for drag.
    const slowing = 1 + Math.min(shell.drag * Math.min(range, (speed * speed) / pull) || 0, 4);
    const detour = (pull > 0 ? 2 : 1) * (shell.homing ? 3 : shell.curve !== 0 ? 1.6 : 1) * slowing * slowing;
    const isLow = !indirect && (pull === 0 || (weapon.lob === false && shell.minSpeed === undefined));
    this.#slowness = isLow ? detour / (speed * shooter.leastPower) : 0;
  }

  /** False only if no body in a box can be hit within range, even by moving closer while the shell flies. The box is laid out as a node of the tree is. */
  mayReach(boxes: Float64Array, at: number): boolean {
    const speed = this.#diagonal * boxes[at + NODE_MAX_SPEED];
    const closing = speed * this.#moves + this.#drift;
    this.distance = distanceToBox(this.#pivot, boxes, at);
    const gap = this.distance - this.#size - (speed + this.#mountSpeed) * this.#wait;
    if (this.#pull > 0) return this.#mayReachFalling(boxes, at, gap, closing);
    const longest = this.#slowness > 0 ? this.#range * this.#slowness : (this.#lifetime ?? DEFAULT_LIFETIME);
    return gap <= this.#range || gap - closing * longest <= this.#range;
  }

  #mayReachFalling(boxes: Float64Array, at: number, gap: number, closing: number): boolean {
    const [pivot, gravity, pull, speed] = [this.#pivot, this.#gravity, this.#pull, this.#speed];
    const drop =
      gravity.x * (boxes[at + (gravity.x > 0 ? 3 : 0)] - pivot.x) +
      gravity.y * (boxes[at + (gravity.y > 0 ? 4 : 1)] - pivot.y) +
      gravity.z * (boxes[at + (gravity.z > 0 ? 5 : 2)] - pivot.z);
    // No flight is longer than that of a shell thrown straight up, with half as much again to spare.
    const thrown = (3 * speed + 1.5 * Math.sqrt(2 * Math.max(0, drop) || 0)) / pull;
    const longest = Math.min(this.#lifetime ?? Infinity, this.#isThrown ? thrown : Math.max(DEFAULT_LIFETIME, thrown));
    const met = Math.max(
      gap - closing * longest,
      this.#slowness > 0 ? gap / (1 + closing * this.#slowness) : -Infinity,
    );
    if (met > this.#range || met > (speed + pull * longest) * longest) return false;
    // No thrown shell gets where distance plus height is more than speed² / gravity.
    return !this.#isThrown || 2 * closing > speed || (2 * met - this.distance) * pull - drop <= speed * speed;
  }
}
