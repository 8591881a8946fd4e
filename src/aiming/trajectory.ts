import type { Collider } from "../bodies/collider.js";
import { NO_WALLS, type Parabola, SweptBall } from "../collision/parabola.js";
import type { Placement } from "../collision/placement.js";
import type { Hit, Sweep } from "../collision/sweep.js";
import { HomingTarget } from "../flight/flight-model.js";
import { Roots } from "../math/roots.js";
import { Vec } from "../math/vec.js";
import { usualDamage } from "../shells/events.js";
import { foreseeHit, type HitRuling } from "../shells/hit-rules.js";
import type { Shell } from "../shells/shell.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";

const MOST_PARABOLAS = 16_384;

/** The flight of a trial shot. It has the same parabolas as a real shell's, each made when it is first asked for. */
export class Trajectory {
  readonly #balls = [new SweptBall()];
  #count = 0;
  #shooter!: Shooter;
  #target: Target | undefined;
  readonly #homingTarget = new HomingTarget();
  readonly #roots = new Roots();
  readonly #offset = new Vec();
  readonly #velocity = new Vec();

  /** Give it an origin and a velocity, and then call `begin`. */
  get launch(): Parabola {
    return this.#balls[0].parabola;
  }

  begin(shooter: Shooter, target?: Target): this {
    this.#shooter = shooter;
    this.#target = shooter.weapon.shell.homing ? target : undefined;
    this.#count = 1;
    this.#bend(this.#balls[0]);
    return this;
  }

  /** One parabola, cut to a span of the flight's age. Its `clock` is the age at which it starts. */
  segment(index: number, radius: number, from: number, until: number): SweptBall | undefined {
    const balls = this.#balls;
    if (index === this.#count) {
      const { parabola, clock } = balls[index - 1];
      if (clock + parabola.duration >= until || index === MOST_PARABOLAS) return undefined;
      balls[index] ??= new SweptBall();
      balls[index].parabola.copy(parabola).advance(parabola.duration);
      balls[index].clock = clock + parabola.duration;
      this.#bend(balls[this.#count++]);
    }
    const ball = balls[index];
    if (ball.clock > until) return undefined;
    this.#shooter.env.work++;
    ball.pierced = NO_WALLS;
    this.last = ball;
    ball.radius = radius;
    ball.from = Math.max(0, from - ball.clock);
    ball.until = Math.min(ball.parabola.duration, until - ball.clock);
    return ball;
  }

  /** The segment that was last asked for. */
  last = this.#balls[0];

  /** The age at which a ball along it first touches a body within a span, or Infinity. */
  firstTouch(sweep: Sweep, placement: Placement, radius: number, from: number, until: number): number {
    for (let index = 0; ; index++) {
      const ball = this.segment(index, radius, from, until);
      if (!ball) return Infinity;
      if (ball.from <= ball.until && sweep.against(ball, placement)) return ball.clock + sweep.hit.age;
    }
  }

  velocityAt(age: number, out: Vec): Vec {
    for (let index = 0; this.segment(index, 0, 0, age); index++);
    return this.last.parabola.velocityAt(this.last.until, out);
  }

  /** A shell on one of its segments, for the game's rules to be asked about. */
  #toShell(ball: SweptBall): Shell {
    const { weapon, source, now } = this.#shooter;
    const shell = this.#shooter.trialShell.reset(weapon.shell, source, now, 0);
    for (let index = 0; this.#balls[index] !== ball; index++) {
      const { parabola } = this.#balls[index];
      shell.travelled += parabola.lengthAt(parabola.duration);
    }
    shell.ball.parabola.copy(ball.parabola);
    return shell;
  }

  /** What the game's rules make of a hit on one of its segments. */
  foresee(ball: SweptBall, body: Collider, hit: Hit): HitRuling {
    const { env, now, isBeam, weapon } = this.#shooter;
    const outcome = body.team !== undefined && weapon.shell.pierce > 0 ? "pierce" : "stop";
    if (!env.resolveHit) return { outcome, damage: usualDamage(weapon.shell, outcome) };
    return foreseeHit(env, this.#toShell(ball), body, hit, isBeam ? now : now + ball.clock + hit.age);
  }

  /** The age at which it is first `minRange` from the pivot, where its fuse is armed. */
  armingAge(): number {
    const { weapon, pivot, inherited } = this.#shooter;
    const { minRange, shell } = weapon;
    if (minRange === 0 || shell.hitRadius === shell.radius || this.launch.origin.distanceTo(pivot) >= minRange)
      return 0;
    const { coefficients, values } = this.#roots;
    for (let index = 0; ; index++) {
      const ball = this.segment(index, 0, 0, Infinity);
      if (!ball) return Infinity;
      const { origin, acceleration, duration } = ball.parabola;
      const offset = this.#offset.copy(origin).subtract(pivot).addScaled(inherited, -ball.clock);
      const velocity = this.#velocity.copy(ball.parabola.velocity).subtract(inherited);
      coefficients[0] = offset.dot(offset) - minRange * minRange;
      coefficients[1] = 2 * offset.dot(velocity);
      coefficients[2] = velocity.dot(velocity) + offset.dot(acceleration);
      coefficients[3] = velocity.dot(acceleration);
      coefficients[4] = acceleration.dot(acceleration) / 4;
      if (coefficients[0] >= 0) return ball.clock;
      if (this.#roots.find(1) > 0 && values[0] <= duration) return ball.clock + values[0];
    }
  }

  #bend({ parabola, clock }: SweptBall): void {
    const target = this.#target;
    const homingTarget = this.#homingTarget;
    if (target)
      homingTarget.position.copy(target.centre).addScaled(homingTarget.velocity.copy(target.placement.velocity), clock);
    this.#shooter.env.flightModel.bend(parabola, this.#shooter.weapon.shell, target && homingTarget);
  }
}
