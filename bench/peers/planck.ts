import { Polygon, World } from "planck";
import { type FlatPeer, isMoving, type Piece } from "../scenes/field.js";

export function planck(pieces: readonly Piece[]): FlatPeer {
  const world = new World();
  const moving = pieces
    .map((piece) => {
      const body = world.createBody({
        type: isMoving(piece) ? "kinematic" : "static",
        position: piece,
        angle: piece.angle,
      });
      body.createFixture(new Polygon([...piece.corners]));
      return { piece, body };
    })
    .filter(({ piece }) => isMoving(piece));
  let found = false;
  const clip = (_fixture: unknown, _point: unknown, _normal: unknown, fraction: number): number => {
    found = true;
    return fraction;
  };
  return {
    move(time) {
      for (const { piece, body } of moving) {
        body.setTransform(
          { x: piece.x + piece.vx * time, y: piece.y + piece.vy * time },
          piece.angle + piece.spin * time,
        );
      }
    },
    cast(x, y, dx, dy) {
      found = false;
      world.rayCast({ x, y }, { x: x + dx, y: y + dy }, clip);
      return found;
    },
  };
}
