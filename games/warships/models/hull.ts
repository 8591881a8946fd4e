import { Color, MathUtils } from "three";
import { hash } from "../rules/noise.js";
import type { Kit, Triple } from "./kit.js";
import { type Livery, SOOT } from "./livery.js";

const STATIONS = 28;
const PLANKS = 8;
const DRAUGHT = 4.5;
const ANTIFOULING = 0x8a2c22;

/** The lines of a hull whose bow points along +x and whose waterline is y = 0. */
export class Hull {
  readonly length: number;
  readonly beam: number;
  readonly #freeboard: number;

  constructor(length: number, beam: number) {
    this.length = length;
    this.beam = beam;
    this.#freeboard = 2 + length * 0.026;
  }

  /** The sheer: the deck is lowest abaft the middle and sweeps up to the bow. */
  deckHeight(x: number): number {
    const along = x / this.length + 0.15;
    return this.#freeboard * (1 + along * along * (along > 0 ? 2.1 : 0.9));
  }

  /** The starboard edge of the deck, from 0 at the stern to 1 at the bow. */
  deckEdge(along: number): Triple {
    return this.#point(along, this.deckHeight((along - 0.5) * this.length));
  }

  /** Plates the sides, the transom and the deck. */
  plate(kit: Kit, livery: Livery): void {
    const sections = Array.from({ length: STATIONS + 1 }, (_, station) => this.#section(station / STATIONS));
    for (let station = 0; station < STATIONS; station++) {
      const [aft, fore] = [sections[station], sections[station + 1]];
      for (let strake = 0; strake < aft.length - 1; strake++) {
        const halves = [
          [aft[strake], fore[strake], fore[strake + 1]],
          [aft[strake], fore[strake + 1], aft[strake + 1]],
        ];
        halves.forEach((corners, half) => {
          // Stepping back a station with each strake makes the diagonals line up into long slashes.
          const color = strakeColor(livery, strake, station - strake - half);
          kit.face(corners, color);
          kit.face(corners.map(toPort).reverse(), color);
        });
      }
      layDeck(kit, livery, aft[aft.length - 1], fore[fore.length - 1]);
    }
    const transom = sections[0];
    for (let strake = 0; strake < transom.length - 1; strake++) {
      const [low, high] = [transom[strake], transom[strake + 1]];
      kit.face([toPort(low), low, high, toPort(high)], strakeColor(livery, strake, 0));
    }
  }

  /** The starboard half of a frame, from the keel to the deck. */
  #section(along: number): Triple[] {
    const deck = this.deckHeight((along - 0.5) * this.length);
    const topsides = [0, 1 / 3, 2 / 3, 1].map((share) => MathUtils.lerp(1.2, deck, share));
    return [-DRAUGHT, -DRAUGHT * 0.7, 0.3, ...topsides].map((y) => this.#point(along, y));
  }

  #point(along: number, y: number): Triple {
    const up = y / this.deckHeight((along - 0.5) * this.length);
    const forward = Math.max(0, (along - 0.48) / 0.52);
    const aft = Math.max(0, (0.3 - along) / 0.3);
    // The flare: a fine entry at the waterline opens into a full deck.
    const entry = 1 - forward ** MathUtils.lerp(1.45, 2.7, Math.max(0, up) ** 2);
    const run = 1 - 0.3 * aft ** 2 - 0.14 * aft ** 10;
    const bilge = y < 0 ? Math.sqrt(1 - (y / DRAUGHT) ** 2) * 0.9 : 0.9 + 0.1 * up;
    const rake = (1 - up) * this.length * (0.02 * aft ** 2 - 0.065 * forward ** 3);
    return [(along - 0.5) * this.length + rake, y, (this.beam / 2) * entry * run * bilge];
  }
}

export function toPort([x, y, z]: Triple): Triple {
  return [x, y, -z];
}

function strakeColor(livery: Livery, strake: number, slash: number): number {
  if (strake < 2) return ANTIFOULING;
  if (strake === 2) return SOOT;
  const [dark, middle] = livery.splinters;
  const { hull } = livery;
  return [hull, hull, dark, dark, middle, hull, hull, hull, middle, dark, dark][(slash + 22) % 11];
}

/** Cambered planks between two stations, inside a steel margin. */
function layDeck(kit: Kit, livery: Livery, aft: Triple, fore: Triple): void {
  const seams = [-1, ...Array.from({ length: PLANKS + 1 }, (_, seam) => 0.86 * ((2 * seam) / PLANKS - 1)), 1];
  const across = ([x, y, z]: Triple, seam: number): Triple => [x, y + 0.04 * z * (1 - seam * seam), z * seam];
  for (let plank = 0; plank < seams.length - 1; plank++) {
    const [port, starboard] = [seams[plank], seams[plank + 1]];
    const margin = plank === 0 || plank === seams.length - 2;
    const wear = 0.84 + 0.12 * (plank % 2) + 0.08 * hash(plank, Math.round(aft[0]));
    kit.face(
      [across(aft, port), across(aft, starboard), across(fore, starboard), across(fore, port)],
      new Color(margin ? livery.platform : livery.deck).multiplyScalar(wear),
    );
  }
}
