import { bearing, distance } from "../../common/vectors.js";
import { Board } from "../board.js";
import { find, onReset, readout, STATUS_TONES, slider } from "../controls.js";
import { drawYard, handleOf, traceShot } from "./picture.js";
import { HEIGHT, WIDTH, Yard } from "./yard.js";

/** A gun that banks its shots off walls, which can be dragged and turned. */
export function startBankPanel(section: HTMLElement): void {
  const board = new Board(find(section, "canvas", HTMLCanvasElement), WIDTH, HEIGHT);
  const mostBounces = slider(section, "most-bounces");
  const [showStatus, showShot, showSearch, showHits] = ["status", "shot", "search", "hits"].map((name) =>
    readout(section, `output[name="${name}"]`),
  );
  let yard = new Yard();
  onReset(section, () => {
    yard = new Yard();
  });
  mostBounces.addEventListener("input", () => yard.setBounces(mostBounces.valueAsNumber));

  board.onDrag((pointer, reach) => {
    const wall = yard.walls.find((one) => distance(handleOf(one), pointer) < reach);
    if (wall) return (to) => yard.place(wall, wall.position, bearing(wall.position, to));
    const body = yard.world.blast({ position: pointer, radius: reach }).at(0)?.body;
    return body && board.carry(body.position, pointer, (position) => yard.place(body, position));
  });

  board.animate((seconds) => {
    yard.step(seconds);
    const shot = traceShot(yard);
    board.clear();
    drawYard(board.pen, yard, shot);

    const { length } = shot.bounces;
    showStatus(yard.gun.status, STATUS_TONES[yard.gun.status]);
    showShot(shot.isOnTarget ? (["direct", "1 bounce"][length] ?? `${length} bounces`) : "none");
    showSearch(`${yard.searchTime.toFixed(2)} s`, yard.hasShot ? "plain" : "waiting");
    showHits(`${yard.hits} of ${yard.spent}`);
  });
}
