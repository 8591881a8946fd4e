import type Phaser from "phaser";
import type { Body, Turret, Vector, World } from "../2d/index.js";
import { anglesAlong, cssColor, hullColor, OVERLAY_COLORS, TRACER_SECONDS } from "../adapter/look.js";

type Graphics = Phaser.GameObjects.Graphics;

/** Above anything that a game is likely to sort by y. */
const TRACER_DEPTH = 1e6;
const OVERLAY_DEPTH = TRACER_DEPTH + 1;
/** In pixels. */
const ARC_RADIUS = 36;

/** Draws the shells, each as a streak behind its position. */
export class Tracers {
  readonly #graphics: Graphics;

  constructor(scene: Phaser.Scene) {
    this.#graphics = scene.add.graphics().setDepth(TRACER_DEPTH).setName("gunnery shells");
  }

  draw<B, S>(world: World<B, S>, color: number): void {
    const graphics = this.#graphics.clear();
    world.shells.forEach(({ position, velocity, radius }) => {
      const width = Math.max(2 * radius, 2);
      const speed = Math.hypot(velocity.x, velocity.y);
      const length = Math.min(Math.max(speed * TRACER_SECONDS, width), 16 * width);
      const [alongX, alongY] = speed > 0 ? [velocity.x / speed, velocity.y / speed] : [1, 0];
      const [noseX, noseY] = [position.x + alongX * radius, position.y + alongY * radius];
      graphics.lineStyle(width, color).lineBetween(noseX, noseY, noseX - alongX * length, noseY - alongY * length);
    });
  }

  destroy(): void {
    this.#graphics.destroy();
  }
}

/** Draws what the engine sees: hulls, and each turret's arc, line of fire, aim point and status. */
export class Overlay {
  readonly #scene: Phaser.Scene;
  readonly #graphics: Graphics;
  readonly #labels: Phaser.GameObjects.Text[] = [];

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    this.#graphics = scene.add.graphics().setDepth(OVERLAY_DEPTH).setName("gunnery overlay");
  }

  draw<B, S>(world: World<B, S>): void {
    this.#graphics.clear();
    for (const body of world.bodies) if (body.layer !== 0) this.#drawHull(body);
    const turrets = [...world.turrets];
    for (const spare of this.#labels.splice(turrets.length)) spare.destroy();
    for (const [index, turret] of turrets.entries()) {
      this.#drawTurret(turret);
      this.#label(index, turret);
    }
  }

  destroy(): void {
    this.#graphics.destroy();
    for (const label of this.#labels) label.destroy();
  }

  /** One pixel of the screen in the world, so that lines survive a camera that zooms out. */
  get #pixel(): number {
    return 1 / (this.#scene.cameras.main?.zoom || 1);
  }

  #drawHull<B>(body: Body<B>): void {
    this.#graphics.lineStyle(1.5 * this.#pixel, hullColor(body)).fillStyle(hullColor(body));
    for (const outline of body.shape.outlines()) {
      const points = outline.map((point) => body.toWorld(point));
      if (points.length === 1) this.#graphics.fillRect(points[0].x - 1.5, points[0].y - 1.5, 3, 3);
      else this.#stroke(points);
    }
  }

  #drawTurret<B, S>(turret: Turret<B, S>): void {
    const { position, angle, arc, muzzle, aimPoint } = turret;
    const color = OVERLAY_COLORS.status[turret.status];
    const toward = (bearing: number, distance: number): Vector => ({
      x: position.x + Math.cos(bearing) * distance,
      y: position.y + Math.sin(bearing) * distance,
    });
    const mountAngle = angle - turret.localAngle;
    const rim = anglesAlong(arc).map((localAngle) => toward(mountAngle + localAngle, ARC_RADIUS));
    this.#graphics.lineStyle(this.#pixel, color, 0.7);
    this.#stroke(arc ? [position, ...rim, position] : rim);

    const reach = aimPoint ? Math.hypot(aimPoint.x - position.x, aimPoint.y - position.y) : 0;
    this.#graphics.lineStyle(1.5 * this.#pixel, color);
    this.#stroke([muzzle, toward(angle, Math.max(reach, turret.barrelLength + ARC_RADIUS))]);
    if (!aimPoint) return;
    const { x, y } = aimPoint;
    this.#graphics.lineBetween(x - 6, y - 6, x + 6, y + 6).lineBetween(x - 6, y + 6, x + 6, y - 6);
  }

  #label<B, S>(index: number, { position, status }: Turret<B, S>): void {
    this.#labels[index] ??= this.#scene.add
      .text(0, 0, "", { font: "bold 12px sans-serif", stroke: "#000000", strokeThickness: 3 })
      .setOrigin(0.5, 0)
      .setDepth(OVERLAY_DEPTH);
    const label = this.#labels[index].setPosition(position.x, position.y + ARC_RADIUS + 2);
    // Each change of a Text paints and uploads its texture.
    if (label.text !== status) label.setText(status).setColor(cssColor(OVERLAY_COLORS.status[status]));
  }

  #stroke(points: readonly Vector[]): void {
    this.#graphics.beginPath();
    for (const { x, y } of points) this.#graphics.lineTo(x, y);
    this.#graphics.strokePath();
  }
}
