// Seeded shapes, each with its model for the reference.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { add, modelOf, mul, ringModel, size, unit } from "./reference.js";

export const toVector = (dimensions, [x, y, z]) => (dimensions === 2 ? { x, y } : { x, y, z });
export const toArray = ({ x, y, z = 0 }) => [x, y, z];
const vectors = (dimensions, list) => list.map((point) => toVector(dimensions, point));

export function anyPoint(random, dimensions, extent) {
  return [random.around(extent), random.around(extent), dimensions === 3 ? random.around(extent) : 0];
}

export function star(random, corners, reach) {
  return Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * (index + random.between(0, 0.8))) / corners;
    return mul([Math.cos(angle), Math.sin(angle), 0], reach * random.between(0.15, 1));
  });
}

/** A closed, lumpy ball, as flat positions and indices. */
export function lump(random, rings, sectors, stretch = [30, 10, 15]) {
  const positions = [0, stretch[1], 0, 0, -stretch[1], 0];
  const indices = [];
  const at = (ring, sector) => (ring < 0 ? 0 : ring === rings ? 1 : 2 + ring * sectors + (sector % sectors));
  for (let ring = 0; ring <= rings; ring++) {
    for (let sector = 0; sector < sectors; sector++) {
      const [down, round] = [(Math.PI * (ring + 1)) / (rings + 1), (2 * Math.PI * sector) / sectors];
      const direction = [Math.sin(down) * Math.cos(round), Math.cos(down), Math.sin(down) * Math.sin(round)];
      const bulge = random.between(0.6, 1);
      if (ring < rings) positions.push(...direction.map((value, axis) => value * bulge * stretch[axis]));
      // At the poles, half of these have no area.
      indices.push(at(ring - 1, sector), at(ring, sector), at(ring, sector + 1));
      indices.push(at(ring - 1, sector), at(ring, sector + 1), at(ring - 1, sector + 1));
    }
  }
  return { positions, indices };
}

const chunks = (list, length) =>
  Array.from({ length: list.length / length }, (_, at) => list.slice(at * length, (at + 1) * length));
const ring = (corners) => ({ shape: flat.polygon(vectors(2, corners)), model: ringModel(corners) });
const soup = (triangles) => ({ shape: solid.mesh(triangles.flat(2)), model: modelOf(triangles) });
const rectangle = (x0, y0, x1, y1) => [
  [x0, y0, 0],
  [x1, y0, 0],
  [x1, y1, 0],
  [x0, y1, 0],
];

function ball(make, radius) {
  const distance = (point) => Math.abs(size(point) - radius);
  const model = { corners: [[0, radius, 0]], reach: radius, distance, contains: (point) => size(point) < radius };
  return { shape: make(radius), model };
}

function capsule(random, make) {
  const [radius, half] = [random.between(0.5, 15), random.pick([0, 0.01, 20])];
  const toAxis = ([x, y, z]) => Math.hypot(x, Math.max(0, Math.abs(y) - half), z);
  const corners = [
    [0, half + radius, 0],
    [radius, half, 0],
    [-radius, -half, 0],
  ];
  const distance = (point) => Math.abs(toAxis(point) - radius);
  const model = { corners, reach: half + radius, distance, contains: (point) => toAxis(point) < radius };
  return { shape: make(radius, 2 * half), model };
}

function cloud(random, dimensions, make) {
  const corners = Array.from({ length: random.whole(1, 20) }, () => anyPoint(random, dimensions, 30));
  return { shape: make(vectors(dimensions, corners)), model: modelOf(corners.map((corner) => [corner])), bare: true };
}

