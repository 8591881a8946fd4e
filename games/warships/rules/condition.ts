import type { Body, Vector } from "gunnery/3d";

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

/** Fires and repairs, which take from the hull's health and add to it. */
export class Condition {
  readonly fullHealth: number;
  fires: Fire[] = [];
  /** Seconds since it was destroyed. */
  wreckedFor = 0;
  readonly #hull: Pick<Body, "health">;
  #finalHealth: number | undefined;
  readonly canRepair: boolean;
  #repairable = 0;
  #sinceHit = 0;
  #kindling = 0;

  constructor(hull: Pick<Body, "health">, canRepair: boolean) {
    this.#hull = hull;
    this.fullHealth = hull.health;
    this.canRepair = canRepair;
  }

  get health(): number {
    return this.#finalHealth ?? Math.max(0, this.#hull.health);
  }

  get share(): number {
    return this.health / this.fullHealth;
  }

  get alive(): boolean {
    return this.health > 0;
  }

  get repairing(): boolean {
    return this.canRepair && this.alive && this.#repairable > 0 && this.#sinceHit > REPAIR_DELAY;
  }

  /** Keeps its health as it stands for good. The hull stops shells, even as a wreck, and takes no more harm. */
  settle(): void {
    this.#finalHealth = this.health;
    this.#hull.health = Infinity;
  }

  /** Follows up a hit that the hull has taken. */
  suffer(damage: number, localPoint: Vector): void {
    this.#repairable += damage * REPAIRABLE;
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
    const burnt = this.fires.length * FIRE_DAMAGE_PER_SECOND * seconds;
    this.#hull.health -= burnt;
    this.#repairable += burnt * REPAIRABLE;
    this.fires = this.fires.filter((fire) => fire.secondsLeft > 0);
    if (!this.repairing) return;
    const mended = Math.min(this.#repairable, this.fullHealth * REPAIR_RATE * seconds);
    this.#repairable -= mended;
    this.#hull.health += mended;
  }
}
