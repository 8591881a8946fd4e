import { GivenPose } from "../bodies/scene.js";
import { gunSpecOf } from "../engine/gun-specs.js";
import { checkDepth } from "../engine/registry.js";
import { checkOptions, refuse } from "../input/checks.js";
import { readVector } from "../input/vectors.js";
import { assign } from "../math/assign.js";
import { startStream } from "../math/random.js";
import { BODY_OPTIONS, readBodySettings } from "../options/body-options.js";
import type { Dimension } from "../options/dimension.js";
import { checkShape } from "../options/option.js";
import { checkCarrier } from "../options/turret-options.js";
import type { BodyOptionsOf } from "../options/types.js";
import { Gun } from "../turrets/gun.js";
import type { QueryContext } from "./query-context.js";
import { TurretOf } from "./turret.js";

/** Checks all of the options, and then returns the new `Body`. */
export function addBody(queries: QueryContext, options: BodyOptionsOf<Dimension, unknown, unknown>): object {
  const { scene, space, registry } = queries.engine;
  scene.callbacks.checkIdle("addBody");
  checkOptions("addBody", options, BODY_OPTIONS);
  const { position, rotation, parent: given, data } = options;
  const shape = checkShape("addBody: shape", options.shape, queries);
  const pose = new GivenPose();
  if (position !== undefined) readVector("addBody: position", position, space.dimensions, pose.position);
  if (rotation !== undefined) pose.angle = space.readRotation("addBody: rotation", rotation, pose.orientation);
  const settings = readBodySettings("addBody: ", options, space);

  const gun: Gun | undefined = given instanceof TurretOf ? given.gun : undefined;
  if (gun && registry.guns.get(gun.id) !== gun) {
    throw new RangeError("addBody: parent must be a turret in this world, but is from another or has been removed");
  }
  const below =
    gun || given === undefined
      ? gun?.spec.mount
      : checkCarrier("addBody: parent", queries.colliderOf("addBody: parent", given));
  checkDepth("addBody: parent", gun?.turretFrame ?? below);
  if (below && settings.team !== undefined && settings.team !== below.team) {
    refuse("addBody: team", "left out for a part, which has its root's", settings.team, TypeError);
  }

  if (gun && !gun.turretFrame) registry.addBody(registry.buildTurretFrame(gun));
  const parent = gun?.turretFrame ?? below;
  const body = assign(scene.create(shape), { parent, data, team: gun?.team, ...settings });
  scene.writePose(body, body.ownPose, pose);
  registry.addBody(body);
  return body.handle;
}

/** Checks all of the options, and then returns the new `Turret`. */
export function addTurret(queries: QueryContext, options: object): object {
  const { scene, space, registry, seed } = queries.engine;
  scene.callbacks.checkIdle("addTurret");
  checkOptions("addTurret", options, space.turretOptions.keys);
  const spec = gunSpecOf("addTurret: ", space.turretOptions.read("addTurret: ", options, queries), queries);
  const random = startStream(seed, registry.lastGunId);
  const gun = new Gun(++registry.lastGunId, spec);
  assign(gun.state, { random }).barrel.copy(spec.rest);
  registry.addGun(gun);
  return gun.handle;
}
