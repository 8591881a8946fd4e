// One scene, written on a plane, for both 2D and 3D.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { hitsOf } from "./play.js";

/** How far a 3D slab reaches out of the plane, so that no shot goes round it that way. */
const DEPTH = 4000;

export const libraryOf = (dimensions) => (dimensions === 2 ? flat : solid);

/**
 * In 3D the plane is the ground, so that angles on it are a turret's traverse. With `gravity`, a number that pulls
 * toward −y, it stands upright.
 */
export function field(dimensions, { gravity, ...options } = {}) {
  const library = libraryOf(dimensions);
  const isUpright = gravity !== undefined;
  const at = (x, y, aside = 0) => {
    if (dimensions === 2) return { x, y };
    return isUpright ? { x, y, z: aside } : { x, y: aside, z: 0 - y };
  };
  const world = new library.World({ gravity: at(0, 0 - (gravity ?? 0)), ...options });
  const ball = dimensions === 2 ? flat.circle : solid.sphere;
  const slab = (width, height) =>
    dimensions === 2 || isUpright ? library.box(width, height, DEPTH) : solid.box(width, DEPTH, height);
  const turn = (angle) => (dimensions === 2 ? angle : { ...at(0, 0, Math.sin(angle / 2)), w: Math.cos(angle / 2) });
  const member = (team) => (x, y, more) => world.addBody({ shape: ball(10), position: at(x, y), team, ...more });
  return {
    world,
    at,
    ball,
    slab,
    turn,
    /** Back from a vector to the plane. */
    onPlane: ({ x, y, z }) => ({ x, y: dimensions === 2 || isUpright ? y : 0 - z }),
    gun: ({ shell, ...more } = {}) => world.addTurret({ team: "red", shell: { speed: 1000, ...shell }, ...more }),
    enemy: member("blue"),
    ally: member("red"),
    wall: (x0, x1, y0, y1, more) =>
      world.addBody({ shape: slab(x1 - x0, y1 - y0), position: at((x0 + x1) / 2, (y0 + y1) / 2), ...more }),
    /** By default from the origin, along +x at 1,000 a second. */
    shoot: (more) => world.fire({ position: at(0, 0), velocity: at(1000, 0), ...more }),
  };
}

export const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));
export const lengthOf = (vector) => distanceBetween(vector, { x: 0, y: 0 });
export const idsOf = (things) => [...things].map((thing) => thing.id);
/** The id of the body of each hit. Bodies keep their state private, so `toEqual` cannot tell one from another. */
export const idsHit = (events) => idsOf(hitsOf(events).map((hit) => hit.body));
export const hitsOn = (events, body) => hitsOf(events).filter((hit) => hit.body === body);
export const isEnd = (event) => event.type === "expire" || event.outcome === "stop";
