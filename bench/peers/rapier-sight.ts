import FLAT from "@dimforge/rapier2d-simd-compat";
import SOLID from "@dimforge/rapier3d-simd-compat";
import type { SightPeer } from "../scenes/battle-by-hand.js";
import { heightOf, sizeOf, yawOf } from "../scenes/battle-on-gunnery.js";
import { HEIGHTS, type Unit } from "../scenes/battles.js";

await Promise.all([FLAT.init(), SOLID.init()]);

export function flatSight(units: readonly Unit[]): SightPeer {
  const world = new FLAT.World({ x: 0, y: 0 });
  const colliders = units.map((unit) => {
    const [length, width] = sizeOf(unit);
    const shape = FLAT.ColliderDesc.cuboid(length / 2, width / 2);
    return world.createCollider(shape.setTranslation(unit.x, unit.y).setRotation(unit.angle));
  });
  world.step();
  const ray = new FLAT.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
  return {
    place: (unit, x, y) => colliders[unit].setTranslation({ x, y }),
    commit: () => world.step(),
    sees(from, to, own, target) {
      ray.origin = from;
      ray.dir = { x: to.x - from.x, y: to.y - from.y };
      const hit = world.castRay(ray, 1, true, undefined, undefined, own < 0 ? undefined : colliders[own]);
      return !hit || hit.collider === colliders[target];
    },
  };
}

export function solidSight(units: readonly Unit[]): SightPeer {
  const zero = { x: 0, y: 0, z: 0 };
  const world = new SOLID.World(zero);
  const colliders = units.map((unit) => {
    const [length, width] = sizeOf(unit);
    const shape = SOLID.ColliderDesc.cuboid(length / 2, heightOf(unit) / 2, width / 2);
    return world.createCollider(shape.setTranslation(unit.x, heightOf(unit) / 2, unit.y).setRotation(yawOf(unit)));
  });
  world.step();
  const ray = new SOLID.Ray(zero, zero);
  const level = HEIGHTS.tank / 2;
  return {
    place: (unit, x, y) => colliders[unit].setTranslation({ x, y: level, z: y }),
    commit: () => world.step(),
    sees(from, to, own, target) {
      ray.origin = { x: from.x, y: level, z: from.y };
      ray.dir = { x: to.x - from.x, y: 0, z: to.y - from.y };
      const hit = world.castRay(ray, 1, true, undefined, undefined, own < 0 ? undefined : colliders[own]);
      return !hit || hit.collider === colliders[target];
    },
  };
}
