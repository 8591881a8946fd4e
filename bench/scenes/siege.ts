import { type Vector, World } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";
import { countHits, STEP, type Step } from "../timing.js";
import { type FlatPeer, houses, movers, type Piece, populate, rectangle } from "./field.js";

const SIDE = 8000;
const RANGE = 600;

export const SIEGE_HOUSES = houses(2000, SIDE);
const TANKS = movers(500, SIDE, rectangle(48, 32), 60, 60, 0);

function pivots(): Vector[] {
  const random = seeded(4);
  return Array.from({ length: 1000 }, () => ({ x: random.between(0, SIDE), y: random.between(0, SIDE) }));
}

export function siegeOnGunnery(): Step {
  const world = new World();
  const move = populate(world, [...SIEGE_HOUSES, ...TANKS]);
  for (const position of pivots())
    world.addTurret({ position, team: "red", range: RANGE, reload: 1, shell: { speed: 1800 } });
  return () => {
    move(world.time + STEP);
    return countHits(world.step(STEP));
  };
}

/** The usual way: the nearest tank in range, then rays at its centre and corners. It neither leads, turns nor fires. */
export function siegeBaseline(peer: FlatPeer): Step {
  const guns = pivots();
  let time = 0;
  const isClear = (gun: Vector, tank: Piece, { x, y }: Vector): boolean => {
    const [cos, sin] = [Math.cos(tank.angle), Math.sin(tank.angle)];
    return !peer.cast(
      gun.x,
      gun.y,
      tank.x + tank.vx * time + x * cos - y * sin - gun.x,
      tank.y + tank.vy * time + x * sin + y * cos - gun.y,
    );
  };
  return () => {
    time += STEP;
    const xs = Float64Array.from(TANKS, (tank) => tank.x + tank.vx * time);
    const ys = Float64Array.from(TANKS, (tank) => tank.y + tank.vy * time);
    let sighted = 0;
    for (const gun of guns) {
      let nearest: Piece | undefined;
      let least = RANGE * RANGE;
      for (let index = 0; index < TANKS.length; index++) {
        const squared = (xs[index] - gun.x) * (xs[index] - gun.x) + (ys[index] - gun.y) * (ys[index] - gun.y);
        if (squared < least) [nearest, least] = [TANKS[index], squared];
      }
      const tank = nearest;
      if (tank && (isClear(gun, tank, { x: 0, y: 0 }) || tank.corners.some((corner) => isClear(gun, tank, corner))))
        sighted++;
    }
    // Each gun with a clear line would land a shot a second.
    return sighted * STEP;
  };
}
