import type { Dimension } from "../../index.js";
import type { AnyBody, AnyTurret } from "../core.js";
import { copyPose, type ScenePose } from "../poses.js";
import { BodyMover } from "./body-mover.js";
import { isImplicitMount, setRole } from "./body-role.js";
import { copyData } from "./default-data.js";
import type { LinkContext } from "./link.js";

// A gun whose container moves or is turned needs a mount. If the container has no body, the gun gets an implicit mount:
// a body that follows the container, and that nothing can hit.

/** The pose of the container that holds a gun. */
export function containerPoseOf<D extends Dimension, SceneNode>(
  context: LinkContext<D, SceneNode>,
  gun: SceneNode,
): ScenePose<D> {
  const container = context.binding.graph.parentOf(gun);
  return container ? context.binding.accessor(container).read() : context.binding.poses.origin;
}

export function addImplicitMount<D extends Dimension, SceneNode>(
  { world, binding }: LinkContext<D, SceneNode>,
  pose: ScenePose<D>,
): AnyBody<D> {
  const mount = world.addBody({ shape: binding.poses.point, layer: 0, ...copyPose(pose) });
  setRole(mount, { kind: "mount" });
  return mount;
}

/** If a turret is on an implicit mount, keeps that on the gun's container, and removes it once the turret leaves it. */
export function linkImplicitMount<D extends Dimension, SceneNode>(
  context: LinkContext<D, SceneNode>,
  gun: SceneNode,
  turret: AnyTurret<D>,
  isNew: boolean,
): void {
  const { mount } = turret;
  if (!mount || !isImplicitMount(mount)) return;
  const frame = (): ScenePose<D> => containerPoseOf(context, gun);
  const mover = new BodyMover(context, mount, context.binding.poses.poseOf(mount), isNew);
  context.attach(mount, {
    node: gun,
    owned: mount,
    wasInScene: false,
    frame,
    identify: () => ({ object: gun }),
    setGoal: (seconds) => mover.setDistantGoal(frame(), seconds),
    read(seconds) {
      if (turret.removed || turret.mount !== mount) return mount.remove();
      // The mount is the root of any body on the turret, so it is what other guns pick as their target.
      if (mount.team !== turret.team) mount.team = turret.team;
      copyData(context.bodyOf(gun), mount);
      mover.step(frame(), seconds, context.binding.tickOf?.(gun));
    },
    rejoin: () => mover.jump(frame()),
    resync: () => mover.resync(undefined, false),
  });
}
