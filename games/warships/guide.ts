import type { Device } from "../common/controls.js";
import type { Topic } from "../common/guide.js";
import type { Notices } from "../common/notices.js";
import { CHART_RADIUS, distanceBetween, type Place } from "./rules/chart.js";
import { MENDING_SECONDS } from "./rules/mount.js";

const LAMPS = "Each lamp under the sight is a turret: green is ready, amber loading, white turning, red cannot bear.";
const EDGE = "The ring on the map is the edge of the chart. You cannot sail past it, so turn back.";
export const MISSILES = "Missiles! Your flak shoots them down by itself, but not from ahead or astern. Turn side-on.";
export const KNOCKED_OUT = `A turret is knocked out. Your crew will mend it in ${MENDING_SECONDS} seconds.`;
const LOOKING: Record<Device, string> = {
  keyboard: "To look round, move the mouse toward the left or right edge.",
  gamepad: "To look round, push the right stick.",
  touch: "To look round, drag on the right half of the screen.",
};

/** Metres from the edge of the chart at which it is explained. */
const NEAR_EDGE = 300;

export const GUIDE: Topic[] = [
  { name: "Aiming", text: "A diamond marks where an enemy will be when your shells land. Put the sight on it." },
  { name: "Turret lamps", text: `${LAMPS} The dial with the ship shows their arcs: turn side-on to use all four.` },
  {
    name: "Knocked out",
    text: "A turret that takes enough hits burns, and its lamp is crossed out. Yours are mended; the enemy’s are not.",
  },
  { name: "Missiles", text: "In the last battle, flak on each side shoots them down by itself. Turn side-on to them." },
  {
    name: "Looking round",
    text: `${LOOKING.keyboard} Thumbs and gamepads use the right stick. Red arrows point to enemies out of view.`,
  },
  { name: "The chart", text: EDGE },
];

/** Call it on every frame of a battle. */
export function offerTips(notices: Notices, device: Device, ship: Place): void {
  if (distanceBetween(ship, { x: 0, z: 0 }) > CHART_RADIUS - NEAR_EDGE) notices.tip(EDGE);
  notices.tip(LOOKING[device]);
  notices.tip(LAMPS);
}
