import { PAD_BUTTONS, type Stick, toStick } from "./controls.js";

export interface PadReading {
  move: Stick;
  aim: Stick;
  /** The names of the buttons that are down. A firm push of the left stick adds "StickUp" and its kin, for menus. */
  down: string[];
}

const DEAD_ZONE = 0.2;
const FIRM_PUSH = 0.6;

/** Reads the first gamepad that is being worked; with none, everything is at rest. */
export function readGamepad(): PadReading {
  // Browsers hide the Gamepad API from pages that are not served securely.
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    const [moveX = 0, moveY = 0, aimX = 0, aimY = 0] = pad.axes;
    const move = toStick(moveX, moveY, DEAD_ZONE);
    const aim = toStick(aimX, aimY, DEAD_ZONE);
    const down = PAD_BUTTONS.filter((_, index) => pad.buttons[index]?.pressed);
    if (Math.abs(move.y) > FIRM_PUSH) down.push(move.y < 0 ? "StickUp" : "StickDown");
    else if (Math.abs(move.x) > FIRM_PUSH) down.push(move.x < 0 ? "StickLeft" : "StickRight");
    if (down.length > 0 || move.x || move.y || aim.x || aim.y) return { move, aim, down };
  }
  return { move: { x: 0, y: 0 }, aim: { x: 0, y: 0 }, down: [] };
}
