import type { Vector } from "../../2d/index.js";

/** A closed loop of points. The last is joined to the first. */
type Ring = readonly Vector[];

interface Edge {
  readonly from: Vector;
  readonly to: Vector;
}

/** Points nearer than this to each other, or to an edge, are taken to touch. In pixels. */
const TOUCHING = 1e-7;
/** How far to each side of an edge we look to see which side is solid. */
const PROBE = 1e-5;

/**
 * Cuts holes from a polygon. The holes may overlap each other and the polygon's rim, and may split the polygon.
 * Returns one polygon for each piece that is left.
 */
export function polygonDifference(outline: Ring, holes: readonly Ring[]): Vector[][] {
  const regions = [outline, ...holes].map((ring) => new Region(ring));
  const [solid, ...cuts] = regions;
  const isSolid = (x: number, y: number): boolean => solid.contains(x, y) && !cuts.some((cut) => cut.contains(x, y));
  const boundary = regions.flatMap((region) => {
    const neighbours = regions.filter((other) => other.isNear(region));
    return region.edges.flatMap((edge) => splitEdge(edge, neighbours)).flatMap((edge) => orient(edge, isSolid));
  });
  const rings = linkIntoRings(boundary);
  return bridgeHoles(
    rings.filter((ring) => areaOf(ring) > 0),
    rings.filter((ring) => areaOf(ring) < 0),
  );
}

/** Twice a ring's area, which is above 0 if the ring runs clockwise on the screen. */
export function areaOf(ring: Ring): number {
  return edgesOf(ring).reduce((sum, { from, to }) => sum + from.x * to.y - to.x * from.y, 0);
}

/** The inside of a ring, with its bounds for quick rejection. */
class Region {
  readonly edges: Edge[];
  readonly #min = { x: Infinity, y: Infinity };
  readonly #max = { x: -Infinity, y: -Infinity };

  constructor(ring: Ring) {
    this.edges = edgesOf(ring).filter(({ from, to }) => distance(from, to) > TOUCHING);
    for (const { x, y } of ring) {
      this.#min.x = Math.min(this.#min.x, x - PROBE);
      this.#min.y = Math.min(this.#min.y, y - PROBE);
      this.#max.x = Math.max(this.#max.x, x + PROBE);
      this.#max.y = Math.max(this.#max.y, y + PROBE);
    }
  }

  isNear(other: Region): boolean {
    return (
      this.#min.x < other.#max.x &&
      other.#min.x < this.#max.x &&
      this.#min.y < other.#max.y &&
      other.#min.y < this.#max.y
    );
  }

