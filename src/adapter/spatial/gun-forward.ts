import type { Vec } from "../../math/vec.js";
import { ZERO } from "../../math/vec.js";
import type { Island } from "./mesh-islands.js";
import { AXES, X_AXIS } from "./vectors.js";

// Works out which way a gun's model points. A wrong guess would be silent, so every sign in the model has to agree.

/** An island is a tube if, seen from above, it is this many times as long as it is wide. */
const SLENDERNESS = 2;
/** A tube points one way if its middle is off its hinge by this share of its length. */
const OFF_CENTRE = 0.15;
/** Tubes shorter than these shares of the longest are details: the first if they stick out of the model, else the second. */
const SMALL_PROTRUDING = 1 / 8;
const SMALL = 1 / 3;
/** Lengths within this share of each other count as equal. */
const TOLERANCE = 0.1;
/** A model with no tube may be lopsided by this share of the distance by which it sticks out forward. */
const LOPSIDED = 0.35;

/** A gun's meshes in its turret's frame, with the origin on the axis that it turns about. */
export interface GunModel {
  /** Those of the barrel if it has any, and otherwise those of the whole turret. */
  readonly islands: readonly Island[];
  readonly isWholeTurret: boolean;
  readonly hinge: Vec;
  readonly up: Vec;
}

interface Tube {
  readonly island: Island;
  /** Along it, toward its free end if it has one. */
  readonly axis: Vec;
  readonly length: number;
  /** False if it sticks out equally at both ends, as an axle does. */
  readonly hasFreeEnd: boolean;
}

/** The level axis along which the gun points, or `undefined` if the model does not show it beyond doubt. */
export function findForward(gun: GunModel): Vec | undefined {
  const boxes = gun.islands.map(cornersOf);
  const plain = boxes.filter((box) => !isRing(box, boxes, gun.up));
  const model = { ...gun, islands: plain.length > 0 ? plain : boxes };
  const tubes = model.islands.flatMap((island) => tubeOf(island, model) ?? []);
  const forward = tubes.some(({ hasFreeEnd }) => hasFreeEnd) ? alongTubes(model, tubes) : alongOutline(model, tubes);
  return forward && gun.isWholeTurret && mayBeTrail(gun, forward) ? undefined : forward;
}

/** The lowest and the highest corner of the box round an island. Along the axes, they reach as far as the island does. */
function cornersOf(island: Island): Island {
  const [min, max] = [island[0].clone(), island[0].clone()];
  for (const { x, y, z } of island) {
    min.set(Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z));
    max.set(Math.max(max.x, x), Math.max(max.y, y), Math.max(max.z, z));
  }
  return [min, max];
}

/** A muzzle ring or a wheel says nothing by being wide. It is as tall as it is wide, and centred on a longer piece. */
function isRing(island: Island, islands: readonly Island[], up: Vec): boolean {
  const height = lengthOf(island, up);
  const isAbout = (first: number, second: number): boolean => Math.abs(first - second) < 2 * TOLERANCE * height;
  return levelAxes(up).some((axis) => {
    const side = sideOf(axis, up);
    const isCentredOn = (other: Island): boolean =>
      lengthOf(other, axis) > lengthOf(other, side) &&
      [side, up].every((across) => isAbout(middleOf(other, across), middleOf(island, across)));
    return lengthOf(island, axis) < height && isAbout(lengthOf(island, side), height) && islands.some(isCentredOn);
  });
}

function tubeOf(island: Island, { hinge, up }: GunModel): Tube | undefined {
  const along = levelAxes(up).find((axis) => lengthOf(island, axis) > SLENDERNESS * lengthOf(island, sideOf(axis, up)));
  if (!along) return undefined;
  const length = lengthOf(island, along);
  // A cylinder is often hinged at its middle, and then only its place on the turret shows its front.
  const offsets = [hinge, ZERO].map((origin) => middleOf(island, along) - origin.dot(along));
  const offset = offsets.find((distance) => Math.abs(distance) > OFF_CENTRE * length) ?? 0;
  return { island, axis: offset < 0 ? along.clone().negate() : along, length, hasFreeEnd: offset !== 0 };
}

