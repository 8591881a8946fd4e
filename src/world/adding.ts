import { LOCAL, POSITION } from "../bodies/body-table.js";
import { GivenPose } from "../bodies/scene.js";
import { checkDepth } from "../engine/roster.js";
import { checkOptions, refuse } from "../input/checks.js";
import { readVector } from "../input/vectors.js";
import { startStream } from "../math/random.js";
import { BODY_OPTIONS, readBodySettings } from "../options/body-options.js";
import { checkCarrier, checkShape } from "../options/context.js";
import { type AnyTurretOptions, readGunSpec, TURRET_OPTIONS } from "../options/turret-options.js";
import type { BodyOptionsOf, Dimension } from "../options/types.js";
import { Gun } from "../turrets/gun.js";
import type { Desk } from "./desk.js";
import { TurretOf } from "./turret.js";

/** Checks all of the options, and then returns the new `Body`. */
export function addBody(desk: Desk, options: BodyOptionsOf<Dimension, unknown, unknown>): object {
  const { scene, space, roster } = desk.engine;
  scene.callbacks.checkIdle("addBody");
  checkOptions("addBody", options, BODY_OPTIONS);
  const { position, rotation, parent: given, data } = options;
  const shape = checkShape("addBody: shape", options.shape, space);
  const pose = new GivenPose();
  if (position !== undefined) readVector("addBody: position", position, space.dimensions, pose.position);
  if (rotation !== undefined) pose.angle = space.readRotation("addBody: rotation", rotation, pose.orientation);
  const settings = readBodySettings("addBody: ", options, space);

  const gun: Gun | undefined = given instanceof TurretOf ? given.gun : undefined;
  if (gun && roster.guns.get(gun.id) !== gun) {
    throw new RangeError("addBody: parent must be a turret in this world, but is from another or has been removed");
  }
  const below =
    gun || given === undefined
      ? gun?.spec.mount
      : checkCarrier("addBody: parent", desk.colliderOf("addBody: parent", given));
  checkDepth("addBody: parent", gun?.house ?? below);
  if (below && settings.team !== undefined && settings.team !== below.team) {
    refuse("addBody: team", "left out for a part, which has its root's", settings.team, TypeError);
  }

  if (gun && !gun.house) roster.addBody(roster.buildHouse(gun));
  const parent = gun?.house ?? below;
  const body = Object.assign(scene.create(shape), { parent, data, team: gun?.team }, settings);
  scene.writePose(body, parent ? LOCAL : POSITION, pose);
  roster.addBody(body);
  return body.handle;
}

/** Checks all of the options, and then returns the new `Turret`. */
export function addTurret(desk: Desk, options: object): object {
  const { scene, space, roster, seed } = desk.engine;
  scene.callbacks.checkIdle("addTurret");
  checkOptions("addTurret", options, TURRET_OPTIONS[space.dimensions]);
  const spec = readGunSpec("addTurret: ", options as AnyTurretOptions, desk);
  const random = startStream(seed, roster.lastGunId);
  const gun = new Gun(++roster.lastGunId, spec);
  Object.assign(gun.state, { random }).barrel.copy(spec.rest);
  roster.addGun(gun);
  return gun.handle;
}
