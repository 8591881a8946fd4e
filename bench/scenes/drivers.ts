// Ways that a game's vehicles drive, in an arena. Lengths are in pixels and times in ticks.
import type { Vector } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";

const ARENA = { width: 800, height: 600 };
const MARGIN = 18;
const TOP_SPEED = 8;
const ROUNDS = 15;
const TICKS_A_ROUND = 600;

interface Vehicle {
  x: number;
  y: number;
  heading: number;
  speed: number;
}

/** The speed and the turn that a driver wants at this tick. */
type Driver = (vehicle: Readonly<Vehicle>, tick: number) => [speed: number, turn: number];
type Random = ReturnType<typeof seeded>;

export interface Round {
  readonly gun: Vector;
  /** Where the target is at each tick. */
  readonly track: readonly Vector[];
}

function turnToward(vehicle: Vehicle, { x, y }: Vector, offset = 0): number {
  const gap = Math.atan2(y - vehicle.y, x - vehicle.x) + offset - vehicle.heading;
  return Math.atan2(Math.sin(gap), Math.cos(gap));
}

/** Returns the turn toward the next corner of a lap that keeps so far from the walls. */
function lap(inset: number): (vehicle: Vehicle) => number {
  const [xs, ys] = [ARENA.width, ARENA.height].map((side) => [inset, side - inset]);
  let leg = 0;
  const corner = (): Vector => ({ x: xs[((leg + 1) >> 1) % 2], y: ys[(leg >> 1) % 2] });
  return (vehicle) => {
    if (Math.hypot(corner().x - vehicle.x, corner().y - vehicle.y) < 40) leg++;
    return turnToward(vehicle, corner());
  };
}

export const DRIVERS: Record<string, (random: Random, gun: Vector) => Driver> = {
  weaver: (random) => {
    const [course, period] = [lap(130), random.between(40, 60)];
    return (vehicle, tick) => [6, 0.2 * (course(vehicle) + 0.9 * Math.sin((2 * Math.PI * tick) / period))];
  },
  circler: (random) => {
    const [speed, turn] = [random.between(4, 7), random.pick([-1, 1]) * random.between(0.05, 0.1)];
    return () => [speed, turn];
  },
  "wall-follower": () => {
    const course = lap(30);
    return (vehicle) => {
      const turn = course(vehicle);
      return [Math.abs(turn) > 0.05 ? 0 : TOP_SPEED, turn];
    };
  },
  "stop-and-go": (random) => {
    const [course, go, stop] = [lap(100), random.whole(20, 30), random.whole(12, 20)];
    return (vehicle, tick) => [tick % (go + stop) < go ? TOP_SPEED : 0, course(vehicle)];
  },
  "random dodger": (random, gun) => {
    let speed = TOP_SPEED;
    return (vehicle) => {
      if (random.chance(0.05)) speed = random.pick([-1, -0.5, 0.5, 1]) * TOP_SPEED;
      return [speed, turnToward(vehicle, gun, Math.PI / 2)];
    };
  },
};

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

export function drive(name: string, seed: number): Round {
  const random = seeded(seed);
  const anywhere = (): Vector => ({
    x: random.between(100, ARENA.width - 100),
    y: random.between(100, ARENA.height - 100),
  });
  const gun = anywhere();
  const vehicle = { ...anywhere(), heading: random.around(Math.PI), speed: 0 };
  const driver = DRIVERS[name](random, gun);
  const track = Array.from({ length: TICKS_A_ROUND }, (_, tick) => {
    const [speed, turn] = driver(vehicle, tick);
    vehicle.speed += clamp(speed - vehicle.speed, -1.5, 1.5);
    vehicle.heading += clamp(turn, -0.15, 0.15);
    vehicle.x = clamp(vehicle.x + vehicle.speed * Math.cos(vehicle.heading), MARGIN, ARENA.width - MARGIN);
    vehicle.y = clamp(vehicle.y + vehicle.speed * Math.sin(vehicle.heading), MARGIN, ARENA.height - MARGIN);
    return { x: vehicle.x, y: vehicle.y };
  });
  return { gun, track };
}

/** The rounds that a way to lead is scored on. */
export function battle(name: string): Round[] {
  return Array.from({ length: ROUNDS }, (_, seed) => drive(name, seed));
}
