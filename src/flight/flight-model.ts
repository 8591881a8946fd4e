import type { Parabola } from "../collision/parabola.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { clamp } from "../math/angles.js";
import { InterceptSolver } from "../math/intercept-solver.js";
import type { Space } from "../math/space.js";
import { atan2, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import type { ShellSpec, Thrust } from "../options/shell-options.js";

/** The share of its velocity that drag may change along one parabola. The flight then errs by about 0.02%. */
const DRAG_STEP = 0.03;
/** Radians that a curving shell turns along one parabola. The flight then errs by a twelfth of its square: 0.07%. */
const CURVE_STEP = 0.09;
/** The share by which gravity may change the direction of a rocket's thrust along one parabola. */
const THRUST_STEP = 0.04;
/** Seconds. A rocket that is nearly at rest turns ever faster, and this keeps its parabolas from having no end. */
const SHORTEST_THRUST = 1 / 4000;
/** Radians that a homing shell should turn along one parabola, and the most that it may. */
const USUAL_TURN = 0.25;
const WIDEST_TURN = 1;
/** Turning circles of room that a homing shell gains before it comes round again. */
const ROOM_TO_TURN = 1.2;
/** Seconds between two corrections of a homing shell. */
const SHORTEST_STEERING = 1 / 240;
export const LONGEST_STEERING = 1 / 20;

/** What shells fly through. */
export class Air {
  readonly gravity = new Vec();
  readonly wind = new Vec();
}

/** Where a homing shell's target is, and its forecast. */
export class HomingTarget {
  readonly position = new Vec();
  readonly velocity = new Vec();
}

/** Decides each parabola of a flight. Real shells, previews and trial shots all fly by it. */
export class FlightModel {
  readonly air: Air;
  /**
   * For `FlownLead`: the last parabola's thrust less its drag, per second, as a share of the velocity at `growthAge`.
   */
  growth = 0;
  growthAge = 0;
  readonly #space: Space;
  readonly #middle = new Vec();
  readonly #lead = new InterceptSolver();
  readonly #phase = new Phase();
  readonly #airspeed = new Vec();
  readonly #start = new Vec();
  readonly #aside = new Vec();

  constructor(air: Air, space: Space) {
    this.air = air;
    this.#space = space;
  }

  /** Gives a parabola that has its origin and velocity an acceleration, and the age at which to decide again. */
  bend(parabola: Parabola, spec: ShellSpec, homingTarget?: HomingTarget, isSliding = false): void {
    const { acceleration } = parabola;
    const { gravity } = this.air;
    acceleration.x = gravity.x * spec.gravityScale;
    acceleration.y = gravity.y * spec.gravityScale;
    acceleration.z = gravity.z * spec.gravityScale;
    parabola.duration = Infinity;
    if (spec.flight !== "stepped") return;
    const { homing } = spec;
    const isSeeking = homing !== undefined && (homingTarget !== undefined || homing.retarget);
    if (isSeeking) parabola.duration = clamp(USUAL_TURN / homing.turnRate, SHORTEST_STEERING, LONGEST_STEERING);
    if (homingTarget) this.#lead.gravity.copy(acceleration);
    this.growth = this.growthAge = 0;
    if (spec.curve !== 0) this.#shortenForCurve(parabola, Math.abs(spec.curve), isSliding);
    if (spec.drag > 0 || spec.thrust) this.#push(parabola, spec, isSliding, isSliding || isSeeking);
    if (spec.curve !== 0) this.#curve(parabola, spec.curve);
    if (homing && homingTarget) this.#steer(parabola, homing.turnRate, homingTarget);
  }

  /** Turns a vector about the axis of a `curve`. */
  turn(vector: Vec, { sin, cos }: Pick<Phase, "sin" | "cos">): Vec {
    const { across } = this.#space;
    const ahead = vector.x;
    const aside = vector.dot(across);
    vector.x = ahead * cos - aside * sin;
    return vector.addScaled(across, ahead * sin + aside * (cos - 1));
  }

  /** Adds drag and thrust by the midpoint rule: the whole parabola has those of its middle. */
  #push(parabola: Parabola, { drag, thrust, curve }: ShellSpec, isSliding: boolean, isSteered: boolean): void {
    const { acceleration, velocity } = parabola;
    const airspeed = this.#airspeed.copy(velocity).subtract(this.air.wind);
    const flow = airspeed.length();
    const pull = acceleration.length();
    const dragRate = drag * flow + Math.sqrt(drag * (pull + (thrust?.acceleration ?? 0)));
    const atStart = this.#start.copy(acceleration).addScaled(airspeed, -drag * flow);
    const settles = !thrust && curve === 0;
    // At its terminal velocity nothing changes any more.
    if (settles && atStart.length() <= 1e-6 * flow * dragRate) {
      acceleration.set(0, 0, 0);
      return;
    }
    // Under very strong drag the parabolas would get ever shorter, so they are given a fixed length instead.
    const isStiff = (isSteered || !settles) && DRAG_STEP / dragRate < SHORTEST_STEERING / 4;
    const perSecond = dragRate / DRAG_STEP + Math.abs(curve) / CURVE_STEP;
    parabola.duration = isStiff ? SHORTEST_STEERING : Math.min(parabola.duration, 1 / perSecond);
    const shortest = isStiff || isSliding ? SHORTEST_STEERING : SHORTEST_THRUST;
    const push = thrust ? this.#thrustOf(parabola, thrust, Math.abs(curve), shortest) : 0;
    const { duration } = parabola;
    if (duration === Infinity) return;
    const middle = this.#middle.copy(velocity).addScaled(atStart, duration / 2);
    if (push > 0) middle.scale(1 + (push * duration) / 2 / (middle.length() || Infinity));
    if (curve !== 0) this.turn(middle, this.#phase.set((curve * duration) / 2));
    this.growth = push / (middle.length() || Infinity);
    this.growthAge = isStiff ? duration : duration / 2;
    acceleration.addScaled(middle, this.growth);
    if (isStiff) {
      // This parabola has the drag of its end, which is stable at any length.
      const end = middle.copy(airspeed).addScaled(acceleration, duration);
      end.scale(2 / (1 + Math.sqrt(1 + 4 * drag * duration * end.length())));
      acceleration
        .copy(end)
        .subtract(airspeed)
        .scale(1 / duration);
      this.growth -= drag * end.length();
      return;
    }
    const slowing = drag * middle.subtract(this.air.wind).length();
    acceleration.addScaled(middle, -slowing);
    this.growth -= slowing;
  }

  /** The motor's mean acceleration along a parabola, which it shortens to end where the motor starts or stops. */
  #thrustOf(parabola: Parabola, thrust: Thrust, curve: number, shortest: number): number {
    const { velocity, acceleration: gravity } = parabola;
    const { acceleration, maxSpeed } = thrust;
    const others = this.#start;
    const speed = velocity.length();
    if (speed === 0 && others.isZero()) return 0;
    const dropping = gravity.length() / (speed || 1e-9);
    const rate = dropping + Math.sqrt((acceleration * (dropping + curve)) / (speed || 1e-9));
    const gain = (speed > 0 ? others.dot(velocity) / speed : 0) + (speed < maxSpeed ? acceleration : 0);
    const toMaxSpeed = (maxSpeed - speed) / gain;
    // Close to `maxSpeed`, the motor only makes up for the speed that the other forces take away.
    const isHolding = Math.abs(maxSpeed - speed) <= 1e-3 * maxSpeed && (rate > 0 || !others.isZero());
    const switchesIn = toMaxSpeed > 0 && !isHolding ? toMaxSpeed : Infinity;
    const duration = Math.min(parabola.duration, Math.max(shortest, Math.min(THRUST_STEP / rate, switchesIn)));
    const isDone = Math.abs(maxSpeed - speed) <= 1e-12 * maxSpeed && others.isZero() && rate === 0;
    if (!isDone) parabola.duration = duration;
    if (isDone || duration === Infinity) return 0;
    const unaided = this.#middle.copy(velocity).addScaled(others, duration).length();
    return clamp((maxSpeed - unaided) / duration, 0, acceleration);
  }

  /** The curve also turns the velocity that gravity adds, which is most of what a slow shell has. */
  #shortenForCurve(parabola: Parabola, curve: number, isSliding: boolean): void {
    const { acceleration: gravity, velocity } = parabola;
    const pull = isSliding ? 0 : Math.abs(gravity.x) + Math.abs(gravity.dot(this.#space.across));
    // The cap is what a shell that starts from rest needs.
    const rate = Math.min(Math.sqrt(1 + (2 * pull) / (curve * velocity.length() || 1e-9)), 4 / CURVE_STEP);
    // No shell outlives this, and a curve that is all but 0 would otherwise make it infinite.
    parabola.duration = Math.min(parabola.duration, CURVE_STEP / (curve * rate), LARGEST_LENGTH);
  }

  /** Turns the velocity by half of the parabola's angle before the other forces act, and by half after. */
  #curve({ velocity, acceleration, duration }: Parabola, curve: number): void {
    const half = this.#phase.set((curve * duration) / 2);
    const end = this.turn(this.turn(this.#middle.copy(velocity), half).addScaled(acceleration, duration), half);
    acceleration
      .copy(end)
      .subtract(velocity)
      .scale(1 / duration);
  }

  /** Adds the acceleration that turns the velocity toward an intercept with the target, with no loss of speed. */
  #steer({ origin, velocity, acceleration, duration }: Parabola, turnRate: number, homingTarget: HomingTarget): void {
    const lead = this.#lead;
    const speed = velocity.length();
    if (speed === 0) return;
    lead.offset.copy(homingTarget.position).subtract(origin);
    lead.velocity.copy(homingTarget.velocity);
    lead.speed = speed;
    if (this.#wouldOrbit(lead.offset, velocity, speed / turnRate)) return;
    const wanted = lead.solve() ? lead.line : lead.offset;
    const along = wanted.dot(velocity) / speed;
    const aside = this.#aside.copy(wanted).addScaled(velocity, -along / speed);
    let off = aside.length();
    if (along < 0 && off <= 1e-9 * -along) {
      // Dead astern, either way round will do.
      const { x, y, z } = velocity;
      const isUpright = this.#space.dimensions === 2 || (x === 0 && z === 0);
      off = aside.set(isUpright ? -y : z, isUpright ? x : 0, isUpright ? 0 : -x).length();
    }
    if (off === 0) return;
    const { sin, cos } = this.#phase.set(Math.min(atan2(off, along), turnRate * duration, WIDEST_TURN));
    acceleration.addScaled(velocity, (cos - 1) / duration).addScaled(aside, (speed * sin) / off / duration);
  }

  /** Whether the shell has passed a target that is inside its turning circle, and so must fly on to gain room. */
  #wouldOrbit(offset: Vec, velocity: Vec, radius: number): boolean {
    const along = offset.dot(velocity);
    if (along > 0) return false;
    const aside = this.#aside.copy(offset).addScaled(velocity, -along / velocity.dot(velocity));
    return offset.dot(offset) < 2 * ROOM_TO_TURN * radius * aside.length();
  }
}
