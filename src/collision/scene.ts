import type { Vec } from "../math/vec.js";
import {
  ANGLE,
  AXIS,
  BodyTable,
  DRIFT,
  GOAL,
  GOAL_VELOCITY,
  LAST_DRIFT,
  ORIENTATION,
  POSE_SIZE,
  POSITION,
  TURN_RATE,
  VELOCITY,
} from "./body-table.js";
import { BroadPhase, STILL_SCENERY } from "./broad-phase.js";
import type { Collider, Team } from "./collider.js";
import { Figure } from "./figure.js";
import { Pose } from "./motion.js";

/** A pose as the game gave it. */
export class Placing extends Pose {
  angle = 0;
}

/** A world's bodies, and their movement through a step. */
export class Scene {
  readonly table = new BodyTable();
  readonly broadPhase = new BroadPhase();
  count = 0;
  /** The world's clock at the start of the running step, or now. */
  start = 0;
  end = 0;
  readonly #teamSizes = new Map<Team, number>();
  /** Those that move in this step or moved in the last. No other body costs a step anything. */
  readonly #listed: Collider[] = [];
  readonly #figure = new Figure();
  readonly #goal = new Pose();

  /** Counts a body in, or out again. */
  enrol({ team }: Collider, change: 1 | -1): void {
    this.count += change;
    if (team === undefined) return;
    const size = this.teamSize(team) + change;
    if (size > 0) this.#teamSizes.set(team, size);
    else this.#teamSizes.delete(team);
  }

  /** Call it after changing a body's pose, shape, team or layer. */
  refresh(body: Collider): void {
    this.broadPhase.update(body, body.load(this.#figure));
    if (body.group === STILL_SCENERY) this.broadPhase.revision++;
  }

  remove(body: Collider): void {
    this.enrol(body, -1);
    this.broadPhase.remove(body);
    body.removed = true;
    body.table = this.table.detach(body.at);
    body.at = 0;
  }

  teamSize(team: Team | undefined): number {
    return team === undefined ? 0 : (this.#teamSizes.get(team) ?? 0);
  }

  hasEnemiesOf(team: Team): boolean {
    return this.#teamSizes.size > (this.#teamSizes.has(team) ? 1 : 0);
  }

  /** Has the body reach a goal in the next step. */
  move(body: Collider, goal: Placing, velocity: Vec | undefined): void {
    this.#writePose(goal, body.at + GOAL);
    velocity?.write(this.table.numbers, body.at + GOAL_VELOCITY);
    body.hasVelocity = velocity !== undefined;
    body.moving = true;
    if (!body.listed) this.#listed.push(body);
    body.listed = true;
  }

  /** Puts the body somewhere at once, and cancels any movement. */
  teleport(body: Collider, pose: Placing): void {
    this.#writePose(pose, body.at);
    this.#halt(body);
    this.table.numbers.fill(0, body.at + LAST_DRIFT, body.at + LAST_DRIFT + 3);
    this.refresh(body);
  }

  /** Sets the bodies in motion. Nothing that a game can see changes until `finishStep`. */
  beginStep(seconds: number): void {
    const { numbers } = this.table;
    const goal = this.#goal;
    this.end = this.start + seconds;
    goal.time = this.end - this.start;
    this.broadPhase.duration = goal.time;
    for (const body of this.#listed) {
      if (body.removed) continue;
      const { at } = body;
      const figure = body.load(this.#figure);
      if (body.moving) {
        goal.position.read(numbers, at + GOAL + POSITION);
        goal.orientation.read(numbers, at + GOAL + ORIENTATION);
        figure.headFor(goal);
        figure.velocity.write(numbers, at + VELOCITY);
        figure.axis.write(numbers, at + AXIS);
        numbers[at + TURN_RATE] = figure.turnRate;
        figure.drift.read(numbers, at + (body.hasVelocity ? GOAL_VELOCITY : VELOCITY)).write(numbers, at + DRIFT);
      }
      this.broadPhase.update(body, figure);
    }
  }

  finishStep(): void {
    const { numbers } = this.table;
    const listed = this.#listed;
    let kept = 0;
    for (const body of listed) {
      if (body.removed) continue;
      const { at } = body;
      body.listed = body.moving;
      if (body.moving) {
        for (let field = at; field < at + POSE_SIZE; field++) numbers[field] = numbers[field + GOAL];
        listed[kept++] = body;
      }
      for (let axis = at; axis < at + 3; axis++) numbers[axis + LAST_DRIFT] = numbers[axis + DRIFT];
      this.#halt(body);
    }
    listed.length = kept;
    this.start = this.end;
  }

  #halt(body: Collider): void {
    const { numbers } = this.table;
    body.moving = false;
    numbers[body.at + TURN_RATE] = 0;
    for (let axis = body.at; axis < body.at + 3; axis++) numbers[axis + VELOCITY] = numbers[axis + DRIFT] = 0;
  }

  #writePose({ position, orientation, angle }: Placing, at: number): void {
    const { numbers } = this.table;
    position.write(numbers, at + POSITION);
    orientation.write(numbers, at + ORIENTATION);
    numbers[at + ANGLE] = angle;
  }
}
