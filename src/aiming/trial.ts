import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import type { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import { Fuse, type Shot } from "../flight/fuse.js";
import { Vec } from "../math/vec.js";
import { Allies } from "./allies.js";
import { Muzzle } from "./muzzle.js";
import { OwnShip } from "./own-ship.js";
import { BLOCKED, MISS, OPEN, OUT_OF_ARC, OUT_OF_RANGE, type Outcome, type Verdict } from "./plan.js";
import type { Battlefield, Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import { Trajectory } from "./trajectory.js";
import type { Aim } from "./traverse.js";

/** Trial shots need less precision than real ones, and there are many more of them. */
const TRIAL_SAG = 1e-7;

/** Tries shots without firing them, against where everything is forecast to be. */
export class Trial {
  readonly #trajectory = new Trajectory();
  readonly #sweep = new Sweep();
  readonly #caster = new Caster();
  readonly #fuse: Fuse;
  readonly #muzzle = new Muzzle();
  readonly #ownShip = new OwnShip();
  readonly #allies = new Allies();
  readonly #pivot = new Vec();
  /** What the filter for obstacles is asked about. */
  #shooter!: Shooter;
  #target!: Target;

  constructor({ space }: Battlefield) {
    this.#fuse = new Fuse(space.dimensions);
    this.#sweep.tolerance = this.#caster.sweep.tolerance = TRIAL_SAG;
  }

  fire(shooter: Shooter, target: Target, aim: Aim, out: Outcome): Verdict {
    const trajectory = this.#trajectory;
    const poked = this.#muzzle.launch(shooter, aim, trajectory.launch);
    trajectory.begin(shooter, target);
    out.blocker = undefined;
    out.piece = out.stop = 0;
    out.isStruck = out.isBuried = false;
    out.verdict = this.#judge(shooter, target, aim, out);
    // Wherever the shot would have gone, it ends on what the barrel pokes into.
    if (poked && out.verdict !== OPEN && shooter.weapon.traverse.allows(aim) && target.isBehind(shooter, poked)) {
      out.verdict = BLOCKED;
      out.blocker = poked;
      out.stop = 0;
    }
    return out.verdict;
  }

  /** The age at which a ball sent along an aim first touches one body, if that is before `until`, or Infinity. */
  touch(shooter: Shooter, aim: Aim, placement: Placement, radius: number, until: number): number {
    shooter.launch(aim, this.#trajectory.launch);
    return this.#trajectory.begin(shooter).firstTouch(this.#sweep, placement, radius, 0, until);
  }

  #judge(shooter: Shooter, target: Target, aim: Aim, out: Outcome): Verdict {
    const { weapon, range } = shooter;
    const { hit } = this.#sweep;
    const lifetime = shooter.lifetime(aim);
    this.#fuse.screen = undefined;
    out.time = this.#meet(shooter, target, 0, lifetime);
    if (out.time === Infinity) {
      out.blocker = weapon.traverse.allows(aim) ? this.#fuse.screen : undefined;
      return out.blocker ? BLOCKED : MISS;
    }
    out.position.copy(hit.position);
    out.point.copy(hit.point);

    const distance = hit.point.distanceTo(this.#pivot.copy(shooter.pivot).addScaled(shooter.inherited, out.time));
    if (!target.body.convex && distance < weapon.minRange) out.piece = hit.part;
    if (distance > range) out.stop = (out.time * range) / distance;
    if (distance > range || distance < weapon.minRange) return OUT_OF_RANGE;
    if (!weapon.traverse.allows(aim)) return OUT_OF_ARC;
    const landsLater = weapon.shell.overfly && !weapon.shell.airburst && aim.time > out.time;
    if (landsLater && this.#meet(shooter, target, Math.min(aim.time, lifetime), lifetime) === Infinity) return MISS;

    out.blocker = this.#obstacle(shooter, target, out) ?? this.#endangered(shooter, target, aim, out);
    return out.blocker ? BLOCKED : OPEN;
  }

  /** What of its own side the shot could hit, or the shots of the other barrels that fire with it. */
  #endangered(shooter: Shooter, target: Target, aim: Aim, out: Outcome): Collider | undefined {
    const trajectory = this.#trajectory;
    const { sideways, volley } = shooter;
    for (let other = 0; ; other++) {
      const body =
        this.#ownShip.blocker(shooter, trajectory, out.time) ??
        this.#allies.endangered(shooter, target, aim, trajectory, out);
      if (body || other === volley.length) return body;
      shooter.sideways = volley[other];
      this.#muzzle.launch(shooter, aim, trajectory.launch);
      shooter.sideways = sideways;
      trajectory.begin(shooter, target);
    }
  }

  /** The age within a span at which the shell hits the target, with the details in the sweep's hit, or Infinity. */
  #meet({ weapon, source }: Shooter, { body, placement, view }: Target, from: number, until: number): number {
    const trajectory = this.#trajectory;
    const shot: Shot = { spec: weapon.shell, source, view, armedAt: trajectory.armingAge() };
    for (let index = 0; ; index++) {
      const ball = trajectory.part(index, 0, from, until);
      if (!ball) return Infinity;
      if (ball.from > ball.until) continue;
      if (this.#fuse.touches(this.#sweep, ball, body, placement, shot)) return ball.clock + this.#sweep.hit.age;
    }
  }

  #obstacle(shooter: Shooter, target: Target, out: Outcome): Collider | undefined {
    const caster = this.#caster;
    const kinds = target.obstacles(shooter);
    this.#shooter = shooter;
    this.#target = target;
    for (let index = 0; ; index++) {
      const ball = this.#trajectory.part(index, shooter.weapon.shell.radius, 0, out.time);
      if (!ball) return undefined;
      const body = caster.cast(ball, target.view, kinds, this.#isInTheWay);
      if (!body) continue;
      out.piece = body.convex ? 0 : caster.hit.part;
      out.stop = ball.clock + caster.hit.age;
      out.isStruck = true;
      out.isBuried = caster.hit.startedInside && caster.hit.position.equals(shooter.pivot);
      return body;
    }
  }

  readonly #isInTheWay = (body: Collider): boolean => this.#target.isBehind(this.#shooter, body);
}