/** The way that the longest tube points, unless another tube could be the barrel instead. */
function alongTubes({ islands }: GunModel, tubes: readonly Tube[]): Vec | undefined {
  const longest = tubes.filter(({ hasFreeEnd }) => hasFreeEnd).reduce((a, b) => (b.length > a.length ? b : a));
  const vertices = islands.flat();
  const isRival = ({ island, axis, length, hasFreeEnd }: Tube): boolean => {
    if (axis.equals(longest.axis) || length < SMALL_PROTRUDING * longest.length) return false;
    const isLarge = length > SMALL * longest.length;
    if (hasFreeEnd) return isLarge || reachOf(island, axis) >= reachOf(vertices, axis);
    // A tube across the far end may be a gun on an arm.
    const isAtFarEnd = middleOf(island, longest.axis) > reachOf(longest.island, longest.axis) / 2;
    return isLarge && axis.dot(longest.axis) === 0 && isAtFarEnd;
  };
  return tubes.some(isRival) ? undefined : longest.axis;
}

/** The one way in which the whole model sticks out, from its hinge or else from the turret's axis. */
function alongOutline({ islands, hinge, up }: GunModel, tubes: readonly Tube[]): Vec | undefined {
  const vertices = islands.flat();
  const isAtFront = (island: Island, axis: Vec): boolean => reachOf(island, axis) >= reachOf(vertices, axis);
  const isWide = (island: Island, axis: Vec): boolean =>
    lengthOf(island, sideOf(axis, up)) > (1 + TOLERANCE) * lengthOf(island, axis);

  for (const origin of [hinge, ZERO]) {
    const offset = (axis: Vec): number => middleOf(vertices, axis) - origin.dot(axis);
    const [best, second] = levelAxes(up).sort((a, b) => offset(b) - offset(a));
    if (offset(best) < (TOLERANCE / 4) * lengthOf(vertices, best)) continue;
    // What is wider than it is long may be a pod beside the turret.
    const mayBePod = islands.some((island) => isAtFront(island, best) && isWide(island, best));
    return mayBePod || offset(second) > LOPSIDED * offset(best) ? undefined : best;
  }

  // It is the same in front and behind. It points along +x, as the engine's turrets do, unless something says otherwise.
  const isPod = (island: Island): boolean =>
    isAtFront(island, X_AXIS) &&
    reachOf(island, X_AXIS) > lengthOf(island, X_AXIS) &&
    !tubes.some((tube) => tube.island === island);
  const mayPointAcross = isWide(vertices, X_AXIS) || islands.some(isPod) || tubes.some(({ axis }) => axis.x === 0);
  return up.x !== 0 || mayPointAcross ? undefined : X_AXIS;
}

/** A field gun's trail lies wholly below its muzzle, so a front that is below the back may be the wrong end. */
function mayBeTrail({ islands, up }: GunModel, forward: Vec): boolean {
  const vertices = islands.flat();
  const endOf = (axis: Vec): Island => {
    const start = reachOf(vertices, axis) - TOLERANCE * lengthOf(vertices, axis);
    return vertices.filter((vertex) => vertex.dot(axis) >= start);
  };
  const bottomOfBack = -reachOf(endOf(forward.clone().negate()), up.clone().negate());
  return middleOf(endOf(forward), up) < bottomOfBack;
}

function levelAxes(up: Vec): Vec[] {
  return [...AXES.values()].filter((axis) => axis.dot(up) === 0);
}

function sideOf(forward: Vec, up: Vec): Vec {
  return forward.clone().cross(up);
}

/** How far the vertices get in a direction. */
function reachOf(vertices: Island, axis: Vec): number {
  return vertices.reduce((reach, vertex) => Math.max(reach, vertex.dot(axis)), -Infinity);
}

function lengthOf(vertices: Island, axis: Vec): number {
  return reachOf(vertices, axis) + reachOf(vertices, axis.clone().negate());
}

function middleOf(vertices: Island, axis: Vec): number {
  return reachOf(vertices, axis) - lengthOf(vertices, axis) / 2;
}
