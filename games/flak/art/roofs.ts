import type { Structure } from "../rules/level.js";
import { type Painter, pathThrough } from "./painter.js";

/** Every painter here works in the structure's own frame, with its longer side along x. */
export type Roof = (painter: Painter, structure: Structure) => void;

const OUTLINE = "rgb(30 18 14 / 70%)";

/** The wash over a slope that falls toward `angle` in the world: warm when it faces the sun, cool when not. */
function lightOn({ palette }: Painter, angle: number): string {
  const away = Math.cos(angle - Math.atan2(palette.sun.y, palette.sun.x));
  return away > 0 ? `rgb(24 22 60 / ${away * 0.46})` : `rgb(255 226 170 / ${-away * 0.26})`;
}

/** Rows of tiles on the slope that falls toward +y, from a ridge of half-length `ridge` at y = `top`. */
function slope(
  painter: Painter,
  colour: string,
  face: { eave: number; ridge: number; top: number; depth: number },
): void {
  const { eave, ridge, top, depth } = face;
  const { snow } = painter.palette;
  painter.context.clip(pathThrough(-ridge, top, ridge, top, eave, top + depth, -eave, top + depth));
  painter.rectangle(colour, -eave, top, 2 * eave, depth);
  for (let y = top + depth - 7, row = 0; y > top - 7; y -= 7, row++) {
    for (let x = -eave - (row % 2) * 4; x < eave; x += 8) {
      painter.rectangle(painter.pick(["#ffffff1c", "#00000016", "#ffffff0a", "#00000006"]), x, y, 7.2, 7);
    }
    painter.rectangle("#00000038", -eave, y + 6, 2 * eave, 1.2);
  }
  if (!snow) return;
  for (let x = -eave; x < eave + 8; x += 7) {
    painter.line(snow, 15, pathThrough(x, top, x, top + depth * painter.between(0.35, 0.56)));
  }
}

function chimney(painter: Painter, x: number, y: number, angle: number): void {
  const { sun, shadow } = painter.palette;
  const fall = Math.atan2(sun.y, sun.x) - angle;
  painter.line(shadow, 11, pathThrough(x, y, x + 12 * Math.cos(fall), y + 12 * Math.sin(fall)));
  painter.rectangle("#4a2c22", x - 6.5, y - 6.5, 13, 13);
  painter.rectangle("#c9b499", x - 5.5, y - 5.5, 11, 11);
  painter.rectangle("#201714", x - 3, y - 3, 6, 6);
}

export const house: Roof = (painter, { width, height, angle }) => {
  const [long, short] = [width / 2, height / 2];
  const colour = painter.pick(painter.palette.roofs);
  const ridge = long - short * painter.pick([0.55, 0.9]);
  const side = { eave: long, ridge, top: 0, depth: short };
  const hip = { eave: short, ridge: 0, top: ridge, depth: long - ridge };
  [side, hip, side, hip].forEach((face, quarter) => {
    painter.apart(() => {
      painter.context.rotate((quarter * Math.PI) / 2);
      slope(painter, colour, face);
      if (face === side && long > 60) {
        for (const x of [-0.3 * long, 0.3 * long]) {
          painter.rectangle("#e3d6bd", x - 6, short * 0.48, 12, 14);
          painter.rectangle("#35536b", x - 4.5, short * 0.48 + 1.5, 9, 11);
        }
      }
      painter.rectangle(lightOn(painter, angle + ((quarter + 1) * Math.PI) / 2), -width, 0, 2 * width, width);
    });
  });
  const ridges = pathThrough(-long, -short, -ridge, 0, ridge, 0, long, -short);
  ridges.addPath(pathThrough(-long, short, -ridge, 0, ridge, 0, long, short));
  painter.line("#00000030", 4, ridges);
  painter.line(painter.palette.snow ?? colour, 2.4, ridges);
  painter.line("#ffffff40", 1, ridges);
  painter.line(OUTLINE, 1.5, new Path2D(`M${-long} ${-short}h${width}v${height}h${-width}z`));
  chimney(painter, painter.pick([-0.7, 0.7]) * ridge, painter.pick([-9, 9]), angle);
};

