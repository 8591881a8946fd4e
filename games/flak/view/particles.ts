import type { Vector } from "gunnery/2d";
import Phaser from "phaser";
import { DEPTH } from "./depths.js";

type Config = Phaser.Types.GameObjects.Particles.ParticleEmitterConfig;

/** Thrown things slow to the speed of the wind. */
class Air extends Phaser.GameObjects.Particles.ParticleProcessor {
  override update(particle: Phaser.GameObjects.Particles.Particle, _milliseconds: number, seconds: number): void {
    const share = 1 - Math.exp(-4.5 * seconds);
    particle.velocityX += (20 - particle.velocityX) * share;
    particle.velocityY += (-16 - particle.velocityY) * share;
  }
}

function kind(sprite: string, depth: number, life: number, config: Config): [string, number, Config] {
  return [sprite, depth, { lifespan: { min: life * 400, max: life * 1000 }, rotate: { min: 0, max: 360 }, ...config }];
}

const swell = (start: number, end: number): Config["scale"] => ({ start, end, ease: "Cubic.Out" });
const fade = (start: number): Config["alpha"] => ({ start, end: 0, ease: "Quad.In" });
const FLAME = [0xfff8d0, 0xffc23a, 0xf2681f, 0x5a3428, 0x2e2a28, 0x2e2a28];

const KINDS = {
  dust: kind("puff", DEPTH.markings, 0.8, { scale: swell(0.12, 0.45), alpha: fade(0.3), tint: 0xe6dcc4 }),
  haze: kind("puff", DEPTH.smoke, 1.1, { scale: swell(0.15, 0.6), alpha: fade(0.5), tint: [0xe8e2d4, 0xc4bdb0] }),
  trail: kind("puff", DEPTH.smoke, 0.55, { scale: swell(0.06, 0.2), alpha: fade(0.35) }),
  smoke: kind("puff", DEPTH.smoke, 2.8, { scale: swell(0.15, 0.85), alpha: fade(0.5), tint: [0x2b2826, 0x45403c] }),
  chip: kind("chip", DEPTH.smoke, 0.9, { scale: swell(0.8, 0.4), alpha: fade(1), tint: [0x33302b, 0x6b5a48] }),
  brick: kind("chip", DEPTH.smoke, 1, { scale: swell(1.1, 0.6), alpha: fade(1), tint: [0xb3603f, 0xd3a07a] }),
  fireball: kind("puff", DEPTH.fire, 1.2, { scale: swell(0.3, 0.95), alpha: fade(0.9), color: FLAME }),
  flame: kind("puff", DEPTH.fire, 0.7, { scale: swell(0.15, 0.45), alpha: fade(1), color: FLAME }),
  spark: kind("chip", DEPTH.fire, 0.5, { scale: swell(0.6, 0.2), tint: [0xfff3b0, 0xffb62e] }),
};

export type ParticleKind = keyof typeof KINDS;

export interface Spray {
  count?: number;
  /** The greatest speed, in units a second. */
  speed?: number;
  /** They leave within `fan` radians either side of `angle`; all round by default. */
  angle?: number;
  fan?: number;
}

/** Smoke, fire, sparks and debris. */
export class Particles {
  #emitters = new Map<string, Phaser.GameObjects.Particles.ParticleEmitter>();

  constructor(scene: Phaser.Scene) {
    for (const [name, [sprite, depth, config]] of Object.entries(KINDS)) {
      // The cap bounds how often a pixel is painted over, which is what a frame costs without a GPU.
      const emitter = scene.add.particles(0, 0, sprite, { ...config, emitting: false, maxAliveParticles: 110 });
      emitter.setDepth(depth).addParticleProcessor(new Air());
      this.#emitters.set(name, emitter);
    }
  }

  set pace(pace: number) {
    for (const emitter of this.#emitters.values()) emitter.timeScale = pace;
  }

  spray(name: ParticleKind, { x, y }: Vector, { count = 1, speed = 20, angle = 0, fan = Math.PI }: Spray = {}): void {
    for (let made = 0; made < count; made++) {
      const particle = this.#emitters.get(name)?.emitParticleAt(x, y, 1);
      if (!particle) return;
      const way = angle + fan * (2 * Math.random() - 1);
      const pace = speed * (0.15 + 0.85 * Math.random());
      particle.velocityX = pace * Math.cos(way);
      particle.velocityY = pace * Math.sin(way);
    }
  }
}
