import type { Vector } from "gunnery/2d";
import type { Ground, Level } from "../rules/level.js";
import { tileCentre } from "../rules/town.js";
import { type Painter, pathThrough } from "./painter.js";

type Patch = (painter: Painter, level: Level, centres: Vector[]) => void;

/** The ground at a point. Beyond the map it goes on as it is at the edge. */
function groundAt({ ground, columns, tileSize, width, height }: Level, x: number, y: number): Ground {
  const cell = (value: number, size: number): number => Math.floor(Math.min(size - 1, Math.max(0, value)) / tileSize);
  return ground[cell(y, height) * columns + cell(x, width)];
}

/** Lines between neighbouring tiles of the given kinds. Stroked thickly, they turn a staircase into a smooth band. */
function network(level: Level, centres: Vector[], kinds: Ground[]): Path2D {
  const path = new Path2D();
  const steps = [-level.tileSize, 0, level.tileSize];
  for (const { x, y } of centres) {
    for (const [across, down] of steps.flatMap((across) => steps.map((down) => [across, down]))) {
      if (!kinds.includes(groundAt(level, x + across, y + down))) continue;
      path.moveTo(x, y);
      path.lineTo(x + across, y + down);
    }
  }
  return path;
}

/** Calls `paint` at `count` random points of each tile. */
function scatter(painter: Painter, centres: Vector[], count: number, paint: (x: number, y: number) => void): void {
  for (const { x, y } of centres) {
    for (let left = count; painter.between(0, 1) < left; left--) {
      paint(x + painter.between(-16, 16), y + painter.between(-16, 16));
    }
  }
}

const grass: Patch = (painter, level, centres) => {
  const { grass, litter, snow } = painter.palette;
  painter.rectangle(grass[1], 0, 0, level.width, level.height);
  scatter(painter, centres, 0.2, (x, y) => painter.stain(painter.pick(grass), x, y, painter.between(30, 110)));
  scatter(painter, centres, snow ? 0.4 : 4, (x, y) => {
    painter.line(
      `${painter.pick(grass)}b0`,
      1.1,
      pathThrough(x - 2.5, y - 4, x, y, x + 0.5, y - 5, x, y, x + 3, y - 3),
    );
  });
  scatter(painter, centres, 0.14, (x, y) => {
    const colour = painter.pick(litter);
    scatter(painter, [{ x, y }], 6, (x, y) => painter.disc(colour, x, y, painter.between(0.7, 1.5)));
  });
};

const field: Patch = (painter, _, centres) => {
  const [furrow, crop, tips] = painter.palette.field;
  for (const { x, y } of centres) painter.stain(painter.palette.grass[0], x, y, 38);
  for (const { x, y } of centres) painter.rectangle(furrow, x - 16.5, y - 16.5, 33, 33);
  for (const { x, y } of centres) {
    for (let row = -14; row < 16; row += 8) {
      painter.line(
        crop,
        5,
        pathThrough(x - painter.between(16, 21), y + row + 2, x + painter.between(16, 21), y + row + 2),
      );
    }
  }
  scatter(painter, centres, 0.4, (x, y) => painter.stain(painter.pick([furrow, tips]), x, y, painter.between(14, 36)));
  scatter(painter, centres, 26, (x, y) => {
    painter.rectangle(painter.pick([tips, tips, crop]), x, 8 * Math.round(y / 8) + painter.between(0, 3), 1.3, 3.5);
  });
};

const dirt: Patch = (painter, level, centres) => {
  const { dirt } = painter.palette;
  const road = network(level, centres, ["dirt", "rails", "bridge", "cobbles"]);
  painter.line(`${dirt[0]}38`, 52, road);
  painter.line(`${dirt[0]}90`, 42, road);
  scatter(painter, centres, 3, (x, y) => painter.disc(`${dirt[1]}90`, x, y, painter.between(5, 12)));
  painter.line(dirt[1], 34, road);
  scatter(painter, centres, 1.2, (x, y) => painter.stain(painter.pick(dirt), x, y, painter.between(10, 26)));
  scatter(painter, centres, 7, (x, y) => painter.disc(painter.pick(dirt), x, y, painter.between(0.5, 1.7)));
};

