import { byId, type Collider } from "../bodies/collider.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import type { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import { LONGEST_STEERING } from "../flight/flight-model.js";
import { DEFAULT_LIFETIME } from "../flight/lifetime.js";
import { castWork, TUBE_WORK } from "../flight/work.js";
import { wrapAngle } from "../math/angles.js";
import type { Vec } from "../math/vec.js";
import { ObstacleFinder } from "./obstacle-finder.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import { Trajectory } from "./trajectory.js";
import type { Aim } from "./turn-limits.js";

/** The half-width of the thinnest slice that the spread is cut into, as a share of the spread: in 2D and in 3D. */
const THINNEST_SLICE = [1 / 64, 1 / 16];
/** A cone is swept as a tube, in lengths over which it widens by no more than this. */
const TAPER = 1.125;
/** The sweeps' tolerance. It can be coarse, because the check errs toward caution by more than this. */
export const ROUGH_SAG = 3e-4;
/** The same for a tube, as a share of its radius. */
const TUBE_SAG = 1 / 64;
/** The cone of the spread is searched in stretches. The first is this share of the flight, and each next twice as long. */
const FIRST_STRETCH = 1 / 8;

export interface AimedShot {
  readonly shooter: Shooter;
  readonly target: Target;
  readonly aim: Aim;
  /** Where the shell starts. */
  readonly muzzle: Vec;
}

/** A shot that is known to reach its target, with the shell's lifetime and whether it pierces the target. */
export interface Risk extends AimedShot {
  readonly lifetime: number;
  readonly pierces: boolean;
}

/** The cone that a gun's spread sends its shells into. It finds the allies in there that nothing shields. */
export class SpreadCone {
  /** The flight that `deflect` last began. */
  readonly stray = new Trajectory();
  readonly #obstacles = new ObstacleFinder(ROUGH_SAG);
  readonly #sweep = new Sweep();
  readonly #tube = new Sweep();
  readonly #probe = new Probe();
  readonly #ally = new Placement();

  constructor() {
    this.#sweep.tolerance = ROUGH_SAG;
  }

