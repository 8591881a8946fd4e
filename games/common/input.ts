import { bindingsOf, type Controls, type Device, type Stick, toStick } from "./controls.js";
import { element } from "./dom.js";
import { readGamepad } from "./gamepad.js";
import { TouchStick, touchButton } from "./touch.js";

/** Hears of a signal that goes down, and of the action that it is bound to. */
type SignalListener<Action> = (signal: string, action: Action | undefined) => void;

/**
 * Keyboard and mouse, gamepad and touch as two sticks and a set of named actions.
 * Inside, everything that can be down is a signal: a key's code, "Mouse0", "PadA" or "Touch" and an action.
 */
export class Input<Action extends string> {
  /** The device that was used last. */
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  /** Where the mouse is, from 0 to 1 across and down the window. */
  readonly pointer = { x: 0.5, y: 0.4 };
  /** False while the mouse is out of the window or over a button, when `pointer` is only where it was last seen. */
  pointerOnStage = false;
  /** The on-screen sticks and buttons. */
  readonly element: HTMLElement;
  #onSignal: SignalListener<Action>;
  #signalsOf = new Map<Action, string[]>();
  #down = new Set<string>();
  #pressed = new Set<Action>();
  #pad = readGamepad();
  #moveStick: TouchStick;
  #aimStick: TouchStick;

  /** Clicks count only on `stage`. `onSignal` hears of everything that goes down, for menus. */
  constructor(controls: Controls<Action>, stage: HTMLElement, onSignal: SignalListener<Action>) {
    this.#onSignal = onSignal;
    this.#moveStick = new TouchStick("left", controls.move);
    this.#aimStick = new TouchStick("right", controls.touchAim ?? controls.aim);
    const buttons = element("div", "touch-buttons");
    for (const [action, { label = action, keys = [], mouse, pad, touch }] of bindingsOf(controls)) {
      this.#signalsOf.set(action, [...keys, `Mouse${mouse}`, `Pad${pad}`, `Touch${action}`]);
      if (touch) buttons.append(touchButton(label, (isDown) => this.#set(`Touch${action}`, isDown)));
    }
    this.element = element("div", "touch", this.#moveStick.element, this.#aimStick.element, buttons);
    this.#listen(stage);
  }

  /** WASD, the arrows, the left stick or the d-pad. */
  get move(): Stick {
    const any = (...signals: string[]): number => Number(signals.some((signal) => this.#down.has(signal)));
    const x = any("KeyD", "ArrowRight", "PadRight") - any("KeyA", "ArrowLeft", "PadLeft");
    const y = any("KeyS", "ArrowDown", "PadDown") - any("KeyW", "ArrowUp", "PadUp");
    if (x || y) return toStick(x, y, 0);
    return this.device === "touch" ? this.#moveStick.value : this.#pad.move;
  }

  /** The right stick, which is (0, 0) at rest. With a keyboard, read `pointer` instead. */
  get aim(): Stick {
    return this.device === "touch" ? this.#aimStick.value : this.#pad.aim;
  }

  get hasUnknownPad(): boolean {
    return this.#pad.isUnknown;
  }

  isHeld(action: Action): boolean {
    return this.#signalsOf.get(action)?.some((signal) => this.#down.has(signal)) ?? false;
  }

  /** True once for a press, even one that began and ended between two frames. */
  takePress(action: Action): boolean {
    return this.#pressed.delete(action);
  }

  /** Where the right thumb was, once for each time that it lifts from a firm push. */
  takeLift(): Stick | undefined {
    const { lift } = this.#aimStick;
    this.#aimStick.lift = undefined;
    return lift;
  }

  /** Forgets presses and the aiming thumb, so that what worked a menu does not also fire. A driving thumb drives on. */
  reset(): void {
    this.#pressed.clear();
    this.takeLift();
    this.#aimStick.release();
  }

  /** Gamepads send no events, so the page calls this every frame. */
  poll(): void {
    const before = this.#pad.down;
    this.#pad = readGamepad();
    const { move, aim, down } = this.#pad;
    if (down.length > 0 || move.x || move.y || aim.x || aim.y) this.device = "gamepad";
    for (const name of before) if (!down.includes(name)) this.#set(`Pad${name}`, false);
    for (const name of down) if (!before.includes(name)) this.#set(`Pad${name}`, true);
  }

  #set(signal: string, isDown: boolean): void {
    if (!isDown) {
      this.#down.delete(signal);
      return;
    }
    this.#down.add(signal);
    const [action] = [...this.#signalsOf].find(([, signals]) => signals.includes(signal)) ?? [];
    if (action) this.#pressed.add(action);
    this.#onSignal(signal, action);
  }

  #listen(stage: HTMLElement): void {
    addEventListener("keydown", (event) => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      this.device = "keyboard";
      this.#set(event.code, true);
    });
    addEventListener("keyup", (event) => this.#set(event.code, false));
    const track = (event: PointerEvent): void => {
      this.device = event.pointerType === "mouse" ? "keyboard" : "touch";
      if (this.device === "touch") return;
      this.pointer.x = event.clientX / innerWidth;
      this.pointer.y = event.clientY / innerHeight;
    };
    addEventListener("pointerdown", track);
    addEventListener("pointermove", track);
    stage.addEventListener("pointerenter", () => (this.pointerOnStage = true));
    stage.addEventListener("pointerleave", () => (this.pointerOnStage = false));
    // Mouse events, because pointer events do not report a second button while the first is held.
    stage.addEventListener("mousedown", (event) => {
      if (this.device === "keyboard") this.#set(`Mouse${event.button}`, true);
    });
    addEventListener("mouseup", (event) => this.#set(`Mouse${event.button}`, false));
    addEventListener("contextmenu", (event) => event.preventDefault());
    // A key that comes up in another window sends no event to this one.
    addEventListener("blur", () => this.#down.clear());
  }
}
