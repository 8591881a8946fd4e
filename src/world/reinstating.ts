import type { Dimension } from "../options/dimension.js";
import type { QueryContext } from "./query-context.js";
import { TurretOf } from "./turret.js";

/** For an adapter: undoes `remove` for one body or turret, without its parts. What it rides on must be in the world. */
export function reinstate<D extends Dimension>(queries: QueryContext<D>, entity: object): void {
  const { scene, registry } = queries.engine;
  scene.callbacks.checkIdle("reinstate");
  // After a restore, its id may be unused or another's.
  if (entity instanceof TurretOf) {
    const { gun } = entity;
    if (!gun.removed || gun.id > registry.lastGunId || registry.guns.has(gun.id)) return;
    if (gun.spec.mount?.removed) throw new RangeError("reinstate: the turret's mount has been removed");
    registry.reinstate(gun.turretFrame, gun);
  } else {
    const body = queries.colliderOf("reinstate: body", entity, true);
    if (!body.removed || body.id > scene.lastId || scene.bodies.has(body.id)) return;
    if (body.parent?.removed) throw new RangeError("reinstate: the body's parent has been removed");
    registry.reinstate(body);
  }
}
