import {
  Color,
  type IUniform,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  ShaderMaterial,
  Vector2,
  Vector3,
} from "three";
import { SWELL } from "../rules/swell.js";
import { paintSeaTile } from "./textures.js";
import { screenColor, type Weather } from "./weather.js";

const COLORS = ["zenith", "horizon", "glow", "cloud", "cloudShade", "deepWater", "crests", "shallows", "foam"] as const;

/** The uniforms that the sky, the sea and the wakes share. */
export class Atmosphere {
  readonly time = { value: 0 };
  /** The middle of the sea's mesh, where it is finest. */
  readonly focus = { value: new Vector2() };
  readonly #tile = paintSeaTile();
  readonly uniforms: Record<string, IUniform> = {
    time: this.time,
    focus: this.focus,
    tile: { value: this.#tile },
    sun: { value: new Vector3() },
    cloudCover: { value: 0 },
    visibility: { value: 1 },
    ...Object.fromEntries(COLORS.map((name) => [name, { value: new Color() }])),
  };

  set weather(weather: Weather) {
    for (const name of COLORS) this.uniforms[name].value = screenColor(weather[name]);
    for (const name of ["sun", "cloudCover", "visibility"] as const) this.uniforms[name].value = weather[name];
  }

  /** Keeps ripples sharp at a glancing angle, which is nothing to a graphics card and dear without one. */
  set crisp(crisp: boolean) {
    if (this.#tile.anisotropy > 1 === crisp) return;
    this.#tile.anisotropy = crisp ? 4 : 1;
    this.#tile.minFilter = crisp ? LinearMipmapLinearFilter : LinearMipmapNearestFilter;
    this.#tile.needsUpdate = true;
  }

  /** A material for something thin that lies on the water. Its colour is premultiplied. */
  film(vertexShader: string, fragmentShader: string): ShaderMaterial {
    const blending = { transparent: true, premultipliedAlpha: true, depthWrite: false };
    return new ShaderMaterial({ uniforms: this.uniforms, vertexShader, fragmentShader, ...blending });
  }
}

const float = (value: number): string => value.toFixed(7);

/** Declares those uniforms, and the functions of them that more than one shader needs. */
export const ATMOSPHERE_GLSL = /* glsl */ `
  uniform float time, cloudCover, visibility;
  uniform vec2 focus;
  uniform vec3 sun, ${COLORS.join(", ")};
  uniform sampler2D tile;

  // The slope along x, the height, and the slope along z. It dies away where the mesh is too coarse to show it.
  vec3 swell(vec2 place) {
    vec3 sum = vec3(0.0);
    ${SWELL.map(
      ({ height, kx, kz, rate }) => `{
      vec2 k = vec2(${float(kx)}, ${float(kz)});
      float phase = dot(k, place) - ${float(rate)} * time;
      sum += ${float(height)} * vec3(k.x * cos(phase), sin(phase), k.y * cos(phase));
    }`,
    ).join("")}
    return sum * (1.0 - smoothstep(350.0, 1000.0, distance(place, focus)));
  }

  // The cloudless sky. It is smooth, so it is worked out for vertices and not for pixels.
  vec3 skyColor(vec3 direction) {
    float toSun = max(dot(direction, sun), 0.0);
    vec3 color = mix(zenith, horizon, exp(-7.0 * max(direction.y, 0.0)));
    return mix(color, glow, 0.3 * pow(toSun, 6.0) + 0.6 * pow(toSun, 60.0));
  }
`;

/** Gives the clip position of a place on the water, a little toward the eye so that the sea's mesh never covers it. */
export const AFLOAT_GLSL = /* glsl */ `
  vec4 afloat(vec2 place) {
    vec3 surface = vec3(place.x, swell(place).y, place.y);
    surface += normalize(cameraPosition - surface) * (1.5 + 0.016 * distance(place, focus));
    return projectionMatrix * viewMatrix * vec4(surface, 1.0);
  }
`;
