import { degToRad, polygon, type Vector, World } from "gunnery/2d";
import { add, bearing, distance, subtract } from "../../common/vectors.js";
import { Board, type Drag } from "../board.js";
import { checkbox, find, onReset, readout, slider } from "../controls.js";
import { shipOutline } from "../hull.js";
import { PAPER } from "../pen.js";
import { type Diagram, drawOverlap, drawShot, drawSweep, drawVertices } from "./diagrams.js";
import { burstByOverlap, burstBySweep, burstByVertices, type Shot } from "./methods.js";
import { verdictOn } from "./verdict.js";

const WIDTH = 340;
const HEIGHT = 280;
const MIDDLE = { x: WIDTH / 2, y: HEIGHT / 2 };
/** The handle that turns the hull, in its own frame. */
const BOW = { x: 120, y: 0 };
const FIRST_PATH = { from: { x: 86, y: 52 }, to: { x: 196, y: 258 } };
const FIRST_ROTATION = degToRad(-28);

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
  const hull = world.addBody({ shape: polygon(vertices), position: MIDDLE, rotation: FIRST_ROTATION });
  const shot: Shot = { world, hull, vertices, ...FIRST_PATH, radius: 0, stride: 0 };

  const views = METHODS.map((method) => ({
    ...method,
    board: new Board(find(section, `#${method.id} canvas`, HTMLCanvasElement), WIDTH, HEIGHT),
    report: readout(section, `#${method.id} output`),
  }));

  const inWorld = (place: Vector): Vector => (ownFrame.checked ? hull.toWorld(subtract(place, MIDDLE)) : place);
  const onBoard = (point: Vector): Vector => (ownFrame.checked ? add(hull.toLocal(point), MIDDLE) : point);

  /** Each one's place in board units, which may be off the board, and what dragging it does. */
  function handles(): { place: Vector; drag: Drag }[] {
    const ends = (["to", "from"] as const).map((end) => ({
      place: onBoard(shot[end]),
      drag: (next: Vector): void => {
        shot[end] = inWorld(next);
      },
    }));
    // In its own frame the hull never moves.
    if (ownFrame.checked) return ends;
    return [
      ...ends,
      { place: hull.toWorld(BOW), drag: (next) => hull.teleport(hull.position, bearing(hull.position, next)) },
    ];
  }

  function draw(): void {
    Object.assign(shot, { radius: radius.valueAsNumber, stride: stride.valueAsNumber });
    for (const { board, burstOf, diagram, report } of views) {
      const { pen } = board;
      const burst = burstOf(shot);
      board.clear();
      pen.inFrame(onBoard({ x: 0, y: 0 }), ownFrame.checked ? -hull.rotation : 0, () => {
        pen.grid(640);
        drawShot(pen, shot, burst);
        diagram(pen, shot, burst);
      });
      // A handle waits at the edge when what it moves is off the board.
      for (const { place } of handles()) {
        pen.line([place, board.within(place)], { stroke: PAPER, dashed: true });
        pen.handle(board.within(place));
      }
      report(...verdictOn(shot, burst));
    }
  }

  function grab(board: Board, pointer: Vector, reach: number): Drag | undefined {
    const gapTo = ({ place }: { place: Vector }): number => distance(board.within(place), pointer);
    const [nearest] = handles().sort((a, b) => gapTo(a) - gapTo(b));
    if (gapTo(nearest) <= reach) return nearest.drag;
    if (ownFrame.checked || world.blast({ position: pointer, radius: 1 }).length === 0) return undefined;
    return board.carry(hull.position, pointer, (position) => hull.teleport(position));
  }

  for (const { board } of views) {
    board.onResize(draw);
    board.onDrag((pointer, reach) => {
      const drag = grab(board, pointer, reach);
      if (!drag) return undefined;
      return (next) => {
        drag(next);
        draw();
      };
    });
  }
  section.addEventListener("input", draw);
  onReset(section, () => {
    Object.assign(shot, FIRST_PATH);
    hull.teleport(MIDDLE, FIRST_ROTATION);
  });
}
