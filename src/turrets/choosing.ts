import { TEAMED } from "../collision/broad-phase.js";
import { type Collider, Found } from "../collision/collider.js";
import { Probe } from "../collision/probe.js";
import { Vec } from "../math/vec.js";
import { isEnemy } from "../shells/shell.js";
import type { Aiming } from "./aiming.js";
import type { Candidate, Gun } from "./gun.js";
import { OPEN, Plan } from "./plan.js";
import type { Sight } from "./sight.js";

/** A target that was lately left must beat the present one by this share of its score to win the gun back. */
const WIN_BACK_MARGIN = 0.05;
/** Seconds after which a shot makes the gun forget which targets it left. */
export const SPURNED_FOR = 3;

function isPrey(gun: Gun, body: Collider): boolean {
  return !body.removed && isEnemy(gun.team, body) && (body.layer & gun.shell.mask) !== 0 && body !== gun.mount;
}

/** Decides which body a gun engages, and leaves the plan for it on the gun. */
export class Choosing {
  readonly #sight: Sight;
  readonly #aiming: Aiming;
  readonly #probe = new Probe();
  readonly #found = new Found();
  readonly #centre = new Vec();
  #draft = new Plan();
  #fallback = new Plan();

  constructor(sight: Sight, aiming: Aiming) {
    this.#sight = sight;
    this.#aiming = aiming;
  }

  /** Asks the game's `priority` about every enemy that may be in reach during the step. */
  score(gun: Gun, priority: (body: Collider) => number): Candidate[] {
    const { scene } = this.#sight;
    const duration = scene.end - scene.start;
    this.#sight.place(gun, 0);
    const { mount } = gun;
    const roam = mount
      ? this.#sight.emplacement.mount.velocity.length() * duration + (mount.moving ? 2 * gun.position.length() : 0)
      : 0;
    const enemies = this.#enemiesWithin(gun, this.#reach() + 2 * roam);
    return enemies.sort((a, b) => a.serial - b.serial).map((body) => ({ body, score: priority(body), distance: 0 }));
  }

  /** For the placed gun. */
  choose(gun: Gun): void {
    const { orderedTarget, team, target } = gun;
    if (orderedTarget) {
      this.#aiming.plan(orderedTarget, this.#draft);
      this.#adopt(gun, orderedTarget);
      return;
    }
    const known = target && isPrey(gun, target) ? target : undefined;
    const engaged = gun.plan.verdict === OPEN ? known : undefined;
    if (team === undefined || !this.#sight.scene.hasEnemiesOf(team)) {
      this.#draft.reset();
      this.#adopt(gun, undefined);
    } else if (engaged && !gun.priority && this.#aiming.plan(engaged, this.#draft)) {
      this.#adopt(gun, engaged);
    } else {
      this.#takeBest(gun, known, engaged);
    }
  }

  #takeBest(gun: Gun, known: Collider | undefined, engaged: Collider | undefined): void {
    const { scene, forecast, survey } = this.#sight;
    const reach = this.#reach();
    const candidates = survey?.isBuried ? [] : gun.priority ? gun.scored : this.#unscored(gun, reach);
    const nearestCandidate = this.#measure(candidates);
    const rank = ({ body, score }: Candidate): number =>
      body !== engaged && gun.spurned.has(body) && Number.isFinite(score)
        ? score - WIN_BACK_MARGIN * Math.abs(score)
        : score;
    candidates.sort(
      (a, b) =>
        rank(b) - rank(a) ||
        +(b.body === engaged) - +(a.body === engaged) ||
        a.distance - b.distance ||
        a.body.serial - b.body.serial,
    );

    for (const { body } of candidates) {
      const isNearest = body === nearestCandidate?.body;
      if (!isNearest && survey?.hides(body, gun.lead ? forecast.drifting(body) : forecast.frozen(body))) continue;
      if (this.#aiming.plan(body, this.#draft)) {
        if (gun.priority && engaged && engaged !== body) {
          gun.spurned.add(engaged);
          gun.spurnedAt = scene.start + forecast.time;
        }
        this.#adopt(gun, body);
        return;
      }
      if (isNearest) this.#swapDrafts();
    }

