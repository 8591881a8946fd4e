import type { Vector } from "gunnery/2d";
import type { Gunnery, SceneObject } from "gunnery/phaser";
import Phaser from "phaser";
import { GUNS, type Gun, HOPPER_REACH, LAYERS, type Round } from "./rules.js";

/** No hopper can stop the grenade on the first `surePoints` of its `path`. `bursts` has the likeliest place first. */
export type Preview = { path: Vector[]; surePoints: number; bursts: Vector[] };

const distance = Phaser.Math.Distance.BetweenPoints;

/** The path is exact, with the wind and every bounce. But hoppers leap at random, so one may cut it short. */
export function previewThrow(launcher: Gun, world: Gunnery<SceneObject, Round>["world"], hoppers: Vector[]): Preview {
  const { speed, ...grenade } = GUNS.launcher.shell;
  const velocity = { x: speed * launcher.direction.x, y: speed * launcher.direction.y };
  const launch = { position: launcher.muzzle, velocity, owner: launcher.mount };
  const path = evenlySpaced(world.trace({ ...grenade, ...launch, mask: ~LAYERS.hopper }).points);
  const inReach = path.findIndex((point) => hoppers.some((hopper) => distance(point, hopper) < HOPPER_REACH));
  const end = path[path.length - 1];
  if (inReach < 0) return { path, surePoints: path.length, bursts: [end] };
  // This trace has the hoppers in it, and supposes that they keep moving as they are.
  const guess = launcher.trace().points.at(-1) ?? end;
  return { path, surePoints: inReach, bursts: distance(guess, end) > 1 ? [guess, end] : [end] };
}

/** The same line with a point about every 6 pixels, for drawing dashes. */
function evenlySpaced(points: Vector[]): Vector[] {
  const spaced = [points[0]];
  for (const [index, to] of points.slice(1).entries()) {
    const from = points[index];
    const steps = Math.ceil(distance(from, to));
    for (let step = 1; step <= steps; step++) {
      const point = new Phaser.Math.Vector2(from).lerp(to, step / steps);
      if (distance(point, spaced[spaced.length - 1]) >= 6) spaced.push(point);
    }
  }
  return [...spaced, points[points.length - 1]];
}
