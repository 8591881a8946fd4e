import { type Binding, bindingsOf, type Controls, type Device, MOUSE_BUTTONS } from "./controls.js";
import { element } from "./dom.js";

type Hint = [cap: string | undefined, label: string | undefined];

/** All that the hints depend on. */
export interface Situation {
  device: Device;
  hasUnknownPad: boolean;
  isSoundBlocked: boolean;
}

function keyCap({ mouse, keys }: Binding): string | undefined {
  if (mouse !== undefined) return MOUSE_BUTTONS[mouse];
  return keys?.[0]?.replace(/^(Key|Digit)|(?<=.)(Left|Right)$/, "").replace("Escape", "Esc");
}

function hintsFor(controls: Controls<string>, device: Device): Hint[] {
  if (device === "touch") {
    return [
      ["Left thumb", controls.move],
      ["Right thumb", controls.touchAim ?? controls.aim],
    ];
  }
  const isPad = device === "gamepad";
  return [
    [isPad ? "Left stick" : "WASD", controls.move],
    [isPad ? "Right stick" : "Mouse", controls.aim],
    ...bindingsOf(controls).map(([, binding]): Hint => [isPad ? binding.pad : keyCap(binding), binding.label]),
  ];
}

/** The controls of the device in use, as key caps with their meanings. */
export class Hints {
  readonly element = element("div", "hints");
  #controls: Controls<string>;
  #shown = "";

  constructor(controls: Controls<string>) {
    this.#controls = controls;
  }

  /** It can be called every frame: only a change touches the page. */
  show({ device, hasUnknownPad, isSoundBlocked }: Situation): void {
    // Some browsers do not count a gamepad's button as leave to make a sound.
    const needsGesture = isSoundBlocked && device === "gamepad";
    const situation = [device, hasUnknownPad, needsGesture].join();
    if (situation === this.#shown) return;
    this.#shown = situation;
    const hints = hintsFor(this.#controls, device);
    if (needsGesture) hints.push(["Key or tap", "Sound on"]);
    if (hasUnknownPad) hints.push(["Gamepad", "Not recognised by this browser"]);
    this.element.replaceChildren(
      ...hints.flatMap(([cap, label]) =>
        cap && label ? [element("span", "hint", element("kbd", "", cap), label)] : [],
      ),
    );
  }
}
