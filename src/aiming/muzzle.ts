import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { EVERYTHING } from "../bodies/teams.js";
import type { Parabola } from "../collision/parabola.js";
import { Vec } from "../math/vec.js";
import type { Shooter } from "./shooter.js";
import type { Aim } from "./turn-limits.js";

/** Finds where a real or trial shell starts. A barrel that pokes into something does not carry the shell through. */
export class Muzzle {
  readonly #caster = new Caster();
  readonly #back = new Vec();

  /** Fills in the origin and velocity. Returns what the barrel pokes into, which the shell then starts touching. */
  launch(shooter: Shooter, aim: Aim, out: Parabola, sideways = shooter.sideways): Collider | undefined {
    const caster = this.#caster;
    const { pivot, present } = shooter;
    const { radius, bounce, overfly } = shooter.weapon.shell;
    const { origin } = shooter.launch(aim, out, sideways);
    if (overfly || origin.equals(pivot)) return undefined;
    const stops = (body: Collider): boolean =>
      shooter.source.canHit(shooter.weapon.shell, body) || (body.cover && shooter.isObstacle(body));
    const body = caster.cast(caster.line(pivot, origin), present, EVERYTHING, stops);
    if (!body) return undefined;
    caster.cast(caster.line(pivot, origin, radius), present, EVERYTHING, (other) => other === body);
    const { position, age } = caster.hit;
    // A shell that may rebound starts just short of the surface, so that rounding cannot put it on the far side.
    const hair = age > 0 && (bounce > 0 || body.oneWay) ? 1e-9 + 1e-13 * position.length() : 0;
    const back = this.#back.copy(pivot).subtract(origin).normalize();
    origin.copy(position).addScaled(back, hair);
    return body;
  }
}
