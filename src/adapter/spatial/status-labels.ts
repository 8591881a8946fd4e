import type { Solid, TurretStatus, Vector } from "../../3d/index.js";
import type { AnyTurret } from "../core.js";
import { cssColor, LABEL_SIZE, OVERLAY_COLORS } from "../style.js";

/** Of the picture of one word, in its own pixels. */
export const LABEL_PICTURE = { width: 224, height: 48 };
const FONT_SIZE = 34;

/** How a camera sees the world, on a screen that runs from −1 to 1 each way. */
export interface LabelView {
  /** In CSS pixels. */
  readonly height: number;
  /** Width over height. */
  readonly aspect: number;
  /** Its z is between −1 and 1 for what the camera can see, and grows with distance. */
  project(point: Vector): Vector;
}

/** The height of a label's picture on the screen of a `LabelView`. */
export function labelHeight(view: LabelView): number {
  return (2 * LABEL_SIZE * LABEL_PICTURE.height) / FONT_SIZE / view.height;
}

/** The turrets that get a label: those on the screen, and only the nearest where labels would overlap. */
export function labelledTurrets(turrets: Iterable<AnyTurret<Solid>>, view: LabelView): AnyTurret<Solid>[] {
  const height = labelHeight(view);
  const width = (height * LABEL_PICTURE.width) / LABEL_PICTURE.height / view.aspect;
  const candidates = Array.from(turrets, (turret) => ({ turret, seen: view.project(turret.position) }))
    .filter(({ seen }) => Math.max(Math.abs(seen.x), Math.abs(seen.y), Math.abs(seen.z)) <= 1)
    .sort((first, second) => first.seen.z - second.seen.z);
  const chosen: typeof candidates = [];
  for (const candidate of candidates) {
    const { x, y } = candidate.seen;
    if (!chosen.some(({ seen }) => Math.abs(seen.x - x) < width && Math.abs(seen.y - y) < height))
      chosen.push(candidate);
  }
  return chosen.map(({ turret }) => turret);
}

/** False where there is no canvas to write on, as on a server. */
export function canPaintLabels(): boolean {
  return typeof OffscreenCanvas !== "undefined";
}

export function paintLabel(status: TurretStatus): OffscreenCanvas {
  const { width, height } = LABEL_PICTURE;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d");
  if (context) {
    context.font = `bold ${FONT_SIZE}px sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineWidth = 7;
    context.lineJoin = "round";
    context.fillStyle = cssColor(OVERLAY_COLORS.status[status]);
    context.strokeText(status, width / 2, height / 2, width - context.lineWidth);
    context.fillText(status, width / 2, height / 2, width - context.lineWidth);
  }
  return canvas;
}
