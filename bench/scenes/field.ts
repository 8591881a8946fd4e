import { type Body, box, polygon, type Shape, type Vector, type World } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";

/** A convex body that keeps its velocity and spin. */
export interface Piece {
  readonly corners: readonly Vector[];
  /** The width and height, if it is a box. */
  readonly size?: readonly [number, number] | undefined;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly vx: number;
  readonly vy: number;
  readonly spin: number;
}

/** A peer's world of pieces, given its easiest job: a ray, against bodies frozen for the step. */
export interface FlatPeer {
  /** Puts the moving pieces where they are at that time. */
  move(time: number): void;
  cast(x: number, y: number, dx: number, dy: number): boolean;
}

export const HULL: readonly Vector[] = [
  [30, 0],
  [16, 8],
  [-22, 8],
  [-30, 4],
  [-30, -4],
  [-22, -8],
  [16, -8],
].map(([x, y]) => ({ x, y }));

export const isMoving = (piece: Piece): boolean => piece.vx !== 0 || piece.vy !== 0;

export function rectangle(width: number, height: number): Pick<Piece, "corners" | "size"> {
  return { corners: box(width, height).outlines()[0].slice(0, 4), size: [width, height] };
}

/** Still, turned boxes of 40 to 120 a side, in a square field. */
export function houses(count: number, side: number, unit = 1): Piece[] {
  const random = seeded(1);
  return Array.from({ length: count }, () => ({
    ...rectangle(random.between(40, 120) * unit, random.between(40, 120) * unit),
    x: random.between(0, side),
    y: random.between(0, side),
    angle: random.around(Math.PI),
    vx: 0,
    vy: 0,
    spin: 0,
  }));
}

export function movers(
  count: number,
  side: number,
  { corners, size }: Pick<Piece, "corners" | "size">,
  slowest: number,
  fastest: number,
  spin: number,
): Piece[] {
  const random = seeded(2);
  return Array.from({ length: count }, () => {
    const angle = random.around(Math.PI);
    const speed = random.between(slowest, fastest);
    const [x, y] = [random.between(0, side), random.between(0, side)];
    return {
      corners,
      size,
      x,
      y,
      angle,
      vx: speed * Math.cos(angle),
      vy: speed * Math.sin(angle),
      spin: random.around(spin),
    };
  });
}

/** Adds the pieces to a gunnery world. Returns a function that says where the moving ones will be at a time. */
export function populate(world: World, pieces: readonly Piece[]): (time: number) => void {
  const shapes = new Map<Piece["corners"], Shape>();
  const moving: { piece: Piece; body: Body }[] = [];
  for (const piece of pieces) {
    const shape = shapes.get(piece.corners) ?? (piece.size ? box(...piece.size) : polygon(piece.corners));
    shapes.set(piece.corners, shape);
    const body = world.addBody({
      shape,
      position: piece,
      rotation: piece.angle,
      team: isMoving(piece) ? "blue" : undefined,
    });
    if (isMoving(piece)) moving.push({ piece, body });
  }
  return (time) => {
    for (const { piece, body } of moving) {
      body.moveTo({ x: piece.x + piece.vx * time, y: piece.y + piece.vy * time }, piece.angle + piece.spin * time);
    }
  };
}
