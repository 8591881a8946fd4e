import type { FireEvent, ShellView, Vector } from "gunnery/2d";
import type Phaser from "phaser";
import { ahead } from "../../common/vectors.js";
import type { Round } from "../rules/rounds.js";
import type { BattleWorld, Unit } from "../rules/unit.js";
import { DEPTH } from "./depths.js";
import type { Particles } from "./particles.js";
import { Sketch } from "./sketch.js";

export const ROUND_COLOURS: Record<Round["name"], number> = {
  explosive: 0xffd45a,
  ricochet: 0x3fd8ff,
  mortar: 0xffd45a,
  heavy: 0xff5030,
  banked: 0xe02cff,
  light: 0xff8a30,
  fuel: 0xff8a30,
};

export const DANGER = 0xff3b24;
/** The radius of the drawing called "ring". */
export const RING_RADIUS = 50;

/** Tracers, and mortar bombs with a ring where each will land. */
export class ShellsView {
  #world: BattleWorld;
  #particles: Particles;
  #sketch: Sketch;
  #bombs = new Map<number, { launched: number; flightTime: number; landing: Vector; tint: number }>();

  constructor(scene: Phaser.Scene, world: BattleWorld, particles: Particles) {
    this.#world = world;
    this.#particles = particles;
    this.#sketch = new Sketch(scene, DEPTH.fire);
  }

  launch({ shell, data, time, position, velocity, flightTime, team }: FireEvent<Unit, Round>): void {
    if (data.name !== "mortar" || !flightTime) return;
    const landing = { x: position.x + velocity.x * flightTime, y: position.y + velocity.y * flightTime };
    const tint = team === "garrison" ? DANGER : ROUND_COLOURS.mortar;
    this.#bombs.set(shell, { launched: time, flightTime, landing, tint });
  }

  land(shell: number): void {
    this.#bombs.delete(shell);
  }

  draw(): void {
    this.#sketch.clear();
    this.#world.shells.forEach((shell) => {
      const angle = Math.atan2(shell.velocity.y, shell.velocity.x);
      if (shell.data.splash > 0) this.#drawBomb(shell, shell.data, angle);
      else this.#drawTracer(shell.position, shell.data, angle);
    });
  }

  #drawTracer(position: Vector, { name }: Round, angle: number): void {
    const size = name === "light" ? 0.7 : 1.4;
    const tint = ROUND_COLOURS[name];
    this.#sketch.sprite("streak", ahead(position, angle, -22 * size), { angle, tint, size, stretch: 1.5 * size });
    this.#sketch.sprite("streak", ahead(position, angle, -8 * size), { angle, size: 0.55 * size });
    if (name !== "light") this.#particles.spray("trail", position);
  }

  #drawBomb({ id, position }: ShellView<Round>, round: Round, angle: number): void {
    const bomb = this.#bombs.get(id);
    if (!bomb) return;
    const { launched, flightTime, tint } = bomb;
    const progress = (this.#world.time - launched) / flightTime;
    const height = 4 * progress * (1 - progress);
    const size = round.splash / RING_RADIUS;
    const aloft = { x: position.x, y: position.y - 55 * flightTime * height };
    this.#sketch.sprite("ring", bomb.landing, { tint, size });
    this.#sketch.sprite("ring", bomb.landing, { tint, size: size * progress });
    this.#sketch.sprite("bomb", position, { angle, tint: 0, alpha: 0.3 });
    this.#sketch.sprite("bomb", aloft, { angle, size: 1 + 0.9 * height });
    this.#particles.spray("trail", aloft);
  }
}
