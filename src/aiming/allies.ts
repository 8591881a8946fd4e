import { Caster } from "../bodies/caster.js";
import { byId, type Collider } from "../bodies/collider.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import { Found, Frozen } from "../bodies/view.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import { Vec } from "../math/vec.js";
import type { Outcome } from "./plan.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import { Trajectory } from "./trajectory.js";
import type { Aim } from "./traverse.js";

/** The half-width of the thinnest slice that the spread is cut into, as a share of the spread: in 2D and in 3D. */
const THINNEST_SLICE = [1 / 64, 1 / 16];
/** A cone is swept as a tube, in lengths over which it widens by no more than this. */
const TAPER = 1.125;
/** The answer errs toward caution by more than this anyway. */
const ROUGH_SAG = 3e-4;

const DIAGONAL = Math.SQRT2 / 2;
/** The shots that are rehearsed, as shares of the spread to the right and upward: the rim first. */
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

/** A shot that is known to reach its target, and how long it lives. */
interface Risk {
  readonly shooter: Shooter;
  readonly target: Target;
  readonly aim: Aim;
  readonly lifetime: number;
}

/** Looks for an ally that a stray, piercing or bursting shell could hurt. */
export class Allies {
  readonly #stray = new Trajectory();
  readonly #sweep = new Sweep();
  readonly #caster = new Caster();
  readonly #probe = new Probe();
  readonly #found = new Found();
  readonly #ally = new Placement();
  readonly #frozen = new Frozen();
  readonly #blast = new SweptBall();
  readonly #burst = new Vec();

  constructor() {
    this.#sweep.tolerance = this.#caster.sweep.tolerance = ROUGH_SAG;
  }

