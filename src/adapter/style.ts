import type { TurretStatus } from "../2d/index.js";
import { arcSpan } from "../math/angles.js";
import { FULL_TURN } from "../math/trig.js";

/** A tracer is as long as the distance that its shell flies in this many seconds. */
export const TRACER_SECONDS = 1 / 30;

/** The depth of the tracers in 2D: above anything that a game is likely to sort by y. */
export const TOP_DEPTH = 1e6;

/** The height of a status label's letters, in CSS pixels. */
export const LABEL_SIZE = 13;

/** The overlay's colour for each answer to "why is it not firing?". */
const STATUS_COLORS: Record<TurretStatus, number> = {
  idle: 0xb4bcc6,
  unhittable: 0x8a6f5c,
  "out-of-range": 0x7fa8ff,
  "out-of-arc": 0xc792ff,
  blocked: 0xff5c5c,
  turning: 0xffd84d,
  reloading: 0xffa04d,
  "winding-up": 0xff3df0,
  empty: 0x9c4a12,
  waiting: 0x2fb8a8,
  ready: 0x5cff8a,
};

/** The colours of the `debug` overlay, as 0xRRGGBB, for a game's own key to it. */
export const OVERLAY_COLORS: {
  /** A turret's arc, line of fire and label, by its `status`. */
  readonly status: Readonly<Record<TurretStatus, number>>;
  /** The outline of a body with no team. */
  readonly scenery: number;
  /** The outline of a body with a team. */
  readonly target: number;
} = { status: STATUS_COLORS, scenery: 0x5ce1ff, target: 0xff7ad9 };

/** The overlay's colour for a body: one for scenery, another for what turrets may pick. */
export function bodyColor(body: { team: unknown }): number {
  return body.team === undefined ? OVERLAY_COLORS.scenery : OVERLAY_COLORS.target;
}

/** False for a body that nothing can hit. */
export function isSolid(body: { enabled: boolean; layer: number; root: { enabled: boolean } }): boolean {
  return body.enabled && body.root.enabled && body.layer !== 0;
}

export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** Angles relative to the mount that trace a turret's arc from end to end, or a whole circle if it has none. */
export function anglesAlong(arc: { from: number; to: number } | undefined): number[] {
  const from = arc?.from ?? 0;
  const span = arc ? arcSpan(arc.from, arc.to) : FULL_TURN;
  const segments = 32;
  return Array.from({ length: segments + 1 }, (_, index) => from + (span * index) / segments);
}
