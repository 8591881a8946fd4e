import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { type Body, capsule, sphere } from "gunnery/3d";
import { GUNS, type Gun, type Surface, type Triple, type Weapon } from "./rules.js";
import { block, draw, group, gunnery, world } from "./scene.js";
import { cellAt, cells, centreOf, walk } from "./yard.js";

export const feet = group(centreOf(cells.indexOf("@")));
export const head = group([0, 1.65, 0], feet);
export const camera = Object.assign(new FreeCamera("", Vector3.Zero()), { parent: head, minZ: 0.05, fov: 1 });

/** A gun whose barrel points along +z. `sizes` and `places` are those of the boxes that it is made of. */
function gunModel(
  at: Triple,
  parent: TransformNode,
  boxes: [size: Triple, place: Triple][],
): Record<"turret" | "barrel", TransformNode> {
  const turret = group(at, parent);
  const barrel = group([0, 0, 0], turret);
  for (const [size, centre] of boxes) block(size, "#3a3f45", centre, barrel);
  return { turret, barrel };
}

const RIFLE: [Triple, Triple][] = [
  [
    [0.05, 0.08, 0.42],
    [0, -0.01, 0.1],
  ],
  [
    [0.025, 0.025, 0.4],
    [0, 0, 0.45],
  ],
  [
    [0.035, 0.16, 0.07],
    [0, -0.11, 0.2],
  ],
  [
    [0.008, 0.04, 0.015],
    [0, 0.03, 0.6],
  ],
];

/** The root has no shape of its own. A hit on any of its parts comes off its health. */
const addFighter = (root: TransformNode, team: string, health: number): Body<Surface> =>
  gunnery.addBody(root, { team, health, data: "torso", filter: () => false });

const chest = group([0, 0.95, 0], feet);
export const held = gunModel([0.2, -0.19, 0.3], head, RIFLE);
const self = addFighter(feet, "player", 100);
gunnery.addBody(chest, { shape: capsule(0.3, 1.1), data: "torso" });
export const carbine = gunnery.addTurret(held, { ...GUNS.carbine, forward: "+z" });
export const hand = gunnery.addTurret({ turret: group([-0.3, 0, 0.5], head) }, { ...GUNS.hand, forward: "+z" });
export const player = { feet, head, body: self, carbine, hand, hurtAt: 0 };

interface Enemy {
  readonly root: TransformNode;
  readonly body: Body<Surface>;
  readonly gun: Gun;
  /** The sentry has none. */
  readonly hips: TransformNode[];
  readonly phase: number;
}

export const enemies = new Set<Enemy>();

/** Draws a capsule on a bone, and makes the same capsule its hitbox. */
function limb(data: Surface, [radius, length]: [number, number], color: string, bone: TransformNode): void {
  draw(CreateCapsule("", { radius, height: length + 2 * radius }), color, [0, 0, 0], bone);
  gunnery.addBody(bone, { shape: capsule(radius, length), data });
}

export function addSoldier(cell: number, weapon: Weapon): Enemy {
  const root = group(centreOf(cell));
  const uniform = weapon === "rifle" ? "#b23a2e" : "#7a3fb0";
  const hips = [-0.13, 0.13].map((x) => group([x, 0.85, 0], root));
  const body = addFighter(root, "enemy", 100);
  limb("torso", [0.26, 0.3], uniform, group([0, 1.15, 0], root));
  for (const hip of hips) limb("leg", [0.11, 0.62], "#33302e", group([0, -0.42, 0], hip));
  for (const side of [-1, 1]) {
    const arm = group([0.12 + 0.2 * side, 1.26, 0.22], root);
    arm.rotation.set(1.75, side < 0 ? 0.8 : 0, 0);
    limb("torso", [0.075, 0.42], uniform, arm);
  }
  const face = draw(CreateSphere("", { diameter: 0.34, segments: 6 }), "#e8b890", [0, 1.7, 0], root);
  draw(CreateSphere("", { diameter: 0.39, segments: 6, slice: 0.5 }), uniform, [0, 0.03, 0], face);
  block([0.24, 0.06, 0.1], "#15171a", [0, 0, 0.13], face);
  gunnery.addBody(face, { shape: sphere(0.19), data: "head" });
  const model = gunModel(
    [0.3, 1.35, 0.15],
    root,
    weapon === "rifle"
      ? RIFLE
      : [
          [
            [0.14, 0.14, 0.5],
            [0, 0, 0.1],
          ],
        ],
  );
  const gun = gunnery.addTurret(model, { ...GUNS[weapon], forward: "+z" });
  const soldier = { root, body, gun, hips, phase: 7 * Math.random() };
  enemies.add(soldier);
  return soldier;
}

function addSentry(cell: number): Gun {
  const root = group(centreOf(cell, 1));
  block([0.5, 0.6, 0.5], "#3a3f45", [0, 0.3, 0], root);
  const model = gunModel(
    [0, 0.9, 0],
    root,
    [-0.12, 0.12].map((x) => [
      [0.09, 0.09, 1.3],
      [x, 0, 0.85],
    ]),
  );
  block([0.9, 0.6, 0.9], "#d9a521", [0, 0, 0], model.turret);
  model.turret.rotation.y = Math.PI;
  // Its shape is its triangles, and the adapter follows those that turn.
  const body = gunnery.addBody(root, { team: "enemy", health: 600, data: "steel" });
  const gun = gunnery.addTurret(model, { ...GUNS.sentry, barrels: [-0.12, 0.12] });
  enemies.add({ root, body, gun, hips: [], phase: 0 });
  return gun;
}

export const sentry = addSentry(cells.indexOf("T"));

/** A soldier advances until its gun has a shot, and then steps from side to side. */
export function moveSoldier({ root, gun, hips, phase }: Enemy, routes: Map<number, number>, seconds: number): void {
  const toPlayer = feet.position.subtract(root.position);
  const next = routes.get(cellAt(root.position));
  const advances = next !== undefined && !gun.aimPoint && toPlayer.length() > 3;
  const velocity = advances
    ? new Vector3(...centreOf(next)).subtract(root.position).normalize().scale(3)
    : Vector3.Up()
        .cross(toPlayer)
        .normalize()
        .scale(1.3 * Math.sin(1.5 * world.time + phase));
  for (const other of enemies) {
    const gap = root.position.subtract(other.root.position);
    if (other.hips.length > 0 && gap.length() < 1.2) velocity.addInPlace(gap.scale(3));
  }
  walk(root, velocity.scale(seconds));
  root.rotation.y = Math.atan2(toPlayer.x, toPlayer.z);
  const stride = 0.2 * Math.min(velocity.length(), 3) * Math.sin(10 * world.time + phase);
  for (const [side, hip] of hips.entries()) hip.rotation.x = side ? stride : -stride;
}
