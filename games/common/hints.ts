import { type Binding, bindingsOf, type Controls, type Device, MOUSE_BUTTONS } from "./controls.js";
import { element } from "./dom.js";

type Hint = [cap: string | undefined, label: string | undefined];

function keyCap({ mouse, keys }: Binding): string | undefined {
  return mouse === undefined ? keys?.[0]?.replace(/^(Key|Digit)|(?<=.)(Left|Right)$/, "") : MOUSE_BUTTONS[mouse];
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
    [isPad ? "Start" : "Esc", "Pause"],
    [isPad ? undefined : "M", "Mute"],
  ];
}

/** The controls of one device, as key caps with their meanings. */
export function hintElements(controls: Controls<string>, device: Device): HTMLElement[] {
  return hintsFor(controls, device).flatMap(([cap, label]) =>
    cap && label ? [element("span", "hint", element("kbd", "", cap), label)] : [],
  );
}
