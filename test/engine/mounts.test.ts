import { polygon } from "gunnery/2d";
import { box, mesh } from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { field, hitsOn, idsHit } from "../support/field.js";
import { expectVector, play, points, rad, shotsOf, v } from "../support/play.js";

const FACES = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
];

/** One mesh of boxes, each given as its extents along x, y and z. */
function blocks(...list) {
  const corners = list.flatMap(([xs, ys, zs]) => xs.flatMap((x) => ys.flatMap((y) => zs.flatMap((z) => [x, y, z]))));
  return mesh(
    corners,
    list.flatMap((_, block) => FACES.map((corner) => 8 * block + corner)),
  );
}

describe("a gun's own ship", () => {
  const HULL = [
    [-100, 100],
    [-10, 0],
    [-15, 15],
  ];
  const BRIDGE = [
    [-10, 10],
    [0, 40],
    [-15, 15],
  ];
  const GUN_HOUSE = [
    [52, 68],
    [0, 10],
    [-8, 8],
  ];

  it.each(["one mesh", "parts"])(
    "blocks a 3D bow gun with its bridge, but not with the house that it stands in: %s",
    (build) => {
      const { world, gun, enemy, ally } = field(3);
      const ship = ally(0, 0, { shape: build === "parts" ? blocks(HULL) : blocks(HULL, BRIDGE, GUN_HOUSE) });
      if (build === "parts")
        for (const block of [BRIDGE, GUN_HOUSE]) world.addBody({ parent: ship, shape: blocks(block) });
      const turret = gun({ mount: ship, position: v(60, 5, 0), turnRate: Infinity });
      const target = enemy(0, 0, { position: v(-500, 10, 0) });
      expect(shotsOf(play(world, 3))).toHaveLength(0);
      expect(turret.status).toBe("blocked");
      expect(turret.blockedBy.root).toBe(ship);
      target.teleport(v(500, 10, 0));
      expect(idsHit(play(world, 1))).toEqual([target.id]);
    },
  );

  it("does not block a 2D gun, unless a part has cover", () => {
    const { world, slab, gun, enemy, ally } = field(2);
    const ship = ally(0, 0, { shape: slab(200, 30) });
    const bridge = world.addBody({ parent: ship, shape: slab(20, 30) });
    const turret = gun({ mount: ship, position: v(60, 0), turnRate: Infinity });
    const target = enemy(-500, 0);
    expect(idsHit(play(world, 0.9))).toEqual([target.id]);
    bridge.cover = true;
    expect(shotsOf(play(world, 3))).toHaveLength(0);
    expect(turret.blockedBy).toBe(bridge);
  });
});

describe("a mirrored body", () => {
  it("has its gun's pivot, arc and barrels flipped", () => {
    const { world, gun, enemy, ally } = field(2);
    const tank = ally(400, 0);
    const arc = { from: rad(-10), to: rad(60) };
    const turret = gun({ mount: tank, position: v(30, 0), arc, barrelLength: 20, barrels: [2] });
    const target = enemy(0, 200);
    const { muzzle } = turret;
    play(world, 1);
    expect(turret.status).toBe("out-of-arc");
    tank.mirrored = true;
    expectVector(turret.position, v(370, 0));
    expectVector(turret.muzzle, v(800 - muzzle.x, muzzle.y));
    expectVector(turret.direction, v(-1, 0));
    expect(idsHit(play(world, 1))).toEqual([target.id]);
    expect(turret.angle).toBeCloseTo(Math.atan2(200, -370), 1);
    target.teleport(v(0, -200));
    play(world, 0.1);
    expect(turret.status).toBe("out-of-arc");
  });

  it("has its shape and parts flipped about its own y axis", () => {
    const { world, ball, enemy, shoot } = field(2);
    const wedge = polygon(points([0, 0], [40, 0], [0, 40]));
    const body = enemy(400, 0, { shape: wedge, rotation: rad(90), mirrored: true });
    const part = world.addBody({ parent: body, shape: ball(5), position: v(100, 10) });
    expectVector(part.position, v(390, -100));
    expectVector(body.toWorld(v(40, 0)), v(400, -40));
    for (const y of [10, -10]) shoot({ position: v(0, y) });
    const [hit, ...others] = world.step(1);
    expect([hit.shell, others.length]).toEqual([2, 0]);
    expectVector(hit.point, v(370, -10));
    expectVector(hit.normal, v(-Math.SQRT1_2, -Math.SQRT1_2));
    expectVector(hit.localPoint, v(10, 30));
  });
});

describe("a turret's up", () => {
  const elevationLimits = { min: 0, max: rad(85) };

  it.each([
    [undefined, "out-of-arc", 0],
    [v(0, -1, 0), "reloading", 1],
  ])("of %j leaves a gun %s with a target below", (up, status, hits) => {
    const { world, gun, enemy, ally } = field(3);
    const mount = ally(0, 0, { shape: box(60, 10, 10) });
    const turret = gun({ mount, position: v(0, -6, 0), up, elevationLimits, reload: 9 });
    const target = enemy(0, 0, { position: v(200, -300, 100) });
    expect(hitsOn(play(world, 4), target)).toHaveLength(hits);
    expect(turret.status).toBe(status);
  });

  it("measures elevation from the plane that it turns in", () => {
    const { world, gun, enemy } = field(3);
    const turret = gun({ up: v(0, 0, 1), elevationLimits });
    enemy(0, 0, { position: v(0, -300, 300) });
    play(world, 4);
    expect(turret.elevation).toBeCloseTo(rad(45), 6);
    expectVector(turret.direction, v(0, -Math.SQRT1_2, Math.SQRT1_2), 6);
  });
});
