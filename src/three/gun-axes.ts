import { Box3, type Matrix4, type Object3D, Vector3 } from "three";
import { intoFrame, matrixBetween } from "./accessor.js";
import { describe, isMesh } from "./objects.js";
import type { GunParts } from "./types.js";

const [X, Y, Z] = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1));
const DIRECTIONS = new Map<unknown, Vector3>(
  Object.entries({ x: X, y: Y, z: Z }).flatMap(([name, axis]) => [
    [`+${name}`, axis],
    [`-${name}`, new Vector3().sub(axis)],
  ]),
);
const AXES = [...DIRECTIONS.values()];

/** Two directions that fix an orientation. */
export interface Bearing {
  readonly forward: Vector3;
  readonly up: Vector3;
}

export function nearestAxis(direction: Vector3): Vector3 {
  return AXES.reduce((best, axis) => (axis.dot(direction) > best.dot(direction) ? axis : best));
}

/** The point that an object turns about, in its own frame. */
export function ownPivotOf(object: Object3D): Vector3 {
  return new Vector3().copy(object.pivot ?? { x: 0, y: 0, z: 0 });
}

/**
 * Where the barrel points and which axis the turret turns about, in the turret's own frame. What the game has not said
 * is worked out from the model. `givenUp` is in the world.
 */
export function bearingOf(scene: Object3D, parts: GunParts, given: unknown, givenUp: Vector3 | undefined): Bearing {
  const { turret, barrel } = parts;
  const toTurret = (object: Object3D): Matrix4 => matrixBetween(scene, object, turret);
  const centre = ownPivotOf(turret);
  const hinge = barrel ? ownPivotOf(barrel).applyMatrix4(toTurret(barrel)).sub(centre) : new Vector3();
  // At a scale of 0 no direction of the world has a meaning in the turret's frame.
  const skyward = intoFrame(scene, turret, Y);
  const sky = skyward.lengthSq() > 0 ? nearestAxis(skyward) : Y;
  const named = given === undefined ? undefined : directionOf(given);

  // A turret turns about its own y, unless that is level and the model stands along z, as many tools export them.
  const [alongY, alongZ] = [Math.abs(hinge.y), Math.abs(hinge.z)];
  const standsAlongZ = named && named.y !== 0 ? true : alongY < 1e-6 + alongZ / 100 && (sky.z !== 0 || alongZ > 1e-6);
  const isZUp = sky.y === 0 && (named?.z ?? 0) === 0 && standsAlongZ;
  const ownUp = givenUp && intoFrame(scene, turret, givenUp);
  const up = ownUp?.lengthSq() ? nearestAxis(ownUp) : isZUp ? Z : Y;
  if (named && named.clone().cross(up).lengthSq() === 0) {
    throw new RangeError(
      `addTurret: forward points along the axis that ${describe(turret)} turns on; give a level one`,
    );
  }
  if (named) return { forward: named.clone().projectOnPlane(up).normalize(), up };

  const bounds = [barrel, turret].map((object) => boundsOf(object, toTurret)).find((box) => !box.isEmpty());
  // With nothing to draw, nothing can be drawn wrong.
  const forward = bounds ? reachOf(bounds.translate(centre.negate()), up) : up.x === 0 ? X : Z;
  if (forward) return { forward, up };
  throw new RangeError(
    `addTurret: the shape of ${describe(barrel ?? turret)} does not show which way it points; ` +
      'pass forward, such as "+z", in the turret\'s own frame',
  );
}

function directionOf(forward: unknown): Vector3 {
  const direction = DIRECTIONS.get(forward) ?? new Vector3().copy(Object(forward));
  const length = direction.length();
  if (length > 0 && Number.isFinite(length)) return direction.clone().divideScalar(length);
  throw new RangeError(
    `addTurret: forward must be an axis such as "+z" or a vector, but is ${JSON.stringify(forward)}`,
  );
}

function boundsOf(object: Object3D | undefined, toTurret: (object: Object3D) => Matrix4): Box3 {
  const bounds = new Box3();
  object?.traverse((mesh) => {
    const corners = isMesh(mesh) ? mesh.geometry.attributes.position : undefined;
    const [matrix, corner] = [toTurret(mesh), new Vector3()];
    for (let at = 0; corners && at < corners.count; at++) {
      bounds.expandByPoint(corner.fromBufferAttribute(corners, at).applyMatrix4(matrix));
    }
  });
  return bounds;
}

/** The level axis along which the bounds stick out, or `undefined` if two might be meant. */
function reachOf({ min, max }: Box3, up: Vector3): Vector3 | undefined {
  const reach = (axis: Vector3): number => Math.max(axis.dot(min), axis.dot(max));
  const [best, second] = AXES.filter((axis) => axis.dot(up) === 0)
    .map((axis) => ({ axis, reach: reach(axis), excess: reach(axis) - reach(axis.clone().negate()) }))
    .sort((a, b) => b.excess * Math.abs(b.reach) - a.excess * Math.abs(a.reach));
  // What is the same in front and behind has no front, but may still be longer one way.
  if (best.excess < 0.1 * best.reach) return up.x === 0 && reach(X) > 0.9 * reach(X.clone().cross(up)) ? X : undefined;
  return second.excess * second.reach < 0.5 * best.excess * best.reach ? best.axis : undefined;
}
