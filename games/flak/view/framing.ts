import type { Vector } from "gunnery/2d";
import { clamp } from "../../common/vectors.js";

export interface Size {
  width: number;
  height: number;
}

/** A part of the world, by its centre. */
export type Frame = Vector & Size;

/** What the camera should show. */
export interface Subject {
  /** Kept away from the window's edges, where the meters and the thumbs are. */
  player: Vector;
  /** Where the middle goes, as far as all else allows. */
  focus: Vector;
  /** Kept in view, from further off if need be. */
  threats: Vector[];
}

/** A window of any shape shows this much of the world, in square units, unless a threat is outside it. */
const AREA = 1120 * 630;
/** Units that are shown beyond a threat. */
const SURROUND = 75;
/** The player stays this many CSS pixels from each edge, or if there is no room, within a share of the shorter side. */
const HUD_DEPTH = 260;
const LEAST_LEEWAY = 0.17;

const AXES = [
  ["x", "width"],
  ["y", "height"],
] as const;

/** Units to a CSS pixel, with no threat about. */
export function usualScale({ width, height }: Size): number {
  return Math.sqrt(AREA / (width * height));
}

/** How many CSS pixels the player may be from the middle of the window, along one side. */
function leeway(window: Size, side: keyof Size): number {
  return Math.max(window[side] / 2 - HUD_DEPTH, LEAST_LEEWAY * Math.min(window.width, window.height));
}

/** The fewest units to a CSS pixel at which the window holds the player and every threat. */
export function scaleFor({ player, threats }: Subject, window: Size): number {
  const needs = AXES.flatMap(([axis, side]) =>
    threats.flatMap((threat) => [
      (Math.abs(threat[axis] - player[axis]) + SURROUND) / (window[side] / 2 + leeway(window, side)),
      ...threats.map((other) => (threat[axis] - other[axis] + 2 * SURROUND) / window[side]),
    ]),
  );
  return Math.max(usualScale(window), ...needs);
}

/** Where the middle of the window goes. The focus gives way to the map, that to the threats, and they to the player. */
export function centreFor({ player, focus, threats }: Subject, window: Size, scale: number, map: Size): Vector {
  const [x, y] = AXES.map(([axis, side]) => {
    const half = (scale * window[side]) / 2;
    const near = (centre: number, point: Vector, most: number): number =>
      clamp(centre, point[axis] - most, point[axis] + most);
    const onMap = clamp(focus[axis], half, map[side] - half);
    const onThreats = threats.reduce((centre, threat) => near(centre, threat, half - SURROUND), onMap);
    return near(onThreats, player, scale * leeway(window, side));
  });
  return { x, y };
}
