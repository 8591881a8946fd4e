import { Vec } from "../../math/vec.js";
import { findForward } from "./gun-forward.js";
import { type Island, islandsIn } from "./mesh-islands.js";
import type { NodeProxy } from "./node-proxy.js";
import { AXES, directionFrom, nearestAxis, X_AXIS, Y_AXIS, Z_AXIS } from "./vectors.js";

/** Distances below this are rounding. */
const TINY = 1e-6;

/** The moving parts of a gun. */
export interface GunNodes<SceneNode extends object> {
  readonly turret: NodeProxy<SceneNode>;
  readonly barrel: NodeProxy<SceneNode> | undefined;
}

/** Two directions that fix an orientation. */
export interface GunAxes {
  readonly forward: Vec;
  readonly up: Vec;
}

/**
 * Where the barrel points and which axis the turret turns about, in the turret's own frame. What the game has not said
 * is worked out from the model. `forwardOption` has not been checked, and `givenUp` is in the world.
 */
export function turretAxesOf<SceneNode extends object>(
  gun: GunNodes<SceneNode>,
  forwardOption: unknown,
  givenUp: Vec | undefined,
): GunAxes {
  const { turret, barrel } = gun;
  const hinge = barrel?.relativeTo(turret).transformPoint(barrel.pivot()).subtract(turret.pivot()) ?? new Vec();
  const givenForward = forwardOption === undefined ? undefined : checkForward(forwardOption);
  const ownUp = givenUp && turret.world().inverseTransformVector(givenUp);
  const up = ownUp && !ownUp.isZero() ? nearestAxis(ownUp) : modelledUp(turret, hinge, givenForward);
  if (!givenForward) return { forward: modelledForward(gun, hinge, up), up };
  if (givenForward.clone().cross(up).isZero()) {
    throw new RangeError(
      `addTurret: forward points along the axis that ${turret.describe()} turns on; give a level one`,
    );
  }
  return { forward: givenForward.clone().flatten(up).normalize(), up };
}

/** The same in the barrel's own frame. A barrel is often a cylinder laid on its side, or modelled a little raised. */
export function barrelAxesOf<SceneNode extends object>(
  turret: NodeProxy<SceneNode>,
  barrel: NodeProxy<SceneNode>,
  turretAxes: GunAxes,
): GunAxes {
  const toTurret = barrel.relativeTo(turret);
  const along = toTurret.inverseTransformVector(turretAxes.forward).normalize();
  const forward = nearestAxis(turretAxes.forward).equals(turretAxes.forward) ? nearestAxis(along) : along;
  return { forward, up: nearestAxis(toTurret.inverseTransformVector(turretAxes.up).flatten(forward)) };
}

function checkForward(option: unknown): Vec {
  const direction = AXES.get(option) ?? directionFrom(option);
  if (direction) return direction;
  throw new RangeError(`addTurret: forward must be an axis such as "+z" or a vector, but is ${JSON.stringify(option)}`);
}

/** A turret turns about its own y, unless that is level and the model stands along z, as many tools export them. */
function modelledUp<SceneNode extends object>(turret: NodeProxy<SceneNode>, hinge: Vec, forward: Vec | undefined): Vec {
  // At a scale of 0, no direction of the world has a meaning in the turret's frame.
  const skyward = turret.world().inverseTransformVector(Y_AXIS);
  const sky = skyward.isZero() ? Y_AXIS : nearestAxis(skyward);
  if (sky.y !== 0 || (forward && forward.z !== 0)) return Y_AXIS;
  if (forward && forward.y !== 0) return Z_AXIS;
  const [alongY, alongZ] = [Math.abs(hinge.y), Math.abs(hinge.z)];
  return alongY < TINY + alongZ / 100 && (sky.z !== 0 || alongZ > TINY) ? Z_AXIS : Y_AXIS;
}

function modelledForward<SceneNode extends object>({ turret, barrel }: GunNodes<SceneNode>, hinge: Vec, up: Vec): Vec {
  const centre = turret.pivot();
  const islandsOf = (node: NodeProxy<SceneNode>): Island[] =>
    islandsIn(node, node.relativeTo(turret)).map((island) => island.map((vertex) => vertex.subtract(centre)));
  const ofBarrel = barrel ? islandsOf(barrel) : [];
  const isWholeTurret = ofBarrel.length === 0;
  const islands = isWholeTurret ? islandsOf(turret) : ofBarrel;
  // With nothing to draw, nothing can be drawn wrong.
  if (islands.length === 0) return up.x === 0 ? X_AXIS : Z_AXIS;
  const forward = findForward({ islands, isWholeTurret, hinge, up });
  if (forward) return forward;
  throw new RangeError(
    `addTurret: the shape of ${(barrel ?? turret).describe()} does not show which way it points; ` +
      'pass forward, such as "+z", in the turret\'s own frame',
  );
}
