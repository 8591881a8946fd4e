import { GOAL, GOAL_VELOCITY, LAST_VELOCITY, POSITION } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { GivenPose, type Scene } from "../bodies/scene.js";
import { assign } from "../math/assign.js";
import type { Space } from "../math/space.js";
import { atan2 } from "../math/trig.js";
import { Vec, X_AXIS } from "../math/vec.js";
import type { Shell } from "./shell.js";

const Z = new Vec().set(0, 0, 1);
const pose = new GivenPose();
const velocity = new Vec();
const heading = new Vec();

/** The body that a new shell carries. It is not yet in the world. */
export function createShellBody(scene: Scene, { id, spec, source }: Shell): Collider | undefined {
  if (!spec.body) return undefined;
  const { shape, health, layer, data } = spec.body;
  const firedBy = source.owner ?? source.turret;
  return assign(scene.create(shape), {
    kind: "shellBody",
    shell: id,
    team: source.team,
    health,
    layer,
    data,
    firedBy,
  } as const);
}

/** Puts a shell's body where the shell is now, with its +x along the flight. */
export function placeShellBody(scene: Scene, space: Space, body: Collider, shell: Shell): void {
  const { parabola } = shell.ball;
  parabola.age = scene.start - shell.startedAt;
  parabola.locate(pose.position, velocity);
  pose.orientation.between(X_AXIS, heading.copy(velocity).normalize(), space.dimensions === 2 ? Z : space.up);
  pose.angle = atan2(velocity.y, velocity.x);
  scene.writePose(body, POSITION, pose);
  body.write(LAST_VELOCITY, velocity);
  body.acceleration = parabola.acceleration.isZero() ? undefined : parabola.acceleration.clone();
}

/** Sends a shell's body straight to where the shell will be at the end of the span, which is at most a tick. */
export function moveShellBody(scene: Scene, body: Collider, shell: Shell): void {
  const { parabola } = shell.ball;
  scene.readPose(body, POSITION, pose);
  parabola.age = scene.end - shell.startedAt;
  parabola.locate(pose.position, velocity);
  scene.writePose(body, GOAL, pose);
  body.write(GOAL_VELOCITY, velocity);
  body.moving = body.hasVelocity = true;
  scene.activate(body);
}
