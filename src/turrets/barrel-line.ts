import { airtimeOf } from "../aiming/load-shell.js";
import { ObstacleFinder, TRIAL_SAG } from "../aiming/obstacle-finder.js";
import type { Shooter } from "../aiming/shooter.js";
import { Trajectory } from "../aiming/trajectory.js";
import { ROW_SIZE } from "../bodies/body-table.js";
import { Caster, type Filter } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { isDoomed } from "../bodies/health.js";
import { EVERYTHING } from "../bodies/teams.js";
import type { BodyView } from "../bodies/view.js";
import { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { lifetimeOf } from "../flight/lifetime.js";
import { ForecastView } from "../forecast/forecast-view.js";
import type { Engagement } from "./engagement.js";
import type { Gun } from "./gun.js";
import { FEW } from "./search-state.js";

/** Finds the enemy that a barrel bears on as it points now. Every loaded gun with no target asks at every tick. */
export class BarrelLine {
  readonly #forecast: ForecastView;
  readonly #flight = new Trajectory();
  readonly #obstacles = new ObstacleFinder();
  readonly #caster = new Caster();
  readonly #sweep = new Sweep();
  readonly #placement = new Placement();
  #shooter!: Shooter;
  #engagement!: Engagement;

  constructor({ scene, forecaster }: Environment) {
    this.#forecast = new ForecastView(scene, forecaster);
    this.#sweep.tolerance = TRIAL_SAG;
  }

  /** The first enemy that the gun may pick, and that a shell fired now would come near before any obstacle. */
  firstEnemy(gun: Gun, shooter: Shooter, engagement: Engagement): Collider | undefined {
    const { weapon, barrel, gravity, range, env } = shooter;
    const flight = this.#flight;
    const { velocity } = shooter.launch(barrel, flight.launch);
    const view = shooter.foresee(this.#forecast);
    const lifetime = shooter.isBeam ? shooter.lifetime(barrel) : lifetimeOf(weapon.shell, airtimeOf(velocity, gravity));
    const longest = shooter.isStraight ? Math.min(lifetime, range / (weapon.speed * barrel.power)) : lifetime;
    this.#shooter = shooter;
    this.#engagement = engagement;
    flight.begin(shooter);

    // The last blocker is usually still in the way with no enemy in front of it, and is quicker to try than the scene.
    const last = env.resolveHit ? undefined : env.scene.table.owners[gun.barrelBlocker];
    if (last?.inPlay && last.kind === "body" && this.#isObstacle(last)) {
      const age = flight.firstTouch(this.#sweep, view.place(last, this.#placement), weapon.shell.radius, 0, longest);
      if (age < Infinity && !this.#enemyBefore(age, view, this.#isEnemy)) return undefined;
    }
    const blocker = this.#obstacles.find(
      shooter,
      flight,
      { view, kinds: shooter.obstacles, accepts: this.#isObstacle },
      longest,
    );
    const until = blocker ? this.#obstacles.age : longest;
    gun.barrelBlocker = blocker ? blocker.at / ROW_SIZE : 0;

    const passed: Collider[] = [];
    const isNext = (body: Collider): boolean => this.#isEnemy(body) && !passed.includes(body);
    for (
      let body = this.#enemyBefore(until, view, isNext);
      body && passed.length < FEW;
      body = this.#enemyBefore(until, view, isNext)
    ) {
      if (engagement.order || (!isDoomed(body) && engagement.wants(body))) return body;
      passed.push(body);
    }
    return undefined;
  }

  #enemyBefore(until: number, view: BodyView, accepts: Filter): Collider | undefined {
    const { weapon, source, leads, present } = this.#shooter;
    const kinds = this.#engagement.order ? EVERYTHING : source.teams.enemiesOf(source.team);
    for (let index = 0; ; index++) {
      const ball = this.#flight.segment(index, weapon.shell.hitRadius, 0, until);
      const body = ball && this.#caster.cast(ball, leads ? view : present, kinds, accepts);
      if (!ball || body) return body;
    }
  }

  readonly #isObstacle = (body: Collider): boolean => !this.#isEnemy(body) && this.#shooter.isObstacle(body);

  readonly #isEnemy = (body: Collider): boolean => {
    const { order } = this.#engagement;
    return order
      ? body === order || body.root === order
      : this.#shooter.source.canPick(this.#shooter.weapon.shell, body);
  };
}
