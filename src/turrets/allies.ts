import { SCENERY, TEAMED } from "../collision/broad-phase.js";
import { type Collider, Found } from "../collision/collider.js";
import { Stretch } from "../collision/flight.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import type { Sight } from "./sight.js";
import type { Lay } from "./traverse.js";

/** The half-width of the thinnest slice that the spread is cut into, as a share of the spread: in 2D and in 3D. */
const THINNEST_SLICE = [1 / 64, 1 / 16];
/** A cone is swept as a tube, in lengths over which it widens by no more than this. */
const TAPER = 1.125;
/** The answer errs toward caution by more than this anyway. */
const ROUGH_SAG = 3e-4;

/** Looks for an ally that a stray or piercing shell could hit. */
export class Allies {
  readonly #sight: Sight;
  readonly #shot = new Stretch();
  readonly #sweep = new Sweep();
  readonly #probe = new Probe();
  readonly #allies = new Found();
  readonly #scenery = new Found();

  constructor(sight: Sight) {
    this.#sight = sight;
    this.#sweep.tolerance = ROUGH_SAG;
  }

  /** The shot along `lay` itself is known to reach the target. */
  endangered(lay: Lay): Collider | undefined {
    const sight = this.#sight;
    const { emplacement, lifetime } = sight;
    const { gun } = emplacement;
    const { spread, shell, speed, lastEndangered: last } = gun;
    if (spread === 0 && shell.pierce === 0) return undefined;
    const shot = this.#shot;
    emplacement.launch(lay, shot.flight);
    shot.from = 0;
    shot.until = lifetime;
    shot.radius = shell.radius + spread * speed * lifetime;
    this.#probe.cover(shot).horizon = lifetime;

    const isInDanger = (body: Collider): boolean =>
      sight.obstructs(body) && this.#threatens(body, 0, 0, spread > 0 ? 1 : 0);
    if (last?.team !== undefined && !last.removed && isInDanger(last)) return last;
    emplacement.deflect(shot.flight, 0, 0);
    gun.lastEndangered = sight.scene.broadPhase.collect(this.#probe, TEAMED, this.#allies).toArray().find(isInDanger);
    return gun.lastEndangered;
  }

  /**
   * Whether a slice of the spread can hit the ally. Its middle and its half-width are shares of the spread. A slice
   * that comes near is cut up, until it is thin enough for one shot to say whether anything shields the ally.
   */
  #threatens(ally: Collider, toRight: number, upward: number, half: number): boolean {
    const { emplacement, lifetime } = this.#sight;
    const { spread, speed } = emplacement.gun;
    const isFlat = emplacement.space.dimensions === 2;
    const width = isFlat || half === 1 ? half : Math.SQRT2 * half;
    const offCentre = Math.sqrt(toRight * toRight + upward * upward);
    if (offCentre - width > 1) return false;
    emplacement.deflect(this.#shot.flight, toRight * spread, upward * spread);
    const age = this.#firstInCone(ally, width * spread * speed, 0, lifetime);
    if (age === Infinity) return false;

    if (half <= THINNEST_SLICE[isFlat ? 0 : 1]) {
      // The slice's outer edge is the likeliest to get past the target.
      const outward = spread * (offCentre > 0 ? Math.min(1, offCentre + width) / offCentre : 0);
      emplacement.deflect(this.#shot.flight, toRight * outward, upward * outward);
      return !this.#isStoppedBy(age);
    }
    const quarter = half / 2;
    const shifts = [-quarter, quarter];
    return shifts.some((right) =>
      (isFlat ? [0] : shifts).some((up) => this.#threatens(ally, toRight + right, upward + up, quarter)),
    );
  }

  /** The age at which the ally comes into a cone round the shot, whose radius grows by `growth` a second. */
  #firstInCone(ally: Collider, growth: number, from: number, until: number): number {
    const { emplacement, lifetime } = this.#sight;
    if (!this.#touches(ally, emplacement.gun.shell.radius + growth * until, from, until)) return Infinity;
    const { age } = this.#sweep.hit;
    if (growth === 0 || until <= TAPER * age + 1e-6 * lifetime) return age;
    const middle = (age + until) / 2;
    const early = this.#firstInCone(ally, growth, age, middle);
    return early < Infinity ? early : this.#firstInCone(ally, growth, middle, until);
  }

  /** Whether the target or scenery takes the shell before it is so old. */
  #isStoppedBy(age: number): boolean {
    const sight = this.#sight;
    const { radius, pierce } = sight.emplacement.gun.shell;
    if (this.#touches(sight.target, radius, 0, age) && pierce === 0) return true;
    const probe = new Probe().cover(this.#shot);
    probe.horizon = age;
    return sight.scene.broadPhase
      .collect(probe, SCENERY, this.#scenery)
      .toArray()
      .some((body) => sight.obstructs(body) && this.#touches(body, radius, 0, age));
  }

  #touches(body: Collider, radius: number, from: number, until: number): boolean {
    this.#shot.radius = radius;
    this.#shot.from = from;
    this.#shot.until = until;
    return this.#sweep.against(this.#shot, this.#sight.motionOf(body));
  }
}
