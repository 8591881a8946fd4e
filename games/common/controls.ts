export type Device = "keyboard" | "gamepad" | "touch";

/** A direction no longer than 1. As on the screen, x grows to the right and y downward. */
export interface Stick {
  x: number;
  y: number;
}

/** A thumb that lifts from a shorter push than this has eased back to the middle. */
export const FIRM_THUMB = 0.3;

/** The buttons of the browser's standard gamepad, in the order of their indices. */
export const PAD_BUTTONS = "A B X Y LB RB LT RT Back Start L3 R3 Up Down Left Right".split(" ");

export const MOUSE_BUTTONS = ["Click", "Middle click", "Right click"];

/** How one action is worked on each device. The hints show the mouse button, else the first key. */
export interface Binding {
  /** An action with no label is a short cut, and is left out of the hints. */
  label?: string;
  /** Values of `KeyboardEvent.code`. */
  keys?: string[];
  /** A value of `MouseEvent.button`. */
  mouse?: 0 | 1 | 2;
  pad?: "A" | "B" | "X" | "Y" | "LB" | "RB" | "LT" | "RT" | "Back" | "Start";
  /** Gives the action a button on touch screens. */
  touch?: boolean;
}

/** A game's controls. Pause, mute and "How it works" belong to the page and need no binding. */
export interface Controls<Action extends string> {
  /** What WASD, the arrows and the left stick do. */
  move: string;
  /** What the mouse and the right stick do. */
  aim: string;
  /** The caption of the right stick on touch screens, where it differs from `aim`. */
  touchAim?: string;
  actions: Record<Action, Binding>;
}

export function bindingsOf<Action extends string>(controls: Controls<Action>): [Action, Binding][] {
  return Object.entries(controls.actions) as [Action, Binding][];
}

/** Shortens a direction to length 1, and takes out a dead zone around the centre without leaving a jump. */
export function toStick(x: number, y: number, deadZone: number): Stick {
  const length = Math.hypot(x, y);
  if (length <= deadZone) return { x: 0, y: 0 };
  const scale = Math.min(1, (length - deadZone) / (1 - deadZone)) / length;
  return { x: x * scale, y: y * scale };
}
