import type { ScreenPoint } from "../view/camera.js";

/** Puts an element on a point of the window, or hides it if there is none. */
export function pin(target: HTMLElement, at: ScreenPoint | undefined): void {
  target.hidden = !at;
  if (at) target.style.translate = `${(at.x * innerWidth).toFixed(1)}px ${(at.y * innerHeight).toFixed(1)}px`;
}
