import { radToDeg } from "gunnery/2d";
import { distance } from "../../common/vectors.js";
import { Board } from "../board.js";
import { checkbox, find, onReset, readout, STATUS_TONES, slider } from "../controls.js";
import { drawTown, meetingPlace, widthOf } from "./picture.js";
import { HEIGHT, Town, WIDTH } from "./town.js";

/** A gun that looks for a shot at a tank among houses, all of which can be dragged. */
export function startOpeningsPanel(section: HTMLElement): void {
  const board = new Board(find(section, "canvas", HTMLCanvasElement), WIDTH, HEIGHT);
  const tankSpeed = slider(section, "tank-speed");
  const lead = checkbox(section, "lead");
  const [showStatus, showOpenings, showLead, showHits] = ["status", "openings", "lead-distance", "hits"].map((name) =>
    readout(section, `output[name="${name}"]`),
  );
  let town = new Town();
  onReset(section, () => {
    town = new Town();
  });
  lead.addEventListener("input", () => town.setLead(lead.checked));

  board.onDrag((pointer, reach) => {
    const body = town.world.blast({ position: pointer, radius: reach / 2 }).at(0)?.body;
    if (!body) return undefined;
    // A teleport, so that the gun does not take the jump for a speed to lead by.
    return board.carry(body.position, pointer, (position) => body.teleport(position));
  });

  board.animate((seconds) => {
    if (!town.advance(seconds, tankSpeed.valueAsNumber)) return;
    board.clear();
    drawTown(board.pen, town);

    const { gun, tank } = town;
    const widths = gun.openings(tank).map((opening) => `${radToDeg(widthOf(opening)).toFixed(2)}°`);
    showStatus(gun.status, STATUS_TONES[gun.status]);
    showOpenings(widths.join(", ") || "none");
    showLead(`${Math.round(distance(meetingPlace(town), tank.position))} units`);
    showHits(`${town.hits} of ${town.spent}`);
  });
}