  endangered(shooter: Shooter, target: Target, aim: Aim, flight: Trajectory, outcome: Outcome): Collider | undefined {
    const { spread, shell } = shooter.weapon;
    if (!shell.friendlyFire || shooter.source.team === undefined) return undefined;
    const mayStray = spread > 0 || shell.pierce > 0 || shooter.volley.length > 0;
    const needsRehearsal = shell.splash > 0 || shell.overfly || (mayStray && shell.turnRate > 0);
    if (!mayStray && !needsRehearsal) return undefined;
    const lifetime = shell.airburst ? Math.max(aim.time, outcome.time) : shooter.lifetime(aim);
    const risk = { shooter, target, aim, lifetime };
    this.#stray.launch.origin.copy(flight.launch.origin);
    return (
      (shell.splash > 0 ? this.#inSplash(risk, outcome) : undefined) ??
      (mayStray ? this.#inSpread(risk, flight) : undefined) ??
      (needsRehearsal ? this.#inRehearsal(risk) : undefined)
    );
  }

  /** Round the burst that is planned, no cover is trusted. */
  #inSplash({ shooter, target, aim }: Risk, outcome: Outcome): Collider | undefined {
    const { source, weapon } = shooter;
    const { shell } = weapon;
    if (shell.pierce > 0 && !shell.airburst) return undefined;
    const burst = this.#burst.copy(outcome.position);
    if (shell.overfly) burst.copy(target.centre).addScaled(target.placement.velocity, aim.time);
    const blast = this.#blast.line(burst, burst);
    const then = this.#frozen.set(target.view, outcome.time);
    blast.radius = shell.splash + weapon.spread * weapon.speed * outcome.time;
    const isFriend = (body: Collider): boolean =>
      body !== target.body && body.shell === 0 && (body.layer & shell.mask) !== 0 && source.isFriend(body);
    return this.#caster.cast(blast, then, source.teams.friendsOf(source.team), isFriend);
  }

  /** Where a shell ends depends on all that it meets, so some from across the spread are flown to their ends. */
  #inRehearsal(risk: Risk): Collider | undefined {
    const { shooter, target, aim } = risk;
    const { field, source, weapon } = shooter;
    const { tree } = field.scene.broadPhase;
    if ((tree.kindsOf(tree.roots[0]) & source.teams.friendsOf(source.team)) === 0) return undefined;
    const { spread, shell } = weapon;
    const { body, view } = target;
    const { velocity } = target.placement;
    const { launch } = this.#stray;
    for (const [toRight, upward] of spread === 0 || shell.turnRate > 0 ? AIMED : STRAYS[field.space.dimensions]) {
      this.#deflect(risk, toRight * spread, upward * spread);
      const armingAge = this.#stray.armingAge();
      const casualty = field.casualtyOf({ shooter, body, velocity, view, launch, arrival: aim.time, armingAge });
      if (casualty) return casualty;
    }
    return undefined;
  }

  #inSpread(risk: Risk, flight: Trajectory): Collider | undefined {
    const { shooter, target, lifetime } = risk;
    const { source, weapon } = shooter;
    const { spread, speed, shell } = weapon;
    const found = this.#found;
    found.count = 0;
    for (let index = 0; ; index++) {
      const ball = flight.part(index, 0, 0, lifetime);
      if (!ball) break;
      ball.radius = shell.radius + spread * speed * (ball.clock + ball.until);
      target.view.search(this.#probe.cover(ball), source.teams.friendsOf(source.team), found);
    }
    const allies = new Set(found.filter((body) => source.isFriend(body) && target.isBehind(shooter, body)));
    return [...allies].sort(byId).find((ally) => {
      const placement = target.view.place(ally, this.#ally);
      // A cone is swept in lengths that may start inside a shield, so one that the gun is outside is taken as solid.
      if (placement.oneWay === true && !placement.surface.isThin && !placement.contains(shooter.pivot))
        placement.oneWay = undefined;
      return this.#threatens(risk, 0, 0, spread > 0 ? 1 : 0);
    });
  }

  /**
   * Whether a slice of the spread can hit the ally. Its middle and its half-width are shares of the spread. A slice
   * that comes near is cut up, until it is thin enough for one shot to say whether anything shields the ally.
   */
  #threatens(risk: Risk, toRight: number, upward: number, half: number): boolean {
    const { spread, speed, shell } = risk.shooter.weapon;
    const isFlat = risk.shooter.field.space.dimensions === 2;
    const width = isFlat || half === 1 ? half : Math.SQRT2 * half;
    const offCentre = Math.sqrt(toRight * toRight + upward * upward);
    if (offCentre - width > 1) return false;
    this.#deflect(risk, toRight * spread, upward * spread);
    // Often the middle of the slice hits the ally, and there is no need to go further.
    const struck = half > 0 && offCentre <= 1 ? this.#firstInCone(risk, 0, 0, risk.lifetime) : Infinity;
    if (struck < Infinity && !this.#isStoppedBy(risk, struck)) return true;
    const age = this.#firstInCone(risk, width * spread * speed * +(shell.turnRate === 0), 0, risk.lifetime);
    if (age === Infinity) return false;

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

  #deflect({ shooter, target, aim }: Risk, toRight: number, upward: number): void {
    shooter.stray(aim, toRight, upward, this.#stray.launch.velocity);
    this.#stray.begin(shooter, target);
  }

  /** The age at which the ally comes into a cone round the shot, whose radius grows by `growth` a second. */
  #firstInCone(risk: Risk, growth: number, from: number, until: number): number {
    const radius = risk.shooter.weapon.shell.radius + growth * until;
    const age = this.#stray.firstTouch(this.#sweep, this.#ally, radius, from, until);
    if (age === Infinity || growth === 0 || until <= TAPER * age + 1e-6 * risk.lifetime) return age;
    // Allies are mostly near the start of a long life, so the first cut is close to the touch.
    const middle = Math.min((age + until) / 2, 4 * age + until / 64);
    const early = this.#firstInCone(risk, growth, age, middle);
    return early < Infinity ? early : this.#firstInCone(risk, growth, middle, until);
  }

  /** Whether the target or scenery takes the shell before it is so old. */
  #isStoppedBy({ shooter, target }: Risk, age: number): boolean {
    const { radius, pierce } = shooter.weapon.shell;
    if (pierce === 0 && this.#stray.firstTouch(this.#sweep, target.placement, radius, 0, age) < Infinity) return true;
    const shields = (body: Collider): boolean =>
      (body.team === undefined || (pierce === 0 && !shooter.source.isFriend(body))) && target.isBehind(shooter, body);
    for (let index = 0; ; index++) {
      const ball = this.#stray.part(index, radius, 0, age);
      if (!ball) return false;
      if (this.#caster.cast(ball, target.view, SCENERY | COVER, shields)) return true;
    }
  }
}
