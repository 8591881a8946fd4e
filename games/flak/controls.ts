import type { Controls } from "../common/controls.js";
import type { GamePage } from "../common/page.js";
import type { PlayerRound } from "./rules/magazine.js";

export type Action = "fire" | "nextRound" | PlayerRound;
export type FlakPage = GamePage<Action>;

export const CONTROLS: Controls<Action> = {
  move: "Drive",
  aim: "Aim",
  touchAim: "Aim, lift to fire",
  actions: {
    fire: { label: "Fire", mouse: 0, keys: ["Space"], pad: "RT" },
    nextRound: { label: "Change round", mouse: 2, keys: ["KeyQ"], pad: "RB", touch: true },
    explosive: { keys: ["Digit1"] },
    ricochet: { keys: ["Digit2"] },
    mortar: { keys: ["Digit3"] },
  },
};
