import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { countHits, STEP, type Step } from "../timing.js";
import { type Battle, HEIGHTS, SHELL, type Unit } from "./battles.js";
import { isMoving } from "./field.js";

export function heightOf(unit: Unit): number {
  return unit.team ? HEIGHTS.tank : HEIGHTS.house;
}

/** The turn about y that matches a unit's angle, with its y laid along z. */
export function yawOf({ angle }: Unit): solid.Quaternion {
  return { x: 0, y: -Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
}

export function sizeOf({ size }: Unit): readonly [number, number] {
  if (!size) throw new TypeError("A battle is made of boxes");
  return size;
}

/** Returns the world, and a function that moves the units and steps it. */
export function stage({ units, posts, gun, hasPriority, gravity = 0 }: Battle): { world: flat.World; step: Step } {
  const world = new flat.World({ gravity: { x: 0, y: gravity } });
  const options = { shell: SHELL, ...gun, priority: hasPriority ? (body: flat.Body) => body.position.x : undefined };
  const moving = units
    .map((unit) => {
      const shape = flat.box(...sizeOf(unit));
      const body = world.addBody({ shape, position: unit, rotation: unit.angle, team: unit.team });
      if (unit.armed) world.addTurret({ ...options, mount: body });
      return { unit, body };
    })
    .filter(({ unit }) => isMoving(unit));
  for (const position of posts) world.addTurret({ ...options, position, team: "red" });
  const step = (): number => {
    const time = world.time + STEP;
    for (const { unit, body } of moving) body.moveTo({ x: unit.x + unit.vx * time, y: unit.y + unit.vy * time });
    return countHits(world.step(STEP));
  };
  return { world, step };
}

/** The units stand on y = 0. */
export function stageIn3d({ units, gun }: Battle): Step {
  const world = new solid.World();
  const place = (unit: Unit, time: number): solid.Vector => ({
    x: unit.x + unit.vx * time,
    y: heightOf(unit) / 2,
    z: unit.y + unit.vy * time,
  });
  const moving = units
    .map((unit) => {
      const [length, width] = sizeOf(unit);
      const shape = solid.box(length, heightOf(unit), width);
      const body = world.addBody({ shape, position: place(unit, 0), rotation: yawOf(unit), team: unit.team });
      if (unit.armed) world.addTurret({ shell: SHELL, ...gun, mount: body });
      return { unit, body };
    })
    .filter(({ unit }) => isMoving(unit));
  return () => {
    for (const { unit, body } of moving) body.moveTo(place(unit, world.time + STEP));
    return countHits(world.step(STEP));
  };
}
