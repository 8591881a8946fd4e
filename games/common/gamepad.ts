import { PAD_BUTTONS, type Stick, toStick } from "./controls.js";

export interface PadReading {
  move: Stick;
  aim: Stick;
  /** The names of the buttons that are down. A firm push of the left stick adds "StickUp" and its kin, for menus. */
  down: string[];
  /** There are pads, but the browser knows the layout of none. Their axes may rest anywhere, so they are not read. */
  isUnknown: boolean;
}

const DEAD_ZONE = 0.2;
const FIRM_PUSH = 0.6;

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The API is missing from a page that is not served securely, and throws where a permissions policy forbids it.
    return [];
  }
}

/** Reads the first gamepad that is being worked; with none, everything is at rest. */
export function readGamepad(): PadReading {
  const pads = connectedPads();
  const known = pads.filter(({ mapping }) => mapping === "standard");
  const isUnknown = pads.length > 0 && known.length === 0;
  for (const pad of known) {
    const [moveX = 0, moveY = 0, aimX = 0, aimY = 0] = pad.axes;
    const move = toStick(moveX, moveY, DEAD_ZONE);
    const aim = toStick(aimX, aimY, DEAD_ZONE);
    const down = PAD_BUTTONS.filter((_, index) => pad.buttons[index]?.pressed);
    if (Math.abs(move.y) > FIRM_PUSH) down.push(move.y < 0 ? "StickUp" : "StickDown");
    else if (Math.abs(move.x) > FIRM_PUSH) down.push(move.x < 0 ? "StickLeft" : "StickRight");
    if (down.length > 0 || move.x || move.y || aim.x || aim.y) return { move, aim, down, isUnknown };
  }
  return { move: { x: 0, y: 0 }, aim: { x: 0, y: 0 }, down: [], isUnknown };
}
