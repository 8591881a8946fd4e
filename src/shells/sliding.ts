import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { EVERYTHING } from "../bodies/teams.js";
import { FrozenView } from "../bodies/view.js";
import { Placement } from "../collision/placement.js";
import { Vec } from "../math/vec.js";
import type { FlightContext } from "./flight-context.js";
import { LOWEST_HOP, WEDGED } from "./rebound.js";
import type { Shell } from "./shell.js";

/** Seconds between two looks at the ground. */
const GROUND_CHECK_INTERVAL = 1 / 30;
/** A sliding shell floats this far off the surface, so that its sweep does not keep touching that. */
const LIFT = LOWEST_HOP / 2;
/** Seconds. A shell that friction would stop sooner than this counts as stopped. */
const AT_ONCE = 1e-4;

/** Keeps a shell that is too slow to leave a surface on it. */
export class Sliding {
  readonly #caster = new Caster();
  readonly #frozen = new FrozenView();
  readonly #placement = new Placement();
  readonly #point = new Vec();
  readonly #normal = new Vec();
  readonly #surface = new Vec();
  readonly #slip = new Vec();

  /** Turns a shell's free parabola into one along the ground. Returns false if there is no ground to hold it. */
  bend(shell: Shell, context: FlightContext): boolean {
    const { parabola } = shell.ball;
    const { origin, velocity, acceleration } = parabola;
    const ground = this.#findGround(shell, context);
    if (!ground) return false;
    const normal = this.#normal;
    const surface = context.view
      .place(ground, this.#placement)
      .velocityAt(this.#point, shell.startedAt - context.start, this.#surface);
    const slip = this.#slip.copy(velocity).subtract(surface);
    const pressing = -acceleration.dot(normal);
    const parting = slip.dot(normal);
    // It keeps to a floor that drops away no faster than it would fall.
    if (pressing <= 0 || parting > Math.max(pressing * GROUND_CHECK_INTERVAL, Math.sqrt(2 * pressing * LOWEST_HOP)))
      return false;

    this.#lift(shell, origin);
    shell.update({ wall: ground.original, normal: normal.clone() });
    acceleration.flatten(normal);
    parabola.duration = Math.min(parabola.duration, GROUND_CHECK_INTERVAL);
    const grip = shell.spec.friction * pressing;
    const speed = slip.flatten(normal).length();
    const slowing = speed > 0 ? grip - acceleration.dot(slip) / speed : 0;
    const isWedged = shell.state.pinches >= WEDGED;
    if (isWedged || speed <= Math.max(0, slowing) * AT_ONCE) {
      // From rest it moves off only where the slope is too steep for friction to hold it.
      const pull = acceleration.length();
      acceleration.scale(pull > grip && !isWedged ? 1 - grip / pull : 0);
      velocity.copy(surface);
      return true;
    }
    acceleration.addScaled(slip, -grip / speed);
    velocity.copy(surface).add(slip);
    if (slowing > 0) parabola.duration = Math.min(parabola.duration, speed / slowing);
    return true;
  }

  /** Looks as far down as the shell would fall in a tick. */
  #findGround(shell: Shell, context: FlightContext): Collider | undefined {
    const caster = this.#caster;
    const { spec, state } = shell;
    const { origin, acceleration } = shell.ball.parabola;
    if (!state.normal) return undefined;
    const depth =
      4 * LIFT + (Math.max(0, -acceleration.dot(state.normal)) * GROUND_CHECK_INTERVAL * GROUND_CHECK_INTERVAL) / 2;
    const line = caster.line(origin, this.#point.copy(origin).addScaled(state.normal, -depth), spec.radius);
    const view = this.#frozen.set(context.view, shell.startedAt - context.start);
    line.leaving = true;
    const ground = caster.cast(line, view, EVERYTHING, (body) => isGround(shell, body));
    this.#point.copy(caster.hit.position);
    this.#normal.copy(caster.hit.normal);
    return caster.hit.startedInside ? undefined : ground;
  }

  /** Sets it just off the ground, unless that would take it through something. */
  #lift(shell: Shell, origin: Vec): void {
    const caster = this.#caster;
    const lifted = this.#point.addScaled(this.#normal, LIFT);
    const line = caster.line(origin, lifted, shell.spec.radius);
    if (!caster.cast(line, this.#frozen, EVERYTHING, (body) => isGround(shell, body))) origin.copy(lifted);
  }
}

function isGround(shell: Shell, body: Collider): boolean {
  return (body.team === undefined || body.original === shell.state.wall) && shell.passesUntil(body) <= shell.startedAt;
}
