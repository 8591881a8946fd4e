import { BufferGeometry, Vector3 } from "three";
import { type Hull, toPort } from "./hull.js";
import { Kit, type Triple } from "./kit.js";
import type { Livery } from "./livery.js";
import { Upperworks } from "./upperworks.js";

/** A ship or a fort, without its guns. */
export interface Model {
  geometry: BufferGeometry;
  /** Where the guns stand, from forward to aft. */
  seats: Triple[];
  /** For secondary mounts: to port and to starboard, or none. */
  sideSeats: Triple[];
  funnels: Triple[];
  /** Pairs of points: rails and stays, too fine to stop a shell. */
  rigging?: BufferGeometry;
}

interface Layout {
  /** Each gun's place along the ship, and the roof that it stands on if that is not the deck. */
  guns: [x: number, floor?: number][];
  /** Where along the ship there is room for a mount on each side. */
  sides?: number;
  funnels: Triple[];
  masts: Triple[];
}

type Plan = (works: Upperworks) => Layout;

export const corvettePlan: Plan = (works) => {
  const roof = works.deckhouse(-15, 14, 6.6);
  works.bridge(8, roof, 0);
  works.boats(-6);
  works.tubs(-17);
  return { guns: [[21], [-24]], funnels: [works.funnel(-7, roof, 7.5)], masts: [works.mast(1.5, roof, 15)] };
};

export const destroyerPlan: Plan = (works) => {
  const fore = works.deckhouse(5, 29, 8.6);
  const waist = works.deckhouse(-19, 7, 6.4);
  const aft = works.deckhouse(-34, -18, 7.8);
  works.bridge(14, fore, 1);
  works.tubes(-7.2, waist);
  works.boats(-1);
  works.tubs(-10);
  works.tubs(-16);
  return {
    guns: [[35.5], [24.6, fore], [-29.5, aft], [-40.5]],
    sides: -21.5,
    funnels: [works.funnel(1, waist, 11), works.funnel(-14.5, waist, 9.5)],
    masts: [works.mast(7.5, fore, 20), works.mast(-20.5, aft, 12.5)],
  };
};

export const cruiserPlan: Plan = (works) => {
  const fore = works.deckhouse(6, 44, 13);
  const waist = works.deckhouse(-26, 8, 11);
  const aft = works.deckhouse(-50, -24, 12);
  works.bridge(22, fore, 3);
  works.bridge(-30, aft, 0);
  for (const x of [-4, -15]) works.boats(x);
  for (const x of [4, -22, -28]) works.tubs(x);
  return {
    guns: [[53], [37, fore], [-43.5, aft], [-60]],
    sides: 12,
    funnels: [works.funnel(3, waist, 15), works.funnel(-8, waist, 14), works.funnel(-19, waist, 13)],
    masts: [works.mast(12, fore, 28), works.mast(-25, aft, 19)],
  };
};

export function buildShip(plan: Plan, hull: Hull, gunScale: number, livery: Livery, hasSecondary: boolean): Model {
  const kit = new Kit();
  hull.plate(kit, livery);
  const works = new Upperworks(kit, hull, livery);
  works.groundTackle();
  const { guns, sides, funnels, masts } = plan(works);
  const seats = guns.map(([x, floor = hull.deckHeight(x)]): Triple => {
    kit.rod([x, floor - 0.6, 0], [x, floor + 0.8, 0], 2.6 * gunScale, livery.platform);
    return [x, floor + 0.8, 0];
  });
  const sideSeats = hasSecondary && sides !== undefined ? works.sponsons(sides) : [];
  return { geometry: kit.build(), seats, sideSeats, funnels, rigging: rig(hull, masts) };
}

function rig(hull: Hull, masts: readonly Triple[]): BufferGeometry {
  const posts = 36;
  const raise = ([x, y, z]: Triple, height: number): Triple => [x, y + height, z];
  const rail: Triple[] = [];
  for (let post = 0; post < posts; post++) {
    const [foot, next] = [hull.deckEdge(post / posts), hull.deckEdge((post + 1) / posts)];
    rail.push(foot, raise(foot, 1.1), raise(foot, 1.1), raise(next, 1.1));
  }
  const stays = [raise(hull.deckEdge(1), 4), ...masts].flatMap((from, index) => [from, masts[index] ?? from]);
  return new BufferGeometry().setFromPoints([...rail, ...rail.map(toPort), ...stays].map((end) => new Vector3(...end)));
}
