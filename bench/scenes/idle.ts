import { circle, tiles, World } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";
import { countHits, STEP, type Step } from "../timing.js";
import { houses, populate } from "./field.js";

const SIDE = 64_000;

/** A skirmish of 1,000 shells and a turret, beside nothing, or beside a great deal that it never comes near. */
export function skirmish(beside: "nothing" | "bodies" | "tiles"): Step {
  const world = new World();
  const random = seeded(7);
  if (beside === "bodies") populate(world, houses(100_000, SIDE));
  if (beside === "tiles") {
    const solid = Array.from({ length: 1e6 }, () => random.chance(0.2));
    world.addBody({
      shape: tiles({ columns: 1000, rows: 1000, tileWidth: SIDE / 1000, tileHeight: SIDE / 1000, solid }),
    });
  }
  const target = world.addBody({ shape: circle(20), position: { x: -3000, y: 300 }, team: "blue" });
  world.addTurret({ position: { x: -3000, y: 0 }, team: "red", shell: { speed: 900 } });
  for (let shell = 0; shell < 1000; shell++) {
    world.fire({
      position: { x: random.between(-9000, -4000), y: random.between(0, 9000) },
      velocity: { x: 0, y: 300 },
      lifetime: 600,
    });
  }
  return () => {
    target.moveTo({ x: -3000 + 100 * Math.sin(world.time), y: 300 });
    return countHits(world.step(STEP));
  };
}
