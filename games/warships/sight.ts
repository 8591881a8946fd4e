import type { Vector } from "gunnery/3d";
import { Line3, Vector3 } from "three";
import { ahead, bearingTo, distanceBetween } from "./rules/chart.js";
import type { Contact } from "./rules/director.js";
import type { Unit } from "./rules/unit.js";
import type { ChaseCamera, ScreenPoint } from "./view/camera.js";

/** What the player's sight is on. */
export interface Aim {
  point: Vector;
  /** The enemy whose range the guns have taken. */
  contact?: Contact;
  /** The sight is on that enemy's lead marker. */
  onMarker: boolean;
}

/** How near the sight must come, as a share of the window's height: to take a ship's range, and to settle on its marker. */
export interface Assist {
  ranging: number;
  settling: number;
}

export const MOUSE_ASSIST: Assist = { ranging: 0.11, settling: 0.035 };
export const STICK_ASSIST: Assist = { ranging: 0.2, settling: 0.2 };

const LEAST_RANGE = 130;

/**
 * So near the horizon, one pixel is ten metres of range, which no hand can hold.
 * So when the sight is near an enemy the guns take its range, and the player has only to give the bearing.
 */
export function takeAim(
  sight: ScreenPoint,
  assist: Assist,
  camera: ChaseCamera,
  ship: Unit,
  contacts: readonly Contact[],
): Aim {
  const flat = ({ x, y }: ScreenPoint): Vector3 => new Vector3(x * camera.lens.aspect, y, 0);
  const ray = camera.rayThrough(sight);
  const eye = camera.lens.position;
  let best: Aim | undefined;
  let nearest = assist.ranging;
  for (const contact of contacts) {
    const { lead, unit, masked } = contact;
    const [hull, marker] = [camera.project(unit.bullseye), lead && camera.project(lead)];
    if (!lead || !hull || !marker) continue;
    const toMarker = flat(marker).distanceTo(flat(sight));
    // A hair's length keeps the line from being a point, when the enemy stands still.
    const track = new Line3(flat(hull), flat(marker).setZ(1e-6));
    const toTrack = track.closestPointToPoint(flat(sight), true, new Vector3()).distanceTo(flat(sight));
    const gap = toTrack + (masked ? assist.ranging / 2 : 0);
    if (gap >= nearest) continue;
    nearest = gap;
    const onMarker = toMarker < assist.settling;
    const along = ahead(eye, bearingTo({ x: 0, z: 0 }, ray), distanceBetween(eye, lead));
    best = { contact, onMarker, point: onMarker ? lead : { ...along, y: lead.y } };
  }
  return best ?? { point: onTheSea(eye, ray, ship), onMarker: false };
}

/** Where a ray meets the sea, brought within the ship's range. */
function onTheSea(eye: Vector3, ray: Vector3, ship: Unit): Vector {
  const met = eye.clone().addScaledVector(ray, eye.y / Math.max(-ray.y, 0.02));
  // A little short of the limit, which is measured from each turret and not from midships.
  const farthest = ship.type.armament.range - 60;
  const range = Math.max(LEAST_RANGE, Math.min(farthest, distanceBetween(ship.position, met)));
  return { ...ahead(ship.position, bearingTo(ship.position, met), range), y: 0 };
}
