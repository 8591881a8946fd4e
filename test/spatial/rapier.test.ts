import { expect, test } from "vitest";
import { frame, world } from "../../examples/rapier.js";
import { near } from "../three/setup.js";

test("the manual's crate is where Rapier has it in every frame, and is pushed away by the shells that hit it", () => {
  const body = [...world.bodies].find(({ data }) => data);
  for (let step = 0; step < 300; step++) {
    frame();
    const { x, y, z } = body.data.translation();
    const [ours, theirs] = [body.rotation, body.data.rotation()];
    const alignment = ["x", "y", "z", "w"].reduce((sum, axis) => sum + ours[axis] * theirs[axis], 0);
    expect([body.position, Math.abs(alignment)]).toEqual([near(x, y, z, 9), expect.closeTo(1, 5)]);
  }
  // Nothing else moves it along x.
  expect(body.position.x).toBeGreaterThan(23);
});
