import type { FireEvent, HitEvent } from "gunnery/3d";
import { type Object3D, Vector3, type Vector3Like } from "three";
import type { Charge } from "../rules/armament.js";
import type { Battle, Report } from "../rules/battle.js";
import type { Thing, Unit } from "../rules/unit.js";
import { Missiles } from "./missiles.js";
import { Particles, type Style } from "./particles.js";
import { Sprites } from "./sprites.js";
import * as styles from "./styles.js";
import { screenColor } from "./weather.js";

const TRACERS = { blue: screenColor(0xffc04a), red: screenColor(0xff4a26) };
/** Seconds of flight that a tracer's streak covers, each side of its middle. */
const STREAK = 0.06;
const FORT_BURNS_FOR = 45;

const upward = (speed: number): Vector3Like => ({ x: 0, y: speed, z: 0 });

/** Turns what happens in a battle into flame, smoke, spray and tracers. */
export class Effects {
  readonly sprites = new Sprites();
  readonly particles = new Particles();
  readonly #missiles = new Missiles();
  /** The shells in flight that the player's side fired. */
  readonly #friendly = new Set<number>();

  clear(): void {
    this.particles.clear();
    this.#missiles.clear();
    this.#friendly.clear();
  }

  update(battle: Battle, report: Report, seconds: number): void {
    for (const event of report.events) {
      if (event.type === "fire") this.#fire(event);
      else this.#friendly.delete(event.shell);
      if (event.type === "hit") this.#hit(event);
      if (event.type === "expire" && event.data.kind === "missile") this.#blowUp(event.position, 0.8);
    }
    for (const { mount } of report.knockedOut) this.#blowUp(mount.house.position, 1.3);
    this.#missiles.update(battle, this.particles, seconds);
    for (const unit of report.destroyed) this.#explode(unit);
    for (const unit of battle.units) if (unit.object.visible) this.#attend(unit, seconds);
    this.particles.update(seconds, this.sprites);
    battle.world.shells.forEach(({ id, position, velocity, data }) => {
      if (data.kind === "missile") return;
      const stretch = new Vector3().copy(velocity).multiplyScalar(STREAK * Math.min(1, data.calibre));
      const color = this.#friendly.has(id) ? TRACERS.blue : TRACERS.red;
      const look = { radius: 1.3 * data.calibre, spin: 0, color, opacity: 1, glow: 0.3, smooth: 1 };
      this.sprites.draw({ ...look, position: new Vector3().copy(position).addScaledVector(stretch, -0.5), stretch });
    });
    this.sprites.present();
  }

  #fire({ shell, team, position, velocity, data }: FireEvent<Thing, Charge>): void {
    const scale = data.calibre;
    const out = (speed: number): Vector3 => new Vector3().copy(velocity).setLength(speed * scale);
    if (team === "blue") this.#friendly.add(shell);
    this.particles.emit(styles.FLASH, out(3).add(position), { scale: scale * 0.7 });
    if (data.kind === "flak") return;
    this.particles.emit(styles.MUZZLE_FLAME, out(4).add(position), { count: 2, scale, velocity: out(70) });
    this.particles.emit(styles.GUN_SMOKE, out(3).add(position), { count: 2, scale, velocity: out(34) });
  }

  #hit({ body, point, normal, data }: HitEvent<Thing, Charge>): void {
    const { particles } = this;
    const scale = data.calibre;
    const out = (speed: number): Vector3 => new Vector3().copy(normal).multiplyScalar(speed * scale);
    if (body.data === "sea") {
      particles.emit(styles.PLUME, point, { scale: scale * 0.9, velocity: upward(39 * scale) });
      particles.emit(styles.PLUME, point, { scale: scale * 1.4, velocity: upward(24 * scale) });
      for (const speed of [22, 29, 35, 40]) {
        particles.emit(styles.FOUNTAIN, point, { count: 1.5, scale, velocity: upward(speed * scale) });
      }
      particles.emit(styles.SPRAY, point, { count: 3, scale, velocity: upward(11 * scale) });
      return;
    }
    particles.emit(styles.FLASH, point, { scale: scale * 1.3 });
    particles.emit(styles.FIREBALL, point, { count: 3, scale, velocity: out(16) });
    if (body.data === "land") particles.emit(styles.DIRT, point, { count: 4, scale, velocity: upward(26 * scale) });
    else {
      particles.emit(styles.SPARK, point, { count: 7, scale, velocity: out(22) });
      particles.emit(styles.BURST_SMOKE, point, { count: 2, scale, velocity: out(10) });
    }
  }

  /** Its magazines go up, along its whole length. */
  #explode({ object, type }: Unit): void {
    const length = type.ship?.length ?? 40;
    for (const along of [-0.28, 0, 0.28]) {
      this.#blowUp(object.localToWorld(new Vector3(along * length, 8, 0)), along === 0 ? 3.2 : 2);
    }
  }

  #blowUp(at: Vector3Like, scale: number): void {
    this.particles.emit(styles.FLASH, at, { scale: scale * 2 });
    this.particles.emit(styles.BURST_SMOKE, at, { count: 7, scale: scale * 1.2, velocity: upward(20 * scale) });
    this.particles.emit(styles.CONFLAGRATION, at, { count: 6, scale, velocity: upward(9 * scale) });
    this.particles.emit(styles.SPARK, at, { count: 20, scale: 1.7, velocity: upward(20 * scale) });
  }

  /** What a unit gives off all the time: its fires, its funnel smoke, and the spray at its bow. */
  #attend({ object, body, condition, funnels, mounts, sailing, alive }: Unit, seconds: number): void {
    const stream = (style: Style, at: Vector3Like, rate: number, scale = 1, carrier?: Object3D): void =>
      this.particles.emit(style, at, { count: rate * seconds, scale, carrier });
    if (condition.wreckedFor > FORT_BURNS_FOR) return;
    for (const fire of condition.fires) {
      const at = body.toWorld(fire.localPoint);
      const scale = alive ? Math.min(1, 0.4 + fire.secondsLeft / 4) : 1.6;
      if (at.y < -1) stream(styles.SPRAY, { ...at, y: 3 }, 4, 1.3);
      else {
        stream(styles.FLAME, at, 16, scale, object);
        stream(styles.FIRE_SMOKE, { ...at, y: at.y + 8 }, 4.5, scale);
      }
    }
    if (!alive) return;
    for (const { house } of mounts.filter(({ isOut }) => isOut)) {
      stream(styles.FLAME, house.position, 9, 0.6, object);
      stream(styles.FIRE_SMOKE, house.position, 4, 0.55);
    }
    if (!sailing) return;
    const { length, beam, topSpeed } = sailing.handling;
    for (const funnel of funnels)
      stream(styles.FUNNEL_SMOKE, object.localToWorld(new Vector3(...funnel)), 7, beam / 15);
    const effort = Math.max(0, sailing.speed / topSpeed);
    for (const side of [-1, 1]) {
      const at = object.localToWorld(new Vector3(length * 0.42, 0.6, side * 1.5));
      const velocity = new Vector3(10, 6, side * 7).multiplyScalar(effort).applyQuaternion(object.quaternion);
      this.particles.emit(styles.BOW_SPRAY, at, { count: 14 * effort * seconds, velocity });
    }
  }
}
