import { Muzzle } from "../aiming/muzzle.js";
import { OwnShip } from "../aiming/own-ship.js";
import { OPEN } from "../aiming/plan.js";
import type { Battlefield, Shooter } from "../aiming/shooter.js";
import { Trajectory } from "../aiming/trajectory.js";
import type { Collider } from "../bodies/collider.js";
import { MOST_SHELLS } from "../input/limits.js";
import { clamp } from "../math/angles.js";
import { drawSigned } from "../math/random.js";
import { Vec } from "../math/vec.js";
import { shellEvent } from "../shells/events.js";
import type { Flights } from "../shells/flights.js";
import { Shell } from "../shells/shell.js";
import { Claims } from "./claims.js";
import type { Gun } from "./gun.js";
import { prime } from "./priming.js";
import { forgive } from "./priorities.js";

/** A stray shot that would pass through the gun's own ship is drawn again, up to this many times. */
const MOST_DRAWS = 4;
/** A homing shell has missed when it has flown this many times as long as was planned. */
const CHASE = 2;
/** Seconds. A shot through an opening is timed to its touch, and rounding must not decide whether it bursts first. */
const GRACE = 1e-6;

/** Launches a gun's shells. */
export class Firing {
  readonly #flights: Flights;
  readonly #claims: Claims;
  readonly #muzzle = new Muzzle();
  readonly #ownShip = new OwnShip();
  readonly #trajectory = new Trajectory();
  readonly #shell = new Shell();
  readonly #velocity = new Vec();

  constructor(field: Battlefield, flights: Flights) {
    this.#claims = new Claims(field);
    this.#flights = flights;
  }

  /** The member of its own ship that is in the way of a barrel that would fire now. */
  ownBlocker({ state }: Gun, shooter: Shooter): Collider | undefined {
    const trajectory = this.#trajectory;
    for (const sideways of [shooter.sideways, ...shooter.volley]) {
      shooter.launch(state.barrel, trajectory.launch, sideways);
      const blocker = this.#ownShip.blocker(shooter, trajectory.begin(shooter), shooter.lifetime(state.plan.aim));
      if (blocker) return blocker;
    }
    return undefined;
  }

  /** Fires along the barrel: one shell, or all that leave at one instant. Returns false if the world is full. */
  fire(gun: Gun, shooter: Shooter): boolean {
    const { spec, state } = gun;
    const { store, agenda } = this.#flights;
    if (store.count >= MOST_SHELLS) return false;
    do {
      shooter.sideways = spec.barrels[state.nextBarrel];
      const shell = this.load(gun, shooter, this.#shell, true);
      shell.id = store.lastId + 1;
      const event = shellEvent("fire", shooter.field.space, shell, shooter.now, 0);
      const isAimed = state.plan.verdict === OPEN || state.orderedPoint !== undefined;
      event.target = state.plan.verdict === OPEN ? state.target?.handle : undefined;
      event.aimPoint = isAimed ? shooter.field.space.vector(state.plan.point) : undefined;
      event.flightTime = state.plan.verdict === OPEN ? flightTimeOf(gun) : timedFlightOf(shell);
      agenda.report(event);
      this.#flights.launch(shell);
      state.burstLeft = (state.burstLeft || spec.burstCount) - 1;
      state.nextBarrel = (state.nextBarrel + 1) % spec.barrels.length;
    } while (spec.burstInterval === 0 && state.burstLeft > 0 && store.count < MOST_SHELLS);
    if (spec.burstInterval === 0) state.burstLeft = 0;
    state.lastShotAt = shooter.now;
    state.clicked = false;
    forgive(gun, shooter.now);
    return true;
  }

  /** Fills in the shell that would leave the barrel now. */
  load(gun: Gun, shooter: Shooter, shell: Shell, scatters: boolean): Shell {
    const { spec, state } = gun;
    const { plan, barrel } = state;
    const { now, range, pivot } = shooter;
    const trajectory = this.#trajectory;
    this.#muzzle.launch(shooter, barrel, trajectory.launch);
    trajectory.begin(shooter);
    if (scatters && spec.spread > 0) this.#scatter(gun, shooter);

    // A player's shot need not be the planned one, so it lives at least to come down again.
    const { velocity } = trajectory.launch;
    const airtime = (-2 * velocity.dot(shooter.gravity)) / (shooter.gravity.dot(shooter.gravity) || 1);
    const planned = plan.isFollowed ? plan.aim.time : 0;
    const lifetime = spec.lifetimeFor(Math.max(planned, state.orderedPoint || state.clicked ? airtime : 0));
    const isTimed = plan.isFollowed && (planned > 0 || plan.verdict === OPEN);
    const flown = plan.point.distanceTo(pivot) - spec.barrelLength;
    const inRange = flown > 0 ? clamp((range - spec.barrelLength) / flown, 0, 1) : 1;
    const body = plan.verdict === OPEN ? plan.body : undefined;
    const grace = body && plan.isOffset && spec.shell.airburst ? GRACE : 0;
    const arrival = isTimed ? planned * inRange + grace : airtime > 0 ? airtime : lifetime;
    const [launch, armingAge] = [trajectory.launch, trajectory.armingAge()];
    prime(shell, { shooter, launch, arrival, armingAge, body: spec.homingTarget ?? body }, lifetime);
    shell.data = spec.shellData;

    const { target } = shell.progress;
    const passing = body ? (body.geometry.radius + spec.shell.reach) / spec.speed : 0;
    const victim = target?.victim ?? (body && this.#claims.victimOf(gun, shooter, body, trajectory));
    if (victim) shell.update({ victim, missesAt: now + (target ? CHASE : 1) * planned + 2 * passing });
    return shell;
  }

  /** Evenly over the spread: a line in 2D and a disc in 3D. */
  #scatter({ state, spec }: Gun, shooter: Shooter): void {
    const { launch } = this.#trajectory;
    const aimed = this.#velocity.copy(launch.velocity);
    for (let draw = 0; draw < MOST_DRAWS; draw++) {
      let toRight: number;
      let upward: number;
      do {
        toRight = drawSigned(state);
        upward = shooter.field.space.dimensions === 3 ? drawSigned(state) : 0;
      } while (toRight * toRight + upward * upward > 1);
      shooter.stray(state.barrel, toRight * spec.spread, upward * spec.spread, launch.velocity);
      if (!this.#ownShip.blocker(shooter, this.#trajectory.begin(shooter), shooter.lifetime(state.plan.aim))) return;
    }
    launch.velocity.copy(aimed);
    this.#trajectory.begin(shooter);
  }
}

/** Seconds that the planned shot flies, as a game is told it. */
export function flightTimeOf({ spec, state }: Gun): number {
  return spec.shell.isBeam ? 0 : state.plan.aim.time;
}

/** A shell that bursts or lands by its timer has a flight time even when its gun has no shot. */
function timedFlightOf({ spec, progress, launchedAt, expiresAt }: Shell): number | undefined {
  if (spec.airburst) return expiresAt - launchedAt;
  return spec.overfly ? progress.landsAt - launchedAt : undefined;
}
