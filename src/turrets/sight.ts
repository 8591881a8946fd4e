import { MOVING_SCENERY, SCENERY, STILL_SCENERY, TEAMED } from "../collision/broad-phase.js";
import { Caster, FirstHit } from "../collision/caster.js";
import { type Collider, Found } from "../collision/collider.js";
import { Figure } from "../collision/figure.js";
import { Stretch } from "../collision/flight.js";
import { Forecast } from "../collision/forecast.js";
import { Probe } from "../collision/probe.js";
import type { Scene } from "../collision/scene.js";
import type { Space } from "../collision/space.js";
import { Sweep } from "../collision/sweep.js";
import { Vec } from "../math/vec.js";
import { canHit, isEnemy } from "../shells/shell.js";
import { Allies } from "./allies.js";
import { Emplacement } from "./emplacement.js";
import type { Gun } from "./gun.js";
import { BLOCKED, MISS, OPEN, OUT_OF_ARC, OUT_OF_RANGE, type Verdict } from "./plan.js";
import type { Survey, Surveyor } from "./survey.js";
import type { Lay } from "./traverse.js";

/** Trial shots need less precision than real ones, and there are many more of them. */
const TRIAL_SAG = 1e-7;

/** What became of the last trial shot. */
export class Trial {
  verdict: Verdict = MISS;
  /** Seconds until it would meet the target, and where. */
  time = 0;
  readonly point = new Vec();
  /** The radius with which it was swept against the target. */
  reach = 0;
  blocker: Collider | undefined;
  /** Which convex piece of the blocker, or of a target that is too near. */
  piece = 0;
  /** Seconds until it is blocked or out of range. 0 if a shot beside it could do no better by being quicker. */
  stop = 0;
  /** The pivot is inside the blocker, so no shot can get out. */
  buried = false;
}

/** Tries shots from one gun at one target without firing them, supposing that everything keeps its velocity. */
export class Sight {
  readonly scene: Scene;
  readonly emplacement: Emplacement;
  readonly forecast = new Forecast();
  readonly trial = new Trial();
  target!: Collider;
  readonly targetMotion = new Figure();
  /** The middle of the target's bounds, now. */
  readonly centre = new Vec();
  /** How near a shell must come to the target: its fuse for an enemy, otherwise its radius. */
  reach = 0;
  /** Seconds that a trial shot lives. */
  lifetime = 0;
  /** Whether any ally could stop its shells. */
  mindsAllies = false;
  /** For a blast: nothing moves. */
  instant = false;
  surveyor: Surveyor | undefined;
  /** Stands in for the still scenery, when the placed gun has one. */
  survey: Survey | undefined;

  readonly #shot = new Stretch();
  readonly #barrel = new Stretch();
  readonly #sweep = new Sweep();
  readonly #first = new FirstHit();
  readonly #probe = new Probe();
  readonly #near = new Found();
  readonly #caster: Caster;
  readonly #allies = new Allies(this);

  constructor(scene: Scene, space: Space, gravity: Vec) {
    this.scene = scene;
    this.emplacement = new Emplacement(space, gravity);
    this.#caster = new Caster(scene.broadPhase);
    this.#sweep.tolerance = this.#first.sweep.tolerance = TRIAL_SAG;
  }

  /** `time` is in seconds into the step. */
  place(gun: Gun, time: number): void {
    const { team, mount } = gun;
    this.emplacement.place(gun, time);
    this.forecast.time = time;
    // A survey takes all still scenery as being in the way, so it is no use for shooting at scenery.
    this.survey = gun.orderedPoint || gun.orderedTarget?.group === STILL_SCENERY ? undefined : this.surveyor?.current();
    this.mindsAllies = gun.shell.friendlyFire && this.scene.teamSize(team) > (mount && mount.team === team ? 1 : 0);
  }

  track(target: Collider): void {
    const { gun } = this.emplacement;
    this.target = target;
    if (gun.lead) this.forecast.drifting(target, this.targetMotion);
    else this.forecast.frozen(target, this.targetMotion);
    this.targetMotion.start.toWorld(this.centre.copy(target.geometry.centre));
    this.reach = isEnemy(gun.team, target) ? gun.shell.reach : gun.shell.radius;
    this.lifetime = gun.shell.lifetime;
  }

  /** The lay that meets a point which moves with the target. */
  solve(point: Vec, sideways: number, out: Lay): boolean {
    const { emplacement } = this;
    if (!emplacement.solve(point, this.targetMotion.velocity, sideways, out)) return false;
    this.lifetime = emplacement.gun.lifetimeFor(emplacement.lead.time);
    return true;
  }

  /** Whether the gun's shells can hit this body. */
  stops(body: Collider): boolean {
    const { shell, team, mount } = this.emplacement.gun;
    return canHit(shell, team, mount, body) && (shell.radius > 0 || !body.geometry.bare);
  }

  /** Whether a shell must not touch this body on its way to the target. Other enemies are fair game. */
  obstructs(body: Collider): boolean {
    return body !== this.target && !isEnemy(this.emplacement.gun.team, body) && this.stops(body);
  }

  /** The body's future, good until the next call. */
  motionOf(body: Collider): Figure {
    if (body === this.target) return this.targetMotion;
    return this.instant ? this.forecast.frozen(body) : this.forecast.drifting(body);
  }

