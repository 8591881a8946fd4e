import type { Object3D } from "three";
import type { Solid } from "../3d/index.js";
import type { Face } from "../adapter/face.js";
import { checkOptions } from "../input/checks.js";
import { SolidAnchor } from "./anchor.js";
import { SolidGunArt } from "./gun-art.js";
import { SolidHull } from "./hull.js";
import { checkObject3D, describe, graphOf, isObject3D } from "./objects.js";
import { Overlay } from "./overlay.js";
import { SOLID_SPACE } from "./space.js";
import { whileStill } from "./stillness.js";
import { Tracers } from "./tracers.js";
import type { GunParts } from "./types.js";

export function threeFace(scene: Object3D): Face<Solid, Object3D> {
  return {
    space: SOLID_SPACE,
    graph: graphOf(scene),
    hullOptions: ["shape", "filter", "animated"],
    artOptions: ["forward"],
    whileStill,
    anchor: (object) => new SolidAnchor(scene, object),
    hull: (object, options, context) => new SolidHull(scene, object, options, context),
    gunThing(call, parts) {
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