  /** By the even-odd rule. */
  contains(x: number, y: number): boolean {
    if (x < this.#min.x || x > this.#max.x || y < this.#min.y || y > this.#max.y) return false;
    let isInside = false;
    for (const edge of this.edges) if (edge.from.y > y !== edge.to.y > y && x < xAt(edge, y)) isInside = !isInside;
    return isInside;
  }
}

/** Cuts an edge wherever another crosses it or ends on it. */
function splitEdge({ from, to }: Edge, regions: readonly Region[]): Edge[] {
  const length = distance(from, to);
  const [alongX, alongY] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const ahead = ({ x, y }: Vector): number => (x - from.x) * alongX + (y - from.y) * alongY;
  const aside = ({ x, y }: Vector): number => (y - from.y) * alongX - (x - from.x) * alongY;
  const cuts: number[] = [];
  for (const { edges } of regions) {
    for (const other of edges) {
      const first = aside(other.from);
      const second = aside(other.to);
      if (Math.abs(first) < TOUCHING) cuts.push(ahead(other.from));
      else if (first * second < 0) cuts.push((ahead(other.from) * second - ahead(other.to) * first) / (second - first));
    }
  }
  const stops = [0, ...cuts.filter((cut) => cut > TOUCHING && cut < length - TOUCHING).sort((a, b) => a - b), length];
  const pointAt = (stop: number): Vector =>
    stop === length ? to : { x: from.x + stop * alongX, y: from.y + stop * alongY };
  return stops
    .slice(1)
    .flatMap((stop, index) =>
      stop - stops[index] > TOUCHING ? { from: pointAt(stops[index]), to: pointAt(stop) } : [],
    );
}

/** Keeps an edge only if just one of its sides is solid, and turns it so that it runs clockwise round the solid. */
function orient({ from, to }: Edge, isSolid: (x: number, y: number) => boolean): Edge[] {
  const scale = PROBE / distance(from, to);
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  const [rightX, rightY] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
  const isRightSolid = isSolid(x + rightX, y + rightY);
  if (isRightSolid === isSolid(x - rightX, y - rightY)) return [];
  return [isRightSolid ? { from, to } : { from: to, to: from }];
}

/** Joins edges end to start. Where two rings share an edge it is given twice, and is used once. */
function linkIntoRings(edges: readonly Edge[]): Vector[][] {
  const vertexAt = vertexWelder();
  const exits = new Map<Vector, Set<Vector>>();
  for (const edge of edges) {
    const [from, to] = [vertexAt(edge.from), vertexAt(edge.to)];
    if (from !== to) exits.set(from, (exits.get(from) ?? new Set<Vector>()).add(to));
  }
  const rings: Vector[][] = [];
  for (const [start, firstSteps] of exits) {
    while (firstSteps.size > 0) {
      const ring: Vector[] = [];
      let point: Vector | undefined = start;
      while (point && (point !== start || ring.length === 0)) {
        ring.push(point);
        const steps: Set<Vector> | undefined = exits.get(point);
        point = steps?.values().next().value;
        if (point) steps?.delete(point);
      }
      rings.push(ring);
    }
  }
  return rings;
}

/** Returns a function that gives one object for all the points that differ only by rounding. */
function vertexWelder(): (point: Vector) => Vector {
  const byColumn = new Map<number, Vector[]>();
  return (point) => {
    const column = Math.round(point.x);
    for (let near = column - 1; near <= column + 1; near++) {
      const known = byColumn.get(near)?.find((other) => distance(other, point) < PROBE);
      if (known) return known;
    }
    byColumn.get(column)?.push(point) ?? byColumn.set(column, [point]);
    return point;
  };
}

/**
 * Joins each hole to the ring around it by a slit of no width, because a polygon is a single ring. The slit runs right
 * from the hole's rightmost corner to the first edge, so it lies in the solid. Holes further right are joined first.
 */
function bridgeHoles(rims: Vector[][], holes: readonly Ring[]): Vector[][] {
  const fromRightmost = holes.map((hole) => {
    const start = hole.reduce((best, { x }, index) => (x > hole[best].x ? index : best), 0);
    return [...hole.slice(start), ...hole.slice(0, start + 1)];
  });
  for (const hole of fromRightmost.sort((first, second) => second[0].x - first[0].x)) {
    const { x, y } = hole[0];
    let nearest = { x: Infinity, rim: -1, edge: -1 };
    for (const [rim, ring] of rims.entries()) {
      ring.forEach((from, edge) => {
        const to = ring[(edge + 1) % ring.length];
        // Only an edge that runs down has the solid on its left on the screen.
        const hit = from.y <= y && y <= to.y && from.y < to.y ? xAt({ from, to }, y) : Infinity;
        if (hit > x - PROBE && hit < nearest.x) nearest = { x: hit, rim, edge };
      });
    }
    const [ring, door] = [rims[nearest.rim], { x: nearest.x, y }];
    if (ring)
      rims[nearest.rim] = ring.slice(0, nearest.edge + 1).concat(door, hole, door, ring.slice(nearest.edge + 1));
  }
  return rims;
}

function edgesOf(ring: Ring): Edge[] {
  return ring.map((from, index) => ({ from, to: ring[(index + 1) % ring.length] }));
}

function xAt({ from, to }: Edge, y: number): number {
  return from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
}

function distance(first: Vector, second: Vector): number {
  return Math.hypot(second.x - first.x, second.y - first.y);
}
