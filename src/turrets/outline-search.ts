import type { Collider } from "../collision/collider.js";
import { Vec } from "../math/vec.js";
import type { Search } from "./aiming.js";
import type { Gun } from "./gun.js";
import { landmarksOf } from "./landmarks.js";
import { OPEN, OUT_OF_ARC, Plan } from "./plan.js";
import type { Sight } from "./sight.js";
import { Lay } from "./traverse.js";

/** Samples across the outline: in 2D, and each way in 3D. */
const SAMPLES_IN_LINE = 33;
const SAMPLES_IN_GRID = 9;
/** Seconds until it looks again for an opening, at most, and for a better one while the one that it has stays open. */
const LONGEST_WAIT = 0.1;
const REVIEW_AFTER = 1;
/** The first stride, as a share of the outline, when feeling for the edge of an opening. */
const FINEST_STRIDE = 1 / 256;

/** The last search from one gun at one target. */
interface Memory {
  readonly until: number;
  /** The point to aim at, in the target's frame. */
  readonly spot: Vec | undefined;
  readonly failure: Plan;
}

/** One of the outline's axes, square to the shell's arrival. */
interface Axis {
  readonly direction: Vec;
  readonly halfLength: number;
}

/** Looks for an opening by trying the real trajectory at points all over the target's outline. */
export class OutlineSearch implements Search {
  readonly #sight: Sight;
  readonly #memories = new WeakMap<Gun, WeakMap<Collider, Memory>>();
  readonly #lay = new Lay();
  readonly #point = new Vec();
  #failure = new Plan();
  /** More seconds than a shell takes to pass the whole target. */
  #crossingTime = 0;

  constructor(sight: Sight) {
    this.#sight = sight;
  }

  find(plan: Plan, previous: Lay | undefined): void {
    const { emplacement, target, targetMotion, scene, forecast, trial } = this.#sight;
    if (target.geometry.radius === Infinity) return;
    const memories = this.#memories.get(emplacement.gun) ?? new WeakMap<Collider, Memory>();
    this.#memories.set(emplacement.gun, memories);
    const isGood = (spot: Vec | undefined): boolean => !!spot && this.#isOpen(targetMotion.start.toWorld(spot.clone()));

    let memory = memories.get(target);
    this.#failure = new Plan();
    const stale = !memory || scene.start + forecast.time >= memory.until || emplacement.gun.changed;
    if (!memory || stale || (memory.spot && !isGood(memory.spot))) {
      memory = this.#search(previous && memory?.spot, plan.blocker);
      memories.set(target, memory);
      isGood(memory.spot);
    }
    if (memory.spot) plan.open(this.#lay, trial.point, trial.time);
    else plan.fail(memory.failure.verdict, memory.failure.blocker?.removed ? undefined : memory.failure.blocker);
  }

  #search(previous: Vec | undefined, blocker: Collider | undefined): Memory {
    const { emplacement, target, targetMotion, scene, forecast } = this.#sight;
    const { traverse, barrel, mount } = emplacement.gun;
    const pose = targetMotion.start;
    const axes = this.#axes();
    const count = axes.length === 1 ? SAMPLES_IN_LINE : SAMPLES_IN_GRID;

    const nearSide: Vec[] = [];
    const farSide: Vec[] = [];
    const sample = (point: Vec): void => {
      if (this.#isOpen(point)) (traverse.isLongWay(barrel, this.#lay) ? farSide : nearSide).push(point);
    };
    for (const point of this.#grid(axes, count)) sample(point);
    if (nearSide.length === 0)
      for (const landmark of landmarksOf(target.geometry)) sample(pose.toWorld(landmark.clone()));
    const favourite = previous && pose.toWorld(previous.clone());
    if (favourite) sample(favourite);
    const best = roomiest(nearSide.length > 0 ? nearSide : farSide, axes, count, favourite);

    // A new opening takes at least as long to grow a cell wide as things take to move one.
    const cell = (2 * Math.min(...axes.map((axis) => axis.halfLength))) / count;
    const pace = [target, mount, blocker].reduce(
      (sum, body) => sum + (body ? forecast.drifting(body).drift.length() : 0),
      0,
    );
    const wait = pace * LONGEST_WAIT > cell ? cell / pace : LONGEST_WAIT;
    return {
      until: scene.start + forecast.time + (best ? REVIEW_AFTER : wait),
      spot: best && pose.toLocal(axes.reduce((point, axis) => this.#centred(point, axis), best)),
      failure: this.#failure,
    };
  }

  #axes(): Axis[] {
    const sight = this.#sight;
    const { emplacement, centre, targetMotion, reach } = sight;
    const { lead, space, pivot } = emplacement;
    const { min, max, round, radius } = sight.target.geometry;
    const arrival = centre.clone().subtract(pivot);
    if (sight.solve(centre, 0, this.#lay)) {
      arrival.copy(lead.line).normalize().scale(lead.speed).addScaled(lead.gravity, lead.time).subtract(lead.velocity);
    }
    this.#crossingTime = (2.5 * (radius + reach)) / arrival.length();
    const flat = space.dimensions === 2;
    const level = (flat ? new Vec().set(0, 0, 1) : space.up.clone()).cross(arrival).normalize();
    return (flat ? [level] : [level.clone().cross(arrival).normalize(), level]).map((direction) => {
      const { x, y, z } = targetMotion.start.orientation.unrotate(direction.clone());
      const length = Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z);
      return { direction, halfLength: (round ? radius : length / 2) + reach };
    });
  }

  #grid(axes: readonly Axis[], count: number): Vec[] {
    const steps = Array.from({ length: count }, (_, step) => (2 * step + 1) / count - 1);
    return axes.reduce(
      (points, { direction, halfLength }) =>
        points.flatMap((point) => steps.map((step) => point.clone().addScaled(direction, step * halfLength))),
      [this.#sight.centre],
    );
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
    const { gun } = sight.emplacement;
    if (!sight.solve(point, gun.sideways, this.#lay)) return false;
    // Once one shot is known to be out of arc, others that are need no sweep.
    if (this.#failure.verdict >= OUT_OF_ARC && !gun.traverse.allows(this.#lay)) return false;
    // What stopped one shot well short of the target usually stops the next, and is quicker to try than everything.
    const { blocker } = this.#failure;
    const shortOfTarget = sight.emplacement.lead.time - this.#crossingTime;
    if (blocker && shortOfTarget > 0 && sight.passesNear(this.#lay, blocker, gun.shell.radius, shortOfTarget))
      return false;
    const verdict = sight.try(this.#lay);
    if (verdict !== OPEN) this.#failure.fail(verdict, sight.trial.blocker);
    return verdict === OPEN;
  }
}

/** The open point with the most open points round it. The favourite wins near ties, so that the aim stays put. */
function roomiest(
  points: readonly Vec[],
  axes: readonly Axis[],
  count: number,
  favourite: Vec | undefined,
): Vec | undefined {
  const cells = points.map((point) =>
    axes.map((axis) => (point.dot(axis.direction) * count) / (2 * axis.halfLength || 1)),
  );
  const scores = cells.map((cell, index) => {
    let score = 0;
    for (const other of cells)
      score += 1 / other.reduce((sum, at, axis) => sum + (at - cell[axis]) * (at - cell[axis]), 1);
    return points[index] === favourite ? 1.25 * score : score;
  });
  return points[scores.indexOf(Math.max(...scores))];
}
