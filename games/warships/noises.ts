import { Vector3, type Vector3Like } from "three";
import { CANNON, CLANG, EXPLOSION, IMPACT } from "../common/effects.js";
import type { Drone, Sound, Voice } from "../common/sound.js";
import type { Charge } from "./rules/armament.js";
import { type Battle, isMissileAt, type Report } from "./rules/battle.js";
import type { ChaseCamera } from "./view/camera.js";

const SPLASH: Voice[] = [
  { wave: "noise", pitch: [700, 120], seconds: 0.35, volume: 0.5 },
  { wave: "hiss", pitch: [2600, 900], seconds: 1.3, volume: 0.45, attack: 0.12 },
];
const WHISTLE: Voice[] = [{ wave: "sine", pitch: [1500, 520], seconds: 0.5, volume: 0.07, delay: 5.5, attack: 1.6 }];
const FLAK: Voice[] = [
  { wave: "noise", pitch: [3600, 400], seconds: 0.1, volume: 0.35 },
  { wave: "square", pitch: [210, 90], seconds: 0.06, volume: 0.08 },
];
const ROCKET: Voice[] = [
  { wave: "hiss", pitch: [500, 2600], seconds: 1.8, volume: 1, attack: 0.25 },
  { wave: "sawtooth", pitch: [70, 150], seconds: 1.4, volume: 0.3, attack: 0.1 },
];
const REPORTS: Record<Charge["kind"], Voice[]> = { shell: CANNON, bomb: CANNON, missile: ROCKET, flak: FLAK };
const ALARM: Voice[] = [0, 0.22].map((delay) => ({
  wave: "square",
  pitch: [620, 930],
  seconds: 0.16,
  volume: 0.07,
  delay,
}));
const HIT_CONFIRMED: Voice[] = [{ wave: "triangle", pitch: [880, 760], seconds: 0.12, volume: 0.16 }];

/** Metres at which a sound is half as loud as it is on deck. */
const HALF_LOUDNESS = 330;

/** The sounds of a battle, as heard from the player's ship. */
export class Noises {
  readonly #sound: Sound;
  readonly #camera: ChaseCamera;
  readonly #sea: Drone;
  readonly #engines: Drone;

  constructor(sound: Sound, camera: ChaseCamera) {
    this.#sound = sound;
    this.#camera = camera;
    this.#sea = sound.drone("noise");
    this.#engines = sound.drone("triangle");
  }

  update({ player, world }: Battle, { events, blows, knockedOut, destroyed }: Report): void {
    // A salvo's shells come within one frame; each sound is played once, for the nearest of them.
    const heard = new Map<Voice[], Vector3Like>();
    const hear = (effect: Voice[], at: Vector3Like): void => {
      const other = heard.get(effect);
      if (!other || player.position.distanceTo(at) < player.position.distanceTo(other)) heard.set(effect, at);
    };
    for (const event of events) {
      if (event.type === "fire") hear(REPORTS[event.data.kind], event.position);
      if (event.type === "fire" && event.data.kind === "bomb") hear(WHISTLE, player.position);
      if (isMissileAt(player, event)) hear(ALARM, player.position);
      if (event.type !== "fire" && event.data.kind === "missile") hear(EXPLOSION, event.position);
      if (event.type !== "hit" || event.data.kind === "flak") continue;
      hear(event.body.data === "sea" ? SPLASH : event.body.data === player ? CLANG : IMPACT, event.point);
    }
    if (blows.some(({ by }) => by === player.body)) hear(HIT_CONFIRMED, player.position);
    for (const { unit } of knockedOut) hear(EXPLOSION, unit.position);
    for (const unit of destroyed) hear(EXPLOSION, unit.position.clone().lerp(player.position, 0.8));
    for (const [effect, at] of heard) {
      const side = this.#camera.lens.worldToLocal(new Vector3().copy(at)).normalize().x;
      this.#sound.play(effect, 0.8 / (1 + player.position.distanceTo(at) / HALF_LOUDNESS), side);
    }
    const speed = Math.abs(player.sailing?.speed ?? 0);
    this.#sea(380 + 16 * speed + 110 * Math.sin(world.time * 0.8), 0.07 + 0.003 * speed);
    this.#engines(34 + speed, player.alive ? 0.07 : 0);
  }
}
