import type { ShellSpec } from "../shells/shell.js";
import type { Sight } from "../turrets/sight.js";
import type { Surveyor } from "../turrets/survey.js";
import { Horizon } from "./horizon.js";

/** A gun is surveyed once nothing has changed for this many looks, and up to as many again, so that not all are at once. */
const PATIENCE = 8;

/** All that a gun's survey rests on. */
class Station {
  revision = -1;
  x = 0;
  y = 0;
  /** Of half the mount's angle. */
  sin = 0;
  cos = 0;
  range = 0;
  sideways = 0;
  shell: ShellSpec | undefined;
  looksToGo = 0;
  horizon: Horizon | undefined;
}

/** Surveys the guns that stand still and fire straight, and drops a survey when anything that it rests on changes. */
export class HorizonSurveyor implements Surveyor {
  readonly #sight: Sight;
  #stagger = 0;

  constructor(sight: Sight) {
    this.#sight = sight;
  }

  current(): Horizon | undefined {
    const { emplacement, scene } = this.#sight;
    const { gun, pivot, pose, range, carried, lead } = emplacement;
    if (!carried.isZero() || !lead.gravity.isZero()) return undefined;
    gun.station ??= new Station();
    const station = gun.station as Station;
    const { revision } = scene.broadPhase;
    const { x, y } = pivot;
    const { z: sin, w: cos } = pose.orientation;
    const { shell, sideways } = gun;
    const hasStayed = station.x === x && station.y === y && station.sin === sin && station.cos === cos;
    const isSameGun = station.range === range && station.sideways === sideways && station.shell === shell;
    if (!hasStayed || !isSameGun || station.revision !== revision) {
      this.#stagger = (this.#stagger + 1) % PATIENCE;
      const looksToGo = PATIENCE + this.#stagger;
      Object.assign(station, { revision, x, y, sin, cos, range, sideways, shell, looksToGo, horizon: undefined });
    } else if (station.looksToGo > 0 && --station.looksToGo === 0) {
      station.horizon = Horizon.survey(this.#sight);
    }
    return station.horizon;
  }
}
