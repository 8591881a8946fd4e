import { degToRad, polygon, type Vector, World } from "gunnery/2d";
import { add, bearing, distance, subtract } from "../../common/vectors.js";
import { Board, type Drag } from "../board.js";
import { checkbox, find, readout, slider, type Tone } from "../controls.js";
import { shipOutline } from "../hull.js";
import { type Diagram, drawOverlap, drawShot, drawSweep, drawVertices } from "./diagrams.js";
import { burstByOverlap, burstBySweep, burstByVertices, type Shot } from "./methods.js";

const WIDTH = 340;
const HEIGHT = 280;
const MIDDLE = { x: WIDTH / 2, y: HEIGHT / 2 };
/** The handle that turns the hull, in its own frame. */
const BOW = { x: 120, y: 0 };

const METHODS: { id: string; burstOf: (shot: Shot) => Vector | undefined; diagram: Diagram }[] = [
  { id: "overlap", burstOf: burstByOverlap, diagram: drawOverlap },
  { id: "vertices", burstOf: burstByVertices, diagram: drawVertices },
  { id: "sweep", burstOf: burstBySweep, diagram: drawSweep },
];

/** One shot that can be dragged about, judged by three methods side by side. */
export function startFusePanel(section: HTMLElement): void {
  const radius = slider(section, "radius");
  const stride = slider(section, "stride");
  const ownFrame = checkbox(section, "own-frame");
  const world = new World();
  const vertices = shipOutline(2 * BOW.x);
  const hull = world.addBody({ shape: polygon(vertices), position: MIDDLE, rotation: degToRad(-28) });
  const shot: Shot = { world, hull, vertices, from: { x: 86, y: 52 }, to: { x: 196, y: 258 }, radius: 0, stride: 0 };

  const views = METHODS.map((method) => ({
    ...method,
    board: new Board(find(section, `#${method.id} canvas`, HTMLCanvasElement), WIDTH, HEIGHT),
    report: readout(section, `#${method.id} output`),
  }));

  function draw(): void {
    Object.assign(shot, { radius: radius.valueAsNumber, stride: stride.valueAsNumber });
    for (const { board, burstOf, diagram, report } of views) {
      const { pen } = board;
      const burst = burstOf(shot);
      board.clear();
      if (ownFrame.checked) {
        pen.context.translate(MIDDLE.x, MIDDLE.y);
        pen.context.rotate(-hull.rotation);
        pen.context.translate(-hull.position.x, -hull.position.y);
      }
      pen.grid(640);
      drawShot(pen, shot, burst);
      diagram(pen, shot, burst);
      for (const handle of [shot.from, shot.to]) pen.handle(handle);
      if (!ownFrame.checked) pen.handle(hull.toWorld(BOW));
      report(...verdictOn(burst, burstBySweep(shot)));
    }
  }

  const inWorld = (pointer: Vector): Vector => (ownFrame.checked ? hull.toWorld(subtract(pointer, MIDDLE)) : pointer);
  for (const { board } of views) {
    board.onResize(draw);
    board.onDrag((pointer, reach) => {
      // In its own frame the hull never moves.
      const drag = grabPath(shot, inWorld(pointer), reach) ?? (!ownFrame.checked && grabHull(shot, pointer, reach));
      if (!drag) return undefined;
      return (next) => {
        drag(inWorld(next));
        draw();
      };
    });
  }
  section.addEventListener("input", draw);
}

function grabPath(shot: Shot, pointer: Vector, reach: number): Drag | undefined {
  const end = (["to", "from"] as const).find((name) => distance(shot[name], pointer) <= reach);
  if (!end) return undefined;
  return (next) => {
    shot[end] = next;
  };
}

function grabHull({ world, hull }: Shot, pointer: Vector, reach: number): Drag | undefined {
  if (distance(hull.toWorld(BOW), pointer) <= reach) {
    return (next) => hull.teleport(hull.position, bearing(hull.position, next));
  }
  if (world.blast({ position: pointer, radius: 1 }).length === 0) return undefined;
  const offset = subtract(hull.position, pointer);
  return (next) => hull.teleport(add(next, offset));
}

function verdictOn(burst: Vector | undefined, firstContact: Vector | undefined): [string, Tone] {
  if (!firstContact) return ["A true miss", "good"];
  if (!burst) return ["Passes straight through", "bad"];
  const late = distance(burst, firstContact);
  return late < 1.5 ? ["Bursts at first contact", "good"] : [`Bursts ${Math.round(late)} units late`, "bad"];
}
