import { type Group, LineBasicMaterial, LineSegments, LOD, Mesh, Object3D } from "three";
import type { Armament } from "../rules/armament.js";
import type { Team, UnitClass } from "../rules/classes.js";
import { buildFort } from "./fort.js";
import { buildGun, TRUNNION_HEIGHT } from "./gun.js";
import { Hull } from "./hull.js";
import { PAINTED, type Triple } from "./kit.js";
import { LIVERIES } from "./livery.js";
import { buildShip, corvettePlan, cruiserPlan, destroyerPlan } from "./ships.js";

/** A unit's model. The guns are children of the hull. */
export interface Parts {
  hull: Mesh;
  /** `index` counts the mounts of one armament. */
  guns: { object: Group; armament: Armament; index: number }[];
  funnels: readonly Triple[];
}

const PLANS = { corvette: corvettePlan, destroyer: destroyerPlan, cruiser: cruiserPlan };
const GUN_SCALES = { corvette: 0.85, destroyer: 1, cruiser: 1.5, fort: 1.5 };
/** Of a secondary mount, as a share of a main one. */
const SIDE_SCALE = 0.6;
const WIRE = new LineBasicMaterial({ color: 0x39424a, transparent: true, opacity: 0.55 });
/** Farther off than this, lines a pixel wide would be thicker than the masts. */
const RIGGING_DISTANCE = 330;

export function buildParts({ model, ship, armament, secondary }: UnitClass, team: Team): Parts {
  const livery = LIVERIES[team];
  const scale = GUN_SCALES[model];
  const { geometry, seats, sideSeats, funnels, rigging } =
    ship && model !== "fort"
      ? buildShip(PLANS[model], new Hull(ship.length, ship.beam), scale, livery, secondary !== undefined)
      : buildFort(livery);
  const arm = (places: Triple[], kind: Armament, size: number): Parts["guns"] => {
    const pattern = buildGun(kind, size, livery);
    return places.map(([x, y, z], index) => {
      const object = pattern.clone();
      object.position.set(x, y + TRUNNION_HEIGHT * size, z);
      return { object, armament: kind, index };
    });
  };
  const guns = [...arm(seats, armament, scale), ...(secondary ? arm(sideSeats, secondary, SIDE_SCALE * scale) : [])];
  const fittings = new LOD();
  if (rigging) fittings.addLevel(new LineSegments(rigging, WIRE)).addLevel(new Object3D(), RIGGING_DISTANCE);
  return { hull: new Mesh(geometry, PAINTED).add(...guns.map(({ object }) => object), fittings), guns, funnels };
}
