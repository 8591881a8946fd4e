import { type Level, readLevel } from "../rules/level.js";
import harvestLane from "./harvest-lane.json";
import railYard from "./rail-yard.json";
import winterCitadel from "./winter-citadel.json";

/** The maps open in Tiled. An object's class says what it is, and a unit faces the way that it is turned. */
export const LEVELS: Level[] = [harvestLane, railYard, winterCitadel].map((map) => readLevel(map));
