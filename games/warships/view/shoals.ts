import { BufferGeometry, Mesh, type ShaderMaterial, Vector3 } from "three";
import { ahead, bearingTo, distanceBetween } from "../rules/chart.js";
import { type Island, offshore } from "../rules/land.js";
import { AFLOAT_GLSL, ATMOSPHERE_GLSL, type Atmosphere } from "./atmosphere.js";

/** Each ring of the mesh, in metres off the beach. */
const RINGS = [-14, 14, 45, 95];
const SPOKES = 56;

// A vertex's y holds its distance off the beach.
const vertexShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  ${AFLOAT_GLSL}
  varying vec3 water;

  void main() {
    water = position;
    gl_Position = afloat(position.xz);
  }
`;

const fragmentShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  varying vec3 water;

  void main() {
    float shallow = 1.0 - water.y / ${RINGS[RINGS.length - 1].toFixed(1)};
    float surf = smoothstep(0.7, 1.0, shallow) * (0.62 + 0.16 * sin(water.y * 0.5 + time * 1.6));
    float white = smoothstep(0.0, 0.35, surf - 0.7 * texture2D(tile, water.xz / 70.0 + time * 0.01).b - 0.05);
    gl_FragColor = mix(vec4(shallows, 1.0) * shallow * shallow * 0.72, vec4(foam, 1.0), 0.85 * white);
  }
`;

export function shoalMaterial(atmosphere: Atmosphere): ShaderMaterial {
  return atmosphere.film(vertexShader, fragmentShader);
}

/** A skirt of pale water and surf round an island. */
export function buildShoal(island: Island, material: ShaderMaterial): Mesh {
  const { from, to, radius } = island;
  const middle = { x: (from.x + to.x) / 2, z: (from.z + to.z) / 2 };
  const points: Vector3[] = [];
  const indices: number[] = [];
  for (let spoke = 0; spoke < SPOKES; spoke++) {
    // Spokes fan out from along the spine, so that they meet the beach about square on.
    const turn = (2 * Math.PI * spoke) / SPOKES;
    const root = ahead(middle, bearingTo(from, to), (Math.cos(turn) * distanceBetween(from, to)) / 2);
    const bearing = bearingTo(from, to) + turn;
    let reach = radius;
    for (let refinement = 0; refinement < 8; refinement++) {
      const { x, z } = ahead(root, bearing, reach);
      reach -= 0.6 * offshore(island, x, z);
    }
    RINGS.forEach((distance, ring) => {
      const { x, z } = ahead(root, bearing, reach + distance);
      const [here, next] = [spoke, (spoke + 1) % SPOKES].map((index) => index * RINGS.length + ring);
      points.push(new Vector3(x, distance, z));
      if (ring > 0) indices.push(here - 1, here, next, here - 1, next, next - 1);
    });
  }
  return new Mesh(new BufferGeometry().setFromPoints(points).setIndex(indices), material);
}
