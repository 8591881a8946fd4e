import type { Collider } from "../bodies/collider.js";
import type { Placement } from "../collision/placement.js";
import type { Hit } from "../collision/sweep.js";
import { FASTEST_SPEED, MOST_BOUNCES } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import type { Shell } from "./shell.js";

/** A rebound that would rise less than this from the surface is too slow to leave it. */
export const LOWEST_HOP = 0.001;
/** A cosine. A surface this close in slope to the one that a shell slides on carries it on. */
const SAME_FLOOR = 0.99;
/** A shell is crushed when it rattles this many times in a row between surfaces that close on it, each within so long. */
const MOST_PINCHES = 4;
const RATTLE = 1 / 60;
/** Contacts this close together make no headway. A sliding shell is wedged by a few, and crushed by many. */
const NO_HEADWAY = 10 * LOWEST_HOP;
export const WEDGED = 3;
const MOST_NUDGES = 12;

/** How a shell would come off a surface. */
export type ReboundKind = "leaves" | "slides" | "ends";

/** Works out how a shell comes off a surface. */
export class Rebound {
  readonly #velocity = new Vec();
  readonly #surface = new Vec();
  #pinches = 0;

  plan(shell: Shell, placement: Placement, hit: Hit): ReboundKind {
    const { parabola, clock } = shell.ball;
    const { normal, point } = hit;
    const { turnRate } = placement;
    const surface = placement.velocityAt(point, clock + hit.age, this.#surface);
    const relative = parabola.velocityAt(hit.age, this.#velocity).subtract(surface);
    const speed = relative.length();
    const approach = Math.max(0, -relative.dot(normal));
    const parting = approach * shell.spec.restitution;
    // Gravity presses it back, and so may a turning surface, by at most the Coriolis and centrifugal terms.
    const whirl = turnRate * (2 * speed + turnRate * point.distanceTo(placement.start.position));
    const pressing = Math.max(0, -parabola.acceleration.dot(normal)) + (turnRate > 0 ? whirl : 0);
    // A floor whose speed changes from step to step nudges what lies on it, and that is no bounce.
    const { isSliding, normal: floor } = shell.state;
    const isCarried = isSliding && floor !== undefined && floor.dot(normal) > SAME_FLOOR;
    const leaves = !isCarried && parting > 1e-12 * speed && parting * parting >= 2 * pressing * LOWEST_HOP;
    relative.addScaled(normal, approach + (leaves ? parting : 0)).add(surface);

    const isPinched = leaves ? this.#rattles(shell, hit) : hit.position.distanceTo(parabola.origin) < NO_HEADWAY;
    this.#pinches = isPinched ? shell.state.pinches + 1 : 0;
    const isSpent = shell.state.bounces >= MOST_BOUNCES || relative.length() > 2 * FASTEST_SPEED;
    if (hit.startedInside || isSpent || this.#pinches >= (leaves ? MOST_PINCHES : MOST_NUDGES)) return "ends";
    return leaves ? "leaves" : shell.spec.flight === "beam" ? "ends" : "slides";
  }

  /** Gives the shell the planned origin and velocity. */
  apply(shell: Shell, body: Collider, hit: Hit, time: number, costs: 0 | 1): void {
    const { parabola } = shell.ball;
    const normal = hit.normal.clone();
    // The clock cannot hold the exact moment, so the shell rides on the surface for the difference.
    const difference = time - shell.startedAt - hit.age;
    shell.restart(hit.age, time);
    parabola.origin.copy(hit.position).addScaled(this.#surface, difference);
    // A shell that rebounds only because of `resolveHit` was not stopped short of the surface, so move it to its own
    // side.
    if (body.team !== undefined || shell.spec.bounce === 0) {
      parabola.origin.addScaled(normal, 1e-10 + 1e-13 * parabola.origin.length());
    }
    parabola.velocity.copy(this.#velocity);
    const bounces = shell.state.bounces + costs;
    shell.update({ bounces, wall: body.original, normal, push: this.#surface.dot(normal), pinches: this.#pinches });
  }

  /** Whether it has come straight from a facing surface that is closing on this one, or that leaves it no room. */
  #rattles({ state, ball }: Shell, { normal, age, position }: Hit): boolean {
    if (!state.normal || state.normal.dot(normal) > -0.5) return false;
    const closing = state.push + this.#surface.dot(normal);
    const isClosing = closing > 1e-6 * Math.abs(state.push) && age < RATTLE;
    return isClosing || position.distanceTo(ball.parabola.origin) < LOWEST_HOP;
  }
}
