import { Mesh, Vector3 } from "three";
import { PAINTED } from "../models/kit.js";
import { buildMissile, TAIL } from "../models/missile.js";
import type { Battle } from "../rules/battle.js";
import type { Particles } from "./particles.js";
import * as styles from "./styles.js";

const MISSILE = buildMissile();

/** Gives each missile in flight a model, a flame and a trail of smoke. */
export class Missiles {
  readonly #models = new Map<Battle["missiles"][number], Mesh>();

  clear(): void {
    this.#models.clear();
  }

  update({ missiles, scene, gunnery }: Battle, particles: Particles, seconds: number): void {
    for (const body of missiles.filter((one) => !this.#models.has(one))) {
      const model = new Mesh(MISSILE, PAINTED);
      scene.add(model);
      gunnery.bindBody(model, body);
      this.#models.set(body, model);
    }
    for (const [body, model] of this.#models) {
      if (body.removed) {
        model.removeFromParent();
        this.#models.delete(body);
        continue;
      }
      const nozzle = body.toWorld({ x: -TAIL, y: 0, z: 0 });
      particles.emit(styles.ROCKET_FLAME, nozzle, { velocity: new Vector3().copy(body.velocity).multiplyScalar(0.6) });
      particles.emit(styles.ROCKET_SMOKE, nozzle, { count: 28 * seconds });
    }
  }
}
