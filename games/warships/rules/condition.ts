import type { Vector } from "gunnery/3d";

export interface Fire {
  /** Where the shell struck, in the hull's own frame. */
  readonly localPoint: Vector;
  secondsLeft: number;
}

const FIRE_SECONDS = 14;
const FIRE_DAMAGE_PER_SECOND = 2;
const MOST_FIRES = 4;
/** A new fire starts each time this share of full health has been shot away. */
const SHARE_PER_FIRE = 0.09;
/** Repairs begin after this long without harm, and make good this share of what was lost at this share a second. */
const REPAIR_DELAY = 7;
const REPAIRABLE = 0.5;
const REPAIR_RATE = 0.012;

/** Health, fires and repairs. */
export class Condition {
  readonly fullHealth: number;
  health: number;
  fires: Fire[] = [];
  /** Seconds since it was destroyed. */
  wreckedFor = 0;
  readonly #canRepair: boolean;
  #repairable = 0;
  #sinceHit = 0;
  #kindling = 0;

  constructor(fullHealth: number, canRepair: boolean) {
    this.fullHealth = fullHealth;
    this.health = fullHealth;
    this.#canRepair = canRepair;
  }

  get share(): number {
    return this.health / this.fullHealth;
  }

  get alive(): boolean {
    return this.health > 0;
  }

  get repairing(): boolean {
    return this.#canRepair && this.alive && this.#repairable > 0 && this.#sinceHit > REPAIR_DELAY;
  }

  strike(damage: number, localPoint: Vector): void {
    this.#lose(damage);
    this.#sinceHit = 0;
    this.#kindling += damage / this.fullHealth;
    if (this.#kindling < SHARE_PER_FIRE || this.fires.length === MOST_FIRES) return;
    this.#kindling = 0;
    this.fires.push({ localPoint, secondsLeft: FIRE_SECONDS });
  }

  /** Burns and mends. A wreck is not advanced, since nobody is left to put its fires out. */
  advance(seconds: number): void {
    this.#sinceHit += seconds;
    for (const fire of this.fires) fire.secondsLeft -= seconds;
    this.#lose(this.fires.length * FIRE_DAMAGE_PER_SECOND * seconds);
    this.fires = this.fires.filter((fire) => fire.secondsLeft > 0);
    if (!this.repairing) return;
    const mended = Math.min(this.#repairable, this.fullHealth * REPAIR_RATE * seconds);
    this.#repairable -= mended;
    this.health += mended;
  }

  #lose(damage: number): void {
    this.health = Math.max(0, this.health - damage);
    this.#repairable += damage * REPAIRABLE;
  }
}
