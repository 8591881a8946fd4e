import type { Object3D } from "three";
import type { Solid } from "../3d/index.js";
import type { EngineBinding } from "../adapter/binding.js";
import { checkOptions } from "../input/checks.js";
import { ObjectAccessor } from "./accessor.js";
import { SolidGunArt } from "./gun-art.js";
import { checkObject3D, describe, graphOf, isObject3D } from "./objects.js";
import { Overlay } from "./overlay.js";
import { SOLID_POSES } from "./poses.js";
import { SolidShapeReader } from "./shape-reader.js";
import { whileStill } from "./stillness.js";
import { Tracers } from "./tracers.js";
import type { GunParts } from "./types.js";

export function threeBinding(scene: Object3D): EngineBinding<Solid, Object3D> {
  return {
    poses: SOLID_POSES,
    graph: graphOf(scene),
    shapeOptions: ["shape", "filter", "animated"],
    artOptions: ["forward"],
    whileStill,
    accessor: (object) => new ObjectAccessor(scene, object),
    shapeReader: (object, options, context) => new SolidShapeReader(scene, object, options, context),
    gunNode(call, parts) {
      if (isObject3D(parts))
        throw new TypeError(`${call}: wants { turret, barrel }, but got ${describe(parts)} itself`);
      checkOptions(call, parts, ["turret", "barrel"]);
      const { turret, barrel } = parts as GunParts;
      checkObject3D(`${call}: turret`, turret);
      if (barrel !== undefined) checkObject3D(`${call}: barrel`, barrel);
      return turret;
    },
    gunArt(parts, options, mount, ownBody) {
      if (ownBody) {
        throw new RangeError(
          `addTurret: ${describe((parts as GunParts).turret)} has a body, and would turn its own mount; ` +
            "put it in a Group and give that the body, or call addTurret first to make the body a part of the turret",
        );
      }
      return new SolidGunArt(scene, parts as GunParts, options, mount);
    },
    tracers: () => new Tracers(scene),
    overlay: () => new Overlay(scene),
  };
}