    // With no shot at any, it reports on the nearest, which may be out of range.
    if (nearestCandidate && nearestCandidate.distance <= reach) {
      this.#swapDrafts();
      this.#adopt(gun, nearestCandidate.body);
      return;
    }
    const bound = nearestCandidate?.distance ?? (known ? this.#distanceTo(known) : Infinity);
    const nearest = this.#measure(this.#unscored(gun, bound))?.body;
    if (nearest) this.#aiming.plan(nearest, this.#draft);
    else this.#draft.reset();
    this.#adopt(gun, nearest);
  }

  /** The gun's range, or less if gravity allows less: a shell gets no further than speed²/gravity plus its drop. */
  #reach(): number {
    const { emplacement, scene } = this.#sight;
    const { gun, pivot, lead, carried, range } = emplacement;
    const pull = lead.gravity.length();
    if (pull === 0) return range;
    const speed = gun.speed + carried.length();
    const { furthest, fastest } = scene.broadPhase.tree.extent(TEAMED, lead.gravity);
    const drop = Math.max(0, (furthest - pivot.dot(lead.gravity)) / pull);
    // An enemy may also be further down by the time that a shell gets there.
    const sinking = fastest * ((2 * (speed + fastest)) / pull + Math.sqrt((2 * drop) / pull));
    return Math.min(range, (speed * speed) / pull + drop + sinking + 2 * (gun.barrelLength + Math.abs(gun.sideways)));
  }

  #unscored(gun: Gun, radius: number): Candidate[] {
    return this.#enemiesWithin(gun, radius).map((body) => ({ body, score: 0, distance: 0 }));
  }

  /** Those that may come within `radius` before a shell could get there. */
  #enemiesWithin(gun: Gun, radius: number): Collider[] {
    const { emplacement, scene } = this.#sight;
    const { pivot, lead, carried } = emplacement;
    const pull = lead.gravity.length();
    // The floor keeps the search finite for a mount that is about as fast as its shells.
    const slowest = Math.max(gun.speed - carried.length(), gun.speed / 16);
    const reach = Math.min(radius, 1e30) + gun.shell.reach;
    this.#probe.surround(pivot, reach).horizon = Math.min(
      pull > 0 ? (3 * gun.speed) / pull + reach / slowest : reach / slowest,
      1e30,
    );
    const { bodies, count } = scene.broadPhase.collect(this.#probe, TEAMED, this.#found);
    const enemies: Collider[] = [];
    for (let index = 0; index < count; index++) if (isPrey(gun, bodies[index])) enemies.push(bodies[index]);
    return enemies;
  }

  /** Fills in the distances, and returns the nearest. */
  #measure(candidates: readonly Candidate[]): Candidate | undefined {
    let nearest: Candidate | undefined;
    for (const candidate of candidates) {
      candidate.distance = this.#distanceTo(candidate.body);
      const nearerBy = nearest
        ? nearest.distance - candidate.distance || nearest.body.serial - candidate.body.serial
        : 1;
      if (nearerBy > 0) nearest = candidate;
    }
    return nearest;
  }

  #distanceTo(body: Collider): number {
    const { forecast, emplacement } = this.#sight;
    return forecast.frozen(body).start.toWorld(this.#centre.copy(body.geometry.centre)).distanceTo(emplacement.pivot);
  }

  #swapDrafts(): void {
    const draft = this.#draft;
    this.#draft = this.#fallback;
    this.#fallback = draft;
  }

  #adopt(gun: Gun, target: Collider | undefined): void {
    const plan = this.#draft;
    this.#draft = gun.plan;
    gun.plan = plan;
    gun.target = target;
  }
}
