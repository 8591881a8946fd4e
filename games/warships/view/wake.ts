import { BufferAttribute, Mesh, PlaneGeometry, type ShaderMaterial } from "three";
import { ahead, distanceBetween, type Place } from "../rules/chart.js";
import type { Sailing } from "../rules/sailing.js";
import { AFLOAT_GLSL, ATMOSPHERE_GLSL, type Atmosphere } from "./atmosphere.js";

/** A row of the ribbon: where the ship was, which way it was going, and how hard. */
interface Mark extends Place {
  heading: number;
  effort: number;
}

const HULL_ROWS = 9;
const TRAIL_ROWS = 22;
const COLUMNS = 5;
/** Ship's lengths between the rows of the trail. */
const SPACING = 0.12;

// `water` is: ship's lengths abaft the stem, half-beams from the centre line, speed as a share of the top, opacity.
const vertexShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  ${AFLOAT_GLSL}
  attribute vec4 churn;
  varying vec4 water;
  varying vec2 place;

  void main() {
    water = churn;
    place = position.xz;
    gl_Position = afloat(place);
  }
`;

const fragmentShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  varying vec4 water;
  varying vec2 place;

  void main() {
    float aft = water.x;
    float side = abs(water.y);
    float effort = water.z;
    float entry = clamp(aft * 2.1, 0.0, 1.0);
    float offHull = side - entry * (2.0 - entry) * (0.9 - 0.35 * smoothstep(0.7, 1.0, aft));
    float alongside = smoothstep(-0.03, 0.01, aft) * (1.0 - smoothstep(0.96, 1.08, aft));

    float wash = alongside * (1.0 - smoothstep(0.0, 0.3 + 0.55 * effort, offHull)) * (0.55 + 0.35 * effort);
    float arm = abs(side - 0.25 - 2.9 * aft / (1.0 + 0.28 * abs(aft)));
    float bowWave = smoothstep(-0.03, 0.02, aft) * max(1.0 - arm / (0.55 + 0.3 * aft), 0.0) * effort / (1.0 + 0.75 * aft);
    float screws = smoothstep(0.9, 1.0, aft) * (1.0 - smoothstep(0.2 * aft, 0.7 + 0.5 * aft, side)) * sqrt(effort) / (0.85 + 0.28 * aft);
    float stirred = max(max(wash, bowWave), screws) * water.w;

    float lace = texture2D(tile, place / 41.0 + time * 0.012).b;
    float white = smoothstep(-0.1, 0.7, stirred * 1.1 - 1.05 * lace) * min(stirred * 3.0, 0.9);
    float milky = screws * water.w * 0.4;
    float shadow = alongside * (1.0 - smoothstep(0.0, 1.5, offHull)) * 0.5 * water.w;
    vec4 under = vec4(shallows * milky + deepWater * 0.35 * shadow, milky + shadow);
    gl_FragColor = mix(under, vec4(foam, 1.0), white);
  }
`;

export function wakeMaterial(atmosphere: Atmosphere): ShaderMaterial {
  return atmosphere.film(vertexShader, fragmentShader);
}

/** One ribbon on the water, from ahead of the bow, past the hull, and back along the track that the ship sailed. */
export class Wake {
  readonly mesh: Mesh;
  readonly #ship: Sailing;
  readonly #trail: Mark[];
  readonly #churn = new BufferAttribute(new Float32Array((HULL_ROWS + TRAIL_ROWS) * COLUMNS * 4), 4);

  constructor(ship: Sailing, material: ShaderMaterial) {
    this.#ship = ship;
    this.#trail = Array.from({ length: TRAIL_ROWS }, (_, row) => this.#markAt(1 + (row + 1) * SPACING));
    const geometry = new PlaneGeometry(1, 1, COLUMNS - 1, HULL_ROWS + TRAIL_ROWS - 1).setAttribute(
      "churn",
      this.#churn,
    );
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 1;
  }

  update(opacity: number): void {
    const { length } = this.#ship.handling;
    const stern = this.#markAt(1);
    if (this.#ship.speed > 0 && distanceBetween(stern, this.#trail[0]) > SPACING * length) {
      this.#trail.pop();
      this.#trail.unshift(stern);
    }
    for (let row = 0; row < HULL_ROWS; row++) {
      const aft = -0.05 + (1.05 * row) / (HULL_ROWS - 1);
      this.#layRow(row, this.#markAt(aft), aft, opacity);
    }
    const gap = distanceBetween(stern, this.#trail[0]) / length;
    this.#trail.forEach((mark, row) => {
      const astern = gap + row * SPACING;
      const fading = Math.max(0, 1 - (astern / ((TRAIL_ROWS - 1) * SPACING)) ** 2);
      // A trail that a stopped ship no longer feeds dies down.
      mark.effort = Math.min(mark.effort, stern.effort * 3);
      this.#layRow(HULL_ROWS + row, mark, 1 + astern, opacity * fading);
    });
    this.#churn.needsUpdate = true;
    this.mesh.geometry.attributes.position.needsUpdate = true;
  }

  #markAt(aft: number): Mark {
    const { heading, speed, handling } = this.#ship;
    const place = ahead(this.#ship, heading, (0.45 - aft * 0.93) * handling.length);
    return { ...place, heading, effort: Math.max(0, speed / handling.topSpeed) };
  }

  #layRow(row: number, mark: Mark, aft: number, opacity: number): void {
    const halfWidth = 1.9 + (3 * aft) / (1 + 0.24 * aft);
    for (let column = 0; column < COLUMNS; column++) {
      const side = halfWidth * ((2 * column) / (COLUMNS - 1) - 1);
      const { x, z } = ahead(mark, mark.heading - Math.PI / 2, (side * this.#ship.handling.beam) / 2);
      this.mesh.geometry.attributes.position.setXYZ(row * COLUMNS + column, x, 0, z);
      this.#churn.setXYZW(row * COLUMNS + column, aft, side, mark.effort, opacity);
    }
  }
}