  /** The bodies that may obstruct a shot within the probe, apart from those in the survey. */
  collect(probe: Probe, found: Found): Found {
    return this.scene.broadPhase.collect(
      probe,
      (this.survey ? MOVING_SCENERY : SCENERY) | (this.mindsAllies ? TEAMED : 0),
      found,
    );
  }

  /** Tries one shot, and leaves the details in `trial`. */
  try(lay: Lay): Verdict {
    const { trial, emplacement } = this;
    const { radius } = emplacement.gun.shell;
    emplacement.launch(lay, this.#shot.flight);
    trial.verdict = this.#follow(lay, this.reach);
    const screen = trial.verdict >= BLOCKED && this.reach > radius ? this.#screen() : undefined;
    if (screen) {
      emplacement.launch(lay, this.#shot.flight);
      trial.verdict = this.#follow(lay, radius);
      if (trial.verdict === MISS) this.#block(screen);
    }
    const ally = trial.verdict === OPEN && this.mindsAllies ? this.#allies.endangered(lay) : undefined;
    if (ally) this.#block(ally);
    return trial.verdict;
  }

  /** Whether one body comes within `reach` of this shot before `until`. */
  passesNear(lay: Lay, body: Collider, reach: number, until: number): boolean {
    this.emplacement.launch(lay, this.#shot.flight);
    return this.#meets(body, reach, until);
  }

  #meets(body: Collider, reach: number, until: number): boolean {
    this.#shot.radius = reach;
    this.#shot.until = until;
    return this.#sweep.against(this.#shot, this.motionOf(body));
  }

  #follow(lay: Lay, reach: number): Verdict {
    const { trial, emplacement } = this;
    const { gun, pivot, range } = emplacement;
    const { hit } = this.#sweep;
    trial.reach = reach;
    trial.blocker = undefined;
    trial.piece = 0;
    trial.stop = 0;
    trial.buried = false;

    const barrel = this.#barrel.line(pivot, this.#shot.flight.origin);
    const hasBarrel = !barrel.flight.velocity.isZero();
    const pointBlank = hasBarrel && this.#sweep.against(barrel, this.forecast.frozen(this.target));
    if (pointBlank) this.#startAtTarget();
    else if (!this.#meets(this.target, reach, this.lifetime)) return MISS;
    trial.time = pointBlank ? 0 : hit.age;
    trial.point.copy(hit.point);

    const distance = hit.point.distanceTo(pivot);
    if (!this.target.geometry.convex && distance < gun.minRange) trial.piece = hit.part;
    if (distance > range) trial.stop = (trial.time * range) / distance;
    if (distance > range || distance < gun.minRange) return OUT_OF_RANGE;
    if (!gun.traverse.allows(lay)) return OUT_OF_ARC;
    return this.#isObstructed(lay, hasBarrel) ? BLOCKED : OPEN;
  }

  /** The barrel pokes into the target, so the shell starts where it first touches that, as `Firing` has it. */
  #startAtTarget(): void {
    const barrel = this.#barrel;
    barrel.until = this.#sweep.hit.age;
    barrel.radius = this.emplacement.gun.shell.radius;
    this.#sweep.against(barrel, this.forecast.frozen(this.target));
    barrel.radius = 0;
    this.#shot.flight.origin.copy(this.#sweep.hit.position);
  }

  #isObstructed(lay: Lay, hasBarrel: boolean): boolean {
    const { trial } = this;
    const { gun } = this.emplacement;
    const shot = this.#shot;
    const first = this.#first;
    shot.until = trial.time;
    shot.radius = gun.shell.radius + gun.barrelLength + Math.abs(gun.sideways);
    this.#probe.cover(shot).horizon = trial.time;
    this.collect(this.#probe, this.#near);
    this.survey?.collect(lay, trial.time, this.#near);
    const { bodies, count } = this.#near;
    shot.radius = gun.shell.radius;

    first.reset();
    for (let index = 0; hasBarrel && index < count; index++) {
      if (this.obstructs(bodies[index])) first.offer(this.#barrel, bodies[index], this.forecast.frozen(bodies[index]));
    }
    const inBarrel = first.body !== undefined;
    for (let index = 0; !inBarrel && index < count; index++) {
      if (this.obstructs(bodies[index])) first.offer(shot, bodies[index], this.motionOf(bodies[index]));
    }
    if (!first.body) return false;
    trial.blocker = first.body;
    trial.piece = first.body.geometry.convex ? 0 : first.hit.part;
    trial.stop = inBarrel ? 0 : first.hit.age;
    trial.buried = first.hit.startedInside && (inBarrel || !hasBarrel);
    return true;
  }

  /** The scenery that would hide the target from the fuse, where `#follow` found them to meet. */
  #screen(): Collider | undefined {
    const { gun } = this.emplacement;
    this.#caster.forecast.time = this.forecast.time;
    this.#caster.forecast.ahead = this.trial.time;
    return this.#caster.screen(this.#sweep.hit, gun.shell.mask, gun.mount);
  }

  #block(blocker: Collider): void {
    this.trial.verdict = BLOCKED;
    this.trial.blocker = blocker;
  }
}
