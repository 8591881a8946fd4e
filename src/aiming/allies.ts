import { Caster } from "../bodies/caster.js";
import { byId, type Collider } from "../bodies/collider.js";
import { COVER, EVERYTHING, SCENERY } from "../bodies/teams.js";
import { FrozenView } from "../bodies/view.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { castWork, TUBE_WORK } from "../flight/work.js";
import { Vec } from "../math/vec.js";
import { DEFAULT_LIFETIME } from "../options/shell-options.js";
import { ObstacleFinder } from "./obstacle-finder.js";
import type { TrialResult } from "./plan.js";
import type { Shooter } from "./shooter.js";
import { ShotSimulator } from "./shot-simulator.js";
import type { Target } from "./target.js";
import { Trajectory } from "./trajectory.js";
import type { Aim } from "./turn-limits.js";

/** The half-width of the thinnest slice that the spread is cut into, as a share of the spread: in 2D and in 3D. */
const THINNEST_SLICE = [1 / 64, 1 / 16];
/** A cone is swept as a tube, in lengths over which it widens by no more than this. */
const TAPER = 1.125;
/** The sweeps' tolerance. It can be coarse, because the check errs toward caution by more than this. */
const ROUGH_SAG = 3e-4;
/** The same for a tube, as a share of its radius. */
const TUBE_SAG = 1 / 64;
/** The cone of the spread is searched in stretches. The first is this share of the flight, and each next twice as long. */
const FIRST_STRETCH = 1 / 8;

const DIAGONAL = Math.SQRT2 / 2;
/** The shots that are simulated, as shares of the spread to the right and upward: the rim first. */
const AIMED = [[0, 0]];
const STRAYS = {
  2: [1, -1, 0, 0.5, -0.5, 0.75, -0.75, 0.25, -0.25].map((share) => [share, 0]),
  3: [
    ...[1, -1].flatMap((side) => [
      [side, 0],
      [0, side],
      [side * DIAGONAL, DIAGONAL],
      [side * DIAGONAL, -DIAGONAL],
      [side / 2, 0],
      [0, side / 2],
    ]),
    ...AIMED,
  ],
};

interface Shot {
  readonly shooter: Shooter;
  readonly target: Target;
  readonly aim: Aim;
}

/** A shot that is known to reach its target, with the shell's lifetime and whether it pierces the target. */
interface Risk extends Shot {
  readonly lifetime: number;
  readonly pierces: boolean;
}

/** Looks for an ally that a stray, piercing or bursting shell could hurt. */
export class Allies {
  readonly #simulator: ShotSimulator;
  readonly #obstacles = new ObstacleFinder(ROUGH_SAG);
  readonly #stray = new Trajectory();
  readonly #sweep = new Sweep();
  readonly #tube = new Sweep();
  readonly #caster = new Caster();
  readonly #probe = new Probe();
  readonly #ally = new Placement();
  readonly #frozen = new FrozenView();
  readonly #blast = new SweptBall();
  readonly #burst = new Vec();

  constructor(env: Environment) {
    this.#simulator = new ShotSimulator(env, true);
    this.#sweep.tolerance = this.#caster.sweep.tolerance = ROUGH_SAG;
  }