  /** Tries the allies that are near the cone, a stretch at a time, so that the nearest come first. */
  firstAlly(risk: Risk, flight: Trajectory): Collider | undefined {
    const { shooter, target } = risk;
    const { source, weapon } = shooter;
    const { view } = target;

    const tried: Collider[] = [];
    let threatened: Collider | undefined;
    this.someStretch(risk, flight, (ball, width) => {
      const near: Collider[] = [];
      const visit = (body: Collider): void => {
        const isNew = source.isFriend(body) && target.isBehind(shooter, body) && !tried.includes(body);
        if (isNew && this.#sweep.against(ball, this.#placeAlly(risk, body))) near.push(body);
      };
      ball.radius = width + weapon.shell.radius;
      view.search(this.#probe.cover(ball), source.teams.friendsOf(source.team), { visit });
      tried.push(...near);
      shooter.env.work += castWork(ball, ball.until) + TUBE_WORK * near.length;
      threatened = near.sort(byId).find((ally) => this.#isInCone(risk, flight, ally));
      return threatened !== undefined;
    });
    return threatened;
  }

  /** Whether the spread of a shot endangers one ally, wherever the shot itself goes. */
  endangers(risk: Risk, ally: Collider): boolean {
    const { shooter, target } = risk;
    if (shooter.weapon.spread === 0 || !hasAlliesToSpare(shooter) || !target.isBehind(shooter, ally)) return false;

    this.deflect(risk, 0, 0);
    return this.#isInCone(risk, this.stray, ally);
  }

  /** Calls `test` with each stretch of a flight and the half-width of the cone at its end, until one passes. */
  someStretch(risk: Risk, flight: Trajectory, test: (ball: SweptBall, width: number) => boolean): boolean {
    const { shooter, aim, lifetime } = risk;
    const widest = wideningTimeOf(risk);
    const widening = wideningOf(shooter, aim);
    let end = Math.max(FIRST_STRETCH * aim.time, 1e-3 * Math.min(lifetime, DEFAULT_LIFETIME));
    for (let index = 0, from = 0; ; ) {
      const ball = flight.segment(index, 0, from, lifetime);
      if (!ball) return false;
      const last = ball.until;
      // A stretch ends with its parabola if that comes first.
      const isCut = widening > 0 && ball.clock + last > 1.5 * end;
      if (isCut) ball.until = end - ball.clock;
      from = ball.clock + ball.until;
      if (test(ball, widening * Math.min(from, widest))) return true;
      end = Math.max(end, 2 * from);
      if (!isCut) index++;
    }
  }

  /**
   * The age by which the target has stopped every shell of a slice, if that is before `until`, or Infinity. A convex
   * target that stops those at the slice's corners stops all between, and so does any that they all home on.
   */
  lastHit(risk: Risk, toRight: number, upward: number, half: number, until: number): number {
    const { shooter, target, pierces } = risk;
    const { spread, shell } = shooter.weapon;
    if (pierces || !(target.body.convex || shell.homing) || target.body.oneWay || target.motion.spins) return Infinity;
    let last = 0;
    for (let corner = 0; corner < (shooter.env.space.dimensions === 2 ? 2 : 4) && last < Infinity; corner++) {
      const up = shooter.env.space.dimensions === 2 ? 0 : upward + (corner & 2 ? half : -half);
      this.deflect(risk, (toRight + (corner & 1 ? half : -half)) * spread, up * spread);
      last = Math.max(last, this.stray.firstTouch(this.#sweep, target.motion, shell.radius, 0, until));
    }
    return last;
  }

  deflect({ shooter, target, aim, muzzle }: AimedShot, toRight: number, upward: number): void {
    this.stray.launch.origin.copy(muzzle);
    shooter.stray(aim, toRight, upward, this.stray.launch.velocity);
    this.stray.begin(shooter, target);
  }

  #isInCone(risk: Risk, flight: Trajectory, ally: Collider): boolean {
    const { shooter, target, aim, muzzle, pierces } = risk;
    const placement = this.#placeAlly(risk, ally);
    // No slice is flown further than the last stretch of the cone that comes near the ally.
    let lifetime = 0;
    this.someStretch(risk, flight, (ball, width) => {
      ball.radius = width + shooter.weapon.shell.radius;
      if (!this.#sweep.against(ball, placement)) return false;
      lifetime = ball.clock + ball.until;
      shooter.env.work += TUBE_WORK;
      return false;
    });
    return (
      lifetime > 0 &&
      this.#threatens({ shooter, target, aim, muzzle, pierces, lifetime }, 0, 0, shooter.weapon.spread > 0 ? 1 : 0)
    );
  }

  #placeAlly({ shooter, target }: Risk, ally: Collider): Placement {
    const placement = target.view.place(ally, this.#ally);
    // A cone is swept in lengths that may start inside a shield, so one that the gun is outside is taken as solid.
    const isShield = placement.oneWay === true && !placement.surface.isThin;
    if (isShield && !placement.contains(shooter.pivot)) placement.oneWay = undefined;
    return placement;
  }

  /**
   * Whether a slice of the spread can hit the ally. Its middle and its half-width are shares of the spread. A slice
   * that comes near is cut up, until it is thin enough for one shot to say whether anything shields the ally.
   */
  #threatens(risk: Risk, toRight: number, upward: number, half: number): boolean {
    const { shooter, aim } = risk;
    const { spread } = shooter.weapon;
    const isFlat = shooter.env.space.dimensions === 2;
    const width = isFlat || half === 1 ? half : Math.SQRT2 * half;
    const offCentre = Math.sqrt(toRight * toRight + upward * upward);
    if (offCentre - width > 1) return false;
    this.deflect(risk, toRight * spread, upward * spread);

    // Often the middle of the slice hits the ally, and there is no need to go further.
    const struck = half > 0 && offCentre <= 1 ? this.#firstInCone(risk, 0, 0, risk.lifetime) : Infinity;
    if (struck < Infinity && !this.#isStoppedBy(risk, struck)) return true;
    const age = this.#firstInCone(risk, width * wideningOf(shooter, aim), 0, risk.lifetime);
    if (age === Infinity || (half > 0 && this.lastHit(risk, toRight, upward, half, age) < age)) return false;
    if (half <= THINNEST_SLICE[isFlat ? 0 : 1]) {
      // The slice's outer edge is the likeliest to get past the target.
      const outward = spread * (offCentre > 0 ? Math.min(1, offCentre + width) / offCentre : 0);
      this.deflect(risk, toRight * outward, upward * outward);
      return !this.#isStoppedBy(risk, age);
    }
    const quarter = half / 2;
    const shifts = [-quarter, quarter];
    return shifts.some((right) =>
      (isFlat ? [0] : shifts).some((up) => this.#threatens(risk, toRight + right, upward + up, quarter)),
    );
  }

  /** The age at which the ally comes into a cone round the shot, whose radius grows by `growth` a second. */
  #firstInCone(risk: Risk, growth: number, from: number, until: number): number {
    // A wide tube is swept roughly, and widened to make up for that.
    const widest = wideningTimeOf(risk);
    const width = growth * Math.min(until, widest);
    const slack = width * TUBE_SAG;
    this.#tube.tolerance = Math.max(ROUGH_SAG, slack);
    risk.shooter.env.work += TUBE_WORK;
    const radius = risk.shooter.weapon.shell.radius + width + slack;
    const age = this.stray.firstTouch(this.#tube, this.#ally, radius, from, until);
    if (age === Infinity || growth === 0 || Math.min(until, widest) <= TAPER * age + 1e-6 * risk.lifetime) return age;
    // Allies are mostly near the start of a long life, so the first cut is close to the touch.
    const middle = Math.min((age + until) / 2, 4 * age + until / 64);
    const early = this.#firstInCone(risk, growth, age, middle);
    return early < Infinity ? early : this.#firstInCone(risk, growth, middle, until);
  }

  /** Whether the target, scenery or cover stops the stray shell before `age`. */
  #isStoppedBy({ shooter, target, pierces }: Risk, age: number): boolean {
    const { radius } = shooter.weapon.shell;
    if (!pierces && this.stray.firstTouch(this.#sweep, target.motion, radius, 0, age) < Infinity) return true;
    const accepts = (body: Collider): boolean =>
      (body.team === undefined || (!pierces && !shooter.source.isFriend(body))) && target.isBehind(shooter, body);
    return !!this.#obstacles.find(shooter, this.stray, { view: target.view, kinds: SCENERY | COVER, accepts }, age);
  }
}

/** Whether the gun has to mind where its stray shells and its splash go. */
export function hasAlliesToSpare({ weapon, source }: Shooter): boolean {
  return weapon.spareAllies && weapon.shell.friendlyFire && source.team !== undefined;
}

/** How fast the cone of the spread widens, in units a second. */
export function wideningOf({ weapon }: Shooter, { power }: Aim): number {
  return weapon.spread * (weapon.shell.thrust ? weapon.topSpeed : weapon.speed * power);
}

/** Seconds for which the cone widens. Missiles stop drifting apart once they have all turned toward the target. */
function wideningTimeOf({ shooter, target, aim }: AimedShot): number {
  const { spread, shell } = shooter.weapon;
  if (!shell.homing) return Infinity;
  const turn = target.isReachable
    ? Math.abs(wrapAngle(aim.angle - target.aim.angle)) + Math.abs(aim.elevation - target.aim.elevation)
    : Math.PI;
  return (turn + 2 * spread) / shell.homing.turnRate + 2 * LONGEST_STEERING;
}
