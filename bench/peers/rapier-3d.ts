import RAPIER from "@dimforge/rapier3d-simd-compat";
import { SHIP, SHIPS, type SolidPeer } from "../scenes/fleet.js";

export async function rapier3d(): Promise<SolidPeer> {
  await RAPIER.init();
  const zero = { x: 0, y: 0, z: 0 };
  const world = new RAPIER.World(zero);
  const shape = RAPIER.ColliderDesc.trimesh(
    Float32Array.from(SHIP.attributes.position.array),
    Uint32Array.from(SHIP.index?.array ?? []),
  );
  const colliders = Array.from({ length: SHIPS }, () => world.createCollider(shape));
  const ray = new RAPIER.Ray(zero, zero);
  return {
    place(index, position, rotation) {
      colliders[index].setTranslation(position);
      colliders[index].setRotation(rotation);
    },
    commit: () => world.step(),
    cast(from, travel) {
      ray.origin = from;
      ray.dir = travel;
      return world.castRay(ray, 1, true) !== null;
    },
  };
}
