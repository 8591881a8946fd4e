import { type FireOptions, mesh, type Quaternion, type Vector, World } from "gunnery/3d";
import { Euler, SphereGeometry, Quaternion as ThreeQuaternion } from "three";
import { seeded } from "../../test/support/random.js";
import { STEP, type Step } from "../timing.js";

const SIDE = 4000;
const SHELLS = 20_000;
const GRAVITY = -9.8;

/** 110 long, 14 high and 16 wide, in 2,000 triangles. */
export const SHIP = new SphereGeometry(0.5, 40, 26).scale(110, 14, 16);
export const SHIPS = 200;

export type PlaceShip = (index: number, position: Vector, rotation: Quaternion) => void;

/** A peer's world of ships, given its easiest job: a ray, against bodies frozen for the step. */
export interface SolidPeer {
  place: PlaceShip;
  /** Called once all the ships are placed. */
  commit(): void;
  cast(from: Vector, travel: Vector): boolean;
}

/** Returns a function that places every ship as it is at a time: sailing a slow circle, and rocking. */
function sailing(place: PlaceShip): (time: number) => void {
  const random = seeded(5);
  const ships = Array.from({ length: SHIPS }, () => ({
    x: random.between(0, SIDE),
    z: random.between(0, SIDE),
    heading: random.around(Math.PI),
    turn: random.pick([-1, 1]) * random.between(0.02, 0.1),
  }));
  const euler = new Euler();
  const rotation = new ThreeQuaternion();
  return (time) => {
    for (const [index, { x, z, heading, turn }] of ships.entries()) {
      const now = heading + turn * time;
      const position = {
        x: x + (15 / turn) * (Math.sin(now) - Math.sin(heading)),
        y: 0,
        z: z + (15 / turn) * (Math.cos(now) - Math.cos(heading)),
      };
      rotation.setFromEuler(euler.set(0.1 * Math.sin(time + index), now, 0.03 * Math.sin(1.3 * time + index), "YXZ"));
      place(index, position, rotation);
    }
  };
}

function spawner(): () => FireOptions & { lifetime: number } {
  const random = seeded(6);
  return () => {
    const heading = random.around(Math.PI);
    const dive = random.between(0.02, 0.1);
    return {
      position: { x: random.between(0, SIDE), y: random.between(10, 40), z: random.between(0, SIDE) },
      velocity: {
        x: 800 * Math.cos(dive) * Math.cos(heading),
        y: -800 * Math.sin(dive),
        z: 800 * Math.cos(dive) * Math.sin(heading),
      },
      radius: 0.5,
      lifetime: random.between(0.5, 1.5),
    };
  };
}

export function fleetOnGunnery(): Step {
  const world = new World({ gravity: { x: 0, y: GRAVITY, z: 0 } });
  const shape = mesh(SHIP.attributes.position.array, SHIP.index?.array);
  const bodies = Array.from({ length: SHIPS }, () => world.addBody({ shape, team: "blue" }));
  sailing((index, position, rotation) => bodies[index].teleport(position, rotation))(0);
  const sail = sailing((index, position, rotation) => bodies[index].moveTo(position, rotation));
  const spawn = spawner();
  for (let shell = 0; shell < SHELLS; shell++) world.fire(spawn());
  return () => {
    let hits = 0;
    sail(world.time + STEP);
    for (const event of world.step(STEP)) {
      if (event.type === "hit") hits++;
      world.fire(spawn());
    }
    return hits;
  };
}

export function fleetOnPeer(peer: SolidPeer): Step {
  // Position, velocity, and the seconds left.
  const state = new Float64Array(7 * SHELLS);
  const spawn = spawner();
  const respawn = (at: number): void => {
    const { position, velocity, lifetime } = spawn();
    state.set([position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, lifetime], at);
  };
  for (let at = 0; at < state.length; at += 7) respawn(at);
  const sail = sailing(peer.place);
  const from = { x: 0.5, y: 0.5, z: 0.5 };
  const travel = { ...from };
  let time = 0;
  return () => {
    let hits = 0;
    time += STEP;
    sail(time);
    peer.commit();
    for (let at = 0; at < state.length; at += 7) {
      from.x = state[at];
      from.y = state[at + 1];
      from.z = state[at + 2];
      travel.x = state[at + 3] * STEP;
      travel.y = (state[at + 4] + (GRAVITY * STEP) / 2) * STEP;
      travel.z = state[at + 5] * STEP;
      const hit = peer.cast(from, travel);
      state[at] += travel.x;
      state[at + 1] += travel.y;
      state[at + 2] += travel.z;
      state[at + 4] += GRAVITY * STEP;
      state[at + 6] -= STEP;
      if (hit) hits++;
      if (hit || state[at + 6] <= 0) respawn(at);
    }
    return hits;
  };
}
