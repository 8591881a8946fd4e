import type { Visitor } from "../bodies/body-tree.js";
import type { Filter } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import type { Placement } from "../collision/placement.js";
import type { Probe } from "../collision/probe.js";
import type { Environment } from "../flight/environment.js";
import { CAST_WORK, castWork } from "../flight/work.js";
import { clamp } from "../math/angles.js";
import { Vec } from "../math/vec.js";
import type { HitCause } from "../shells/events.js";
import type { FlightContext } from "../shells/flight-context.js";
import { Shell } from "../shells/shell.js";
import { ShellIntegrator } from "../shells/shell-integrator.js";
import { loadShell, type PlannedShot } from "./load-shell.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";

/** Parabolas and contacts after which it stops. */
const MOST_SEGMENTS = 4096;
/** Rebounds that it follows. After so many, the least error in a forecast would have sent the shell elsewhere. */
const MOST_REBOUNDS = 16;

/** Flies a shot that a gun is thinking of to its end, exactly as the real one would fly, and notes whom it hurts. */
export class ShotSimulator implements FlightContext, BodyView {
  readonly view: BodyView = this;
  readonly isForeseen = true;
  readonly isFlooded = false;
  readonly splashFilter: Filter;
  start = 0;
  end = 0;

  /** The first ally that it hurts, and the first enemy other than the target. */
  casualty: Collider | undefined;
  otherEnemy: Collider | undefined;
  /** Whether the shell hurts the target, and whether that is by a direct hit with no rebound before it. */
  hurtsTarget = false;
  isDirect = false;
  /** Where the shell is then, and the seconds until that. */
  readonly position = new Vec();
  time = 0;
  /**
   * The shell's least distance from the target's centre. A hit is extended past the surface, and splash is measured
   * from the burst.
   */
  miss = Infinity;

  readonly #integrator: ShellIntegrator;
  readonly #shell = new Shell();
  readonly #from = new Vec();
  readonly #chord = new Vec();
  #shooter!: Shooter;
  #target!: Target;
  #mostRebounds = 0;
  #segments = 0;
  /** How it first hurts the target, and whether the path up to there has been measured. */
  #cause: HitCause | undefined;
  #isMeasured = false;

  /** With `mindsOnlyAllies` it leaves out the splash on all others, which is costly to work out. */
  constructor(env: Environment, mindsOnlyAllies = false) {
    this.splashFilter = mindsOnlyAllies
      ? (body) => this.#shooter.source.isFriend(body)
      : (body) => body.team !== undefined || this.#isTarget(body);
    this.#integrator = new ShellIntegrator(env);
    env.scratch.add(this);
  }

  /** Without `followsRebounds` it stops at the first. */
  fly(shot: PlannedShot, target: Target, followsRebounds: boolean): this {
    const shell = loadShell(this.#shell, shot);
    this.#shooter = shot.shooter;
    this.#target = target;
    this.#mostRebounds = followsRebounds ? MOST_REBOUNDS : 0;
    this.#segments = 0;
    this.casualty = this.otherEnemy = undefined;
    this.hurtsTarget = this.isDirect = this.#isMeasured = false;
    this.#cause = undefined;
    this.miss = Infinity;
    this.start = shell.startedAt;
    this.end = shell.expiresAt;
    this.#integrator.launch(shell, this);
    this.#integrator.fly(shell, this);
    const { centre, placement } = target;
    if (this.#cause === "splash")
      this.miss = this.#from.copy(centre).addScaled(placement.velocity, this.time).distanceTo(this.position);
    return this;
  }

  clear(): void {
    this.casualty = this.otherEnemy = undefined;
    this.#shell.clear();
    this.#integrator.clear();
  }

  search(probe: Probe, kinds: number, visitor: Visitor): void {
    this.#target.view.search(probe, kinds, visitor);
  }

  /** The target moves as the gun that aims at it supposes. */
  place(body: Collider, out: Placement): Placement {
    const { view, motion } = this.#target;
    view.place(body, out);
    if (body === this.#target.body) out.velocity.copy(motion.velocity);
    return out;
  }

  mustWait({ state, ball }: Shell): boolean {
    this.#shooter.env.work += CAST_WORK + castWork(ball, ball.until);
    return this.casualty !== undefined || state.bounces > this.#mostRebounds || ++this.#segments > MOST_SEGMENTS;
  }

  isAlive(): boolean {
    return true;
  }

  hurt(body: Collider, damage: number, _time: number, cause: HitCause): boolean {
    const { source } = this.#shooter;
    if (this.#isTarget(body)) {
      if (this.hurtsTarget || (cause === "splash" && damage === 0)) return false;
      this.hurtsTarget = true;
      this.isDirect = cause === "hit" && this.#shell.state.bounces === 0;
      this.#cause = cause;
    } else if (source.isEnemy(body)) {
      this.otherEnemy ??= body;
    } else if (
      body.kind !== "shellBody" &&
      source.isFriend(body) &&
      (cause === "hit" || this.#shooter.weapon.spareAllies)
    ) {
      this.casualty ??= body;
    }
    return false;
  }

  report(): void {}

  mark({ ball: { parabola }, startedAt }: Shell, age: number): void {
    if (this.#isMeasured) return;
    const { centre, placement } = this.#target;
    const elapsed = startedAt - this.start;
    parabola.positionAt(age, this.position);
    this.time = this.#shooter.isBeam ? 0 : elapsed + age;
    // The parabola is cut into chords, each seen from the target as that moves.
    const chords = parabola.acceleration.isZero() ? 1 : Math.ceil(Math.min(8, 8 * age));
    const offsetAt = (at: number, out: Vec): Vec =>
      parabola
        .positionAt(at, out)
        .subtract(centre)
        .addScaled(placement.velocity, -(elapsed + at));
    for (let index = 0; index < chords; index++) {
      const from = offsetAt((age * index) / chords, this.#from);
      const chord = offsetAt((age * (index + 1)) / chords, this.#chord).subtract(from);
      const furthest = this.#cause === "hit" && index === chords - 1 ? Infinity : 1;
      const foot = clamp(-from.dot(chord) / (chord.dot(chord) || 1), 0, furthest);
      this.miss = Math.min(this.miss, from.addScaled(chord, foot).length());
    }
    this.#isMeasured = this.hurtsTarget;
  }

  #isTarget(body: Collider): boolean {
    const target = this.#target;
    return target.isSingledOut ? body === target.body : body.root === target.body.root;
  }
}
