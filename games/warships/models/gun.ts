import { Group, Mesh, SphereGeometry } from "three";
import { Kit, PAINTED } from "./kit.js";
import { CANVAS, GUNMETAL, type Livery, SOOT } from "./livery.js";

export interface GunPattern {
  /** 1 for a destroyer's mount. */
  scale: number;
  /** Each barrel's offset to the side, in metres. */
  barrels: readonly number[];
  barrelLength: number;
  /** A mortar: a fat tube on an open turntable. */
  open?: boolean;
}

/** How far the trunnions stand above the seat of a mount of scale 1. */
export const TRUNNION_HEIGHT = 1.7;

/** A mount that points along +x. Its origin is at the trunnions, where the barrels, named "barrel", pivot. */
export function buildGun({ scale, barrels, barrelLength, open }: GunPattern, livery: Livery): Group {
  const house = new Kit();
  const floor = -TRUNNION_HEIGHT;
  if (open) {
    house.rod([0, floor, 0], [0, floor + 0.5, 0], 3.2, livery.badge);
    for (const z of [-1.9, 1.9]) house.block({ at: [0, floor, z], size: [3.4, 2.4, 0.5], color: GUNMETAL, taper: 0.5 });
  } else {
    const { upperworks: color, badge } = livery;
    house.block({ at: [-0.7, floor, 0], size: [7, 3, 5.8], color, chamfer: [1.2, 0.7], taper: 0.8, rake: 0.45 });
    house.block({ at: [-1.9, floor + 3, 0], size: [1.6, 0.08, 4.6], color: badge });
    house.block({ at: [0, floor + 3, 1.1], size: [1.1, 0.5, 0.9], color: livery.platform });
    house.rod([-2.6, floor + 2.2, -3.2], [-2.6, floor + 2.2, 3.2], 0.34, GUNMETAL);
  }

  const tubes = new Kit();
  const bore = scale * (open ? 0.75 : 0.36);
  for (const z of barrels) {
    tubes.rod([0, 0, z], [barrelLength * 0.55, 0, z], bore * 1.3, open ? GUNMETAL : livery.upperworks, bore * 1.1);
    tubes.rod([barrelLength * 0.55, 0, z], [barrelLength, 0, z], bore, GUNMETAL, bore * 0.9);
    tubes.rod([barrelLength - 0.5, 0, z], [barrelLength + 0.02, 0, z], bore * 1.1, SOOT);
    if (!open) tubes.add(new SphereGeometry(bore * 2.1, 6, 4).scale(1.7, 1, 1).translate(scale * 2.3, 0, z), CANVAS);
  }
  const barrel = new Mesh(tubes.build(), PAINTED);
  barrel.name = "barrel";
  return new Group().add(new Mesh(house.build().scale(scale, scale, scale), PAINTED), barrel);
}
