/** How many CSS pixels round a point are kept visible. */
const RADIUS = 16;

/** Makes each part of a HUD see-through while one of `points` is under it. They run from 0 to 1 across and down. */
export function seeThrough(hud: HTMLElement, points: { x: number; y: number }[]): void {
  const covers = (part: Element): boolean =>
    points.some(({ x, y }) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const [across, down] = [x * innerWidth, y * innerHeight];
      return Math.max(left - across, across - right, top - down, down - bottom) < RADIUS;
    });
  for (const part of hud.children) part.classList.toggle("see-through", covers(part));
}