  endangered(
    shooter: Shooter,
    target: Target,
    aim: Aim,
    flight: Trajectory,
    result: TrialResult,
  ): Collider | undefined {
    const { spread, shell } = shooter.weapon;
    const { pierces } = result;
    const mayStray = spread > 0 || pierces || shooter.volley.length > 0;
    const needsSimulation = shell.splash > 0 || shell.overfly || (mayStray && shell.homing !== undefined);
    if ((!mayStray && !needsSimulation) || !hasAlliesToSpare(shooter)) return undefined;
    // A missile steers back to its path, so it stays inside the cone, and only a simulation says where it goes next.
    const isSteered = shell.homing !== undefined;
    const untimed = isSteered ? result.time : shooter.lifetime(aim);
    const risk = {
      shooter,
      target,
      aim,
      pierces,
      lifetime: shell.airburst ? Math.max(aim.time, result.time) : untimed,
    };
    this.#stray.launch.origin.copy(flight.launch.origin);
    if (spread > 0 && !isSteered && !shell.overfly)
      risk.lifetime = Math.min(risk.lifetime, this.#lastHit(risk, 0, 0, 1, 2 * result.time));
    const ally =
      (shell.splash > 0 ? this.#inSplash(risk, result) : undefined) ??
      (mayStray && !isSteered ? this.#inSpread(risk, flight) : undefined);
    if (ally || !needsSimulation) return ally;
    const isClose = spread > 0 && this.#mayBurstNearAlly(risk, flight);
    if (spread > 0 && !isClose && !isSteered) return undefined;
    return this.#simulate(risk, isClose ? STRAYS[shooter.env.space.dimensions] : AIMED, false);
  }

  /** Whether the spread of a shot endangers one ally, wherever the shot itself goes. */
  isEndangered(shooter: Shooter, target: Target, aim: Aim, muzzle: Vec, ally: Collider, pierces: boolean): boolean {
    const { spread, shell } = shooter.weapon;
    if (spread === 0 || shell.homing || !hasAlliesToSpare(shooter) || !target.isBehind(shooter, ally)) return false;
    this.#stray.launch.origin.copy(muzzle);
    const risk = { shooter, target, aim, pierces, lifetime: shell.airburst ? aim.time : shooter.lifetime(aim) };
    this.#deflect(risk, 0, 0);
    return this.#isInCone(risk, this.#stray, ally);
  }

  /** Flies shells from across the spread through their rebounds, and returns the first ally that one of them hurts. */
  inRebounds(shooter: Shooter, target: Target, aim: Aim, muzzle: Vec): Collider | undefined {
    this.#stray.launch.origin.copy(muzzle);
    return this.#simulate({ shooter, target, aim }, STRAYS[shooter.env.space.dimensions], true);
  }

  #simulate(
    { shooter, target, aim }: Shot,
    strays: readonly number[][],
    followsRebounds: boolean,
  ): Collider | undefined {
    const { spread } = shooter.weapon;
    const { launch } = this.#stray;
    const shot = {
      shooter,
      launch,
      body: target.body,
      arrival: aim.time,
      armingAge: 0,
      lifetime: shooter.lifetime(aim),
    };
    for (const [toRight, upward] of strays) {
      this.#deflect({ shooter, target, aim }, toRight * spread, upward * spread);
      shot.armingAge = this.#stray.armingAge();
      const { casualty } = this.#simulator.fly(shot, target, followsRebounds);
      if (casualty) return casualty;
    }
    return undefined;
  }

  /** An ally within splash of the planned burst. It counts even if a wall stands between the two. */
  #inSplash({ shooter, target, aim, pierces }: Risk, result: TrialResult): Collider | undefined {
    const { source, weapon } = shooter;
    const { shell } = weapon;
    if (pierces && !shell.airburst) return undefined;
    const burst = this.#burst.copy(result.position);
    if (shell.overfly) burst.copy(target.centre).addScaled(target.placement.velocity, aim.time);
    const blast = this.#blast.line(burst, burst);
    const then = this.#frozen.set(target.view, result.time);
    blast.radius = shell.splash + wideningOf(shooter, aim) * result.time;
    return this.#caster.cast(blast, then, source.teams.friendsOf(source.team), (body) =>
      isSplashable(shooter, target, body),
    );
  }

