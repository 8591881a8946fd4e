import { STILL_SCENERY } from "../collision/broad-phase.js";
import type { Collider } from "../collision/collider.js";
import { Vec } from "../math/vec.js";
import type { Search } from "./aiming.js";
import type { Gun } from "./gun.js";
import { landmarksOf } from "./landmarks.js";
import { BLOCKED, OPEN, OUT_OF_ARC, Plan } from "./plan.js";
import { type Axis, Profile } from "./profile.js";
import type { Sight } from "./sight.js";
import { Lay } from "./traverse.js";

/** Seconds until it looks again, where the limits or something that can move was in the way. */
const RETRY_AFTER = 0.1;
/** Seconds until it looks for a better opening than one that is still open. */
const REVIEW_AFTER = 1;
/** The first stride, as a share of the outline, when feeling for the edge of an opening. */
const FINEST_STRIDE = 1 / 256;

/** The last search from one gun at one target. */
interface Memory {
  /** On the world's clock. */
  readonly until: number;
  /** The point to aim at, in the target's frame. */
  readonly spot: Vec | undefined;
  readonly failure: Plan;
  /** A failure stands while these are the same, and the points have moved less than a cell. */
  readonly settings: readonly unknown[];
  readonly points: readonly Vec[];
  readonly cell: number;
}

/** Looks for an opening by trying the real trajectory at points all over the target's outline. */
export class OutlineSearch implements Search {
  readonly #sight: Sight;
  readonly #memories = new WeakMap<Gun, WeakMap<Collider, Memory>>();
  readonly #lay = new Lay();
  readonly #point = new Vec();
  #failure = new Plan();
  /** Some shot failed for a reason that can pass by itself. */
  #isPassing = false;
  #crossingTime = 0;

  constructor(sight: Sight) {
    this.#sight = sight;
  }

  find(plan: Plan, previous: Lay | undefined): void {
    const { emplacement, target, scene, forecast } = this.#sight;
    const memories = this.#memories.get(emplacement.gun) ?? new WeakMap<Collider, Memory>();
    this.#memories.set(emplacement.gun, memories);
    this.#failure = new Plan();
    let memory = memories.get(target);
    const isFresh = memory && scene.start + forecast.time < memory.until && !emplacement.gun.changed;
    if (isFresh && this.#aimAt(memory?.spot, plan)) return;
    if (!memory || !isFresh || memory.spot || !this.#stillFails(memory)) {
      memory = this.#search(previous && memory?.spot, plan.blocker);
      memories.set(target, memory);
    }
    if (!this.#aimAt(memory.spot, plan)) plan.fail(memory.failure.verdict, memory.failure.blocker);
  }

  /** Opens the plan if the shot at a point of the target's frame is open. */
  #aimAt(spot: Vec | undefined, plan: Plan): boolean {
    const { targetMotion, trial } = this.#sight;
    if (!spot || !this.#isOpen(targetMotion.start.toWorld(spot.clone()))) return false;
    plan.open(this.#lay, trial.point, trial.time);
    return true;
  }

  #stillFails({ failure, settings, points, cell }: Memory): boolean {
    return (
      !failure.blocker?.removed &&
      this.#settings().every((setting, index) => setting === settings[index]) &&
      this.#points().every((point, index) => point.distanceTo(points[index]) <= cell)
    );
  }

  #settings(): unknown[] {
    const { scene, target, emplacement } = this.#sight;
    const { shell, sideways, team } = emplacement.gun;
    return [scene.broadPhase.revision, target.geometry, target.team, emplacement.range, shell, sideways, team];
  }

  /** The pivot, and corners of the target where a shell would meet them. */
  #points(): Vec[] {
    const { emplacement, centre, targetMotion } = this.#sight;
    const { min, max, start, velocity } = targetMotion;
    const time = this.#sight.solve(centre, 0, this.#lay) ? emplacement.lead.time : 1;
    const corners = [min.clone(), max.clone(), new Vec().set(max.x, min.y, min.z)];
    const met = corners.map((corner) =>
      start.toWorld(corner).addScaled(velocity, time).addScaled(emplacement.carried, -time),
    );
    return [emplacement.pivot.clone(), ...met];
  }

