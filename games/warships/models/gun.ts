import { Group, Mesh, SphereGeometry } from "three";
import type { Armament, Charge } from "../rules/armament.js";
import { Kit, PAINTED } from "./kit.js";
import { CANVAS, GUNMETAL, type Livery, SOOT } from "./livery.js";

/** How far the trunnions stand above the seat of a mount of scale 1. */
export const TRUNNION_HEIGHT = 1.7;
const FLOOR = -TRUNNION_HEIGHT;

/** Of a barrel on a mount of scale 1. */
const BORES: Record<Charge["kind"], number> = { shell: 0.36, bomb: 0.75, missile: 0.5, flak: 0.2 };

/**
 * A mount that points along +x, with `scale` 1 for a destroyer's.
 * Its origin is at the trunnions, where the barrels, named "barrel", pivot.
 */
export function buildGun({ charge: { kind }, barrels, barrelLength }: Armament, scale: number, livery: Livery): Group {
  const isOpen = kind === "bomb" || kind === "missile";
  const house = isOpen ? buildTurntable(livery) : buildHouse(livery);
  const tubes = new Kit();
  const bore = scale * BORES[kind];
  const paint = kind === "missile" ? CANVAS : isOpen ? GUNMETAL : livery.upperworks;
  for (const z of barrels) {
    tubes.rod([kind === "missile" ? -3 : 0, 0, z], [barrelLength * 0.55, 0, z], bore * 1.3, paint, bore * 1.1);
    tubes.rod([barrelLength * 0.55, 0, z], [barrelLength, 0, z], bore, GUNMETAL, bore * 0.9);
    tubes.rod([barrelLength - 0.5, 0, z], [barrelLength + 0.02, 0, z], bore * 1.1, SOOT);
    if (!isOpen) tubes.add(new SphereGeometry(bore * 2.1, 6, 4).scale(1.7, 1, 1).translate(scale * 2.3, 0, z), CANVAS);
  }
  const barrel = new Mesh(tubes.build(), PAINTED);
  barrel.name = "barrel";
  return new Group().add(new Mesh(house.build().scale(scale, scale, scale), PAINTED), barrel);
}

function buildTurntable({ badge }: Livery): Kit {
  const kit = new Kit();
  kit.rod([0, FLOOR, 0], [0, FLOOR + 0.5, 0], 3.2, badge);
  for (const z of [-1.9, 1.9]) kit.block({ at: [0, FLOOR, z], size: [3.4, 2.4, 0.5], color: GUNMETAL, taper: 0.5 });
  return kit;
}

function buildHouse({ upperworks: color, badge, platform }: Livery): Kit {
  const kit = new Kit();
  kit.block({ at: [-0.7, FLOOR, 0], size: [7, 3, 5.8], color, chamfer: [1.2, 0.7], taper: 0.8, rake: 0.45 });
  kit.block({ at: [-1.9, FLOOR + 3, 0], size: [1.6, 0.08, 4.6], color: badge });
  kit.block({ at: [0, FLOOR + 3, 1.1], size: [1.1, 0.5, 0.9], color: platform });
  kit.rod([-2.6, FLOOR + 2.2, -3.2], [-2.6, FLOOR + 2.2, 3.2], 0.34, GUNMETAL);
  return kit;
}
