import type { Place } from "./chart.js";
import { BATTERY, CORVETTE, CRUISER, DESTROYER, FLAK, LEADER, MORTARS, type Team, type UnitClass } from "./classes.js";
import type { Island } from "./land.js";

export interface Deployment extends Place {
  type: UnitClass;
  team: Team;
  /** Degrees. */
  heading: number;
  /** Seconds for which a ship keeps to its station, unless an enemy comes near. */
  waits?: number;
}

export interface Mission {
  name: string;
  briefing: string;
  weather: "morning" | "squall" | "sunset";
  islands: readonly Island[];
  /** The player's ship comes first. */
  forces: readonly Deployment[];
}

function island(from: [number, number], to: [number, number], radius: number, height: number): Island {
  return { from: { x: from[0], z: from[1] }, to: { x: to[0], z: to[1] }, radius, height };
}

export const MISSIONS: readonly Mission[] = [
  {
    name: "Morning Patrol",
    briefing:
      "Two corvettes and a shore battery. Put your sight on the diamond, and turn to bring all four turrets to bear.",
    weather: "morning",
    islands: [
      island([-260, -520], [-20, -620], 135, 95),
      island([520, -330], [560, -300], 85, 16),
      island([260, 520], [480, 640], 125, 70),
      island([-900, 620], [-760, 760], 110, 60),
      island([900, -1050], [1250, -700], 200, 170),
    ],
    forces: [
      { type: LEADER, team: "blue", x: -850, z: 60, heading: -25 },
      { type: CORVETTE, team: "red", x: 0, z: -130, heading: -115 },
      { type: CORVETTE, team: "red", x: 900, z: 250, heading: 170, waits: 25 },
      { type: BATTERY, team: "red", x: 540, z: -315, heading: -160 },
    ],
  },
  {
    name: "The Narrows",
    briefing: "Mortars fire from behind the ridge: steer out of the red rings, then sail round and silence them.",
    weather: "squall",
    islands: [
      island([40, -640], [120, -300], 130, 135),
      island([330, -500], [350, -470], 78, 10),
      island([60, 380], [420, 560], 150, 110),
      island([700, 170], [740, 190], 80, 18),
      island([-640, -520], [-520, -430], 95, 65),
      island([-560, 620], [-480, 600], 85, 55),
      island([-500, -1350], [300, -1400], 210, 190),
    ],
    forces: [
      { type: LEADER, team: "blue", x: -1000, z: 120, heading: -15 },
      { type: DESTROYER, team: "red", x: 150, z: 20, heading: -170 },
      { type: CORVETTE, team: "red", x: -100, z: 950, heading: 150, waits: 35 },
      { type: CORVETTE, team: "red", x: 1250, z: -450, heading: -150, waits: 90 },
      { type: MORTARS, team: "red", x: 340, z: -485, heading: -20 },
      { type: BATTERY, team: "red", x: 720, z: 180, heading: 175 },
    ],
  },
  {
    name: "The Flagship",
    briefing:
      "A missile cruiser and her escort, with one friend at your side. Turn side-on so your flak can fire, and hide to make repairs.",
    weather: "sunset",
    islands: [
      island([300, -380], [420, -520], 110, 90),
      island([160, 400], [380, 470], 105, 75),
      island([-480, -760], [-300, -480], 125, 125),
      island([-610, -470], [-640, -490], 76, 10),
      island([-520, 620], [-480, 660], 85, 20),
      island([-1350, 500], [-1150, 1000], 190, 180),
    ],
    forces: [
      { type: { ...LEADER, secondary: FLAK }, team: "blue", x: 1000, z: 40, heading: 160 },
      { type: { ...DESTROYER, secondary: FLAK }, team: "blue", x: 900, z: 260, heading: 170 },
      { type: DESTROYER, team: "red", x: -60, z: -60, heading: -30 },
      { type: DESTROYER, team: "red", x: -150, z: 900, heading: 20, waits: 30 },
      { type: CRUISER, team: "red", x: -900, z: 60, heading: 90, waits: 55 },
      { type: MORTARS, team: "red", x: -625, z: -480, heading: -140 },
      { type: BATTERY, team: "red", x: -500, z: 640, heading: 40 },
    ],
  },
];
