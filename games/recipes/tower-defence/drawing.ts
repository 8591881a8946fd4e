import type { Vector } from "gunnery/2d";
import { OUTLINE } from "./art.js";
import { CREEPS, TOWERS } from "./rules.js";
import { gunnery, ink, plinths, towers, units } from "./scene.js";

/** A disc that swells and fades, or with `from` a line. */
type Flash = { at: Vector; from?: Vector; radius: number; color: number; seconds: number };
let flashes: (Flash & { start: number })[] = [];
export const flash = (look: Flash): unknown => flashes.push({ ...look, start: gunnery.world.time });

export function clearFlashes(): void {
  flashes = [];
}

gunnery.on("fire", ({ position, data }) => flash({ at: position, radius: 9, color: TOWERS[data].color, seconds: 0.1 }));
gunnery.on("hit", ({ point, data }) => {
  flash({ at: point, radius: data === "missile" ? 26 : 8, color: TOWERS[data].color, seconds: 0.2 });
});
// A beam is over within its step, so it is drawn from where it ends.
gunnery.on("expire", ({ position: at, turret, data }) => {
  const { color } = TOWERS[data];
  if (data === "beam" && turret) flash({ at, from: turret.muzzle, radius: 5, color, seconds: 0.25 });
  if (data === "mortar") flash({ at, radius: turret?.shell.splash ?? 0, color, seconds: 0.45 });
});

/** The range of a tower, or of one that could be built. */
export type Ring = { position: Vector; range: number };

/** Draws all that changes from frame to frame. */
export function drawInk(ring: Ring | undefined): void {
  plinths.clear();
  ink.clear();
  for (const art of units.children) art.alpha = gunnery.bodyOf(art)?.targetable === false ? 0.3 : 1;
  for (const { position, health, data } of gunnery.bodies) {
    const share = health / data.fullHealth;
    if (share === 1) continue;
    const [x, y, radius] = [position.x, position.y, CREEPS[data.kind].size + 3];
    ink.moveTo(x + radius, y).arc(x, y, radius, 0, 2 * Math.PI * share);
    ink.stroke({ width: 2, color: share > 0.4 ? 0xb8f57c : 0xff4030 });
  }
  for (const { position, data } of towers()) {
    plinths.roundRect(position.x - 23, position.y - 23, 46, 46, 9);
    plinths.fill(0x5a6468).stroke(OUTLINE);
    for (let pip = 0; pip < data.level; pip++)
      ink.rect(position.x - 13 + 10 * pip, position.y + 20, 7, 6).fill(0xffd24a);
  }
  gunnery.world.shells.forEach(({ position: { x, y }, velocity, data }) => {
    const { color } = TOWERS[data];
    const tail = data === "missile" ? 0.07 : 0.025;
    if (data === "mortar") ink.circle(x + 8, y + 12, 6).fill({ color: 0, alpha: 0.3 });
    else ink.poly([x, y, x - velocity.x * tail, y - velocity.y * tail], false).stroke({ width: 3, color });
    if (data !== "gun") ink.circle(x, y, data === "mortar" ? 7 : 4).fill(data === "mortar" ? 0x22262a : 0xffffff);
  });
  flashes = flashes.filter(({ start, seconds }) => gunnery.world.time < start + seconds);
  for (const { at, from, radius, color, start, seconds } of flashes) {
    const alpha = Math.min(1 - (gunnery.world.time - start) / seconds, 1);
    if (from) ink.poly([from, at], false).stroke({ width: radius * alpha, color, alpha });
    else ink.circle(at.x, at.y, radius * (1 - 0.6 * alpha ** 2)).fill({ color, alpha: 0.8 * alpha });
  }
  if (!ring) return;
  const { x, y } = ring.position;
  ink
    .circle(x, y, ring.range)
    .roundRect(x - 27, y - 27, 54, 54, 11)
    .stroke({ width: 2, color: 0xffffff, alpha: 0.6 });
}
