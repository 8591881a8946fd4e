import { BroadPhase } from "./broad-phase.js";
import type { Collider, Team } from "./collider.js";

/** A world's bodies, and their movement through a step. */
export class Scene {
  readonly broadPhase = new BroadPhase();
  count = 0;
  /** The world's clock at the start of the running step, or now. */
  start = 0;
  end = 0;
  readonly #teamSizes = new Map<Team, number>();
  /** Those that move in this step or moved in the last. No other body costs a step anything. */
  readonly #listed: Collider[] = [];

  add(body: Collider): void {
    this.#enrol(body, 1);
    this.broadPhase.update(body);
  }

  remove(body: Collider): void {
    this.#enrol(body, -1);
    this.broadPhase.remove(body);
  }

  teamSize(team: Team | undefined): number {
    return team === undefined ? 0 : (this.#teamSizes.get(team) ?? 0);
  }

  hasEnemiesOf(team: Team): boolean {
    return this.#teamSizes.size > (this.#teamSizes.has(team) ? 1 : 0);
  }

  /** Has the body reach its goal in the next step. */
  schedule(body: Collider): void {
    body.moving = true;
    if (!body.listed) this.#listed.push(body);
    body.listed = true;
  }

  /** Cancels any movement. Call it after changing the body's pose. */
  settle(body: Collider): void {
    body.moving = false;
    body.motion.stop();
    body.drift.set(0, 0, 0);
    body.lastDrift.set(0, 0, 0);
    this.broadPhase.update(body);
  }

  /** Sets the bodies in motion. Nothing that a game can see changes until `finishStep`. */
  beginStep(seconds: number): void {
    this.end = this.start + seconds;
    const duration = this.end - this.start;
    this.broadPhase.duration = duration;
    for (const body of this.#listed) {
      const { goal } = body;
      if (body.removed) continue;
      if (goal && body.moving) {
        goal.pose.time = duration;
        body.motion.headFor(goal.pose);
        body.drift.copy(goal.hasVelocity ? goal.velocity : body.motion.velocity);
      }
      this.broadPhase.update(body);
    }
  }

  finishStep(): void {
    const listed = this.#listed;
    let kept = 0;
    for (const body of listed) {
      const { goal, motion } = body;
      body.listed = body.moving && !body.removed;
      if (goal && body.listed) {
        motion.start.position.copy(goal.pose.position);
        motion.start.orientation.copy(goal.pose.orientation);
        motion.stop();
        body.angle = goal.angle;
        listed[kept++] = body;
      }
      body.lastDrift.copy(body.drift);
      body.drift.set(0, 0, 0);
      body.moving = false;
    }
    listed.length = kept;
    this.start = this.end;
  }

  #enrol({ team }: Collider, change: 1 | -1): void {
    this.count += change;
    if (team === undefined) return;
    const size = this.teamSize(team) + change;
    if (size > 0) this.#teamSizes.set(team, size);
    else this.#teamSizes.delete(team);
  }
}
