import RAPIER from "@dimforge/rapier2d-simd-compat";
import { polygon, type Vector, World } from "gunnery/2d";
import { seeded } from "../test/support/random.js";
import {
  add,
  dot,
  firstWithin,
  type Mover,
  mul,
  type Point,
  ringModel,
  type Shot,
  shellAt,
  size,
  sub,
  toLocal,
  toWorld,
} from "../test/support/reference.js";
import { HULL } from "./scenes/field.js";
import { printTable } from "./table.js";
import { STEP } from "./timing.js";

const SHOTS = 5000;
const RADIUS = 3;
const SPEED = 1800;
const FRAMES = 8;
const UP = [0, 0, 1];
const NONE = [0, 0, 0];
const MODEL = ringModel(HULL.map(({ x, y }) => [x, y, 0]));

/** The most that a hull moves and turns in a step. */
const HULLS = { still: [0, 0], sailing: [5, 0.05], "fast-turning": [5, 0.5] };

/** Where a method puts the shell's centre when it bursts, if it does. */
type Method = (hull: Mover, shot: Shot) => Point | undefined;

const flat = ([x, y]: Point): Vector => ({ x, y });
const angleAt = (hull: Mover, time: number): number => hull.startAngle + hull.turnRate * time;

/** Asks of each frame in turn what fraction of it passes before the burst. */
function frameByFrame(test: (hull: Mover, shot: Shot, start: number) => number | undefined): Method {
  return (hull, shot) => {
    for (let frame = 0; frame < FRAMES; frame++) {
      const fraction = test(hull, shot, frame * STEP);
      if (fraction !== undefined) return shellAt(shot, (frame + fraction) * STEP);
    }
    return undefined;
  };
}

const overlap = frameByFrame((hull, shot, start) => {
  const point = toLocal(hull, shellAt(shot, start + STEP), start + STEP);
  return MODEL.contains(point) || MODEL.distance(point) <= RADIUS ? 1 : undefined;
});

/** Each end of the path is taken into the hull's frame at its own moment, which is the method's best form. */
const vertexFuse = frameByFrame((hull, shot, start) => {
  const [from, to] = [start, start + STEP].map((time) => toLocal(hull, shellAt(shot, time), time));
  const travel = sub(to, from);
  const fractions = HULL.map(({ x, y }) => {
    const foot = dot(sub([x, y, 0], from), travel) / dot(travel, travel);
    const miss = size(sub(add(from, mul(travel, foot)), [x, y, 0]));
    return foot - Math.sqrt(RADIUS * RADIUS - miss * miss) / size(travel);
  }).filter((fraction) => fraction >= 0 && fraction <= 1);
  return fractions.length > 0 ? Math.min(...fractions) : undefined;
});

/** Rapier's cast of one shape at another is given both velocities, and the hull's rotation at the middle of the step. */
function rapierCast(): Method {
  const ball = new RAPIER.Ball(RADIUS);
  const outline = new RAPIER.ConvexPolygon(Float32Array.from(HULL.flatMap(({ x, y }) => [x, y])), false);
  return frameByFrame((hull, shot, start) => {
    const [shellTravel, hullTravel] = [shot.velocity, hull.velocity].map((velocity) => flat(mul(velocity, STEP)));
    const [from, centre] = [shellAt(shot, start), toWorld(hull, NONE, start)].map(flat);
    return ball.castShape(
      from,
      0,
      shellTravel,
      outline,
      centre,
      angleAt(hull, start + STEP / 2),
      hullTravel,
      0,
      1,
      true,
    )?.time_of_impact;
  });
}

const gunnery: Method = (hull, shot) => {
  const world = new World();
  const body = world.addBody({ shape: polygon(HULL), position: flat(hull.position), rotation: hull.startAngle });
  world.fire({ position: flat(shot.position), velocity: flat(shot.velocity), radius: RADIUS });
  for (let frame = 1; frame <= FRAMES; frame++) {
    body.moveTo(flat(toWorld(hull, NONE, frame * STEP)), angleAt(hull, frame * STEP));
    const [hit] = world.step(STEP);
    if (hit) return [hit.position.x, hit.position.y, 0];
  }
  return undefined;
};

/** A shot from any side that passes within 25 of the hull's centre, with where it truly bursts. */
function draw(seed: number, [move, turn]: number[]): { hull: Mover; shot: Shot; truth: Point | undefined } {
  const random = seeded(seed);
  const heading = (angle: number, length: number): Point => [length * Math.cos(angle), length * Math.sin(angle), 0];
  const velocity = heading(random.around(Math.PI), random.between(0, move) / STEP);
  const hull = {
    position: NONE,
    velocity,
    startAxis: UP,
    startAngle: random.around(Math.PI),
    axis: UP,
    turnRate: random.around(turn) / STEP,
  };
  const bearing = random.around(Math.PI);
  const meeting = random.between(3, 4) * STEP;
  const aim = add(mul(velocity, meeting), heading(bearing + Math.PI / 2, random.around(25)));
  const shot = {
    position: sub(aim, heading(bearing, SPEED * meeting)),
    velocity: heading(bearing, SPEED),
    gravity: NONE,
  };
  const time = firstWithin(MODEL, hull, shot, FRAMES * STEP, RADIUS, 1e-7);
  return { hull, shot, truth: time < Infinity ? shellAt(shot, time) : undefined };
}

export async function reportAccuracy(): Promise<void> {
  await RAPIER.init();
  const methods = {
    "Overlap test each frame": overlap,
    "Fuse on vertices only": vertexFuse,
    "Rapier's shape cast": rapierCast(),
    gunnery,
  };
  const sets = Object.values(HULLS).map((limits) => Array.from({ length: SHOTS }, (_, seed) => draw(seed, limits)));
  const rows = Object.entries(methods).map(([name, method]) => [
    name,
    ...sets.map((shots) => {
      const wrong = shots.filter(({ hull, shot, truth }) => {
        const burst = method(hull, shot);
        return burst && truth ? size(sub(burst, truth)) > 1 : burst !== truth;
      });
      return `${((100 * wrong.length) / SHOTS).toFixed(1)}%`;
    }),
  ]);
  printTable(["Wrong shots", ...Object.keys(HULLS)], rows);
}
