import type { Collider } from "../bodies/collider.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import { Vec, ZERO } from "../math/vec.js";
import type { Shooter } from "./shooter.js";
import type { Trajectory } from "./trajectory.js";

/** A shot that crosses more faces of one mesh than this is blocked, whatever the gun stands in. */
const MOST_CROSSINGS = 12;
/** Faces within this many barrel lengths of the pivot are the gun's own, as when the mesh has the barrel in it. */
const OWN_LENGTH = 1.1;
/** Up, down and to four sides, a little off the axes so as to run along no face. */
const OUTWARD = [
  [0.013, 1, 0.021],
  [1, 0.017, 0.029],
  [-1, 0.019, 0.011],
  [0.023, 0.031, 1],
  [0.027, 0.007, -1],
  [0.009, -1, 0.037],
].map(([x, y, z]) => new Vec().set(x, y, z));

/**
 * Keeps a gun from shooting through its own ship, which its shells cannot hit. A gun's pivot is usually inside its own
 * turret model, and shots may pass out through that model. Any other piece of the ship blocks them.
 *
 * For a solid, the turret model is the solid that contains the pivot. A mesh has no inside, so a shot may cross only as
 * many of its faces as lie on the shortest way out from the pivot.
 */
export class OwnShip {
  readonly #placement = new Placement();
  readonly #ball = new SweptBall();
  readonly #ray = new SweptBall();
  readonly #sweep = new Sweep();
  readonly #end = new Vec();

  constructor() {
    this.#sweep.tolerance = 1e-7;
    // A shot along the deck that the gun stands on does not go into it.
    this.#ball.leaving = true;
  }

  /** The piece of the gun's own ship that a shot would pass through within `seconds`. */
  blocker(shooter: Shooter, flight: Trajectory, seconds: number): Collider | undefined {
    const { source, weapon } = shooter;
    const assembly = (source.owner ?? source.turret?.turretFrame)?.assembly;
    if (!assembly || weapon.shell.overfly) return undefined;
    if (assembly.parts.length === 0 && shooter.env.space.dimensions === 2) return undefined;
    return assembly
      .members()
      .find((member) => shooter.mustClear(member) && this.#blocks(shooter, member, flight, seconds));
  }

  #blocks(
    { present, pivot, weapon, velocity: mountVelocity, isBeam }: Shooter,
    member: Collider,
    flight: Trajectory,
    seconds: number,
  ): boolean {
    const ball = this.#ball;
    const placement = present.place(member, this.#placement);
    const velocity = isBeam ? ZERO : mountVelocity;
    const { isThin } = placement.surface;
    if (!isThin && placement.contains(pivot)) return false;
    const inBarrel =
      Math.min(weapon.barrelLength, flight.launch.origin.distanceTo(pivot)) /
      (flight.launch.velocity.distanceTo(velocity) || 1);
    let own = 0;
    let others = 0;
    for (let index = 0; others < MOST_CROSSINGS; index++) {
      const segment = flight.segment(index, 0, 0, seconds);
      if (!segment) break;
      // Sweep in the ship's frame. The first segment is extended back to the pivot.
      const back = index === 0 ? inBarrel : 0;
      ball.parabola.copy(segment.parabola).velocity.subtract(velocity);
      ball.parabola.advance(-back).origin.addScaled(velocity, -segment.clock);
      ball.from = 0;
      ball.until = segment.until + back;
      if (!isThin && this.#sweep.against(ball, placement)) return true;
      if (isThin && index === 0) own = this.#crossings(ball, OWN_LENGTH * inBarrel);
      if (isThin) others += this.#crossings(ball, Infinity);
    }
    if (others === 0) return false;
    const length = 2 * (placement.reach + placement.start.position.distanceTo(pivot));
    return OUTWARD.some((local) => {
      const end = placement.start.orientation.rotate(this.#end.copy(local).scale(length)).add(pivot);
      return this.#crossings(this.#ray.line(pivot, end), Infinity) < own + others || own + others >= MOST_CROSSINGS;
    });
  }

  /** Moves a ball on through the faces that it crosses up to an age, and counts them. */
  #crossings(ball: SweptBall, latest: number): number {
    const sweep = this.#sweep;
    const hair = (1e-6 * this.#placement.reach) / ball.parabola.velocity.length();
    let count = 0;
    while (count < MOST_CROSSINGS && ball.from <= ball.until && sweep.against(ball, this.#placement)) {
      if (sweep.hit.age > latest) break;
      ball.from = sweep.hit.age + hair;
      count++;
    }
    return count;
  }
}