export const SHAPES = {
  circle: (random) => ball(flat.circle, random.between(0.5, 30)),
  "2D box": (random) => {
    const [x, y] = [random.between(1, 30), random.pick([0, 1e-7, 4, 30])];
    return { shape: flat.box(2 * x, 2 * y), model: ringModel(rectangle(-x, -y, x, y)) };
  },
  "concave polygon": (random) => {
    const shift = anyPoint(random, 2, random.pick([0, 50]));
    const corners = star(random, random.whole(3, 24), 40).map((corner) => add(corner, shift));
    return ring(random.chance(0.5) ? corners : corners.toReversed());
  },
  "self-touching polygon": (random) => {
    // A square with a hole, joined to the outside by a cut of no width, and with a repeated point.
    const [outer, inner] = [30, random.between(5, 29)].map((half) => rectangle(-half, -half, half, half));
    return ring([...outer, outer[0], outer[0], inner[0], ...inner.toReversed()]);
  },
  "sliver polygon": (random) =>
    ring([
      [-30, 0, 0],
      [30, 0, 0],
      [random.around(40), random.pick([1e-3, 1e-9]), 0],
    ]),
  polyline: (random) => {
    const corners = Array.from({ length: random.whole(2, 18) }, () => anyPoint(random, 2, 30));
    return {
      shape: flat.polyline(vectors(2, corners)),
      model: modelOf(corners.slice(1).map((end, index) => [corners[index], end])),
    };
  },
  "2D point cloud": (random) => cloud(random, 2, flat.pointCloud),
  tiles: (random) => {
    const [columns, rows, tileWidth, tileHeight] = [random.whole(1, 6), random.whole(1, 6), random.pick([8, 7.3]), 10];
    const cells = Array.from({ length: columns * rows }, (_, index) => index === 0 || random.chance(0.3));
    const squares = cells.flatMap((isSolid, index) => {
      const [x, y] = [index % columns, Math.floor(index / columns)];
      return isSolid
        ? [ringModel(rectangle(x * tileWidth, y * tileHeight, (x + 1) * tileWidth, (y + 1) * tileHeight))]
        : [];
    });
    const model = modelOf(
      squares.flatMap((square) => square.pieces),
      (point) => squares.some((square) => square.contains(point)),
    );
    return { shape: flat.tiles({ columns, rows, tileWidth, tileHeight, solid: cells }), model };
  },
  "2D capsule": (random) => capsule(random, flat.capsule),
  "3D capsule": (random) => capsule(random, solid.capsule),
  sphere: (random) => ball(solid.sphere, random.between(0.5, 30)),
  "3D box": (random) => {
    const half = [random.between(1, 30), random.pick([1e-7, 4, 30]), random.between(1, 30)];
    const beyond = (point) => point.map((value, axis) => Math.abs(value) - half[axis]);
    const contains = (point) => Math.max(...beyond(point)) < 0;
    const distance = (point) =>
      contains(point) ? -Math.max(...beyond(point)) : size(beyond(point).map((value) => Math.max(0, value)));
    return {
      shape: solid.box(...mul(half, 2)),
      model: { corners: [half, mul(half, -1)], reach: size(half), distance, contains },
    };
  },
  "closed mesh": (random) => {
    const { positions, indices } = lump(random, 2, 5);
    const corners = chunks(positions, 3);
    return {
      shape: solid.mesh(positions, indices),
      model: modelOf(
        chunks(
          indices.map((index) => corners[index]),
          3,
        ),
      ),
    };
  },
  "triangle soup": (random) =>
    soup(Array.from({ length: random.whole(1, 14) }, () => [0, 1, 2].map(() => anyPoint(random, 3, 30)))),
  "sliver mesh": (random) => {
    const [a, b] = [anyPoint(random, 3, 30), anyPoint(random, 3, 30)];
    const apex = add(mul(add(a, b), 0.5), mul(unit(anyPoint(random, 3, 1)), random.pick([0, 1e-5, 1e-2])));
    return soup([
      [a, b, apex],
      [a, a, a],
      [a, b, b],
    ]);
  },
  "3D point cloud": (random) => cloud(random, 3, solid.pointCloud),
  plane: () => ({
    shape: solid.plane(),
    model: {
      corners: [[0, 0, 0]],
      reach: Infinity,
      distance: (point) => Math.abs(point[1]),
      contains: (point) => point[1] < 0,
    },
  }),
};
