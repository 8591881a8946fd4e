import { Board } from "../board.js";
import { find, formatCount, onReset, readout, slider } from "../controls.js";
import { BAD, INK, PAPER, STEEL } from "../pen.js";
import { Dots } from "./dots.js";
import { GUNS, HEIGHT, Swarm, WIDTH } from "./swarm.js";

/** The step's time is the mean of this many frames, because browsers blur their clocks. */
const TIMED_FRAMES = 20;
const MOST_SPARKS = 120;

/** As many shells as the slider asks for, and the time that a step takes. */
export function startSwarmPanel(section: HTMLElement): void {
  const board = new Board(find(section, "canvas", HTMLCanvasElement), WIDTH, HEIGHT);
  const count = slider(section, "count");
  const [showLive, showTime, showHits, showShieldHits] = ["live", "step-time", "hits", "shield-hits"].map((name) =>
    readout(section, `output[name="${name}"]`),
  );
  let swarm = new Swarm();
  onReset(section, () => {
    swarm = new Swarm();
  });
  const dots = new Dots();
  const times: number[] = [];

  board.onDrag((pointer, reach) => {
    const { world, shield } = swarm;
    if (!world.blast({ position: pointer, radius: reach }).some(({ body }) => body === shield)) return undefined;
    return board.carry(shield.position, pointer, (position) => {
      swarm.shieldGoal = position;
    });
  });

  board.animate((seconds) => {
    const { pen } = board;
    swarm.step(seconds, count.valueAsNumber);
    board.clear();
    dots.draw(pen, swarm);
    for (const body of swarm.world.bodies) pen.body(body, { fill: STEEL, stroke: PAPER, width: 1 });
    for (const spark of swarm.sparks.slice(0, MOST_SPARKS)) pen.circle(spark, 1.5, { fill: BAD });
    for (const gun of GUNS) pen.circle(gun, 7, { fill: INK, stroke: PAPER });
    pen.handle(swarm.shield.position);

    showLive(formatCount(swarm.world.shells.count));
    showHits(formatCount(swarm.hits));
    showShieldHits(formatCount(swarm.shieldHits));
    if (times.push(swarm.stepMilliseconds) < TIMED_FRAMES) return;
    showTime(`${(times.splice(0).reduce((sum, time) => sum + time) / TIMED_FRAMES).toFixed(2)} ms`);
  });
}
