import { describe, expect, it } from "vitest";
import { LAYERS } from "../../games/warships/rules/armament.js";
import { Battle } from "../../games/warships/rules/battle.js";
import { ahead } from "../../games/warships/rules/chart.js";
import { soundHull } from "../../games/warships/rules/clearance.js";
import { groundHeight } from "../../games/warships/rules/land.js";
import { MISSIONS } from "../../games/warships/rules/missions.js";
import { CHASING, ChaseCamera, SIGHT_LINE } from "../../games/warships/view/camera.js";
import { seeded } from "../support/random.js";

const ASPECTS = [16 / 9, 2.7, 4 / 3, 0.46];

/** Seeded places and headings at which the ship is afloat within 60 m of land. */
function* besideLand({ player, mission: { islands } }: Battle, count: number) {
  const random = seeded(7);
  for (let found = 0; found < count; ) {
    const { from, radius } = islands[found % islands.length];
    const pose = {
      ...ahead(from, random.between(0, 2 * Math.PI), radius + random.between(0, 120)),
      heading: random.between(0, 2 * Math.PI),
    };
    const { depth } = soundHull(player.sailing.handling, pose, { islands, traffic: [] });
    if (depth > 0 || depth < -60) continue;
    Object.assign(player.sailing, pose);
    player.position.set(pose.x, 0, pose.z);
    yield found++;
  }
}

describe.each(MISSIONS)("beside the islands of $name, the camera", (mission) => {
  const battle = new Battle(mission, 1);
  const { player, world } = battle;
  const camera = new ChaseCamera();

  it("keeps the whole ship and the sight line in place, and stays above ground, while it swings right round", () => {
    const faults = new Set();
    let nearest = Infinity;
    for (const index of besideLand(battle, 60)) {
      camera.lens.aspect = ASPECTS[index % ASPECTS.length];
      camera.follow(player, mission.islands, 0);
      for (let frame = 0; frame < 120; frame++) {
        camera.bearing += 1.7 / 30;
        camera.follow(player, mission.islands, 1 / 30);
        const eye = camera.lens.position;
        for (const along of [-56, 0, 56]) {
          const { x, y } = camera.project({ ...ahead(player.position, player.sailing.heading, along), y: 5 });
          if (x < 0 || x > 1 || y > (along ? 0.95 : 0.8)) faults.add(`${index}: ship out of frame`);
        }
        const sea = camera.project({ ...ahead(eye, camera.bearing, 800), y: 0 });
        if (Math.abs(sea.y - SIGHT_LINE) > 0.001) faults.add(`${index}: sight line moved`);
        if (mission.islands.some((island) => groundHeight(island, eye.x, eye.z) > eye.y - camera.lens.near))
          faults.add(`${index}: in the ground`);
        nearest = Math.min(nearest, Math.hypot(eye.x - player.position.x, eye.z - player.position.z));
      }
    }
    expect([...faults]).toEqual([]);
    expect(nearest).toBeLessThan(CHASING.distance / 2);
  });

  it("has no hill between it and the ship", () => {
    const hidden = [];
    for (const index of besideLand(battle, 60)) {
      for (camera.bearing = 0; camera.bearing < 2 * Math.PI; camera.bearing += 0.2) {
        camera.follow(player, mission.islands, 0);
        const to = player.masthead;
        if (world.cast({ from: camera.lens.position, to, mask: LAYERS.land })) hidden.push([index, camera.bearing]);
      }
    }
    expect(hidden).toEqual([]);
  });
});

it.each(ASPECTS)("keeps its distance and its lens in open water, in a window of aspect %f", (aspect) => {
  const { player } = new Battle({ ...MISSIONS[0], islands: [], forces: MISSIONS[0].forces.slice(0, 2) }, 1);
  const camera = new ChaseCamera();
  camera.lens.aspect = aspect;
  const lenses = new Set();
  for (camera.bearing = 0; camera.bearing < 2 * Math.PI; camera.bearing += 0.1) {
    camera.follow(player, [], 0);
    const { x, y, z } = camera.lens.position.clone().sub(player.position);
    expect([Math.hypot(x, z), y + player.position.y]).toEqual([expect.closeTo(165), expect.closeTo(56)]);
    lenses.add(camera.lens.fov);
  }
  expect(lenses.size).toBe(1);
});
