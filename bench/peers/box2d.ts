import Box2D from "box2d3-wasm";
import { type FlatPeer, isMoving, type Piece } from "../scenes/field.js";

export async function box2d(pieces: readonly Piece[]): Promise<FlatPeer> {
  const b2 = await Box2D();
  const world = b2.b2CreateWorld(b2.b2DefaultWorldDef());
  const [from, travel, rotation] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0), b2.b2MakeRot(0)];
  const moving = pieces
    .map((piece) => {
      const definition = b2.b2DefaultBodyDef();
      definition.type = isMoving(piece) ? b2.b2BodyType.b2_kinematicBody : b2.b2BodyType.b2_staticBody;
      definition.position.Set(piece.x, piece.y);
      definition.rotation.SetAngle(piece.angle);
      const body = b2.b2CreateBody(world, definition);
      const hull = b2.b2ComputeHull(piece.corners.map(({ x, y }) => new b2.b2Vec2(x, y)));
      b2.b2CreatePolygonShape(body, b2.b2DefaultShapeDef(), b2.b2MakePolygon(hull, 0));
      return { piece, body };
    })
    .filter(({ piece }) => isMoving(piece));
  const filter = b2.b2DefaultQueryFilter();
  return {
    move(time) {
      for (const { piece, body } of moving) {
        from.Set(piece.x + piece.vx * time, piece.y + piece.vy * time);
        rotation.SetAngle(piece.angle + piece.spin * time);
        b2.b2Body_SetTransform(body, from, rotation);
      }
    },
    cast(x, y, dx, dy) {
      from.Set(x, y);
      travel.Set(dx, dy);
      const result = b2.b2World_CastRayClosest(world, from, travel, filter);
      const { hit } = result;
      result.delete();
      return hit;
    },
  };
}
