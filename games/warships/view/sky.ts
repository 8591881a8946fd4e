import { BackSide, Mesh, ShaderMaterial, SphereGeometry } from "three";
import { ATMOSPHERE_GLSL, type Atmosphere } from "./atmosphere.js";

const vertexShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  varying vec3 direction, clearSky;

  void main() {
    direction = position;
    clearSky = skyColor(position);
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }
`;

const fragmentShader = /* glsl */ `
  ${ATMOSPHERE_GLSL}
  varying vec3 direction, clearSky;

  void main() {
    vec2 overhead = direction.xz / (abs(direction.y) + 0.11) * 0.115 + time * 0.0012;
    float density = texture2D(tile, overhead).a + cloudCover * 0.36 - 0.67;
    float cover = smoothstep(0.0, 0.09, density) * smoothstep(0.005, 0.07, direction.y);
    vec3 lit = mix(cloud, cloudShade, smoothstep(0.03, 0.3, density));
    float disc = smoothstep(0.9996, 0.9999, dot(normalize(direction), sun));
    gl_FragColor = vec4(mix(clearSky, lit, cover * 0.88) + disc * (1.0 - 0.7 * cover) * vec3(1.0, 0.85, 0.6), 1.0);
  }
`;

/** A dome that stays at the horizon however the camera moves. */
export function buildSky({ uniforms }: Atmosphere): Mesh {
  const dome = new SphereGeometry(1, 48, 14, 0, 2 * Math.PI, Math.PI * 0.2, Math.PI * 0.31);
  const sky = new Mesh(
    dome,
    new ShaderMaterial({ uniforms, vertexShader, fragmentShader, side: BackSide, depthWrite: false }),
  );
  sky.frustumCulled = false;
  // After all that is solid, so that no hidden pixel of it is shaded.
  sky.renderOrder = 2;
  return sky;
}
