import { loadNumber, saveNumber } from "./saved.js";

/** One voice of a sound effect, which glides in pitch while it dies away. */
export interface Voice {
  /** "noise" is a rumble below the pitch, and "hiss" a band of noise around it. */
  wave: "noise" | "hiss" | "sine" | "triangle" | "square" | "sawtooth";
  /** Hertz, at the start and at the end. */
  pitch: [from: number, to: number];
  seconds: number;
  /** From 0 to 1. */
  volume: number;
  /** Seconds before it starts, and seconds that it takes to swell. */
  delay?: number;
  attack?: number;
}

/** A sound that goes on, such as an engine or the sea. It is silent unless a battle is being played. */
export type Drone = (pitch: number, volume: number) => void;

interface Rig {
  context: AudioContext;
  master: GainNode;
  drones: GainNode;
  noise: AudioBuffer;
}

const MASTER_VOLUME = 0.6;
const SILENCE = 0.0001;

function buildRig(): Rig {
  const context = new AudioContext();
  const master = new GainNode(context, { gain: 0 });
  master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
  const drones = new GainNode(context, { gain: 0 });
  drones.connect(master);
  const noise = context.createBuffer(1, 2 * context.sampleRate, context.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );
  return { context, master, drones, noise };
}

/** Connects a silent voice to `output`, and returns what is needed to play it. */
function buildVoice(
  { context, noise }: Rig,
  wave: Voice["wave"],
  output: AudioNode,
): { source: AudioScheduledSourceNode; pitch: AudioParam; volume: AudioParam } {
  const amplifier = new GainNode(context, { gain: 0 });
  amplifier.connect(output);
  if (wave !== "noise" && wave !== "hiss") {
    const source = new OscillatorNode(context, { type: wave });
    source.connect(amplifier);
    return { source, pitch: source.frequency, volume: amplifier.gain };
  }
  const source = new AudioBufferSourceNode(context, {
    buffer: noise,
    loop: true,
    playbackRate: 0.7 + Math.random() / 2,
  });
  const filter = new BiquadFilterNode(context, { type: wave === "noise" ? "lowpass" : "bandpass" });
  source.connect(filter).connect(amplifier);
  return { source, pitch: filter.frequency, volume: amplifier.gain };
}

/** Synthesised sound. Browsers allow none before the player's first press, so until then it does nothing. */
export class Sound {
  #rig: Rig | undefined;
  #muted = loadNumber("muted") === 1;
  #droning = false;

  constructor() {
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.wake(), { capture: true });
  }

  /** Asks the browser for leave to play. Call it when the player has just pressed something. */
  wake(): void {
    this.#rig ??= buildRig();
    void this.#rig.context.resume();
    this.#mix();
  }

  /** Whether sound is wanted, and the browser has not yet allowed it. */
  get isBlocked(): boolean {
    return !this.#muted && this.#rig?.context.state === "suspended";
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    saveNumber("muted", Number(muted));
    this.#mix();
  }

  set droning(droning: boolean) {
    this.#droning = droning;
    this.#mix();
  }

  /** `pan` runs from -1 (left) to 1 (right). */
  play(effect: readonly Voice[], loudness = 1, pan = 0): void {
    const rig = this.#rig;
    if (rig?.context.state !== "running" || this.#muted || loudness < 0.01) return;
    const panner = new StereoPannerNode(rig.context, { pan: Math.min(1, Math.max(-1, pan)) });
    panner.connect(rig.master);
    for (const voice of effect) {
      const { source, pitch, volume } = buildVoice(rig, voice.wave, panner);
      const start = rig.context.currentTime + (voice.delay ?? 0);
      const peak = start + (voice.attack ?? 0.004);
      const end = peak + voice.seconds;
      pitch.setValueAtTime(voice.pitch[0], start).exponentialRampToValueAtTime(voice.pitch[1], end);
      volume.setValueAtTime(0, start).linearRampToValueAtTime(voice.volume * loudness + SILENCE, peak);
      volume.exponentialRampToValueAtTime(SILENCE, end);
      source.start(start);
      source.stop(end);
    }
  }

  /** Returns a function that sets the drone's pitch (hertz) and volume (0 to 1). Make each drone once. */
  drone(wave: Voice["wave"]): Drone {
    let voice: ReturnType<typeof buildVoice> | undefined;
    return (pitch: number, volume: number): void => {
      if (this.#rig?.context.state !== "running") return;
      if (!voice) {
        voice = buildVoice(this.#rig, wave, this.#rig.drones);
        voice.source.start();
      }
      voice.pitch.setTargetAtTime(pitch, this.#rig.context.currentTime, 0.1);
      voice.volume.setTargetAtTime(volume, this.#rig.context.currentTime, 0.1);
    };
  }

  #mix(): void {
    if (!this.#rig) return;
    const { context, master, drones } = this.#rig;
    master.gain.setTargetAtTime(this.#muted ? 0 : MASTER_VOLUME, context.currentTime, 0.01);
    drones.gain.setTargetAtTime(Number(this.#droning), context.currentTime, 0.1);
  }
}
