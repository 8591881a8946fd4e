import { Kit, type Triple } from "./kit.js";
import { GUNMETAL, type Livery, SOOT } from "./livery.js";
import type { Model } from "./ships.js";

const CONCRETE = 0xb4ad9c;
const WEATHERED = 0x8a8576;

/** A concrete bastion with two gun seats and a lookout tower. Its footing goes deep, to stand on any slope. */
export function buildFort(livery: Livery): Model {
  const kit = new Kit();
  kit.block({ at: [0, -16, 0], size: [36, 20, 58], color: CONCRETE, roof: WEATHERED, chamfer: [10, 7], taper: 0.8 });
  const seats = [-13, 13].map((z): Triple => {
    kit.rod([2, 4, z], [2, 6.4, z], 8.4, CONCRETE, 7.6);
    kit.rod([2, 6.4, z], [2, 7, z], 5, GUNMETAL);
    return [2, 7, z];
  });
  kit.block({ at: [-7, 4, 0], size: [10, 10, 9], color: CONCRETE, chamfer: [2, 1], taper: 0.8 });
  kit.block({ at: [-7, 14, 0], size: [7.4, 1.4, 6.6], color: SOOT, chamfer: [1.5, 0.8] });
  kit.block({ at: [-7, 15.4, 0], size: [10, 1.3, 9], color: CONCRETE, roof: livery.badge, chamfer: [2, 1] });
  kit.rod([-9, 16, 0], [-9, 27, 0], 0.25, GUNMETAL);
  kit.block({ at: [-11.5, 23.4, 0], size: [5, 3.4, 0.3], color: livery.badge });
  return { geometry: kit.build(), seats, sideSeats: [], funnels: [] };
}
