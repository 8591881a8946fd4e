import { wrapAngle } from "../math/angles.js";
import { atan2 } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import { Aiming, type Search } from "./aiming.js";
import { Choosing, SPURNED_FOR } from "./choosing.js";
import type { Firing } from "./firing.js";
import type { Gun, TurretStatus } from "./gun.js";
import { BLOCKED, OPEN, OUT_OF_ARC, OUT_OF_RANGE } from "./plan.js";
import type { Sight } from "./sight.js";
import { ANGLE_ROUNDING, Lay } from "./traverse.js";

/** Seconds. In a longer step a gun looks again this often. */
const LONGEST_TICK = 1 / 30;

const FAILURES: readonly TurretStatus[] = ["out-of-range", "out-of-range", "out-of-arc", "blocked"];

/** Runs the guns through a step: look, turn, and fire at each moment that one is loaded. */
export class FireControl {
  readonly #sight: Sight;
  readonly #choosing: Choosing;
  readonly #firing: Firing;
  readonly #lay = new Lay();
  readonly #line = new Vec();

  constructor(sight: Sight, search: Search, firing: Firing) {
    this.#sight = sight;
    this.#choosing = new Choosing(sight, new Aiming(sight, search));
    this.#firing = firing;
  }

  /** Calls the game's `priority`, if the gun needs it. It comes before the step changes anything, as it may throw. */
  consult(gun: Gun): void {
    const { priority, enabled, orderedPoint, orderedTarget, team } = gun;
    if (priority && enabled && !orderedPoint && !orderedTarget && team !== undefined) {
      gun.scored = this.#choosing.score(gun, priority);
    }
  }

  run(gun: Gun): void {
    const { start, end } = this.#sight.scene;
    if (gun.orderedTarget?.removed) gun.orderedTarget = undefined;
    if (gun.enabled) {
      // A shot that falls due as a step ends is left to the next, which knows how things will move.
      const eager = gun.changed || gun.status === "ready" || gun.burstLeft > 0 || gun.trigger || gun.clicked;
      if (eager && gun.loadedAt <= start) this.#tick(gun, start, start);
      for (let now = start; now < end; ) {
        const { loadedAt } = gun;
        const tick = end - now > LONGEST_TICK * 1.001 ? now + LONGEST_TICK : end;
        const next = loadedAt > now && loadedAt < tick ? loadedAt : tick;
        this.#tick(gun, now, next);
        now = next;
      }
    }
    gun.clicked &&= gun.enabled && gun.loadedAt === end;
    if (gun.scored.length > 0) gun.scored = [];
  }

  /** Plans for the tick's end, so that the barrel never trails a turning hull or a moving target. */
  #tick(gun: Gun, from: number, until: number): void {
    const sight = this.#sight;
    sight.place(gun, until - sight.scene.start);
    if (gun.orderedPoint) this.#planForPoint(gun, gun.orderedPoint);
    else this.#choosing.choose(gun);
    gun.changed = false;

    const { plan, barrel, traverse } = gun;
    if (gun.orderedPoint || plan.verdict === OPEN) traverse.turn(barrel, plan.lay, until - from);
    else if (plan.verdict <= OUT_OF_RANGE) traverse.turn(barrel, gun.rest, until - from);

    const hasShot = plan.verdict === OPEN && this.#isOnTarget(gun);
    if (gun.loadedAt <= until && until < sight.scene.end) {
      const wanted = gun.clicked || (gun.orderedPoint ? gun.trigger || gun.burstLeft > 0 : hasShot);
      if (wanted && this.#firing.fire(sight.emplacement, until)) {
        gun.clicked = false;
        if (gun.spurned.size > 0 && until >= gun.spurnedAt + SPURNED_FOR) gun.spurned.clear();
      } else {
        gun.burstLeft = 0;
      }
    }

    if (!gun.target && !gun.orderedPoint) gun.status = "idle";
    else if (plan.verdict <= BLOCKED) gun.status = FAILURES[plan.verdict];
    else gun.status = hasShot ? (gun.loadedAt > until ? "reloading" : "ready") : "turning";
  }

  /** Lays on the point, or as near as the limits allow. Beyond the shell's reach, lays for the longest throw. */
  #planForPoint(gun: Gun, point: Vec): void {
    const { emplacement } = this.#sight;
    const { lead, pivot, range } = emplacement;
    const lay = this.#lay;
    const reaches = emplacement.solve(point, ZERO, 0, lay);
    if (!reaches) {
      const line = this.#line.copy(point).subtract(pivot).normalize();
      if (!lead.gravity.isZero()) line.addScaled(lead.gravity, -1 / lead.gravity.length());
      emplacement.layAlong(line, 0, lay);
    }
    const distance = point.distanceTo(pivot);
    const inRange = reaches && distance <= range && distance >= gun.minRange;
    const verdict = inRange ? (gun.traverse.allows(lay) ? OPEN : OUT_OF_ARC) : OUT_OF_RANGE;
    gun.traverse.confine(lay, gun.barrel);
    gun.target = undefined;
    gun.plan.open(lay, point, reaches ? lead.time : 0);
    gun.plan.verdict = verdict;
  }

  /** The rule for firing, given that the planned shot is open. */
  #isOnTarget(gun: Gun): boolean {
    const sight = this.#sight;
    const { barrel, plan, target } = gun;
    if (barrel.angle === plan.lay.angle && barrel.elevation === plan.lay.elevation) return true;
    const aim = this.#line.copy(sight.emplacement.point(plan.lay));
    const direction = sight.emplacement.point(barrel);
    const cosine = aim.dot(direction);
    if (atan2(aim.cross(direction).length(), cosine) > gun.tolerance + ANGLE_ROUNDING) return false;
    if (!target) return true;

    sight.track(target);
    sight.lifetime = gun.lifetimeFor(plan.time);
    if (sight.try(barrel) !== OPEN) return false;
    // It is half-way in from the opening's edge if a shot twice as far from the aim is still open.
    const angle = barrel.angle + wrapAngle(barrel.angle - plan.lay.angle);
    const verdict = sight.try(this.#lay.set(angle, 2 * barrel.elevation - plan.lay.elevation));
    return verdict === OPEN || verdict === OUT_OF_ARC;
  }
}
