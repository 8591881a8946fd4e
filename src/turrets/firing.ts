import { Claims } from "../aiming/claims.js";
import type { GunSpec } from "../aiming/gun-spec.js";
import { airtimeOf, loadShell } from "../aiming/load-shell.js";
import { Muzzle } from "../aiming/muzzle.js";
import { OwnShip } from "../aiming/own-ship.js";
import { OPEN, type Plan } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import { Trajectory } from "../aiming/trajectory.js";
import type { Collider } from "../bodies/collider.js";
import type { Environment } from "../flight/environment.js";
import { lifetimeOf } from "../flight/lifetime.js";
import { MOST_SHELLS } from "../input/limits.js";
import { clamp } from "../math/angles.js";
import { drawSigned } from "../math/random.js";
import { Vec } from "../math/vec.js";
import { shellEvent } from "../shells/events.js";
import { CHASE } from "../shells/homing.js";
import { Shell } from "../shells/shell.js";
import type { ShellSystem } from "../shells/shell-system.js";
import type { Gun } from "./gun.js";
import { forgetDropped } from "./priorities.js";
import { pelletsOf } from "./reloader.js";

/** If spread would send a shot through the gun's own ship, the spread is rolled again, up to this many times. */
const MOST_DRAWS = 4;
/** Seconds added to an airburst that is aimed through an opening, so that rounding cannot burst it before it hits. */
const GRACE = 1e-6;

/** Launches a gun's shells. */
export class Firing {
  readonly #shellSystem: ShellSystem;
  readonly #claims: Claims;
  readonly #shell: Shell;
  readonly #muzzle = new Muzzle();
  readonly #ownShip = new OwnShip();
  readonly #trajectory = new Trajectory();
  readonly #velocity = new Vec();

  constructor(env: Environment, shellSystem: ShellSystem) {
    this.#claims = new Claims(env);
    this.#shell = env.scratch.add(new Shell());
    this.#shellSystem = shellSystem;
  }

  /** The piece of the gun's own ship, if any, that blocks a barrel which would fire now. */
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
    const { plan, reloader } = state;
    const { space } = shooter.env;
    const { store, queue } = this.#shellSystem;
    const isOpen = plan.verdict === OPEN;
    if (store.count >= MOST_SHELLS) return false;
    for (let pellet = pelletsOf(spec); pellet > 0 && store.count < MOST_SHELLS; pellet--) {
      const shell = this.#load(gun, shooter, reloader.takeBarrel(spec), this.#shell, spec.spread > 0);
      this.#claim(shooter, plan, shell);
      shell.id = store.lastId + 1;
      const event = shellEvent("fire", space, shell, shooter.now, 0);
      event.target = isOpen ? state.target?.handle : undefined;
      event.aimPoint = isOpen || state.orderedPoint ? space.vector(plan.point) : undefined;
      event.flightTime = isOpen ? flightTimeOf(spec, plan) : timedFlightOf(shell);
      queue.report(event);
      this.#shellSystem.launch(shell);
    }
    reloader.noteShot(spec, shooter.now);
    state.clicked = false;
    forgetDropped(gun, shooter.now);
    return true;
  }

  /** The shell that would leave the barrel now, with no spread. */
  preview(gun: Gun, shooter: Shooter): Shell {
    return this.#load(gun, shooter, shooter.sideways, new Shell(), false);
  }

  #load(gun: Gun, shooter: Shooter, sideways: number, shell: Shell, scatters: boolean): Shell {
    const { spec, state } = gun;
    const { plan, barrel } = state;
    const { range, pivot, inherited } = shooter;
    const trajectory = this.#trajectory;
    const { launch } = trajectory;
    this.#muzzle.launch(shooter, barrel, launch, sideways);
    trajectory.begin(shooter);
    if (scatters) this.#scatter(gun, shooter);

    // A player's shot need not be the planned one, so it lives at least to come down again.
    const airtime = airtimeOf(launch.velocity, shooter.gravity);
    const isPlanned = plan.tracking !== "none";
    const planned = isPlanned ? plan.aim.time : 0;
    const lifetime = lifetimeOf(spec.shell, Math.max(planned, state.orderedPoint || state.clicked ? airtime : 0));
    // A timer that is set for a point beyond the gun's range runs out at that range, which is in the mount's frame.
    const flown = this.#velocity.copy(plan.point).addScaled(inherited, -planned).distanceTo(pivot) - spec.barrelLength;
    const body = plan.verdict === OPEN ? plan.body : undefined;
    const inRange = flown > 0 && !body ? clamp((range - spec.barrelLength) / flown, 0, 1) : 1;
    const grace = body && plan.tracking !== "centre" && spec.shell.airburst ? GRACE : 0;
    const isTimed = isPlanned && (planned > 0 || plan.verdict === OPEN);
    const arrival = isTimed ? planned * inRange + grace : airtime > 0 ? airtime : lifetime;
    return loadShell(shell, { shooter, launch, body, arrival, armingAge: trajectory.armingAge(), lifetime });
  }

  /** Counts a shell that has just been loaded toward the `incoming` of what it will hit. */
  #claim(shooter: Shooter, plan: Plan, shell: Shell): void {
    const { target } = shell.state;
    const body = plan.verdict === OPEN ? plan.body : undefined;
    // A missile that homes on another body makes its own claim at launch, in `Homing.acquire`.
    if (target && target !== body) shell.update({ target: undefined });
    const claim = body && (!target || target === body) && this.#claims.of(shooter, plan, body, this.#trajectory);
    if (!claim) return;
    const passing = (body.geometry.radius + shell.spec.hitRadius) / (shooter.weapon.speed * plan.aim.power);
    shell.update({ missesAt: shooter.now + (target ? CHASE : 1) * plan.aim.time + 2 * passing, ...claim });
  }

  /** Deflects the launch at random, evenly over the spread: a line in 2D and a disc in 3D. */
  #scatter({ state, spec }: Gun, shooter: Shooter): void {
    const { launch } = this.#trajectory;
    const aimed = this.#velocity.copy(launch.velocity);
    for (let draw = 0; draw < MOST_DRAWS; draw++) {
      let toRight: number;
      let upward: number;
      do {
        toRight = drawSigned(state);
        upward = shooter.env.space.dimensions === 3 ? drawSigned(state) : 0;
      } while (toRight * toRight + upward * upward > 1);
      shooter.stray(state.barrel, toRight * spec.spread, upward * spec.spread, launch.velocity);
      if (!this.#ownShip.blocker(shooter, this.#trajectory.begin(shooter), shooter.lifetime(state.plan.aim))) return;
    }
    launch.velocity.copy(aimed);
    this.#trajectory.begin(shooter);
  }
}

/** Seconds that a planned shot flies, as a game is told it. */
export function flightTimeOf({ shell }: GunSpec, { aim }: Plan): number {
  return shell.flight === "beam" ? 0 : aim.time;
}

/** A shell that bursts or lands by its timer has a flight time even when its gun has no shot. */
function timedFlightOf({ spec, state, firedAt, expiresAt }: Shell): number | undefined {
  if (spec.airburst) return expiresAt - firedAt;
  return spec.overfly ? state.landsAt - firedAt : undefined;
}
