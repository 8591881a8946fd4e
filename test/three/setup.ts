import { createGunnery } from "gunnery/three";
import { BoxGeometry, Mesh, Scene, Vector3 } from "three";
import { expect } from "vitest";

export function setUp(worldOptions?) {
  const scene = new Scene();
  const gunnery = createGunnery(scene, worldOptions);
  /** Fires a shell that reaches `to` in the next update, and returns its hit. */
  function shoot(from: number[], to: number[], radius = 0) {
    const position = new Vector3(...from);
    gunnery.world.fire({
      position,
      velocity: new Vector3(...to).sub(position).multiplyScalar(8),
      radius,
      lifetime: 1 / 8,
    });
    return gunnery.update(1 / 8).find((event) => event.type === "hit");
  }
  return { scene, gunnery, world: gunnery.world, shoot };
}

/** A cube of side 2. */
export function cube(x = 0, y = 0, z = 0, geometry = new BoxGeometry(2, 2, 2)) {
  const mesh = new Mesh(geometry);
  mesh.position.set(x, y, z);
  return mesh;
}

export function near(x: number, y: number, z: number, digits = 5) {
  return { x: expect.closeTo(x, digits), y: expect.closeTo(y, digits), z: expect.closeTo(z, digits) };
}
