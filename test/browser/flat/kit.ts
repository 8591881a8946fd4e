// Runs in the page: what the tests of both 2D adapters use.
import type { World } from "gunnery/2d";

import { seeded } from "../../support/random.js";
import { type Editor, editAtRandom } from "./random-edits.js";

export const WIDTH = 400;
export const HEIGHT = 300;

/** Returns the colour at a pixel of a canvas that has just been drawn, as 0xRRGGBB. */
export function colorsOf(canvas: HTMLCanvasElement) {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(canvas, 0, 0);
  const view = new DataView(context.getImageData(0, 0, WIDTH, HEIGHT).data.buffer);
  return (x: number, y: number) => view.getUint32(4 * (y * WIDTH + x)) >>> 8;
}

/** Holds what is drawn against what is solid, at every second pixel that is not on an edge. */
export function compareWithPicture(colorAt: ReturnType<typeof colorsOf>, world: World) {
  const result = { drawn: 0, wrong: 0 };
  for (let y = 2; y < HEIGHT - 2; y += 2) {
    for (let x = 2; x < WIDTH - 2; x += 2) {
      const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => colorAt(x + right, y + down) >= 0x800000));
      if (around.some((isDrawn) => isDrawn !== around[0])) continue;
      const isSolid = world.blast({ position: { x: x + 0.5, y: y + 0.5 }, radius: 0.01 }).length > 0;
      if (around[0]) result.drawn++;
      if (around[0] !== isSolid) result.wrong++;
    }
  }
  return result;
}

export function messageOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return String(error);
  }
  return "no error";
}

/** Returns a function that fires a shell which reaches its goal in the next frame, and returns its hit. */
export function shooter(gunnery, step: () => void) {
  return ([x, y]: number[], [toX, toY]: number[], radius = 0) => {
    const hits = [];
    const stop = gunnery.on("hit", (hit) => hits.push(hit));
    const velocity = { x: (toX - x) * 60, y: (toY - y) * 60 };
    gunnery.world.fire({ position: { x, y }, velocity, radius, lifetime: 1 / 60 });
    step();
    stop();
    return hits[0];
  };
}

/** What the tests of scene edits build with. Everything stands on the line x = 200. */
export function editingKit<Node>(editor: Editor<Node>, gunnery, step: () => void) {
  const add = (node: Node, y: number, parent?: Node) => {
    editor.attach(node, parent);
    return Object.assign(node, { x: parent ? 0 : 200, y });
  };
  return {
    editor,
    editAtRandom,
    seeded,
    group: (parent?: Node) => add(editor.group(), 0, parent),
    /** A picture of 60 × 30, about its centre. */
    block: (y: number, parent?: Node) => add(editor.picture(0), y, parent),
    /** Steps, and says which of three rows hold something solid. */
    solidRows() {
      step();
      return [0, 100, 200].filter((y) => gunnery.world.cast({ from: { x: 0, y }, to: { x: 400, y } }));
    },
  };
}
