import type { Contact, Path } from "../collision/contact.js";
import { Edge, type EdgeVisitor, type Outline, sweepEdge } from "../collision/edge.js";
import { type NearTile, OUTSIDE } from "../collision/geometry.js";
import { clamp } from "../math/angles.js";
import { Vec } from "../math/vec.js";

const edge = new Edge();

/** The sides of a tile: the step to the neighbour beyond each, then its two corners. */
const SIDES = [
  [0, -1, 0, 0, 1, 0],
  [1, 0, 1, 0, 1, 1],
  [0, 1, 1, 1, 0, 1],
  [-1, 0, 0, 1, 0, 0],
];

/** The outline of a tile map: the sides of solid tiles that face empty ones. */
export class TileGrid implements Outline {
  readonly isThin = false;
  readonly columns: number;
  readonly rows: number;
  readonly tileWidth: number = 0;
  readonly tileHeight: number = 0;
  readonly solid: Uint8Array;

  constructor(columns: number, rows: number, tileWidth: number, tileHeight: number, solid: Uint8Array) {
    this.columns = columns;
    this.rows = rows;
    this.tileWidth = tileWidth;
    this.tileHeight = tileHeight;
    this.solid = solid;
  }

  isSolid(column: number, row: number): boolean {
    return (
      column >= 0 && column < this.columns && row >= 0 && row < this.rows && this.solid[row * this.columns + column] > 0
    );
  }

  sweep(path: Path, contact: Contact): boolean {
    return this.visitEdges(path, contact, sweepEdge);
  }

  primitiveAt({ x, y }: Vec): number {
    const column = Math.floor(x / this.tileWidth) | 0;
    const row = Math.floor(y / this.tileHeight) | 0;
    return this.isSolid(column, row) ? row * this.columns + column : OUTSIDE;
  }

  surfacePoints(): number[] {
    return [];
  }

  tilesNear(centre: Vec, radius: number, most: number): NearTile[] {
    const { columns, rows, tileWidth, tileHeight } = this;
    const found: NearTile[] = [];
    // A tile whose far side is just in reach counts too.
    const [left, top] = [
      Math.floor((centre.x - radius) / tileWidth) - 1,
      Math.floor((centre.y - radius) / tileHeight) - 1,
    ];
    for (let row = Math.max(0, top); row < rows && row * tileHeight <= centre.y + radius; row++) {
      for (let column = Math.max(0, left); column < columns && column * tileWidth <= centre.x + radius; column++) {
        if (!this.isSolid(column, row)) continue;
        const x = clamp(centre.x, column * tileWidth, (column + 1) * tileWidth);
        const point = new Vec().set(x, clamp(centre.y, row * tileHeight, (row + 1) * tileHeight), 0);
        const distance = point.distanceTo(centre);
        if (distance <= radius) found.push({ primitive: row * columns + column, point, distance });
        if (found.length > most) throw new RangeError(`overlap: radius must take in at most ${most} solid tiles`);
      }
    }
    return found;
  }

  /** Walks the rows in the order that the path meets them, and in each the columns that it can reach there. */
  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor): boolean {
    const { columns, rows, tileWidth, tileHeight, solid } = this;
    const { x, y } = path.start;
    const { x: dx, y: dy } = path.travel;
    const pad = path.radius + 4 * path.slack;
    const top = Math.min(rows, Math.max(0, Math.floor((y + Math.min(dy, 0) - pad) / tileHeight))) | 0;
    const bottom = Math.max(-1, Math.min(rows - 1, Math.floor((y + Math.max(dy, 0) + pad) / tileHeight))) | 0;
    let found = false;

    for (let rowsDone = 0; rowsDone <= bottom - top; rowsDone++) {
      const row = dy < 0 ? bottom - rowsDone : top + rowsDone;
      const atTop = dy === 0 ? 0 : (row * tileHeight - pad - y) / dy;
      const atBottom = dy === 0 ? 1 : ((row + 1) * tileHeight + pad - y) / dy;
      const enters = Math.max(0, Math.min(atTop, atBottom));
      const leaves = Math.min(contact.fraction, Math.max(atTop, atBottom));
      if (enters > contact.fraction) break;
      const left =
        Math.min(columns, Math.max(0, Math.floor((x + Math.min(dx * enters, dx * leaves) - pad) / tileWidth))) | 0;
      const right =
        Math.max(-1, Math.min(columns - 1, Math.floor((x + Math.max(dx * enters, dx * leaves) + pad) / tileWidth))) | 0;

      for (let columnsDone = 0; columnsDone <= right - left; columnsDone++) {
        const column = dx < 0 ? right - columnsDone : left + columnsDone;
        if (solid[row * columns + column] === 0) continue;
        const gap = dx < 0 ? x - (column + 1) * tileWidth : column * tileWidth - x;
        if (gap - pad > Math.abs(dx) * contact.fraction) break;
        if (this.#visitSides(column, row, path, contact, visit)) found = true;
      }
    }
    return found;
  }

  #visitSides(column: number, row: number, path: Path, contact: Contact, visit: EdgeVisitor): boolean {
    const { tileWidth, tileHeight } = this;
    let found = false;
    for (let index = 0; index < SIDES.length; index++) {
      const side = SIDES[index];
      if (this.isSolid(column + side[0], row + side[1])) continue;
      edge.a.x = (column + side[2]) * tileWidth;
      edge.a.y = (row + side[3]) * tileHeight;
      edge.b.x = (column + side[4]) * tileWidth;
      edge.b.y = (row + side[5]) * tileHeight;
      edge.primitive = row * this.columns + column;
      if (visit(path, edge, contact)) found = true;
    }
    return found;
  }
}
