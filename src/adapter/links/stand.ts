import type { Dimension } from "../../index.js";
import type { AnyBody, AnyTurret } from "../core.js";
import { copyPose, type Pose } from "../space.js";
import type { Link, Stage } from "./link.js";
import { Mover } from "./mover.js";

// A gun whose container moves or is turned needs a mount. If the container has no body, the gun gets a stand: a body
// that follows the container, and that nothing can hit.

const NOTE = "stand";

export function isStand<D extends Dimension>(body: AnyBody<D> | undefined): boolean {
  return body?.note === NOTE;
}

/** Where the container of a gun is. */
export function groundOf<D extends Dimension, Thing>({ face }: Stage<D, Thing>, gun: Thing): Pose<D> {
  const container = face.graph.parentOf(gun);
  return container ? copyPose(face.anchor(container).read()) : face.space.origin;
}

export function addStand<D extends Dimension, Thing>({ world, face }: Stage<D, Thing>, pose: Pose<D>): AnyBody<D> {
  return Object.assign(world.addBody({ shape: face.space.point, layer: 0, ...pose }), { note: NOTE });
}

/** Keeps a stand under its turret's gun, for as long as the turret stands on it. */
export function linkStand<D extends Dimension, Thing>(stage: Stage<D, Thing>, gun: Thing, turret: AnyTurret<D>): void {
  const stand = turret.mount;
  if (!stand || !isStand(stand)) return;
  const frame = (): Pose<D> => groundOf(stage, gun);
  let mover = new Mover(stage, stand, stage.face.space.poseOf(stand));
  const link: Link<D, Thing> = {
    thing: gun,
    owned: stand,
    frame,
    identify: () => ({ object: gun }),
    glance: (seconds) => mover.see(frame(), seconds),
    read(seconds) {
      if (turret.removed || turret.mount !== stand) return stand.remove();
      // It is the root of any body on the turret, so it is what other guns pick.
      stand.team = turret.team;
      stand.data = stage.bodyOf(gun)?.data;
      mover.see(frame(), seconds);
      mover.advance(seconds, stage.face.tickOf?.(gun));
    },
    refresh: () => mover.jump(frame()),
    resync() {
      mover = new Mover(stage, stand, stage.face.space.poseOf(stand));
    },
  };
  stage.attach(stand, link);
}