  /**
   * A shell bursts only where it touches something or expires. So it is safe if no stretch of its cone has both such
   * a place and an ally within its splash. This settles most shots with no simulation.
   */
  #mayBurstNearAlly(risk: Risk, flight: Trajectory): boolean {
    const { shooter, target, lifetime } = risk;
    const { source, weapon } = shooter;
    const { shell } = weapon;
    const { view } = target;
    const friends = source.teams.friendsOf(source.team);
    const isAlly = (body: Collider): boolean => isSplashable(shooter, target, body);
    // Whether it can touch an ally has been settled already, unless it steers or comes down from overflying.
    const isUnsettled = shell.overfly || shell.homing !== undefined;
    const stops = (body: Collider): boolean => source.canHit(shell, body) && (isUnsettled || !source.isFriend(body));
    return this.#someStretch(risk, flight, (ball, width) => {
      shooter.env.work += castWork(ball, ball.until);
      ball.radius = width + shell.reach + shell.splash;
      if (!this.#caster.cast(ball, view, friends, isAlly)) return false;
      ball.radius = width + shell.reach;
      return ball.clock + ball.until >= lifetime * (1 - 1e-9) || !!this.#caster.cast(ball, view, EVERYTHING, stops);
    });
  }

  /** Tries the allies that are near the cone, a stretch at a time, so that the nearest come first. */
  #inSpread(risk: Risk, flight: Trajectory): Collider | undefined {
    const { shooter, target } = risk;
    const { source, weapon } = shooter;
    const { view } = target;

    const tried: Collider[] = [];
    let threatened: Collider | undefined;
    this.#someStretch(risk, flight, (ball, width) => {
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

  /** Calls `test` with each stretch of a flight and the half-width of the cone at its end, until one passes. */
  #someStretch(
    { shooter, aim, lifetime }: Risk,
    flight: Trajectory,
    test: (ball: SweptBall, width: number) => boolean,
  ): boolean {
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
      if (test(ball, widening * from)) return true;
      end = Math.max(end, 2 * from);
      if (!isCut) index++;
    }
  }

  #isInCone(risk: Risk, flight: Trajectory, ally: Collider): boolean {
    const { shooter, target, aim, pierces } = risk;
    const placement = this.#placeAlly(risk, ally);
    // No slice is flown further than the last stretch of the cone that comes near the ally.
    let lifetime = 0;
    this.#someStretch(risk, flight, (ball, width) => {
      ball.radius = width + shooter.weapon.shell.radius;
      if (!this.#sweep.against(ball, placement)) return false;
      lifetime = ball.clock + ball.until;
      shooter.env.work += TUBE_WORK;
      return false;
    });
    return (
      lifetime > 0 &&
      this.#threatens({ shooter, target, aim, pierces, lifetime }, 0, 0, shooter.weapon.spread > 0 ? 1 : 0)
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
    this.#deflect(risk, toRight * spread, upward * spread);

    // Often the middle of the slice hits the ally, and there is no need to go further.
    const struck = half > 0 && offCentre <= 1 ? this.#firstInCone(risk, 0, 0, risk.lifetime) : Infinity;
    if (struck < Infinity && !this.#isStoppedBy(risk, struck)) return true;
    const age = this.#firstInCone(risk, width * wideningOf(shooter, aim), 0, risk.lifetime);
    if (age === Infinity || (half > 0 && this.#lastHit(risk, toRight, upward, half, age) < age)) return false;
    if (half <= THINNEST_SLICE[isFlat ? 0 : 1]) {
      // The slice's outer edge is the likeliest to get past the target.
      const outward = spread * (offCentre > 0 ? Math.min(1, offCentre + width) / offCentre : 0);
      this.#deflect(risk, toRight * outward, upward * outward);
      return !this.#isStoppedBy(risk, age);
    }
    const quarter = half / 2;
    const shifts = [-quarter, quarter];
    return shifts.some((right) =>
      (isFlat ? [0] : shifts).some((up) => this.#threatens(risk, toRight + right, upward + up, quarter)),
    );
  }

  /**
   * The age by which the target has stopped every shell of a slice, if that is before `until`, or Infinity. A convex
   * target that stops those at the slice's corners stops all between.
   */
  #lastHit(risk: Risk, toRight: number, upward: number, half: number, until: number): number {
    const { shooter, target, pierces } = risk;
    const { spread, shell } = shooter.weapon;
    if (pierces || !target.body.convex || target.body.oneWay || target.motion.spins) return Infinity;
    let last = 0;
    for (let corner = 0; corner < (shooter.env.space.dimensions === 2 ? 2 : 4) && last < Infinity; corner++) {
      const up = shooter.env.space.dimensions === 2 ? 0 : upward + (corner & 2 ? half : -half);
      this.#deflect(risk, (toRight + (corner & 1 ? half : -half)) * spread, up * spread);
      last = Math.max(last, this.#stray.firstTouch(this.#sweep, target.motion, shell.radius, 0, until));
    }
    return last;
  }

  #deflect({ shooter, target, aim }: Shot, toRight: number, upward: number): void {
    shooter.stray(aim, toRight, upward, this.#stray.launch.velocity);
    this.#stray.begin(shooter, target);
  }

  /** The age at which the ally comes into a cone round the shot, whose radius grows by `growth` a second. */
  #firstInCone(risk: Risk, growth: number, from: number, until: number): number {
    // A wide tube is swept roughly, and widened to make up for that.
    const slack = growth * until * TUBE_SAG;
    this.#tube.tolerance = Math.max(ROUGH_SAG, slack);
    risk.shooter.env.work += TUBE_WORK;
    const radius = risk.shooter.weapon.shell.radius + growth * until + slack;
    const age = this.#stray.firstTouch(this.#tube, this.#ally, radius, from, until);
    if (age === Infinity || growth === 0 || until <= TAPER * age + 1e-6 * risk.lifetime) return age;
    // Allies are mostly near the start of a long life, so the first cut is close to the touch.
    const middle = Math.min((age + until) / 2, 4 * age + until / 64);
    const early = this.#firstInCone(risk, growth, age, middle);
    return early < Infinity ? early : this.#firstInCone(risk, growth, middle, until);
  }

  /** Whether the target, scenery or cover stops the stray shell before `age`. */
  #isStoppedBy({ shooter, target, pierces }: Risk, age: number): boolean {
    const { radius } = shooter.weapon.shell;
    if (!pierces && this.#stray.firstTouch(this.#sweep, target.motion, radius, 0, age) < Infinity) return true;
    const accepts = (body: Collider): boolean =>
      (body.team === undefined || (!pierces && !shooter.source.isFriend(body))) && target.isBehind(shooter, body);
    return !!this.#obstacles.find(shooter, this.#stray, { view: target.view, kinds: SCENERY | COVER, accepts }, age);
  }
}

/** Whether the gun has to mind where its stray shells and its splash go. */
export function hasAlliesToSpare({ weapon, source }: Shooter): boolean {
  return weapon.spareAllies && weapon.shell.friendlyFire && source.team !== undefined;
}

/** How fast the cone of the spread widens, in units a second. */
function wideningOf({ weapon }: Shooter, { power }: Aim): number {
  return weapon.spread * (weapon.shell.thrust ? weapon.topSpeed : weapon.speed * power);
}

function isSplashable({ source, weapon }: Shooter, target: Target, body: Collider): boolean {
  const isSolid = body.kind !== "shellBody" && (body.layer & weapon.shell.mask) !== 0;
  return isSolid && body !== target.body && source.isFriend(body);
}
