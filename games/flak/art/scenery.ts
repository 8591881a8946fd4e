import type { Level, Structure } from "../rules/level.js";
import { paintGround } from "./ground.js";
import { createContext, Painter } from "./painter.js";
import { PALETTES } from "./palette.js";
import { haystack, house, type Roof, rampart, shed, tower, tree, wagon } from "./roofs.js";

/** In the order of painting, with the height that sets the length of each shadow. */
const STYLES: Record<Structure["kind"], { roof: Roof; tall: number }> = {
  haystack: { roof: haystack, tall: 18 },
  wagon: { roof: wagon, tall: 18 },
  shed: { roof: shed, tall: 26 },
  rampart: { roof: rampart, tall: 30 },
  house: { roof: house, tall: 40 },
  tree: { roof: tree, tall: 30 },
  tower: { roof: tower, tall: 62 },
};

function footprint({ x, y, width, height, angle, isRound }: Structure): Path2D {
  const outline = new Path2D();
  if (isRound) outline.arc(0, 0, width / 2, 0, 2 * Math.PI);
  else outline.rect(-width / 2, -height / 2, width, height);
  const placed = new Path2D();
  placed.addPath(outline, new DOMMatrix().translate(x, y).rotate((angle * 180) / Math.PI));
  return placed;
}

function paintShadows(painter: Painter, structures: Structure[]): void {
  const { sun, shadow } = painter.palette;
  // One path, filled once, so that shadows do not darken where they overlap.
  const shadows = new Path2D();
  for (const structure of structures) {
    const outline = footprint(structure);
    for (const width of [22, 12, 5]) painter.line("rgb(20 18 30 / 7%)", width, outline);
    for (let up = 0; up <= STYLES[structure.kind].tall; up += 1) {
      shadows.addPath(outline, new DOMMatrix().translate(sun.x * up, sun.y * up));
    }
  }
  painter.context.fillStyle = shadow;
  painter.context.fill(shadows);
}

/** Everything in a level that never changes, as one picture with `scale` pixels to a unit. */
export function paintScenery(level: Level, scale: number): HTMLCanvasElement {
  const context = createContext(Math.round(level.width * scale), Math.round(level.height * scale));
  const painter = new Painter(context, PALETTES[level.season]);
  context.scale(scale, scale);
  paintGround(painter, level);
  paintShadows(painter, level.structures);
  for (const [kind, { roof }] of Object.entries(STYLES)) {
    for (const structure of level.structures.filter((candidate) => candidate.kind === kind)) {
      const { x, y, width, height } = structure;
      const angle = structure.angle + (height > width ? Math.PI / 2 : 0);
      painter.apart(() => {
        context.translate(x, y);
        context.rotate(angle);
        roof(painter, { ...structure, angle, width: Math.max(width, height), height: Math.min(width, height) });
      });
    }
  }
  return context.canvas;
}
