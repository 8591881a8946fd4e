import type { Vector } from "gunnery/2d";
import type Phaser from "phaser";
import { DEPTH } from "./depths.js";
import { Particles } from "./particles.js";
import { type Look, Sketch } from "./sketch.js";
import type { TownView } from "./town-view.js";

/** A flare grows from a share of its size while it fades. */
type FlareLook = Look & { seconds: number; growsFrom?: number };

/** Muzzle flashes and explosions, made of particles, a flare of light and a mark on the ground. */
export class Effects {
  readonly particles: Particles;
  #sketch: Sketch;
  #flares: { name: string; point: Vector; look: FlareLook; age: number }[] = [];
  #town: TownView;

  constructor(scene: Phaser.Scene, town: TownView) {
    this.#sketch = new Sketch(scene, DEPTH.fire);
    this.#town = town;
    this.particles = new Particles(scene);
  }

  muzzleFlash(muzzle: Vector, angle: number, size: number): void {
    this.#flare("flash", muzzle, { angle, size, seconds: 0.13 });
    this.#flare("glow", muzzle, { size: 3.4 * size, tint: 0xffa040, alpha: 0.45, glows: true, seconds: 0.16 });
    this.particles.spray("haze", muzzle, { count: Math.floor(7 * size), speed: 240, angle, fan: 0.35 });
    this.particles.spray("dust", muzzle, { count: Math.floor(6 * size), speed: 170 });
  }

  /** `away` is the direction that the struck surface faces. */
  sparks(point: Vector, away: number, tint: number): void {
    this.#flare("glow", point, { size: 1.2, tint, glows: true, seconds: 0.16 });
    this.particles.spray("spark", point, { count: 6, speed: 260, angle: away, fan: 1.1 });
  }

  impact(point: Vector, away: number): void {
    this.#flare("glow", point, { size: 3.4, tint: 0xff9a40, alpha: 0.7, glows: true, seconds: 0.22 });
    this.particles.spray("flame", point, { count: 9, speed: 110, angle: away, fan: 1.7 });
    this.particles.spray("spark", point, { count: 10, speed: 380, angle: away, fan: 1.3 });
    this.particles.spray("chip", point, { count: 6, speed: 260, angle: away, fan: 1.3 });
    this.particles.spray("haze", point, { count: 4, speed: 110, angle: away, fan: 1.5 });
  }

  /** A shell that met nothing ploughs into the ground. */
  dud(point: Vector, angle: number): void {
    this.#town.mark("scorch", point, { size: 0.4, alpha: 0.55 });
    this.particles.spray("haze", point, { count: 4, speed: 110, angle, fan: 0.9 });
    this.particles.spray("chip", point, { count: 6, speed: 220, angle, fan: 0.7 });
  }

  explosion(point: Vector, radius: number): void {
    this.#town.mark("scorch", point, { size: radius / 40, alpha: 0.8 });
    this.#flare("glow", point, { size: radius / 8, tint: 0xff8a30, alpha: 0.6, glows: true, seconds: 0.38 });
    this.#flare("ring", point, { size: radius / 40, alpha: 0.7, seconds: 0.32, growsFrom: 0.2 });
    this.particles.spray("smoke", point, { count: 12, speed: radius * 5.5 });
    this.particles.spray("fireball", point, { count: 18, speed: radius * 4.2 });
    this.particles.spray("flame", point, { count: 12, speed: radius * 6.5 });
    this.particles.spray("spark", point, { count: 22, speed: radius * 9 });
    this.particles.spray("chip", point, { count: 14, speed: radius * 7 });
  }

  collapse(point: Vector): void {
    this.#town.mark("rubble", point);
    this.particles.spray("brick", point, { count: 14, speed: 260 });
    this.particles.spray("haze", point, { count: 5, speed: 120 });
  }

  shimmer(point: Vector, tint: number): void {
    this.#flare("ring", point, { size: 1, tint, seconds: 0.5, growsFrom: 0.3 });
  }

  draw(seconds: number): void {
    this.#sketch.clear();
    // A flare is drawn before it ages, so that even the slowest machine shows it once.
    for (const flare of this.#flares) {
      const { alpha = 1, size = 1, growsFrom = 0.85 } = flare.look;
      const progress = flare.age / flare.look.seconds;
      const grown = size * (growsFrom + (1 - growsFrom) * progress);
      this.#sketch.sprite(flare.name, flare.point, { ...flare.look, size: grown, alpha: alpha * (1 - progress ** 2) });
      flare.age += seconds;
    }
    this.#flares = this.#flares.filter(({ age, look }) => age < look.seconds);
  }

  #flare(name: string, point: Vector, look: FlareLook): void {
    this.#flares.push({ name, point, look, age: 0 });
  }
}
