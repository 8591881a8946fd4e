import type { Style } from "./particles.js";

export const FLASH: Style = {
  seconds: 0.14,
  radius: [11, 16],
  color: [0xffa83c, 0xff6410],
  opacity: 0.75,
  glow: 0.65,
  smooth: 1,
};

export const MUZZLE_FLAME: Style = {
  seconds: 0.2,
  radius: [2, 5],
  color: [0xffb038, 0xf04a0c],
  opacity: 1,
  glow: 0.3,
  scatter: 10,
  drag: 8,
  streak: 0.04,
};

export const GUN_SMOKE: Style = {
  seconds: 1.7,
  radius: [2, 8],
  color: [0xc9b9a0, 0xbfc2c6],
  opacity: 0.42,
  fadeIn: 0.1,
  scatter: 7,
  lift: 2,
  drag: 2.6,
};

export const FIREBALL: Style = {
  seconds: 0.6,
  radius: [3.5, 9],
  color: [0xffa030, 0x9c2408],
  opacity: 1,
  glow: 0.25,
  scatter: 20,
  lift: 22,
  drag: 4,
};

export const SPARK: Style = {
  seconds: 0.9,
  radius: [0.5, 0.2],
  color: [0xffd070, 0xff5a14],
  opacity: 0.8,
  glow: 0.7,
  smooth: 0.55,
  scatter: 48,
  lift: -40,
  streak: 0.035,
};

export const BURST_SMOKE: Style = {
  seconds: 2.4,
  radius: [4, 12],
  color: [0x24201e, 0x57565a],
  opacity: 0.7,
  fadeIn: 0.15,
  scatter: 12,
  lift: 7,
  drag: 1.8,
};

export const DIRT: Style = {
  seconds: 1.9,
  radius: [3, 11],
  color: [0x5e4a33, 0xa08f72],
  opacity: 0.85,
  scatter: 13,
  lift: -14,
  drag: 1.4,
};

export const FLAME: Style = {
  seconds: 0.85,
  radius: [2.9, 1],
  color: [0xff8c1a, 0xd82804],
  opacity: 0.9,
  fadeIn: 0.15,
  glow: 0.3,
  scatter: 4.5,
  lift: 27,
  streak: 0.17,
};

export const FIRE_SMOKE: Style = {
  seconds: 4.2,
  radius: [3.5, 13],
  color: [0x171514, 0x55555a],
  opacity: 0.6,
  fadeIn: 0.06,
  scatter: 3,
  lift: 19,
  drag: 1.5,
};

export const FUNNEL_SMOKE: Style = {
  seconds: 2.2,
  radius: [2, 6],
  color: [0x45464a, 0x9a9da2],
  opacity: 0.24,
  fadeIn: 0.05,
  scatter: 1.4,
  lift: 3,
  drag: 0.9,
};

export const PLUME: Style = {
  seconds: 2.3,
  radius: [2.2, 5.5],
  color: [0xffffff, 0xdcebf2],
  opacity: 0.95,
  scatter: 5,
  lift: -26,
  column: true,
};

export const FOUNTAIN: Style = {
  ...PLUME,
  radius: [1.3, 4.6],
  opacity: 0.8,
  scatter: 4.5,
  streak: 0.07,
  column: false,
};

export const SPRAY: Style = {
  seconds: 1.7,
  radius: [2.2, 7],
  color: [0xffffff, 0xd5e6ee],
  opacity: 0.7,
  scatter: 10,
  lift: -16,
  drag: 0.4,
};

export const BOW_SPRAY: Style = {
  seconds: 0.9,
  radius: [1, 3.2],
  color: [0xffffff, 0xe4f1f6],
  opacity: 0.6,
  scatter: 2,
  lift: -13,
};

export const CONFLAGRATION: Style = {
  ...FIREBALL,
  seconds: 1.4,
  radius: [2, 7],
  color: [0xffb640, 0x4a1004],
  scatter: 24,
  lift: 9,
  drag: 2.4,
};

export const ROCKET_FLAME: Style = {
  seconds: 0.1,
  radius: [2.2, 1],
  color: [0xffe9a8, 0xff5a14],
  opacity: 1,
  glow: 0.4,
  smooth: 1,
  streak: 0.04,
};

export const ROCKET_SMOKE: Style = {
  seconds: 2.2,
  radius: [2.4, 6],
  color: [0xffffff, 0xbfc2c6],
  opacity: 0.6,
  scatter: 1.5,
  lift: 2,
  drag: 1,
};
