import {
  BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  type Vector3Like,
} from "three";
import { paintPuff } from "./textures.js";

export interface Sprite {
  position: Vector3Like;
  /** Half its width, in metres. */
  radius: number;
  /** It is drawn out to this far each side of its position; zero leaves it round. */
  stretch: Vector3Like;
  /** How far a round one is turned, in radians. */
  spin: number;
  color: Color;
  opacity: number;
  /** 0 hides what is behind it, like smoke; 1 only adds light. */
  glow: number;
  /** 0 is a billowing puff, and 1 a smooth spot. */
  smooth: number;
}

const CAPACITY = 3000;
const STRIDE = 14;
/** A hexagon shades a third fewer pixels than a square would. */
const CORNERS = [0, 1, 2, 3, 4, 5].map((sixth) => [
  Math.cos((sixth * Math.PI) / 3),
  Math.sin((sixth * Math.PI) / 3),
  0,
]);
const FAN = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5];

const vertexShader = /* glsl */ `
  uniform float pixel;
  attribute vec4 centre, axis, tint;
  attribute vec2 finish;
  varying vec2 spot, look;
  varying vec4 color;
  varying float altitude;

  void main() {
    vec3 middle = (viewMatrix * vec4(centre.xyz, 1.0)).xyz;
    vec3 stretch = mat3(viewMatrix) * axis.xyz;
    vec2 onScreen = stretch.xy - middle.xy * stretch.z / middle.z;
    vec2 along = dot(onScreen, onScreen) > 1e-6 ? normalize(onScreen) : vec2(sin(axis.w), cos(axis.w));
    // Smooth spots keep a few pixels of width however far off they are, so that a tracer is never lost.
    float radius = max(centre.w, -middle.z * pixel * 3.4 * finish.y);
    vec3 corner = middle + stretch * position.y;
    corner.xy += (along * position.y + vec2(along.y, -along.x) * position.x) * radius;
    altitude = cameraPosition.y + dot(viewMatrix[1].xyz, corner);
    // Moved toward the eye without changing its size, so that it does not cut into the hull or sea that it is on.
    corner *= max(0.5, 1.0 + 0.8 * centre.w / middle.z);
    spot = 0.5 + 0.5 * position.xy;
    look = finish;
    // What drifts up to the camera thins out, and does not blind the player.
    color = vec4(tint.rgb, tint.a * smoothstep(25.0, 110.0, -middle.z));
    gl_Position = color.a > 0.004 ? projectionMatrix * vec4(corner, 1.0) : vec4(2.0);
  }
`;

const fragmentShader = /* glsl */ `
  uniform sampler2D puff;
  varying vec2 spot, look;
  varying vec4 color;
  varying float altitude;

  void main() {
    vec3 texel = texture2D(puff, spot).rgb;
    float cover = min(mix(texel.r, texel.b * 2.0, look.y), 1.0) * color.a;
    // The sea would cut it off along a straight line.
    cover *= clamp(0.55 + 0.25 * altitude, 0.0, 1.0);
    vec3 shaded = color.rgb * mix(0.35 + 0.78 * texel.g, 1.0, look.y) + texel.b * texel.b * look.x * 0.6;
    gl_FragColor = vec4(shaded * cover, cover * (1.0 - look.x));
  }
`;

/**
 * Everything soft, from smoke to tracers, in one draw call. It is filled afresh every frame.
 * Each corner gets a copy of its sprite, because software renderers pay for an instance as for a draw call.
 */
export class Sprites {
  readonly mesh: Mesh;
  /** The angle that one pixel spans. */
  readonly pixel = { value: 0.001 };
  readonly #buffer = new InterleavedBuffer(new Float32Array(CAPACITY * CORNERS.length * STRIDE), STRIDE);
  #count = 0;

  constructor() {
    const field = (size: number, offset: number): InterleavedBufferAttribute =>
      new InterleavedBufferAttribute(this.#buffer, size, offset);
    this.#buffer.setUsage(DynamicDrawUsage);
    const firstCorners = Array.from({ length: CAPACITY }, (_, sprite) => sprite * CORNERS.length);
    const geometry = new BufferGeometry().setIndex(firstCorners.flatMap((first) => FAN.map((index) => first + index)));
    geometry.attributes = {
      position: new Float32BufferAttribute(
        firstCorners.flatMap(() => CORNERS.flat()),
        3,
      ),
      centre: field(4, 0),
      axis: field(4, 4),
      tint: field(4, 8),
      finish: field(2, 12),
    };
    const uniforms = { puff: { value: paintPuff() }, pixel: this.pixel };
    const blending = { transparent: true, premultipliedAlpha: true, depthWrite: false };
    this.mesh = new Mesh(geometry, new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...blending }));
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 3;
  }

  draw({ position, radius, stretch, spin, color, opacity, glow, smooth }: Sprite): void {
    if (this.#count === CAPACITY) return;
    const { x, y, z } = position;
    const fields = [
      x,
      y,
      z,
      radius,
      stretch.x,
      stretch.y,
      stretch.z,
      spin,
      color.r,
      color.g,
      color.b,
      opacity,
      glow,
      smooth,
    ];
    const first = this.#count++ * CORNERS.length;
    for (let corner = 0; corner < CORNERS.length; corner++) this.#buffer.array.set(fields, (first + corner) * STRIDE);
  }

  /** Shows those drawn since the last call, in place of the ones before. */
  present(): void {
    this.mesh.geometry.setDrawRange(0, this.#count * FAN.length);
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, this.#count * CORNERS.length * STRIDE);
    this.#buffer.needsUpdate = this.#count > 0;
    this.#count = 0;
  }
}
