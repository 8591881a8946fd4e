import { Scene } from "../collision/scene.js";
import type { Space } from "../collision/space.js";
import { readVector } from "../input/vectors.js";
import type { Quat } from "../math/quat.js";
import type { Vec } from "../math/vec.js";
import { EventLog } from "../shells/event-log.js";
import { Flying } from "../shells/flying.js";
import { ShellStore } from "../shells/store.js";
import type { Search } from "../turrets/aiming.js";
import { Emplacement } from "../turrets/emplacement.js";
import { FireControl } from "../turrets/fire-control.js";
import { Firing } from "../turrets/firing.js";
import type { Gun } from "../turrets/gun.js";
import { Sight } from "../turrets/sight.js";
import type { Surveyor } from "../turrets/survey.js";
import type { Dimension } from "./options.js";

/** All that 2D or 3D adds to the shared engine. */
export interface Rules<D extends Dimension> extends Space<D["vector"]> {
  /** Checks a game's rotation and copies it into `out`. Returns the angle to remember in 2D. */
  readRotation(name: string, value: unknown, out: Quat): number;
  rotation(orientation: Quat, angle: number): D["rotation"];
  createSearch(sight: Sight): Search;
  createSurveyor?(sight: Sight): Surveyor;
}

/** A step shorter than this cannot give bodies a finite speed. */
const SHORTEST_STEP = 1e-30;

/** The parts of one world, and the order in which a step runs them. */
export class Engine<D extends Dimension = Dimension> {
  readonly rules: Rules<D>;
  readonly scene = new Scene();
  readonly store = new ShellStore();
  readonly guns = new Set<Gun>();
  readonly bodies = new Set<object>();
  readonly turrets = new Set<object>();
  /** For reading a turret between steps. */
  readonly emplacement: Emplacement;
  seed = 0;
  bodiesAdded = 0;
  gunsAdded = 0;
  #consulting = false;
  readonly #log: EventLog;
  readonly #flying: Flying;
  readonly #fireControl: FireControl;

  constructor(rules: Rules<D>) {
    const { scene, store } = this;
    const sight = new Sight(scene, rules, store.gravity);
    sight.surveyor = rules.createSurveyor?.(sight);
    this.rules = rules;
    this.emplacement = new Emplacement(rules, store.gravity);
    this.#log = new EventLog(scene, rules);
    this.#flying = new Flying(scene, store, this.#log, rules);
    this.#fireControl = new FireControl(sight, rules.createSearch(sight), new Firing(scene, store, this.#log));
  }

  read(name: string, vector: unknown, out: Vec, limit?: number): Vec {
    return readVector(name, vector, this.rules.dimensions, out, limit);
  }

  /** Every call that changes the world begins with this. */
  checkIdle(call: string): void {
    if (this.#consulting) throw new TypeError(`${call}: a priority function may read the world but not change it`);
  }

  removeGun(gun: Gun): void {
    gun.removed = true;
    standDown(gun);
    this.guns.delete(gun);
    this.turrets.delete(gun.handle);
  }

  step(seconds: number): object[] {
    const { scene, guns } = this;
    if (seconds < SHORTEST_STEP || scene.start + seconds === scene.start) return [];
    scene.beginStep(seconds);
    this.#consulting = true;
    try {
      for (const gun of guns) this.#fireControl.consult(gun);
    } finally {
      this.#consulting = false;
    }
    // Guns never look at shells, so all of the step's shots can be fired before any is flown.
    for (const gun of guns) this.#fireControl.run(gun);
    this.#flying.step();
    const events = this.#log.drain();
    scene.finishStep();
    return events;
  }
}

/** Leaves a gun with no target, as when it is stunned or removed. */
export function standDown(gun: Gun): void {
  gun.target = undefined;
  gun.plan.reset();
  gun.status = "idle";
  gun.burstLeft = 0;
  gun.changed = true;
  gun.spurned.clear();
  gun.lastEndangered = undefined;
}
