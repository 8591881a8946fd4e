import { Color, Vector3 } from "three";
import type { Mission } from "../rules/missions.js";

/** Colours are as they appear on the screen. */
export interface Weather {
  /** Toward the sun. */
  sun: Vector3;
  sunlight: number;
  sunStrength: number;
  skylight: number;
  skyStrength: number;
  zenith: number;
  horizon: number;
  /** The sky round the sun, and the sun's path on the water. */
  glow: number;
  cloud: number;
  cloudShade: number;
  /** From 0, a clear sky, to 1. */
  cloudCover: number;
  deepWater: number;
  crests: number;
  shallows: number;
  foam: number;
  /** Metres at which land is lost in the haze. */
  visibility: number;
}

export const WEATHERS: Record<Mission["weather"], Weather> = {
  morning: {
    sun: new Vector3(0.15, 0.52, 0.84).normalize(),
    sunlight: 0xfff2dc,
    sunStrength: 2.7,
    skylight: 0xbcd6f5,
    skyStrength: 1.35,
    zenith: 0x3a7fd0,
    horizon: 0xc3deee,
    glow: 0xfff0cf,
    cloud: 0xffffff,
    cloudShade: 0xb4c6dc,
    cloudCover: 0.42,
    deepWater: 0x06385e,
    crests: 0x12749a,
    shallows: 0x3cc4bd,
    foam: 0xf4fbff,
    visibility: 6500,
  },
  squall: {
    sun: new Vector3(0.3, 0.36, 0.88).normalize(),
    sunlight: 0xfff0d2,
    sunStrength: 2,
    skylight: 0xa9bcc6,
    skyStrength: 1.4,
    zenith: 0x4a6076,
    horizon: 0xaebbb9,
    glow: 0xe8dcb4,
    cloud: 0xb6bfc2,
    cloudShade: 0x434f5e,
    cloudCover: 0.85,
    deepWater: 0x0c2a35,
    crests: 0x2a6468,
    shallows: 0x4d9e8c,
    foam: 0xdde8e8,
    visibility: 4300,
  },
  sunset: {
    sun: new Vector3(-0.93, 0.1, 0.36).normalize(),
    sunlight: 0xffb878,
    sunStrength: 3.4,
    skylight: 0xd6bfd4,
    skyStrength: 2.1,
    zenith: 0x3a4688,
    horizon: 0xeea37c,
    glow: 0xffc060,
    cloud: 0xffbe8e,
    cloudShade: 0x76567e,
    cloudCover: 0.5,
    deepWater: 0x121f42,
    crests: 0x2c4a72,
    shallows: 0x3f8790,
    foam: 0xf6dcd2,
    visibility: 6000,
  },
};

/** A colour for our own shaders, which work in the screen's colours and so spare every pixel a conversion. */
export function screenColor(hex: number): Color {
  return new Color(hex).convertLinearToSRGB();
}
