import type { Voice } from "./sound.js";

/** Sound effects that any battle needs. */
export const CANNON: Voice[] = [
  { wave: "noise", pitch: [4200, 140], seconds: 0.7, volume: 0.9 },
  { wave: "sine", pitch: [150, 34], seconds: 0.45, volume: 1 },
  { wave: "noise", pitch: [500, 90], seconds: 1.1, volume: 0.3, delay: 0.12, attack: 0.05 },
];

export const IMPACT: Voice[] = [
  { wave: "noise", pitch: [2200, 120], seconds: 0.5, volume: 0.7 },
  { wave: "sine", pitch: [100, 40], seconds: 0.25, volume: 0.5 },
];

export const CLANG: Voice[] = [
  { wave: "square", pitch: [410, 370], seconds: 0.3, volume: 0.12 },
  { wave: "triangle", pitch: [1130, 1050], seconds: 0.45, volume: 0.2 },
  ...IMPACT,
];

export const EXPLOSION: Voice[] = [
  { wave: "noise", pitch: [2600, 50], seconds: 2.2, volume: 1 },
  { wave: "sine", pitch: [90, 24], seconds: 1.2, volume: 1 },
  { wave: "hiss", pitch: [2400, 500], seconds: 0.9, volume: 0.25, delay: 0.18 },
];

function tune(notes: number[], beat: number): Voice[] {
  return notes.map((note, index) => ({
    wave: "triangle",
    pitch: [note, note],
    seconds: index === notes.length - 1 ? 1.8 : 0.6,
    volume: 0.35,
    delay: index * beat,
    attack: 0.02,
  }));
}

export const VICTORY = tune([262, 330, 392, 523, 392, 523], 0.14);
export const DEFEAT = tune([294, 262, 233, 196], 0.3);
