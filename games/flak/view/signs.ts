import type { Vector } from "gunnery/2d";
import type Phaser from "phaser";
import { ahead, bearing, distance, nearest } from "../../common/vectors.js";
import type { Viewpoint } from "../rules/battlefield.js";
import type { Unit } from "../rules/unit.js";
import type { Camera } from "./camera.js";
import { DEPTH } from "./depths.js";
import { DANGER, RING_RADIUS, ROUND_COLOURS } from "./shells-view.js";
import { Sketch } from "./sketch.js";

const DASH_PITCH = 16;
const FRIENDLY_RING = { tint: 0x5fd0ff, size: 0.72 };
const BAR_WIDTH = 38;
/** How far inside the window's edge the pointers to unseen enemies stay, to clear the hints. */
const MARGIN = 60;

/** What helps the player to read a battle: sights, the enemy's lines of fire, health bars, crates and pointers. */
export class Signs {
  #battle: Viewpoint;
  #camera: Camera;
  #below: Sketch;
  #above: Sketch;

  constructor(scene: Phaser.Scene, battle: Viewpoint, camera: Camera) {
    this.#battle = battle;
    this.#camera = camera;
    this.#below = new Sketch(scene, DEPTH.markings);
    this.#above = new Sketch(scene, DEPTH.signs);
  }

  draw(aim: Vector | undefined): void {
    const { player, enemies, units, crates, world } = this.#battle;
    this.#below.clear();
    this.#above.clear();
    const pulse = Math.sin(4 * world.time);
    for (const { kind, position } of crates) {
      this.#below.sprite("ring", position, { size: 0.44 + 0.03 * pulse, alpha: 0.6 });
      this.#below.sprite(kind, position);
    }
    for (const unit of units) {
      if (!unit.side || !unit.isAlive) continue;
      this.#drawHealth(unit);
      // Emplacements are painted for the garrison.
      if (unit.side === "allies" && !unit.blueprint.engine) this.#below.sprite("ring", unit.position, FRIENDLY_RING);
    }
    const threats = enemies.filter((enemy) => enemy.hasShot);
    for (const enemy of threats) this.#drawLineOfFire(enemy);
    if (!aim) return;
    this.#drawSights(aim);
    for (const enemy of threats) this.#pointAt(enemy.position, DANGER, 1.2 + 0.2 * pulse);
    const next = nearest(player.position, enemies);
    if (next && !threats.includes(next)) this.#pointAt(next.position, 0xffd45a, 1);
  }

  #drawSights(aim: Vector): void {
    const { gun } = this.#battle.player;
    const round = gun?.shell.data;
    if (!gun || !round) return;
    const { points, events } = gun.trace();
    const struck = events.some((event) => event.type === "hit" && event.body.data);
    const tint = ROUND_COLOURS[round.name];
    const alpha = gun.reloadLeft > 0 ? 0.55 : 1;
    const end = points[points.length - 1];
    if (round.splash > 0) this.#above.sprite("ring", end, { tint, alpha, size: round.splash / RING_RADIUS });
    else this.#above.sprite("ring", end, { tint, alpha, size: struck ? 0.2 : 0.08 });
    points.slice(1).forEach((to, leg) => {
      const angle = bearing(points[leg], to);
      for (let along = 8; along + 6 < distance(points[leg], to); along += DASH_PITCH) {
        const dash = ahead(points[leg], angle, along);
        this.#above.line(dash, ahead(dash, angle, 6), { width: 4.5, tint: 0x12150f, alpha: 0.3 * alpha });
        this.#above.line(dash, ahead(dash, angle, 6), { width: 2.5, tint, alpha });
      }
    });
    const size = 1 + (0.5 * gun.reloadLeft) / gun.reload;
    this.#above.sprite("reticle", aim, { size, alpha: 0.3 + 0.7 * alpha, tint: struck ? 0xff7058 : 0xffffff });
  }

  /** The line brightens as the gun loads, so that the player can time a dash. */
  #drawLineOfFire({ gun }: Unit): void {
    // A bomb is shown by the ring where it will land.
    if (!gun || gun.shell.overfly) return;
    const { points } = gun.trace();
    const readiness = Math.max(0, 1 - gun.reloadLeft / gun.reload) ** 2;
    // A bank shot comes from where the player is not looking, so its path is bolder and its rebound is marked.
    const look = gun.indirect
      ? { tint: ROUND_COLOURS.banked, width: 2.5 + 1.5 * readiness, alpha: 0.4 + 0.5 * readiness }
      : { tint: DANGER, width: 1.5 + 1.5 * readiness, alpha: 0.15 + 0.55 * readiness };
    for (let leg = 1; leg < points.length; leg++) this.#below.line(points[leg - 1], points[leg], look);
    for (const rebound of points.slice(1, -1)) this.#above.sprite("ring", rebound, { tint: look.tint, size: 0.18 });
  }

  #drawHealth({ position, health, blueprint, side }: Unit): void {
    if (health === blueprint.health) return;
    const left = { x: position.x - BAR_WIDTH / 2, y: position.y - 38 };
    const tint = side === "allies" ? 0x9bd35a : 0xff5d43;
    this.#above.line(ahead(left, 0, -1), ahead(left, 0, BAR_WIDTH + 1), { width: 6.5, tint: 0x12150f, alpha: 0.8 });
    this.#above.line(left, ahead(left, 0, (BAR_WIDTH * health) / blueprint.health), { width: 4, tint });
  }

  /** Points from the window's edge at something that is out of view. */
  #pointAt(target: Vector, tint: number, size: number): void {
    const { frame } = this.#camera;
    const beyond = (margin: number): number =>
      Math.max(
        Math.abs(target.x - frame.x) / (frame.width / 2 - margin),
        Math.abs(target.y - frame.y) / (frame.height / 2 - margin),
      );
    if (beyond(0) < 1) return;
    const angle = bearing(frame, target);
    this.#above.sprite("pointer", ahead(frame, angle, distance(frame, target) / beyond(MARGIN)), { angle, tint, size });
  }
}
