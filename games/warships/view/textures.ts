import { DataTexture, LinearFilter, LinearMipmapNearestFilter, MathUtils, RepeatWrapping } from "three";
import { hash, noise } from "../rules/noise.js";

/** `texel` gives four channels from 0 to 1, for a place from 0 to 1 each way. */
function paint(size: number, texel: (u: number, v: number) => number[]): DataTexture {
  const bytes = new Uint8ClampedArray(size * size * 4);
  for (let index = 0; index < size * size; index++) {
    const channels = texel(((index % size) + 0.5) / size, (Math.floor(index / size) + 0.5) / size);
    for (let channel = 0; channel < 4; channel++) bytes[index * 4 + channel] = channels[channel] * 255;
  }
  const texture = new DataTexture(new Uint8Array(bytes.buffer), size, size);
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapNearestFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

/** Noise in five octaves that repeats once across the texture. */
function billows(u: number, v: number, cells: number, persistence: number): number {
  let [sum, total] = [0, 0];
  for (let octave = 0; octave < 5; octave++) {
    const period = cells << octave;
    sum += noise(u * period + 3 * octave, v * period + 7 * octave, period) * persistence ** octave;
    total += persistence ** octave;
  }
  return sum / total;
}

/** A tile of everything that the sea and sky need: the slope of ripples in r and g, foam in b, and cloud in a. */
export function paintSeaTile(): DataTexture {
  const ripples = Array.from({ length: 44 }, (_, index) => {
    const frequency = 2.5 * 1.075 ** index;
    const bearing = 0.5 + (hash(index, 1) - 0.5) * 2.6;
    const [kx, kz] = [Math.round(frequency * Math.cos(bearing)), Math.round(frequency * Math.sin(bearing))];
    return { kx, kz, phase: hash(index, 2), slope: 0.042 / frequency };
  });
  const tile = paint(256, (u, v) => {
    let [slopeX, slopeZ] = [0.5, 0.5];
    for (const { kx, kz, phase, slope } of ripples) {
      const rise = slope * Math.cos(2 * Math.PI * (kx * u + kz * v + phase));
      slopeX += kx * rise;
      slopeZ += kz * rise;
    }
    return [slopeX, slopeZ, billows(u, v, 8, 0.8) * 2 - 0.5, billows(u, v, 5, 0.52)];
  });
  tile.wrapS = tile.wrapT = RepeatWrapping;
  return tile;
}

/** A billowing puff in r with its lit side in g, and a smooth glow in b. */
export function paintPuff(): DataTexture {
  return paint(64, (u, v) => {
    const fromCentre = 2 * Math.hypot(u - 0.5, v - 0.5);
    const lumps = billows(u, v, 5, 0.6);
    const density =
      (1 - MathUtils.smoothstep(fromCentre + (lumps - 0.5) * 1.1, 0.3, 0.85)) * Math.min(1, 8 * (1 - fromCentre));
    return [density, 0.25 + 0.8 * lumps + 0.35 * v, Math.max(0, 1 - fromCentre) ** 2, 1];
  });
}