const water: Patch = (painter, level, centres) => {
  const [deep, shallow, glint] = painter.palette.water;
  const river = network(level, centres, ["water", "bridge"]);
  painter.line(`${painter.palette.bank}70`, 58, river);
  painter.line(painter.palette.bank, 47, river);
  painter.line(glint, 38, river);
  painter.line(shallow, 35, river);
  painter.line(`${deep}80`, 28, river);
  painter.line(deep, 19, river);
  scatter(painter, centres, 1, (x, y) => {
    painter.line(`${glint}60`, 1.2, new Path2D(`M${x - 6} ${y}q3 2.5 6 0t6 0`));
  });
};

const cobbles: Patch = (painter, _, centres) => {
  const { cobbles, mortar, dirt, snow } = painter.palette;
  for (const { x, y } of centres) painter.rectangle(dirt[0], x - 20, y - 20, 40, 40);
  for (const { x, y } of centres) painter.rectangle(cobbles[2], x - 19, y - 19, 38, 38);
  for (const { x, y } of centres) painter.rectangle(mortar, x - 16.5, y - 16.5, 33, 33);
  for (const { x, y } of centres) {
    for (let stone = 0; stone < 24; stone++) {
      const row = Math.floor(stone / 4);
      const left = x - 17 + (stone % 4) * 8 + (row % 2) * 3;
      painter.rectangle(painter.pick(cobbles), left, y - 15.5 + (row * 16) / 3, 7, 4.4);
    }
  }
  scatter(painter, centres, snow ? 0.5 : 0.14, (x, y) => {
    painter.stain(snow ?? painter.pick(dirt), x, y, painter.between(16, 48));
  });
};

const rails: Patch = (painter, _, centres) => {
  for (const { x, y } of centres) painter.rectangle("#5f5852", x - 16, y - 18, 32.5, 36);
  scatter(painter, centres, 30, (x, y) => painter.disc(painter.pick(["#7d756c", "#4a4541"]), x, y, 1.1));
  for (const { x, y } of centres) {
    for (const sleeper of [-14, -3.3, 7.3]) painter.rectangle("#3f2f24", x + sleeper, y - 15, 5, 30);
    for (const rail of [-10, 8]) {
      painter.rectangle("#26221f", x - 16, y + rail, 32.5, 3.6);
      painter.rectangle("#c2bcb2", x - 16, y + rail, 32.5, 1.8);
    }
  }
};

const bridge: Patch = (painter, level, centres) => {
  const span = ({ x, y }: Vector, across: number, down: number): number =>
    [-4, -3, -2, -1, 1, 2, 3, 4].filter((step) => groundAt(level, x + step * across, y + step * down) === "bridge")
      .length;
  for (const { x, y } of centres) painter.rectangle(painter.palette.shadow, x - 10, y - 8, 32, 32);
  for (const { x, y } of centres) painter.rectangle("#3d2c1e", x - 17, y - 17, 34, 34);
  for (const centre of centres) {
    // Planks lie across the longer way.
    const isUpright = span(centre, 32, 0) > span(centre, 0, 32);
    for (let plank = -15.6; plank < 16; plank += 8) {
      const wood = painter.pick(["#8a6844", "#967450", "#7d5d3d"]);
      if (isUpright) painter.rectangle(wood, centre.x + plank, centre.y - 16, 7, 32);
      else painter.rectangle(wood, centre.x - 16, centre.y + plank, 32, 7);
    }
    for (const side of [-1, 1]) {
      const [across, down] = isUpright ? [0, side] : [side, 0];
      if (groundAt(level, centre.x + 32 * across, centre.y + 32 * down) === "bridge") continue;
      const [x, y] = [centre.x + 14 * across, centre.y + 14 * down];
      const rail = pathThrough(x - 14 * down, y - 14 * across, x + 14 * down, y + 14 * across);
      painter.line("#3d2c1e", 7, rail);
      painter.line(painter.palette.snow ?? "#b8946a", 4, rail);
    }
  }
};

/** In the order of painting. */
const PATCHES: Record<Ground, Patch> = { grass, field, dirt, water, cobbles, rails, bridge };

export function paintGround(painter: Painter, level: Level): void {
  for (const [kind, paint] of Object.entries(PATCHES)) {
    const centres = level.ground.flatMap((ground, tile) => (ground === kind ? [tileCentre(level, tile)] : []));
    paint(painter, level, centres);
  }
}
