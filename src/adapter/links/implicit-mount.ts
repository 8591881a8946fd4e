import type { Dimension } from "../../index.js";
import type { AnyBody, AnyTurret } from "../core.js";
import { copyPose, type ScenePose } from "../poses.js";
import { BodyMover } from "./body-mover.js";
import type { Link, LinkContext } from "./link.js";

// A gun whose container moves or is turned needs a mount. If the container has no body, the gun gets a stand: a body
// that follows the container, and that nothing can hit.

const NOTE = "stand";

export function isImplicitMount<D extends Dimension>(body: AnyBody<D> | undefined): boolean {
  return body?.note === NOTE;
}

/** Where the container of a gun is. */
export function containerPoseOf<D extends Dimension, SceneNode>(
  { binding }: LinkContext<D, SceneNode>,
  gun: SceneNode,
): ScenePose<D> {
  const container = binding.graph.parentOf(gun);
  return container ? copyPose(binding.accessor(container).read()) : binding.poses.origin;
}

export function addImplicitMount<D extends Dimension, SceneNode>(
  { world, binding }: LinkContext<D, SceneNode>,
  pose: ScenePose<D>,
): AnyBody<D> {
  return Object.assign(world.addBody({ shape: binding.poses.point, layer: 0, ...pose }), { note: NOTE });
}

/** Keeps a stand under its turret's gun, for as long as the turret stands on it. */
export function linkImplicitMount<D extends Dimension, SceneNode>(
  context: LinkContext<D, SceneNode>,
  gun: SceneNode,
  turret: AnyTurret<D>,
): void {
  const implicitMount = turret.mount;
  if (!implicitMount || !isImplicitMount(implicitMount)) return;
  const frame = (): ScenePose<D> => containerPoseOf(context, gun);
  let mover = new BodyMover(context, implicitMount, context.binding.poses.poseOf(implicitMount));
  const link: Link<D, SceneNode> = {
    node: gun,
    owned: implicitMount,
    frame,
    identify: () => ({ object: gun }),
    setGoal: (seconds) => mover.setGoal(frame(), seconds),
    read(seconds) {
      if (turret.removed || turret.mount !== implicitMount) return implicitMount.remove();
      // It is the root of any body on the turret, so it is what other guns pick.
      implicitMount.team = turret.team;
      implicitMount.data = context.bodyOf(gun)?.data;
      mover.setGoal(frame(), seconds);
      mover.advance(seconds, context.binding.tickOf?.(gun));
    },
    refresh: () => mover.jump(frame()),
    resync() {
      mover = new BodyMover(context, implicitMount, context.binding.poses.poseOf(implicitMount));
    },
  };
  context.attach(implicitMount, link);
}
