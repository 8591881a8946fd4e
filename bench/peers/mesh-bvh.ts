import { DoubleSide, Matrix4, Quaternion, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";
import { SHIP, SHIPS, type SolidPeer } from "../scenes/fleet.js";

/** Half a ship's length, and a shell's travel in a step. */
const GATE = 55 + 14;

export function meshBvh(): SolidPeer {
  const tree = new MeshBVH(SHIP.clone());
  const centres = new Float64Array(3 * SHIPS);
  const inverses = Array.from({ length: SHIPS }, () => new Matrix4());
  const [where, turn, scale, ray] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1), new Ray()];
  return {
    place(index, position, rotation) {
      where.copy(position).toArray(centres, 3 * index);
      inverses[index].compose(where, turn.copy(rotation), scale).invert();
    },
    commit() {},
    cast(from, travel) {
      const { x, y, z } = from;
      for (let index = 0; index < SHIPS; index++) {
        const dx = centres[3 * index] - x;
        const dy = centres[3 * index + 1] - y;
        const dz = centres[3 * index + 2] - z;
        if (dx * dx + dy * dy + dz * dz > GATE * GATE) continue;
        ray.origin.copy(from);
        const length = ray.direction.copy(travel).length();
        if (tree.raycastFirst(ray.applyMatrix4(inverses[index]), DoubleSide, 0, length)) return true;
      }
      return false;
    },
  };
}
