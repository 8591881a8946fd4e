import { CylinderGeometry, Matrix4, SphereGeometry } from "three";
import type { Hull } from "./hull.js";
import type { Kit, Triple } from "./kit.js";
import { CANVAS, GLASS, GUNMETAL, type Livery, SOOT } from "./livery.js";

/** The height of one deck of superstructure. */
const STOREY = 3.2;

/** Builds what stands on a hull. Each part is placed by its distance forward of midships. */
export class Upperworks {
  readonly #kit: Kit;
  readonly #hull: Hull;
  readonly #livery: Livery;

  constructor(kit: Kit, hull: Hull, livery: Livery) {
    this.#kit = kit;
    this.#hull = hull;
    this.#livery = livery;
  }

  /** A long house with scuttles. Returns the height of its roof. */
  deckhouse(from: number, to: number, width: number): number {
    const base = this.#hull.deckHeight(0) - 0.6;
    const roof = Math.max(this.#hull.deckHeight(from), this.#hull.deckHeight(to)) + STOREY;
    this.#house([(from + to) / 2, base, 0], [to - from, roof - base, width], width * 0.28);
    for (let x = from + 4; x < to - 3; x += 2.8) {
      this.#kit.block({ at: [x, roof - 1.6, 0], size: [0.7, 0.7, width + 0.1], color: GLASS });
    }
    return roof;
  }

  /** Stepped decks, a glazed wheelhouse with wings, and the director on top. */
  bridge(x: number, floor: number, storeys: number): void {
    const kit = this.#kit;
    const { upperworks, platform } = this.#livery;
    const width = this.#hull.beam * 0.54;
    let y = floor;
    for (let storey = storeys; storey > 0; storey--, y += STOREY) {
      this.#house([x - 1, y, 0], [9 + storey * 2, STOREY, width + (storey - 1) * 0.9], 2);
      kit.block({ at: [x - 1, y + 1.6, 0], size: [0.9, 0.7, width + storey * 0.9 - 0.8], color: GLASS });
    }
    const wings: Triple = [3.4, 1.1, this.#hull.beam * 0.88];
    kit.block({ at: [x - 1, y - 0.2, 0], size: wings, color: upperworks, roof: platform, chamfer: [0.8, 0.8] });
    this.#house([x, y, 0], [8, STOREY, width - 0.4], 1.8);
    kit.block({ at: [x + 1.1, y + 1.6, 0], size: [6, 1, width - 0.2], color: GLASS, chamfer: [1.85, 0] });
    y += STOREY;
    kit.block({ at: [x + 0.2, y, 0], size: [9, 0.35, width + 0.5], color: upperworks, chamfer: [2.1, 0.6] });
    kit.rod([x - 0.5, y, 0], [x - 0.5, y + 1.8, 0], 1.3, platform);
    kit.block({ at: [x - 0.5, y + 1.6, 0], size: [3.6, 2, 3.2], color: upperworks, chamfer: [0.8, 0], taper: 0.85 });
    kit.rod([x - 0.8, y + 2.7, -3.4], [x - 0.8, y + 2.7, 3.4], 0.42, GUNMETAL);
    for (const side of [-1, 1])
      kit.add(new SphereGeometry(0.8, 7, 5).translate(x - 1, y - 1.6, side * width * 0.7), CANVAS);
  }

  /** A raked oval funnel with a band and a black cap. Returns where its smoke comes out. */
  funnel(x: number, floor: number, height: number): Triple {
    const rake = 0.17;
    const radius = this.#hull.beam * 0.155;
    const shear = new Matrix4().makeShear(0, 0, -rake, 0, 0, 0);
    const ring = (from: number, to: number, swell: number, color: number): void => {
      const girth = (share: number): number => radius * swell * (1 - 0.14 * share);
      const drum = new CylinderGeometry(girth(to), girth(from), (to - from) * height, 14);
      drum.scale(1.55, 1, 1).translate(0, ((from + to) / 2) * height, 0);
      this.#kit.add(drum.applyMatrix4(shear).translate(x, floor, 0), color);
    };
    ring(0, 0.16, 1.2, this.#livery.platform);
    ring(0.16, 0.58, 1, this.#livery.upperworks);
    ring(0.58, 0.78, 1, this.#livery.badge);
    ring(0.78, 0.88, 1, this.#livery.upperworks);
    ring(0.88, 1, 1.08, SOOT);
    return [x - rake * height, floor + height, 0];
  }

  /** A tripod with yards, a radar and an ensign. Returns its top. */
  mast(x: number, floor: number, height: number): Triple {
    const kit = this.#kit;
    const { upperworks, platform, badge } = this.#livery;
    const up = (share: number, z: number = 0): Triple => [x - share * height * 0.1, floor + share * height, z];
    kit.rod(up(0), up(1), 0.48, platform, 0.18);
    for (const side of [-1, 1]) kit.rod([x - height * 0.19, floor, side * 2.4], up(0.62), 0.28, platform);
    kit.rod(up(0.74, -height * 0.22), up(0.74, height * 0.22), 0.2, platform);
    kit.rod(up(0.88, -height * 0.12), up(0.88, height * 0.12), 0.16, platform);
    kit.block({ at: up(0.6), size: [2.8, 1, 2.4], color: upperworks, roof: platform, chamfer: [0.7, 0.7] });
    const [radarX, radarY] = up(0.6);
    kit.block({ at: [radarX + 1.2, radarY + 1.1, 0], size: [0.3, 1.4, 3.8], color: GUNMETAL });
    const [topX, topY] = up(1);
    const flag: Triple[] = [
      [topX, topY, 0],
      [topX, topY - 2.2, 0],
      [topX - 4.2, topY - 2.1, 0.9],
      [topX - 4, topY - 0.4, 0.9],
    ];
    kit.face(flag, badge);
    kit.face(flag.toReversed(), badge);
    return up(1);
  }

  /** A bank of torpedo tubes. */
  tubes(x: number, floor: number): void {
    this.#kit.rod([x, floor, 0], [x, floor + 0.7, 0], 1.8, GUNMETAL);
    for (const z of [-1.2, 0, 1.2]) {
      this.#kit.rod([x - 3.4, floor + 1.2, z], [x + 3.4, floor + 1.2, z], 0.55, this.#livery.upperworks);
    }
  }

  /** A boat under davits on each side. */
  boats(x: number): void {
    const y = this.#hull.deckHeight(x) + 1.6;
    for (const side of [-1, 1]) {
      const z = side * (this.#hull.beam / 2 - 1.5);
      this.#kit.block({
        at: [x, y, z],
        size: [6, 1.2, 1.6],
        color: CANVAS,
        roof: 0xc9702e,
        chamfer: [0.75, 0.4],
        taper: 1.3,
      });
      for (const end of [-2.6, 2.6]) this.#kit.rod([x + end, y - 1.8, z - side], [x + end, y + 2.6, z], 0.17, GUNMETAL);
    }
  }

  /** A light gun in a tub on each side. */
  tubs(x: number): void {
    const y = this.#hull.deckHeight(x);
    for (const side of [-1, 1]) {
      const z = side * (this.#hull.beam / 2 - 1.9);
      this.#kit.block({
        at: [x, y, z],
        size: [3, 1.7, 3],
        color: this.#livery.upperworks,
        roof: SOOT,
        chamfer: [0.9, 0.9],
      });
      for (const gun of [-0.4, 0.4])
        this.#kit.rod([x + gun, y + 1.6, z], [x + gun, y + 3.6, z + side * 1.8], 0.16, GUNMETAL);
    }
  }

  /** A raised platform on each side, port first. Returns their tops. */
  sponsons(x: number): Triple[] {
    const { beam } = this.#hull;
    const deck = this.#hull.deckHeight(x);
    return [-1, 1].map((side) => {
      const top: Triple = [x, deck + 1.2 * STOREY, side * beam * 0.43];
      this.#kit.rod([x, deck - 0.4, side * beam * 0.39], top, 1.1, this.#livery.platform, beam * 0.14);
      return top;
    });
  }

  /** Capstans and cables forward, depth charges aft. */
  groundTackle(): void {
    const hull = this.#hull;
    const onDeck = (share: number, lift: number, z: number): Triple => [
      share * hull.length,
      hull.deckHeight(share * hull.length) + lift,
      z,
    ];
    for (const side of [-1, 1]) {
      this.#kit.rod(onDeck(0.4, 0, side * 1.1), onDeck(0.4, 1.1, side * 1.1), 0.6, GUNMETAL);
      this.#kit.rod(onDeck(0.4, 0.3, side * 1.1), onDeck(0.46, 0.25, side * 1.2), 0.2, SOOT);
      for (const share of [-0.485, -0.472, -0.459]) {
        this.#kit.rod(onDeck(share, 0.7, side * 1.6), onDeck(share, 0.7, side * 3), 0.55, GUNMETAL);
      }
    }
    this.#kit.rod(onDeck(0.49, 0, 0), onDeck(0.495, 4, 0), 0.14, GUNMETAL);
  }

  #house(at: Triple, size: Triple, chamfer: number): void {
    const { upperworks, platform } = this.#livery;
    this.#kit.block({ at, size, color: upperworks, roof: platform, chamfer: [chamfer, chamfer / 2] });
  }
}
