import type { Collider } from "../bodies/collider.js";
import { wouldKill } from "../bodies/health.js";
import type { BodyView } from "../bodies/view.js";
import type { Environment } from "../flight/environment.js";
import { ForecastView } from "../forecast/forecast-view.js";
import { clamp } from "../math/angles.js";
import { Vec } from "../math/vec.js";
import type { ShellEvent } from "./events.js";
import type { FlightContext } from "./flight-context.js";
import type { Shell } from "./shell.js";
import { ShellIntegrator } from "./shell-integrator.js";

/** A preview stops after this many events or points. */
const MOST_EVENTS = 1000;
const MOST_POINTS = 20_000;
/** Seconds between two points of a curve, unless that gives one parabola more than so many. */
const POINT_EVERY = 1 / 30;
const MOST_POINTS_A_PARABOLA = 1000;

/** Flies one shell against where bodies are forecast to be, and changes nothing. */
export class Preview implements FlightContext {
  readonly view: BodyView;
  readonly start: number;
  readonly end: number;
  readonly isForeseen = true;
  readonly isFlooded = false;
  readonly points: object[];
  readonly events: ShellEvent[] = [];
  readonly #env: Environment;
  readonly #wounds = new Map<Collider, number>();
  /** The age of the present parabola that the points have got to. */
  #drawnTo = 0;

  constructor(env: Environment, shell: Shell) {
    const { origin, velocity } = shell.ball.parabola;
    this.#env = env;
    this.start = shell.startedAt;
    this.end = shell.expiresAt;
    this.view = new ForecastView(env.scene, env.forecaster).set(this.start, origin, velocity.length() || 1);
    this.points = [env.space.vector(origin)];
    const integrator = new ShellIntegrator(env);
    integrator.launch(shell, this);
    integrator.fly(shell, this);
  }

  mustWait(): boolean {
    return this.events.length >= MOST_EVENTS || this.points.length >= MOST_POINTS;
  }

  isAlive({ victim, root }: Collider): boolean {
    return ![victim, root].some((body) => wouldKill(body, this.#wounds.get(body) ?? 0));
  }

  hurt({ victim }: Collider, damage: number): boolean {
    const before = this.#wounds.get(victim) ?? 0;
    this.#wounds.set(victim, before + damage);
    return wouldKill(victim, before + damage) && !wouldKill(victim, before);
  }

  report(event: ShellEvent): void {
    this.events.push(event);
  }

  mark({ ball: { parabola } }: Shell, age: number, goesOn = false): void {
    const from = this.#drawnTo;
    const wanted = parabola.acceleration.isZero() ? 1 : Math.ceil((age - from) / POINT_EVERY);
    const count = clamp(wanted, 1, MOST_POINTS_A_PARABOLA);
    for (let index = 1; index <= count; index++) {
      const point = parabola.positionAt(from + ((age - from) * index) / count, new Vec());
      this.points.push(this.#env.space.vector(point));
    }
    this.#drawnTo = goesOn ? age : 0;
  }
}
