import { EVERYTHING } from "../collision/broad-phase.js";
import { Caster } from "../collision/caster.js";
import type { Collider } from "../collision/collider.js";
import type { Scene } from "../collision/scene.js";
import { MOST_SHELLS } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import type { EventLog } from "../shells/event-log.js";
import { canHit, Shell } from "../shells/shell.js";
import type { ShellStore } from "../shells/store.js";
import type { Emplacement } from "./emplacement.js";

/** Launches a gun's shells. */
export class Firing {
  readonly #store: ShellStore;
  readonly #log: EventLog;
  readonly #caster: Caster;
  readonly #shell = new Shell();
  readonly #back = new Vec();

  constructor(scene: Scene, store: ShellStore, log: EventLog) {
    this.#store = store;
    this.#log = log;
    this.#caster = new Caster(scene.broadPhase);
  }

  /** Fires the placed gun along its barrel, at a time on the world's clock. Returns false if the world is full. */
  fire(emplacement: Emplacement, time: number): boolean {
    if (this.#store.count >= MOST_SHELLS) return false;
    const { gun } = emplacement;
    const shell = this.#shell;
    const { flight } = shell.stretch;
    emplacement.launch(gun.barrel, flight);
    this.#stopShortOfObstruction(emplacement, flight.origin);
    if (gun.spread > 0) this.#scatter(emplacement);
    shell.launchedAt = time;
    // A player's shot need not be the planned one, so it lives at least to come down again.
    const airtime = (-2 * flight.velocity.dot(flight.gravity)) / (flight.gravity.dot(flight.gravity) || 1);
    const isPlayers = gun.orderedPoint !== undefined || gun.clicked;
    shell.expiresAt = time + gun.lifetimeFor(Math.max(gun.plan.time, isPlayers ? airtime : 0));
    shell.team = gun.team;
    shell.owner = gun.mount;
    shell.shooter = gun;
    this.#store.add(shell, gun.shell);
    this.#log.note("fire", time, shell, gun.shell.data);

    gun.lastShotAt = time;
    gun.burstLeft = (gun.burstLeft || gun.burstCount) - 1;
    gun.nextBarrel = (gun.nextBarrel + 1) % gun.barrels.length;
    return true;
  }

  /** Evenly over the spread: a line in 2D and a disc in 3D. */
  #scatter(emplacement: Emplacement): void {
    const { random, spread } = emplacement.gun;
    let toRight: number;
    let upward: number;
    do {
      toRight = random.signed();
      upward = emplacement.space.dimensions === 3 ? random.signed() : 0;
    } while (toRight * toRight + upward * upward > 1);
    emplacement.deflect(this.#shell.stretch.flight, toRight * spread, upward * spread);
  }

  /** A barrel that pokes through a wall does not carry the shell through: it starts touching the wall. */
  #stopShortOfObstruction({ gun, pivot, pose }: Emplacement, muzzle: Vec): void {
    const caster = this.#caster;
    if (muzzle.distanceTo(pivot) === 0) return;
    caster.forecast.time = pose.time;
    const wall = caster.cast(pivot, muzzle, 0, EVERYTHING, (body: Collider) =>
      canHit(gun.shell, gun.team, gun.mount, body),
    );
    if (!wall) return;
    caster.cast(pivot, muzzle, gun.shell.radius, EVERYTHING, (body) => body === wall);
    const { position, age } = caster.first.hit;
    // One that may rebound starts a hair short, so that it is plain which side it is on.
    const hair = age > 0 && gun.shell.bounce > 0 && wall.team === undefined ? 1e-9 + 1e-13 * position.length() : 0;
    const back = this.#back.copy(pivot).subtract(muzzle).normalize();
    muzzle.copy(position).addScaled(back, hair);
  }
}
