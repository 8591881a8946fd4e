// `npm run bench` runs every part; `npm run bench -- accuracy games` runs those named.
import { cpus } from "node:os";
import { reportAccuracy } from "./accuracy.js";
import { reportArmies } from "./armies.js";
import { reportCalls } from "./calls.js";
import { reportFlatAdapterCalls, reportFlatAdapters } from "./flat/report.js";
import { reportFootprint } from "./footprint.js";
import { reportGames } from "./games.js";
import { reportHordes } from "./hordes.js";
import { reportLead } from "./lead.js";
import { reportMixes } from "./mixes.js";
import { reportLag, reportLoad } from "./online.js";
import { reportSpatialAdapters } from "./spatial/report.js";
import { reportSpeed } from "./speed.js";

const PARTS: Record<string, () => void | Promise<void>> = {
  speed: reportSpeed,
  hordes: reportHordes,
  armies: reportArmies,
  mixes: reportMixes,
  calls: reportCalls,
  "2d-adapters": reportFlatAdapters,
  "2d-adapter-calls": reportFlatAdapterCalls,
  "3d-adapters": reportSpatialAdapters,
  lead: reportLead,
  footprint: reportFootprint,
  accuracy: reportAccuracy,
  games: reportGames,
  load: reportLoad,
  lag: reportLag,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new RangeError(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(", ")}`);

console.log(`Node ${process.version}, ${cpus().length} cores, ${process.arch}\n`);
for (const name of chosen) await PARTS[name]();
