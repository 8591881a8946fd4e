import { Mesh, RingGeometry, ShaderMaterial } from "three";
import { ATMOSPHERE_GLSL, type Atmosphere } from "./atmosphere.js";

/** How far the sea is drawn. */
export const HORIZON = 24000;

// The sea fills most of the picture, so all that varies slowly is worked out for vertices.
const vertexShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  varying vec2 place;
  varying vec3 wave, view, mirrored;
  varying float haze;

  void main() {
    place = position.xz + focus;
    wave = swell(place);
    vec3 surface = vec3(place.x, wave.y, place.y);
    view = normalize(surface - cameraPosition);
    float thickness = 1.0 - exp(-0.85 * distance(surface, cameraPosition) / visibility);
    haze = 0.88 * thickness * sqrt(thickness);
    // Ripples tilt toward the eye, so near water mirrors a higher part of the sky than glass would.
    mirrored = skyColor(normalize(vec3(view.x, (0.07 - view.y) * (1.0 - thickness), view.z)));
    gl_Position = projectionMatrix * viewMatrix * vec4(surface, 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  varying vec2 place;
  varying vec3 wave, view, mirrored;
  varying float haze;

  void main() {
    vec4 broad = texture2D(tile, place * 0.00164 - time * vec2(0.009, 0.005));
    vec3 fine = texture2D(tile, place.yx * 0.0104 + time * vec2(0.015, -0.026)).rgb;
    vec2 slope = wave.xz * 1.5 + broad.rg * 0.42 + fine.gr * 0.62 - 0.52;
    vec3 normal = vec3(-slope.x, 1.0 - 0.5 * dot(slope, slope), -slope.y);
    float facing = -dot(view, normal);
    float grazing = clamp(1.0 - facing, 0.0, 1.0);
    grazing *= grazing;
    grazing *= grazing;
    float glint = max(dot(view + 2.0 * facing * normal, sun) * 14.0 - 13.0, 0.0);
    glint *= glint;
    float whitecap = clamp(4.0 * fine.b + 0.28 * wave.y + 2.4 * broad.b - 5.2, 0.0, 0.8);

    vec3 color = mix(deepWater, crests, clamp(0.38 + 0.11 * wave.y + 0.75 * broad.a - 1.3 * facing, 0.0, 1.0));
    color = mix(color, mirrored, mix(0.03 + 0.62 * grazing * grazing, 1.0, haze));
    gl_FragColor = vec4(mix(color, foam, whitecap) + glow * (glint * glint * 0.85), 1.0);
  }
`;

/** Rings that follow the focus and grow wider outward, so that waves have vertices where they can be seen. */
export function buildSea({ uniforms }: Atmosphere): Mesh {
  const geometry = new RingGeometry(1, 2, 56, 36).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let index = 0; index < position.count; index++) {
    const [x, z] = [position.getX(index), position.getZ(index)];
    const ring = Math.hypot(x, z) - 1;
    const scale = (380 * ring + 1400 * ring ** 4 + HORIZON * ring ** 20) / (ring + 1);
    position.setXYZ(index, x * scale, 0, z * scale);
  }
  const sea = new Mesh(geometry, new ShaderMaterial({ uniforms, vertexShader, fragmentShader }));
  sea.frustumCulled = false;
  sea.renderOrder = 1;
  return sea;
}