  #search(previous: Vec | undefined, blocker: Collider | undefined): Memory {
    const { emplacement, target, targetMotion, scene, forecast } = this.#sight;
    const { traverse, barrel } = emplacement.gun;
    const pose = targetMotion.start;
    const profile = new Profile(this.#sight);
    const favourite = previous && pose.toWorld(previous.clone());
    this.#crossingTime = profile.crossingTime;
    if (blocker) this.#failure.fail(BLOCKED, blocker);
    this.#isPassing = blocker !== undefined && blocker.group !== STILL_SCENERY;

    const nearSide: Vec[] = [];
    const farSide: Vec[] = [];
    const sample = (point: Vec): void => {
      if (this.#isOpen(point)) (traverse.isLongWay(barrel, this.#lay) ? farSide : nearSide).push(point);
    };
    // What is convex and hides every corner hides all between.
    if (
      !(blocker?.geometry.convex && profile.corners().every((corner) => this.#solve(corner) && this.#isStoppedShort()))
    ) {
      profile.grid().forEach(sample);
      if (nearSide.length === 0) {
        sample(profile.nearest);
        for (const landmark of landmarksOf(target.geometry)) sample(pose.toWorld(landmark.clone()));
      }
      if (favourite) sample(favourite);
    }
    const best = profile.roomiest(nearSide.length > 0 ? nearSide : farSide, favourite);

    return {
      until: scene.start + forecast.time + (best ? REVIEW_AFTER : this.#isPassing ? RETRY_AFTER : Infinity),
      spot: best && pose.toLocal(profile.axes.reduce((point, axis) => this.#centred(point, axis), best)),
      failure: this.#failure,
      settings: this.#settings(),
      points: this.#points(),
      cell: profile.cell,
    };
  }

  /** Moves an open point to the middle of its opening along one axis. */
  #centred(point: Vec, axis: Axis): Vec {
    const shift = (this.#room(point, axis, 1) - this.#room(point, axis, -1)) / 2;
    const middle = point.clone().addScaled(axis.direction, shift);
    return this.#isOpen(middle) ? middle : point;
  }

  /** How far the opening goes on: strides that double until one fails, then three halvings. */
  #room(point: Vec, { direction, halfLength }: Axis, side: 1 | -1): number {
    const isOpenAt = (shift: number): boolean =>
      this.#isOpen(this.#point.copy(point).addScaled(direction, side * shift));
    let open = 0;
    let shut = 2 * halfLength * FINEST_STRIDE;
    for (; shut < 4 * halfLength && isOpenAt(shut); shut *= 2) open = shut;
    for (let halving = 0; halving < 3; halving++) {
      const middle = (open + shut) / 2;
      if (isOpenAt(middle)) open = middle;
      else shut = middle;
    }
    return open;
  }

  #isOpen(point: Vec): boolean {
    const sight = this.#sight;
    if (!this.#solve(point)) return false;
    if (!sight.emplacement.gun.traverse.allows(this.#lay)) {
      this.#isPassing ||= sight.emplacement.gun.mount !== undefined;
      // Once one shot is known to be out of arc, others that are need no sweep.
      if (this.#failure.verdict >= OUT_OF_ARC) return false;
    }
    if (this.#isStoppedShort()) return false;
    const verdict = sight.try(this.#lay);
    const { blocker } = sight.trial;
    if (verdict === OPEN) return true;
    this.#failure.fail(verdict, blocker);
    this.#isPassing ||= blocker !== undefined && blocker.group !== STILL_SCENERY;
    return false;
  }

  #solve(point: Vec): boolean {
    return this.#sight.solve(point, this.#sight.emplacement.gun.sideways, this.#lay);
  }

  /** What stopped one shot well short of the target usually stops the next, and is quicker to try than everything. */
  #isStoppedShort(): boolean {
    const { gun, lead } = this.#sight.emplacement;
    const { blocker } = this.#failure;
    const until = lead.time - this.#crossingTime;
    return !!blocker && until > 0 && this.#sight.passesNear(this.#lay, blocker, gun.shell.radius, until);
  }
}
