import type { BufferGeometry } from "three";
import { Kit } from "./kit.js";
import { CANVAS, LIVERIES, SOOT } from "./livery.js";

/** From its middle back to its nozzle, in metres. */
export const TAIL = 4.5;

/** It points along +x. */
export function buildMissile(): BufferGeometry {
  const kit = new Kit();
  const { badge } = LIVERIES.red;
  kit.rod([-4, 0, 0], [2.5, 0, 0], 0.7, CANVAS);
  kit.rod([2.5, 0, 0], [4.5, 0, 0], 0.7, badge, 0.05);
  kit.rod([-TAIL, 0, 0], [-4, 0, 0], 0.55, SOOT);
  kit.block({ at: [0, -0.1, 0], size: [2.2, 0.2, 5.4], color: badge, chamfer: [1.8, 0] });
  kit.block({ at: [-3.2, 0, 0], size: [1.8, 2, 0.2], color: badge, taper: 0.5, rake: 0.6 });
  return kit.build();
}
