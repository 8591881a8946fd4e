import type { GunSpec } from "../aiming/gun-spec.js";
import { TICK_ROUNDING } from "../math/clock.js";

/** When a gun can next fire, and with which barrel: its reload, its burst and its magazine. */
export class Reloader {
  /** On the world's clock: when the wait after its last shot ends, and when an empty magazine is full again. */
  cooledAt = -Infinity;
  refilledAt = -Infinity;
  /** Shots that have gone from the magazine since it was full, or last began to refill. */
  spent = 0;
  /** Shots still to come in this burst. */
  burstLeft = 0;
  nextBarrel = 0;

  get loadedAt(): number {
    return Math.max(this.cooledAt, this.refilledAt);
  }

  /** Its magazine will never refill by itself. */
  get isEmpty(): boolean {
    return this.refilledAt === Infinity;
  }

  ammo({ magazine }: GunSpec, now: number): number {
    if (!magazine) return Infinity;
    return this.refilledAt > now + TICK_ROUNDING ? 0 : magazine.size - this.spent;
  }

  setAmmo(spec: GunSpec, ammo: number, now: number): void {
    const { magazine } = spec;
    if (ammo === this.ammo(spec, now) || !magazine) return;
    this.spent = ammo > 0 ? magazine.size - ammo : 0;
    this.refilledAt = ammo > 0 ? -Infinity : now + magazine.reload;
    if (ammo > 0) return;
    this.endBurst(spec);
    this.cooledAt = Math.min(this.cooledAt, this.refilledAt);
  }

  /** Makes the gun loaded at `time`. A refill that is under way ends at that time too. */
  setLoadedAt(time: number, now: number): void {
    this.cooledAt = time;
    if (this.refilledAt > now && !this.isEmpty) this.refilledAt = time;
  }

  /** Moves on to the next barrel, and returns where the one that fires now is. */
  takeBarrel({ barrels }: GunSpec): number {
    const sideways = barrels[this.nextBarrel];
    this.nextBarrel = (this.nextBarrel + 1) % barrels.length;
    return sideways;
  }

  /** Counts one shot, which may have been many pellets. */
  noteShot(spec: GunSpec, now: number): void {
    const { burst, reload } = spec;
    const ammo = this.ammo(spec, now);
    this.burstLeft = burst?.interval ? (this.burstLeft || burst.count) - 1 : 0;
    this.cooledAt = now + (burst && this.burstLeft > 0 ? burst.interval : reload);
    this.setAmmo(spec, ammo - 1, now);
  }

  /** Cuts a burst short, so that the reload runs from its last shot. */
  endBurst({ burst, reload }: GunSpec): void {
    if (burst && this.burstLeft > 0) this.cooledAt += reload - burst.interval;
    this.burstLeft = 0;
  }

  /** Takes a change of options. The wait that is under way, and the shots that are left, stay as they are. */
  adapt(old: GunSpec, { barrels, burst, magazine }: GunSpec, now: number): void {
    const ammo = this.ammo(old, now);
    this.nextBarrel %= barrels.length;
    this.burstLeft = burst?.interval ? Math.min(this.burstLeft, burst.count - 1) : 0;
    this.spent = magazine && ammo > 0 ? Math.max(0, magazine.size - ammo) : 0;
    if (!magazine) this.refilledAt = -Infinity;
    else if (this.isEmpty) this.refilledAt = now + magazine.reload;
  }

  clone(): Reloader {
    return Object.assign(new Reloader(), this);
  }
}

/** How many shells leave at one instant. */
export function pelletsOf({ burst }: GunSpec): number {
  return burst?.interval === 0 ? burst.count : 1;
}

/** The most shells that a gun could fire in so many seconds from when it is loaded. */
export function mostShells(spec: GunSpec, seconds: number): number {
  const { burst, magazine } = spec;
  const reload = Math.min(spec.reload, magazine?.reload ?? Infinity);
  if (!burst?.interval) return pelletsOf(spec) * (1 + seconds / reload);
  // An empty magazine cuts a burst short, so the next may start that much sooner.
  const burstLasts = magazine ? 0 : (burst.count - 1) * burst.interval;
  const inBursts = burst.count * (1 + seconds / (reload + burstLasts));
  return Math.min(inBursts, 1 + seconds / Math.min(reload, burst.interval));
}
