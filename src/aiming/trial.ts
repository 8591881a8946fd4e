import type { Collider } from "../bodies/collider.js";
import type { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { Fuse, type Shot } from "../flight/fuse.js";
import { MESH_WORK, TRIAL_WORK } from "../flight/work.js";
import { assign } from "../math/assign.js";
import { Vec } from "../math/vec.js";
import { Allies } from "./allies.js";
import { Muzzle } from "./muzzle.js";
import { ObstacleFinder, TRIAL_SAG } from "./obstacle-finder.js";
import { OwnShip } from "./own-ship.js";
import { BLOCKED, MISS, OPEN, OUT_OF_ARC, OUT_OF_RANGE, type TrialResult, UNHITTABLE, type Verdict } from "./plan.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import { Trajectory } from "./trajectory.js";
import type { Aim } from "./turn-limits.js";

/** Tries shots without firing them, against where everything is forecast to be. */
export class Trial {
  readonly #trajectory = new Trajectory();
  readonly #sweep = new Sweep();
  readonly #obstacles = new ObstacleFinder();
  readonly #fuse: Fuse;
  readonly #muzzle = new Muzzle();
  readonly #ownShip = new OwnShip();
  readonly #allies: Allies;
  readonly #pivot = new Vec();

  constructor(env: Environment) {
    this.#fuse = new Fuse(env.space.dimensions);
    this.#allies = new Allies(env);
    this.#sweep.tolerance = TRIAL_SAG;
  }

  /** The shot is a miss unless it meets the target by the age `latest`. */
  fire(shooter: Shooter, target: Target, aim: Aim, out: TrialResult, latest = Infinity): Verdict {
    const poked = this.#launch(shooter, target, aim, shooter.sideways);
    out.clear();
    out.verdict = this.#judge(shooter, target, aim, out, latest);
    // Wherever the shot would have gone, it ends on what the barrel pokes into.
    const isPoking = poked && out.verdict !== OPEN && out.verdict !== UNHITTABLE && target.isBehind(shooter, poked);
    if (isPoking && shooter.weapon.limits.allows(aim)) assign(out, { verdict: BLOCKED, blocker: poked, stop: 0 });
    return out.verdict;
  }

  /** Whether a shot is stopped before it can be near the target. For a long flight this is far quicker than `fire`. */
  isStoppedEarly(shooter: Shooter, target: Target, aim: Aim, out: TrialResult): boolean {
    this.#launch(shooter, target, aim, shooter.sideways);
    out.clear();
    out.time = Infinity;
    out.blocker = this.#obstacle(shooter, target, target.soonest(shooter), out);
    if (out.blocker) out.verdict = BLOCKED;
    return out.blocker !== undefined;
  }

  /** The age at which a ball sent along an aim first touches one body, if that is before `until`, or Infinity. */
  touch(shooter: Shooter, aim: Aim, placement: Placement, radius: number, until: number): number {
    shooter.launch(aim, this.#trajectory.launch);
    shooter.env.work += TRIAL_WORK / 2 + (placement.convex ? 0 : MESH_WORK);
    return this.#trajectory.begin(shooter).firstTouch(this.#sweep, placement, radius, 0, until);
  }

  /** Whether the spread of a shot along an aim can hit one ally before the age `until`. */
  endangers(shooter: Shooter, target: Target, aim: Aim, ally: Collider, until: number): boolean {
    const { origin: muzzle } = shooter.launch(aim, this.#trajectory.launch);
    return this.#allies.cone.endangers({ shooter, target, aim, muzzle, pierces: false, lifetime: until }, ally);
  }

  /** The primitive that the last `touch` found. */
  get touched(): number {
    return this.#sweep.hit.primitive;
  }

  /** Returns what the barrel pokes into. */
  #launch(shooter: Shooter, target: Target, aim: Aim, sideways: number): Collider | undefined {
    const poked = this.#muzzle.launch(shooter, aim, this.#trajectory.launch, sideways);
    this.#trajectory.begin(shooter, target);
    shooter.env.work += TRIAL_WORK + (target.body.convex ? 0 : MESH_WORK);
    return poked;
  }

  #judge(shooter: Shooter, target: Target, aim: Aim, out: TrialResult, latest: number): Verdict {
    const { weapon, range, env } = shooter;
    const { hit } = this.#sweep;
    const lifetime = Math.min(shooter.lifetime(aim), latest);
    this.#fuse.occluderId = undefined;
    out.time = this.#meet(shooter, target, 0, lifetime);
    if (out.time === Infinity) {
      const { occluderId } = this.#fuse;
      out.blocker = occluderId && weapon.limits.allows(aim) ? env.scene.bodies.get(occluderId) : undefined;
      return out.blocker ? BLOCKED : MISS;
    }
    const { outcome } = this.#trajectory.foresee(this.#trajectory.last, target.body, hit);
    if (outcome === "ignore") return UNHITTABLE;
    out.pierces = outcome === "pierce";
    out.position.copy(hit.position);
    out.point.copy(hit.point);

    const distance = hit.point.distanceTo(this.#pivot.copy(shooter.pivot).addScaled(shooter.inherited, out.time));
    if (!target.body.convex && distance < weapon.minRange) out.piece = hit.primitive;
    if (distance > range) out.stop = (out.time * range) / distance;
    if (distance > range || distance < weapon.minRange) return OUT_OF_RANGE;
    if (!weapon.limits.allows(aim)) return OUT_OF_ARC;

    const landsLater = weapon.shell.overfly && !weapon.shell.airburst && aim.time > out.time;
    if (landsLater && this.#meet(shooter, target, Math.min(aim.time, lifetime), lifetime) === Infinity) return MISS;
    out.blocker = this.#obstacle(shooter, target, out.time, out) ?? this.#endangered(shooter, target, aim, out);
    for (let index = 0; index < shooter.volley.length && !out.blocker; index++) {
      // The other barrels that fire at this instant must be clear too.
      this.#launch(shooter, target, aim, shooter.volley[index]);
      out.blocker = this.#obstacle(shooter, target, out.time) ?? this.#endangered(shooter, target, aim, out);
    }
    return out.blocker ? BLOCKED : OPEN;
  }

  /** The piece of the gun's own ship, or the ally, that the launched shot could hit. */
  #endangered(shooter: Shooter, target: Target, aim: Aim, out: TrialResult): Collider | undefined {
    const flight = this.#trajectory;
    return (
      this.#ownShip.blocker(shooter, flight, out.time) ?? this.#allies.endangered(shooter, target, aim, flight, out)
    );
  }

  /** The age within a span at which the shell hits the target, with the details in the sweep's hit, or Infinity. */
  #meet({ weapon, source }: Shooter, { body, motion, view }: Target, from: number, until: number): number {
    const trajectory = this.#trajectory;
    const shot: Shot = { spec: weapon.shell, source, view, armedAt: trajectory.armingAge() };
    for (let index = 0; ; index++) {
      const ball = trajectory.segment(index, 0, from, until);
      if (!ball) return Infinity;
      if (ball.from > ball.until) continue;
      if (this.#fuse.touches(this.#sweep, ball, body, motion, shot)) return ball.clock + this.#sweep.hit.age;
    }
  }

  /** The obstacle that stops the launched shot before the age `until`. The details go in `out`. */
  #obstacle(shooter: Shooter, target: Target, until: number, out?: TrialResult): Collider | undefined {
    const finder = this.#obstacles;
    const accepts = (body: Collider): boolean => target.isBehind(shooter, body);
    const obstacles = { view: target.view, kinds: target.obstacles(shooter), accepts, goal: target.body.root };
    const body = finder.find(shooter, this.#trajectory, obstacles, until);
    if (out) out.hasPassed = finder.passed > 0;
    if (!body || !out) return body;
    out.piece = body.convex ? 0 : finder.hit.primitive;
    out.stop = finder.age;
    out.isStruck = true;
    out.isBuried = finder.hit.startedInside && finder.hit.position.equals(shooter.pivot);
    return body;
  }
}
