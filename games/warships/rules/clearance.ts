import { ahead, distanceBetween, distanceToLine, type Place } from "./chart.js";
import { type Island, seaRoom } from "./land.js";

export interface Pose extends Place {
  heading: number;
}

export interface Hull extends Pose {
  handling: { length: number; beam: number };
}

/** What a hull must keep clear of. */
export interface Waters {
  islands: readonly Island[];
  /** The other hulls, wrecks among them. */
  traffic: readonly Hull[];
}

/** Where a hull is nearest to trouble. */
export interface Touch {
  /** Metres by which it is too close; negative when it is clear. */
  depth: number;
  /** The bearing that leads clear. */
  away: number;
  /** Metres forward of midships. */
  along: number;
  /** Land or the edge of the chart, and not another hull. */
  isShore: boolean;
}

/** The keel is sounded out to this share of the hull's length each way, closely enough that no rock hooks in between. */
const KEEL = 0.42;
const STATIONS = Array.from({ length: 9 }, (_, index) => KEEL * (index / 4 - 1));
/** Two keels stay this share of their summed beams apart. A keel stays one beam from the shore. */
const BERTH = 0.7;
/** Enough for a hull to settle between two shores. */
const PUSHES = 3;

/** Sounds a hull as it would lie in a pose, and gives its worst place. */
export function soundHull({ length, beam }: Hull["handling"], pose: Pose, { islands, traffic }: Waters): Touch {
  const inShore = (point: Place): number => beam - seaRoom(islands, point);
  const near = traffic.filter((other) => distanceBetween(pose, other) < length + other.handling.length);
  const obstacles = near.map((other) => {
    const [stern, bow] = [-1, 1].map((end) => ahead(other, other.heading, end * KEEL * other.handling.length));
    return (point: Place): number => BERTH * (beam + other.handling.beam) - distanceToLine(stern, bow, point);
  });
  let worst = { depth: -Infinity, along: 0, depthAt: inShore };
  for (const station of STATIONS) {
    const point = ahead(pose, pose.heading, station * length);
    for (const depthAt of [inShore, ...obstacles]) {
      const depth = depthAt(point);
      if (depth > worst.depth) worst = { depth, along: station * length, depthAt };
    }
  }
  const { depth, along, depthAt } = worst;
  const point = ahead(pose, pose.heading, along);
  const [east, north] = [0, Math.PI / 2].map((bearing) => depth - depthAt(ahead(point, bearing, 1)));
  return { depth, away: Math.atan2(north, east), along, isShore: depthAt === inShore };
}

/** Eases a hull out of what it touches, by at most `reach` metres a push. A push near an end turns it too. */
export function easeClear(handling: Hull["handling"], start: Pose, waters: Waters, reach: number): Pose {
  // That of a rod about its middle, for each unit of mass.
  const inertia = handling.length ** 2 / 12;
  let pose = start;
  for (let push = 0; push < PUSHES; push++) {
    const { depth, away, along } = soundHull(handling, pose, waters);
    if (depth <= 0) break;
    const lever = along * Math.sin(away - pose.heading);
    const shift = Math.min(depth, reach) / (1 + lever ** 2 / inertia);
    pose = { ...ahead(pose, away, shift), heading: pose.heading + (shift * lever) / inertia };
  }
  return pose;
}
