import RAPIER from "@dimforge/rapier2d-simd-compat";
import { type FlatPeer, isMoving, type Piece } from "../scenes/field.js";
import type { MakeFinder } from "../scenes/hordes.js";

export async function rapier2d(pieces: readonly Piece[]): Promise<FlatPeer> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  // Colliders with no rigid body: the step then only brings the broad phase up to date.
  const moving = pieces
    .map((piece) => {
      const shape = RAPIER.ColliderDesc.convexHull(Float32Array.from(piece.corners.flatMap(({ x, y }) => [x, y])));
      if (!shape) throw new Error("Rapier refused a hull");
      return { piece, collider: world.createCollider(shape.setTranslation(piece.x, piece.y).setRotation(piece.angle)) };
    })
    .filter(({ piece }) => isMoving(piece));
  world.step();
  const ray = new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
  return {
    move(time) {
      for (const { piece, collider } of moving) {
        collider.setTranslation({ x: piece.x + piece.vx * time, y: piece.y + piece.vy * time });
        collider.setRotation(piece.angle + piece.spin * time);
      }
      world.step();
    },
    cast(x, y, dx, dy) {
      ray.origin.x = x;
      ray.origin.y = y;
      ray.dir.x = dx;
      ray.dir.y = dy;
      return world.castRay(ray, 1, true) !== null;
    },
  };
}

/** Each enemy is a ball as wide as its reach, so that a shell is only a point to Rapier. */
export async function rapierFinder(): Promise<MakeFinder> {
  await RAPIER.init();
  return (enemies, reach) => {
    const world = new RAPIER.World({ x: 0, y: 0 });
    const colliders = enemies.map(() => world.createCollider(RAPIER.ColliderDesc.ball(reach)));
    const ray = new RAPIER.Ray({ x: 0, y: 0 }, { x: 1, y: 0 });
    return {
      update(): void {
        for (let index = 0; index < enemies.length; index++) colliders[index].setTranslation(enemies[index]);
        world.step();
      },
      touches(x, y): boolean {
        ray.origin.x = x;
        ray.origin.y = y;
        return world.castRay(ray, 1e-3, true) !== null;
      },
    };
  };
}
