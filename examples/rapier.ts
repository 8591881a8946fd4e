import RAPIER from "@dimforge/rapier3d-simd-compat";
import { box, plane, World } from "gunnery/3d";

await RAPIER.init();
const gravity = { x: 0, y: -9.8, z: 0 };
const physics = new RAPIER.World(gravity);
export const world = new World<RAPIER.RigidBody | undefined>({ gravity });

physics.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0));
world.addBody({ shape: plane(), data: undefined });

// Rapier takes half of each side, and gunnery the whole.
const crate = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(20, 8, 0).setLinvel(0, 0, 4));
physics.createCollider(RAPIER.ColliderDesc.cuboid(1, 1, 1), crate);
world.addBody({ shape: box(2, 2, 2), position: crate.translation(), team: "blue", data: crate });

world.addTurret({ team: "red", position: { x: 0, y: 1, z: 0 }, reload: 0.5, shell: { speed: 200 } });

export function frame(): void {
  physics.step();
  for (const body of world.bodies) {
    if (body.data) body.moveTo(body.data.translation(), body.data.rotation(), body.data.linvel());
  }
  for (const event of world.step(physics.timestep)) {
    if (event.type !== "hit") continue;
    // A shell of 0.1 kg pushes what it hits.
    const { x, y, z } = event.velocity;
    event.body.data?.applyImpulseAtPoint({ x: 0.1 * x, y: 0.1 * y, z: 0.1 * z }, event.point, true);
  }
}
