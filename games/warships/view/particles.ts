import { Color, MathUtils, type Object3D, Vector3, type Vector3Like } from "three";
import type { Sprite, Sprites } from "./sprites.js";
import { screenColor } from "./weather.js";

type Span = readonly [start: number, end: number];

/** How one kind of particle looks and moves. Lengths and speeds are multiplied by the scale that it is emitted at. */
export interface Style {
  seconds: number;
  radius: Span;
  color: Span;
  opacity: number;
  /** The share of its life that it takes to appear. */
  fadeIn?: number;
  glow?: number;
  smooth?: number;
  /** The greatest speed of its own, in any direction. */
  scatter?: number;
  /** Upward acceleration; negative falls. */
  lift?: number;
  /** How quickly it takes up the wind's speed, per second. */
  drag?: number;
  /** Seconds of its motion that it is drawn out over. */
  streak?: number;
  /** It is drawn as a column, from the sea up to where it is. */
  column?: boolean;
}

export interface Emission {
  count?: number;
  scale?: number;
  velocity?: Vector3Like;
  /** It is carried along by this object as it moves, as a flame is by a hull. */
  carrier?: Object3D;
}

interface Particle {
  style: Style;
  /** Relative to the carrier's position, if it has one. */
  position: Vector3;
  velocity: Vector3;
  carrier: Object3D | undefined;
  from: Color;
  to: Color;
  scale: number;
  spin: number;
  age: number;
  seconds: number;
}

const WIND = new Vector3(6, 0, 3.5);
const MOST_PARTICLES = 2400;

export class Particles {
  /** The share of each emission that is made: slow machines get fewer. */
  density = 1;
  /** The colour of the light that falls on smoke and spray. */
  light = new Color(1, 1, 1);
  #live: Particle[] = [];
  readonly #sprite = {
    position: new Vector3(),
    radius: 0,
    stretch: new Vector3(),
    spin: 0,
    color: new Color(),
    opacity: 0,
    glow: 0,
    smooth: 0,
  } satisfies Sprite;

  /** A `count` that is not whole is made up on average, so a rate times a frame's seconds gives a steady stream. */
  emit(style: Style, at: Vector3Like, { count = 1, scale = 1, velocity, carrier }: Emission = {}): void {
    const wanted = count === 1 ? 1 : Math.floor(count * this.density + Math.random());
    for (let made = 0; made < wanted && this.#live.length < MOST_PARTICLES; made++) {
      const [from, to] = style.color.map((hex) =>
        style.glow ? screenColor(hex) : screenColor(hex).multiply(this.light),
      );
      const own = new Vector3()
        .randomDirection()
        .multiplyScalar((style.scatter ?? 0) * scale * Math.sqrt(Math.random()));
      const position = new Vector3().copy(at);
      this.#live.push({
        style,
        position: carrier ? position.sub(carrier.position) : position,
        velocity: velocity ? own.add(velocity) : own,
        carrier,
        from,
        to,
        scale,
        spin: MathUtils.randFloatSpread(2.4),
        age: 0,
        seconds: style.seconds * MathUtils.randFloat(0.8, 1.2),
      });
    }
  }

  clear(): void {
    this.#live = [];
  }

  /** Draws before it moves, so that even the briefest flash is seen for a frame. */
  update(seconds: number, sprites: Sprites): void {
    // Light goes over smoke, which stands in for sorting by depth.
    for (const particle of this.#live) if (!particle.style.glow) sprites.draw(this.#spriteOf(particle));
    for (const particle of this.#live) if (particle.style.glow) sprites.draw(this.#spriteOf(particle));
    this.#live = this.#live.filter((particle) => {
      const { style, position, velocity, scale } = particle;
      velocity.y += (style.lift ?? 0) * scale * seconds;
      velocity.lerp(WIND, 1 - Math.exp(-(style.drag ?? 0) * seconds));
      position.addScaledVector(velocity, seconds);
      particle.age += seconds;
      return particle.age < particle.seconds;
    });
  }

  #spriteOf({ style, position, velocity, carrier, from, to, scale, spin, age, seconds }: Particle): Sprite {
    const sprite = this.#sprite;
    const life = age / seconds;
    const appearing = style.fadeIn ? Math.min(1, 0.3 + life / style.fadeIn) : 1;
    sprite.position.copy(position);
    if (carrier) sprite.position.add(carrier.position);
    sprite.stretch.copy(velocity).multiplyScalar(style.streak ?? 0);
    if (style.column) {
      sprite.position.y = Math.max(0, position.y) * 0.42;
      sprite.stretch.y = Math.max(0, position.y) * 0.62;
    }
    sprite.radius = scale * MathUtils.lerp(style.radius[0], style.radius[1], life * (2 - life));
    sprite.spin = spin * (1 + 0.5 * life);
    sprite.color.lerpColors(from, to, life);
    sprite.opacity = style.opacity * appearing * (1 - life * life);
    sprite.glow = style.glow ?? 0;
    sprite.smooth = style.smooth ?? 0;
    return sprite;
  }
}
