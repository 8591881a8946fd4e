import { type FireOptions, World } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";
import { STEP, type Step } from "../timing.js";
import { type FlatPeer, HULL, houses, movers, type Piece, populate, rectangle } from "./field.js";

export interface Swarm {
  readonly pieces: readonly Piece[];
  readonly shells: number;
  /** Draws the next shell. */
  spawn(): FireOptions & { lifetime: number };
}

export interface Variation {
  /** Multiplies the shells, the bodies and the area. */
  readonly size?: number;
  /** Multiplies the field's side alone. */
  readonly room?: number;
  /** Multiplies every length. */
  readonly unit?: number;
  /** Adds a wall that runs from corner to corner, so that its bounds cover the field. */
  readonly huge?: boolean;
}

export function swarm({ size = 1, room = 1, unit = 1, huge = false }: Variation): Swarm {
  const side = 20_000 * Math.sqrt(size) * room * unit;
  const hull = HULL.map(({ x, y }) => ({ x: x * unit, y: y * unit }));
  const pieces = [
    ...houses(2000 * size, side, unit),
    ...movers(1000 * size, side, { corners: hull }, 30 * unit, 120 * unit, 1),
  ];
  if (huge)
    pieces.push({
      ...rectangle(1.4 * side, 50),
      x: side / 2,
      y: side / 2,
      angle: Math.PI / 4,
      vx: 0,
      vy: 0,
      spin: 0,
    });
  const random = seeded(3);
  return {
    pieces,
    shells: 100_000 * size,
    spawn() {
      const heading = random.around(Math.PI);
      return {
        position: { x: random.between(0, side), y: random.between(0, side) },
        velocity: { x: 1800 * unit * Math.cos(heading), y: 1800 * unit * Math.sin(heading) },
        radius: 3 * unit,
        lifetime: random.between(1, 3),
      };
    },
  };
}

export function swarmOnGunnery({ pieces, shells, spawn }: Swarm): Step {
  const world = new World();
  const move = populate(world, pieces);
  for (let shell = 0; shell < shells; shell++) world.fire(spawn());
  return () => {
    let hits = 0;
    move(world.time + STEP);
    for (const event of world.step(STEP)) {
      if (event.type === "hit") hits++;
      world.fire(spawn());
    }
    return hits;
  };
}

export function swarmOnPeer({ shells, spawn }: Swarm, peer: FlatPeer): Step {
  // x, y, the travel in a step, and the seconds left.
  const state = new Float64Array(5 * shells);
  const respawn = (at: number): void => {
    const { position, velocity, lifetime } = spawn();
    state.set([position.x, position.y, velocity.x * STEP, velocity.y * STEP, lifetime], at);
  };
  for (let at = 0; at < state.length; at += 5) respawn(at);
  let time = 0;
  return () => {
    let hits = 0;
    time += STEP;
    peer.move(time);
    for (let at = 0; at < state.length; at += 5) {
      const hit = peer.cast(state[at], state[at + 1], state[at + 2], state[at + 3]);
      state[at] += state[at + 2];
      state[at + 1] += state[at + 3];
      state[at + 4] -= STEP;
      if (hit) hits++;
      if (hit || state[at + 4] <= 0) respawn(at);
    }
    return hits;
  };
}
