import type { Vector } from "gunnery/2d";
import { CANNON, CLANG, EXPLOSION, IMPACT } from "../../common/effects.js";
import type { Drone, Sound, Voice } from "../../common/sound.js";
import { distance } from "../../common/vectors.js";
import type { Viewpoint } from "../rules/battlefield.js";

const CUES = {
  cannon: CANNON,
  impact: IMPACT,
  clang: CLANG,
  explosion: EXPLOSION,
  rattle: [
    { wave: "noise", pitch: [3600, 400], seconds: 0.16, volume: 0.55 },
    { wave: "triangle", pitch: [220, 70], seconds: 0.1, volume: 0.4 },
  ],
  ping: [{ wave: "triangle", pitch: [1900, 1500], seconds: 0.12, volume: 0.14 }],
  whine: [{ wave: "sawtooth", pitch: [2600, 700], seconds: 0.5, volume: 0.12 }],
  mortar: [
    { wave: "sine", pitch: [260, 60], seconds: 0.25, volume: 0.8 },
    { wave: "sine", pitch: [1900, 800], seconds: 0.6, volume: 0.05, delay: 0.3, attack: 0.7 },
  ],
  collapse: [{ wave: "hiss", pitch: [900, 200], seconds: 0.9, volume: 0.7, attack: 0.06 }],
  loaded: [
    { wave: "hiss", pitch: [1400, 900], seconds: 0.05, volume: 0.4 },
    { wave: "square", pitch: [190, 120], seconds: 0.06, volume: 0.07, delay: 0.05 },
  ],
  spotted: [0, 0.13].map((delay) => ({ wave: "square", pitch: [740, 740], seconds: 0.14, volume: 0.05, delay })),
  pickup: [523, 784].map((note, beat) => ({
    wave: "triangle",
    pitch: [note, note],
    seconds: 0.35,
    volume: 0.3,
    delay: beat * 0.09,
  })),
} satisfies Record<string, Voice[]>;

export type Cue = keyof typeof CUES;

/** A sound from this many units away is half as loud. */
const HALF_LOUDNESS = 450;

/** The battle as it is heard from the player's tank. */
export class Soundtrack {
  #sound: Sound;
  #engine: Drone;
  #tracks: Drone;
  #ear: Vector = { x: 0, y: 0 };
  #wasLoading = false;
  #wasSeen = false;

  constructor(sound: Sound) {
    this.#sound = sound;
    this.#engine = sound.drone("sawtooth");
    this.#tracks = sound.drone("noise");
  }

  /** Call every frame, for the engine, the breech and the alarm. */
  follow({ player, enemies }: Viewpoint): void {
    const isLoading = (player.gun?.reloadLeft ?? 0) > 0;
    const isSeen = enemies.some((enemy) => enemy.hasShot);
    if (this.#wasLoading && !isLoading) this.play("loaded", player.position);
    if (!this.#wasSeen && isSeen) this.play("spotted", player.position);
    this.#wasLoading = isLoading;
    this.#wasSeen = isSeen;
    this.#ear = player.position;
    const pace = Math.abs(player.speed) / (player.blueprint.engine?.speed ?? 1);
    this.#engine(34 + 22 * pace, 0.02 + 0.025 * pace);
    this.#tracks(110 + 240 * pace, 0.2 + 0.2 * pace);
  }

  play(cue: Cue, source: Vector): void {
    const loudness = 1 / (1 + (distance(this.#ear, source) / HALF_LOUDNESS) ** 2);
    this.#sound.play(CUES[cue], loudness, (source.x - this.#ear.x) / 700);
  }
}
