import { Vec, ZERO } from "../math/vec.js";
import { Contact, Path, sweepPoint } from "./contact.js";
import type { TileData } from "./tile-data.js";

export interface Bounds {
  readonly min: Vec;
  readonly max: Vec;
}

/** A solid tile, and its nearest point to some other. */
export interface NearTile {
  readonly primitive: number;
  readonly point: Vec;
  readonly distance: number;
}

/** What every shape answers, in its own frame. */
export interface Surface {
  /** It has two sides and no inside. */
  readonly isThin: boolean;
  /** If the path touches the surface sooner than `contact`, overwrites `contact` and returns true. */
  sweep(path: Path, contact: Contact, bounds: Bounds): boolean;
  /**
   * For a point within the bounds: the index of the primitive that contains it, or `OUTSIDE`. A solid with no
   * primitives gives 0.
   */
  primitiveAt(point: Vec): number;
  /** Flat xyz points on the shape, for finding its thin parts. */
  surfacePoints(): ArrayLike<number>;
  /** For a tile map: each solid tile within a distance of a point. It throws if they are more than `most`. */
  tilesNear?(centre: Vec, radius: number, most: number): NearTile[];
}

export const OUTSIDE = -1;

interface Traits {
  readonly convex?: boolean;
  readonly round?: boolean;
  readonly isPointsOnly?: boolean;
  readonly tiles?: TileData | undefined;
  /** How many edges, triangles or tiles it has. */
  readonly primitives?: number;
}

/**
 * A surface with its measurements. One class for all shapes, so that hot code sees one layout.
 * @opaque
 */
export class Geometry<Kind extends Surface = Surface> {
  readonly surface: Kind;
  readonly min: Vec;
  readonly max: Vec;
  /** The middle of the bounds. */
  readonly centre = new Vec();
  /** The furthest that it reaches from its origin. Infinite for a plane. */
  readonly reach: number = 0;
  /** The furthest that it reaches from its centre. */
  readonly radius: number = 0;
  /** About half the size of one primitive. A path much wider than this meets many at once, which is slow. */
  readonly detailSize: number = 0;
  readonly convex: boolean;
  /** Turning it changes nothing. */
  readonly round: boolean;
  /** It is only points, which a shell of no size cannot hit. */
  readonly isPointsOnly: boolean;
  /** What the game can change of it, without telling any world. */
  readonly tiles: TileData | undefined;
  /** How many edges, triangles or tiles it has. */
  readonly primitives: number;

  constructor(
    surface: Kind,
    min: Vec,
    max: Vec,
    { convex = false, round = false, isPointsOnly = false, tiles, primitives = 1 }: Traits = {},
  ) {
    this.surface = surface;
    this.min = min;
    this.max = max;
    this.convex = convex;
    this.round = round;
    this.isPointsOnly = isPointsOnly;
    this.tiles = tiles;
    this.primitives = primitives;
    const corner = new Vec().set(Math.max(-min.x, max.x), Math.max(-min.y, max.y), Math.max(-min.z, max.z));
    this.reach = round ? max.x : corner.length();
    this.radius = round ? max.x : min.distanceTo(max) / 2;
    this.detailSize = this.reach / (2 * Math.sqrt(primitives));
    if (this.reach < Infinity) this.centre.copy(min).add(max).scale(0.5);
  }

  /** Measures flat xyz points. */
  static around<Kind extends Surface>(surface: Kind, points: Float64Array, traits?: Traits): Geometry<Kind> {
    const min = new Vec().set(Infinity, Infinity, Infinity);
    const max = min.clone().negate();
    for (let at = 0; at < points.length; at += 3) {
      min.set(Math.min(min.x, points[at]), Math.min(min.y, points[at + 1]), Math.min(min.z, points[at + 2]));
      max.set(Math.max(max.x, points[at]), Math.max(max.y, points[at + 1]), Math.max(max.z, points[at + 2]));
    }
    return new Geometry(surface, min, max, traits);
  }
}

const widened = new Path();
const found = new Contact();

/** A circle or a sphere. */
export class Ball implements Surface {
  readonly isThin = false;
  radius = 0;

  constructor(radius: number) {
    this.radius = radius;
  }

  sweep(path: Path, contact: Contact): boolean {
    const { radius } = this;
    widened.copy(path).radius += radius;
    if (!sweepPoint(widened, ZERO, found.reset())) return false;
    const { point, normal } = found;
    point.x = normal.x * radius;
    point.y = normal.y * radius;
    point.z = normal.z * radius;
    found.gap -= radius;
    return contact.take(found);
  }

  primitiveAt({ x, y, z }: Vec): number {
    return x * x + y * y + z * z < this.radius * this.radius ? 0 : OUTSIDE;
  }

  surfacePoints(): number[] {
    return [];
  }
}
