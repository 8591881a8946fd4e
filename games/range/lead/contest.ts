import { type Body, circle, type Turret, type Vector, World } from "gunnery/2d";
import { distance, subtract, toward } from "../../common/vectors.js";
import { type Burst, stillBurning } from "../gunfire.js";
import { type Habit, HOME } from "./habits.js";

export const WIDTH = 920;
export const HEIGHT = 360;
export const PIVOT = { x: 90, y: 180 };
export const TARGET_RADIUS = 18;
/** Units a second at which the target follows a hand. */
const TOP_SPEED = 260;
/** Seconds for which the trail is kept. */
const TRAIL_TIME = 1.5;

export const LEADS = ["straight", "default", "learning"] as const;
export type Lead = (typeof LEADS)[number];

/** One gun, in a world of its own so that it can be told something different about the target. */
export class Entrant {
  readonly world = new World();
  readonly gun: Turret;
  readonly #target: Body;
  bursts: Burst[] = [];
  hits = 0;
  /** Shells that have ended, one way or the other. */
  spent = 0;

  constructor(
    readonly lead: Lead,
    start: Vector,
  ) {
    this.#target = this.world.addBody({ shape: circle(TARGET_RADIUS), position: start, team: "blue" });
    this.gun = this.world.addTurret({
      position: PIVOT,
      team: "red",
      lead: lead === "learning" ? "learn" : true,
      // However its aim jumps about it fires on time, so that all three take the same shots.
      turnRate: Infinity,
      range: Infinity,
      reload: 0.4,
      barrelLength: 40,
      shell: { speed: 700, lifetime: 1.3 },
    });
  }

  step(seconds: number, position: Vector): void {
    const { world } = this;
    const target = this.#target;
    if (this.lead === "straight") {
      const { x, y } = subtract(position, target.position);
      target.predict = (ahead) => ({ x: position.x + (x * ahead) / seconds, y: position.y + (y * ahead) / seconds });
    }
    target.moveTo(position);
    this.bursts = stillBurning(this.bursts, world.time);
    for (const event of world.step(seconds)) {
      if (event.type !== "fire") this.spent++;
      if (event.type !== "hit") continue;
      this.hits++;
      this.bursts.push(event);
    }
  }
}

/** Three guns that differ only in their lead, and one target, which keeps a habit or follows a hand. */
export class Contest {
  readonly entrants: readonly Entrant[];
  position: Vector;
  /** Where a target with no habit is heading. */
  goal: Vector;
  trail: { point: Vector; time: number }[] = [];
  readonly #habit: Habit | undefined;
  #time = 0;

  constructor(habit: Habit | undefined, start: Vector = HOME) {
    this.#habit = habit;
    this.position = this.goal = habit?.(0) ?? start;
    this.entrants = LEADS.map((lead) => new Entrant(lead, this.position));
  }

  step(seconds: number): void {
    if (seconds <= 0) return;
    const time = this.#time + seconds;
    this.#time = time;
    const position = this.#habit?.(time) ?? this.#follow(TOP_SPEED * seconds);
    this.trail = this.trail.filter((mark) => time - mark.time < TRAIL_TIME);
    if (distance(position, this.position) > 0) this.trail.push({ point: position, time });
    this.position = position;
    for (const entrant of this.entrants) {
      // A target that has been left standing would only pad all three scores.
      entrant.gun.holdFire = this.trail.length === 0;
      entrant.step(seconds, position);
    }
  }

  #follow(stride: number): Vector {
    return distance(this.position, this.goal) > stride ? toward(this.position, this.goal, stride) : this.goal;
  }
}
