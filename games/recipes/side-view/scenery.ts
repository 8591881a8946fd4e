import type { Body, Vector } from "gunnery/2d";
import type { SceneObject } from "gunnery/phaser";
import Phaser from "phaser";
import type { Preview } from "./preview.js";
import { HEALTH, HEIGHT, MAP, type Round, SPLASH, TILE, WIDTH } from "./rules.js";

const COLORS = { bullet: 0xffe9a0, grenade: 0xffb62e, spit: 0xb6f25c, spore: 0xff6ad5, earth: 0x8a5a3c };

/** All that is only for show. */
export class Scenery {
  readonly #scene: Phaser.Scene;
  readonly #ink: Phaser.GameObjects.Graphics;
  readonly #sparks: Phaser.GameObjects.Particles.ParticleEmitter;
  readonly #caption: Phaser.GameObjects.Text;
  #blown = 0;

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    scene.add.circle(520, 105, 46, 0xffc9a0, 0.55).setScrollFactor(0.1, 1);
    for (const [far, color] of [0x8a5f96, 0x654a82, 0x463a68].entries()) {
      const hills = scene.add.graphics().fillStyle(color);
      hills.setScrollFactor(0.2 + 0.2 * far, 1);
      for (let x = -WIDTH / 2; x < 1.5 * WIDTH; x += TILE) {
        const rise = 34 * Math.sin(x / 150 + 2 * far) + 14 * Math.sin(x / 53 + far);
        hills.fillRect(x, 130 + 45 * far + 6 * Math.round(rise / 6), TILE, HEIGHT);
      }
    }
    // What lies behind the earth, and shows in a crater.
    for (const x of Array.from(MAP[0], (_, column) => column)) {
      const top = MAP.findIndex((row) => row[x] === "#") * TILE + 9;
      scene.add.rectangle(x * TILE, top, TILE, 2 * HEIGHT, 0x3a2622).setOrigin(0);
    }
    this.#ink = scene.add.graphics().setDepth(4);
    const lettering = {
      font: "bold 13px sans-serif",
      align: "center",
      stroke: "#1d1a2b",
      strokeThickness: 3,
      resolution: 3,
    };
    this.#caption = scene.add.text(0, 0, "A guess:\nhoppers move", lettering).setOrigin(0.5, 1).setDepth(4);
    const flying = { speed: { min: 40, max: 240 }, gravityY: 600, lifespan: 450, scale: { start: 1.1, end: 0.2 } };
    this.#sparks = scene.add.particles(0, 0, "dot", { ...flying, emitting: false }).setDepth(4);
  }

  /** Starts a frame: fits the camera to the page, and carries the streaks of wind along. */
  begin(blown: number): void {
    const camera = this.#scene.cameras.main;
    camera.setZoom(Math.min(camera.height / (HEIGHT + 60), camera.width / 520));
    camera.setBounds(6, -2 * HEIGHT, WIDTH - 12, 3 * HEIGHT + 40);
    this.#blown += blown;
    this.#caption.setVisible(false);
    this.#ink.clear().fillStyle(0xffffff, 0.3);
    for (let streak = 0; streak < 50; streak++) {
      const x = Phaser.Math.Wrap(streak * 397 + this.#blown * (1 + (streak % 3) / 4), 0, WIDTH);
      this.#ink.fillRect(x, 230 - ((streak * 131) % 400), 14 + (streak % 4) * 6, 1.5);
    }
  }

  dot({ x, y }: Vector, round: Round, radius: number): void {
    this.#ink.fillStyle(0x1d1a2b).fillCircle(x, y, radius + 1.5);
    this.#ink.fillStyle(COLORS[round]).fillCircle(x, y, radius);
  }

  healthBar({ position: { x, y }, health, data }: Body<SceneObject>): void {
    const share = health / HEALTH[data.name as keyof typeof HEALTH];
    if (share === 1) return;
    this.#ink.fillStyle(0x1d1a2b).fillRect(x - 16, y - 32, 32, 6);
    this.#ink.fillStyle(data.name === "hero" ? 0x9bd35a : 0xff5d43).fillRect(x - 15, y - 31, 30 * share, 4);
  }

  /** What is sure is drawn solid, and what is a guess is dashed. */
  preview({ path, surePoints, bursts }: Preview, isLoaded: boolean): void {
    const [ink, isGuess] = [this.#ink, surePoints < path.length];
    ink.lineStyle(2, 0xfff6e0, isLoaded ? 0.85 : 0.3);
    for (const [index, to] of path.slice(1).entries()) {
      if (index < surePoints || index % 2 === 0) ink.lineBetween(path[index].x, path[index].y, to.x, to.y);
    }
    const dash = Math.PI / 24;
    for (const { x, y } of bursts) {
      if (!isGuess) ink.strokeCircle(x, y, SPLASH);
      else
        for (let at = 0; at < 48; at += 2)
          ink
            .beginPath()
            .arc(x, y, SPLASH, at * dash, (at + 1) * dash)
            .strokePath();
    }
    this.#caption.setVisible(isGuess).setPosition(bursts[0].x, bursts[0].y - SPLASH);
  }

  spray({ x, y }: Vector, kind: keyof typeof COLORS, count: number): void {
    this.#sparks.setParticleTint(COLORS[kind]).explode(count, x, y);
  }

  burst(position: Vector, round: Round): void {
    const flash = this.#scene.add.circle(position.x, position.y, SPLASH, COLORS[round]).setDepth(4).setScale(0.5);
    this.#scene.tweens.add({ targets: flash, scale: 1, alpha: 0, duration: 280, onComplete: () => flash.destroy() });
    this.#scene.cameras.main.shake(140, 0.005);
    this.spray(position, round, 16);
  }
}
