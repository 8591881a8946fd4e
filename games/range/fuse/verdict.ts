import type { Vector } from "gunnery/2d";
import { distance } from "../../common/vectors.js";
import type { Tone } from "../controls.js";
import { burstBySweep, type Shot } from "./methods.js";

/** What became of a shot, given where a method burst it. */
export function verdictOn(shot: Shot, burst: Vector | undefined): [string, Tone] {
  const firstContact = burstBySweep(shot);
  if (!firstContact) return ["A true miss", "good"];
  if (!burst) return [fateOfDud(shot), "bad"];
  const late = distance(burst, firstContact);
  return late < 1.5 ? ["Bursts at first contact", "good"] : [`Bursts ${Math.round(late)} units late`, "bad"];
}

/** For a shell that came within its fuse's reach, and did not burst. */
function fateOfDud({ world, from, to, radius }: Shot): string {
  const [nearEnd] = world.blast({ position: to, radius });
  if (world.cast({ from, to })) return nearEnd?.distance === 0 ? "Lodges with no burst" : "Passes straight through";
  return nearEnd ? "Stops short with no burst" : "Grazes with no burst";
}
