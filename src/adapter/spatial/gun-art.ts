import type { Solid, Turret, Vector } from "../../3d/index.js";
import { Vec } from "../../math/vec.js";
import type { GunArt } from "../binding.js";
import type { AnyTurret, Options } from "../core.js";
import { NodeWatch } from "../node-watch.js";
import type { ScenePose } from "../poses.js";
import { barrelAxesOf, type GunAxes, type GunNodes, turretAxesOf } from "./gun-axes.js";
import type { NodeProxy } from "./node-proxy.js";
import { headingOf, restingRotationOf, worldHeadingOf } from "./poses.js";
import { directionFrom, isSameRotation, lookRotation, nearestAxis, quat, vec } from "./vectors.js";

/** Models are single precision, so this much of a unit is rounding. */
const MODEL_ROUNDING = 1e-5;

/** Reads and turns a gun's turret and barrel objects. */
export class SpatialGunArt<SceneNode extends object> implements GunArt<Solid> {
  readonly #turret: NodeProxy<SceneNode>;
  readonly #barrel: NodeProxy<SceneNode> | undefined;
  /** These two are in each object's own frame. */
  readonly #turretAxes: GunAxes;
  readonly #barrelAxes: GunAxes | undefined;
  /** In the mount's frame. */
  readonly #givenUp: Vec | undefined;

  constructor(gun: GunNodes<SceneNode>, { forward, up }: Options, mount: ScenePose<Solid>) {
    const { turret, barrel } = gun;
    this.#turret = turret;
    this.#barrel = barrel;
    // An `up` that is no direction is for the engine to refuse.
    this.#givenUp = directionFrom(up);
    this.#turretAxes = turretAxesOf(gun, forward, this.#givenUp && quat(mount.rotation).rotate(this.#givenUp.clone()));
    this.#barrelAxes = barrel && barrelAxesOf(turret, barrel, this.#turretAxes);
  }

  frame(): ScenePose<Solid> {
    const { forward, up } = this.#drawnAxes();
    const centre = pivotOf(this.#turret);
    const height = this.#barrel ? pivotOf(this.#barrel).subtract(centre).dot(up) : 0;
    return { position: centre.addScaled(up, height), rotation: lookRotation(forward, up) };
  }

  /** A gun beside its mount may have been placed while the mount was tilted, so only its nearest axis is believed. */
  settings(mount: ScenePose<Solid>, isCarried: boolean): Options {
    if (this.#turret.world().isCollapsed) return {};
    const { forward, up: drawnUp } = this.#drawnAxes();
    for (const direction of [forward, drawnUp]) quat(mount.rotation).unrotate(direction);
    const axis = nearestAxis(drawnUp);
    const { x, y, z } = this.#givenUp ?? (isCarried && axis.distanceTo(drawnUp) > MODEL_ROUNDING ? drawnUp : axis);
    const up = { x, y, z };
    if (!isCarried && this.#turret.local().rotation.w === 1) return { up };
    restingRotationOf(up).unrotate(forward);
    return { up, angle: Math.atan2(Math.abs(forward.z) < MODEL_ROUNDING ? 0 : -forward.z, forward.x) };
  }

  /** When a barrel that is hinged ahead of the axis rises, it points as if from a pivot further forward and lower. */
  offset(turret: AnyTurret<Solid>): Vector {
    if (!this.#barrel?.isWithin(this.#turret)) return new Vec();
    const ahead = pivotOf(this.#barrel).subtract(pivotOf(this.#turret)).dot(this.#drawnAxes().forward);
    if (Math.abs(ahead) <= MODEL_ROUNDING) return new Vec();
    const { elevation } = turret as Turret;
    return headingOf(turret).rotate(new Vec().set(1 - Math.cos(elevation), -Math.sin(elevation), 0).scale(ahead));
  }

  pose(turret: AnyTurret<Solid>, mount: ScenePose<Solid>, origin: Vector | undefined): void {
    const heading = worldHeadingOf(turret, mount);
    const axesAt = (elevation: number): GunAxes => ({
      forward: heading.rotate(new Vec().set(Math.cos(elevation), Math.sin(elevation), 0)),
      up: heading.rotate(new Vec().set(-Math.sin(elevation), Math.cos(elevation), 0)),
    });
    point(this.#turret, this.#turretAxes, axesAt(0));
    if (this.#barrel && this.#barrelAxes) point(this.#barrel, this.#barrelAxes, axesAt((turret as Turret).elevation));
    if (origin) this.#turret.moveBy(vec(origin).subtract(vec(this.frame().position)));
  }

  watch(carrier: object | undefined): NodeWatch<Solid> | undefined {
    const nodes = this.#barrel ? [this.#turret, this.#barrel] : [this.#turret];
    return NodeWatch.ofGun(nodes, carrier && this.#turret.nodes.of(carrier as SceneNode));
  }

  /** The turret's, in the world. */
  #drawnAxes(): GunAxes {
    const transform = this.#turret.world();
    const { forward, up } = this.#turretAxes;
    return { forward: transform.transformVector(forward).normalize(), up: transform.transformVector(up).normalize() };
  }
}

/** In the world. */
function pivotOf<SceneNode extends object>(node: NodeProxy<SceneNode>): Vec {
  return node.world().transformPoint(node.pivot());
}

/** Turns an object so that its `own` axes point along the `wanted` ones of the world. */
function point<SceneNode extends object>(node: NodeProxy<SceneNode>, own: GunAxes, wanted: GunAxes): void {
  const outer = node.parentWorld();
  const local = node.local();
  const forward = outer.inverseTransformVector(wanted.forward);
  const ownForward = local.stretched(own.forward);
  if (forward.isZero() || ownForward.isZero()) return;
  const rotation = lookRotation(ownForward, local.stretched(own.up)).invert();
  rotation.compose(rotation, lookRotation(forward, outer.inverseTransformVector(wanted.up)));
  // Writing a change that is only rounding would turn a barrel that never rises into a moving part.
  if (!isSameRotation(rotation, local.rotation)) node.setRotation(rotation);
}