/** A low-pitched roof of ribbed sheets. */
function sheetRoof(colours: string[], ribs: number): Roof {
  return (painter, { width, height, angle }) => {
    const [left, top] = [-width / 2, -height / 2];
    painter.rectangle(OUTLINE, left - 1, top - 1, width + 2, height + 2);
    painter.rectangle(painter.pick(colours), left, top, width, height);
    painter.context.clip(new Path2D(`M${left} ${top}h${width}v${height}h${-width}z`));
    for (let x = left; x < width / 2; x += ribs) {
      painter.rectangle("#00000030", x, top, 1.4, height);
      painter.rectangle("#ffffff22", x + 1.4, top, 1.2, height);
      painter.stain(painter.palette.snow ?? "#7d4526", x, painter.between(top, -top), painter.between(3, height / 3));
    }
    painter.rectangle(lightOn(painter, angle - Math.PI / 2), left, top, width, -top);
    painter.rectangle(lightOn(painter, angle + Math.PI / 2), left, 0, width, -top);
    painter.rectangle("#00000050", left, -2.5, width, 6);
    painter.rectangle("#b9b3a4", left, -2.5, width, 4);
  };
}

export const shed = sheetRoof(["#6f8482", "#87908c", "#7b6a55"], 5);
export const wagon = sheetRoof(["#8c3f2c", "#48604f", "#9a6a35", "#4d5c6e"], 16);

export const rampart: Roof = (painter, { width, height }) => {
  const [left, top] = [-width / 2, -height / 2];
  painter.rectangle("#343842", left - 1, top - 1, width + 2, height + 2);
  painter.rectangle("#6f7480", left, top + 9, width, height - 18);
  for (let x = left; x < width / 2 - 12; x += 18) {
    painter.stain(painter.palette.snow ?? "#9c9a90", x + 9, painter.between(-3, 3), 14);
    for (const y of [top, -top - 8]) {
      painter.rectangle("#7c818c", x, y + 1, 18, 6);
      painter.rectangle("#4b505c", x + 2, y + 1, 12, 8);
      painter.rectangle("#b4b8c0", x + 1, y, 11, 7.5);
    }
  }
};

/** A cone of `facets` slopes, with rings for its courses. */
function cone(painter: Painter, { width, angle }: Structure, colour: string, facets: number): void {
  const { context, palette } = painter;
  const radius = width / 2;
  painter.disc(OUTLINE, 0, 0, radius + 1);
  for (let ring = radius; ring > 2; ring -= 6) {
    painter.disc(colour, 0, 0, ring);
    painter.disc("#00000030", 0, 0, Math.max(0, ring - 4.8));
  }
  if (palette.snow) painter.disc(palette.snow, 0, 0, radius * 0.45);
  for (let facet = 0; facet < facets; facet++) {
    const [from, to] = [facet, facet + 1].map((edge) => (edge * 2 * Math.PI) / facets);
    context.fillStyle = lightOn(painter, angle + (from + to) / 2);
    context.beginPath();
    context.moveTo(0, 0);
    context.arc(0, 0, radius, from, to);
    context.fill();
  }
}

export const tower: Roof = (painter, structure) => {
  cone(painter, structure, painter.pick(["#4f8a7b", "#56667c"]), 10);
  painter.disc("#3a2c14", 0.6, 0.6, 4);
  painter.disc("#f0c552", 0, 0, 3);
};

export const haystack: Roof = (painter, structure) => cone(painter, structure, "#dcb250", 28);

export const tree: Roof = (painter, { width }) => {
  const { foliage, sun } = painter.palette;
  // Each layer of leaves is smaller and lighter than the last, and leans further toward the sun.
  painter.pick(foliage).forEach((colour, layer) => {
    const reach = (width / 2) * (0.86 - layer * 0.14);
    if (layer === 0) painter.disc(colour, 0, 0, reach);
    for (let clump = 0; clump < 26; clump++) {
      const turn = clump * 2.4;
      const out = reach * (layer === 0 ? 1 : Math.sqrt(painter.between(0.05, 1)));
      const size = width * painter.between(0.09, 0.15) * (1 - layer * 0.2);
      painter.disc(colour, out * Math.cos(turn) - sun.x * layer * 3, out * Math.sin(turn) - sun.y * layer * 3, size);
    }
  });
};
