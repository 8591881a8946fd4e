import { describe, expect, test } from "vitest";

/** Declares the tests of ordinary scene edits that every 2D adapter must pass. The kit's `editor` stands for its engine. */
export function sceneEditTests(inPage: (run: (kit, input) => unknown, input?: unknown) => Promise<unknown>) {
  describe("a body is not swept", () => {
    test("to where it, a child or a gun's container is put before the first step", async () => {
      const result = await inPage(({ group, block, gunnery, shoot }) => {
        const unit = Object.assign(group(), { x: 0 });
        const [, door] = [block(0, unit), block(-300, unit)];
        const body = gunnery.addBody(unit);
        const cart = Object.assign(group(), { x: 0, y: 600 });
        const gun = block(0, cart);
        gunnery.addTurret(gun, { shell: { speed: 1 } });
        gunnery.addBody(gun);
        unit.x = cart.x = 400;
        door.y = 300;
        const hits = [];
        gunnery.on("hit", (hit) => hits.push(hit.point));
        for (const [x, y] of [
          [200, 600],
          [400, 150],
        ])
          gunnery.world.fire({ position: { x, y }, velocity: { x: 1, y: 0 } });
        shoot([200, 0], [200, 1]);
        return { hits, x: body.position.x, speed: body.velocity.x };
      });
      expect(result).toEqual({ hits: [], x: 400, speed: 0 });
    });

    test("in a jump that is longer than it is wide, wherever its origin is", async () => {
      const speeds = await inPage(({ group, block, gunnery, step }) =>
        [55, 65].map((jump) => {
          const unit = group();
          Object.assign(block(500, unit), { x: 30 });
          const body = gunnery.addBody(unit);
          step(2);
          unit.x += jump;
          step();
          return Math.round(body.velocity.x / 60);
        }),
      );
      expect(speeds).toEqual([55, 0]);
    });

    test("in a wrap in x that is followed by one in y", async () => {
      const speeds = await inPage(({ block, gunnery, step }) => {
        const rock = block(0);
        const body = gunnery.addBody(rock);
        return [
          [0, 0],
          [-3, -3],
          [797, -3],
          [3, 597],
        ].map(([x, y]) => {
          Object.assign(rock, { x: rock.x + x, y: rock.y + y });
          step();
          return Math.round(Math.hypot(body.velocity.x, body.velocity.y) / 60);
        });
      });
      expect(speeds).toEqual([0, 4, 0, 0]);
    });
  });

  test.each([undefined, 1 / 90])(
    "a plain sprite's body, which takes a fast path, does as a part's does, with a fixed step of %s",
    async (fixedStep) => {
      const result = await inPage(({ editor, group, block, circle, gunnery, world, step, seeded }, fixedStep) => {
        const { between, pick, chance } = seeded(9);
        const ground = world.addBody({ shape: circle(1), layer: 0 });
        const holders = [group(), group(), undefined];
        const sprites = [block(0), block(0)];
        const bodies = [gunnery.addBody(sprites[0]), gunnery.addBody(sprites[1], { parent: ground })];
        const both = (edit, ...values) => sprites.map((sprite) => edit(sprite, ...values));
        const moveBy = (sprite, x, rotation) =>
          Object.assign(sprite, { x: sprite.x + x, rotation: sprite.rotation + rotation });
        const edits = [
          () => both(moveBy, between(-400, 400), 0),
          () => both(moveBy, between(-9, 9), between(-1, 1)),
          () => both(editor.setScale, pick([-1, 0, 1, 2]), pick([1, 2])),
          () => both(editor.attach, pick(holders)),
          () => both(editor.redraw, between(0, 59)),
          () => both((sprite) => gunnery.bodyOf(sprite) && gunnery.refresh(sprite)),
          () => pick([editor.detach, editor.attach, editor.attach])(holders[0]),
          () => editor.setScale(holders[1], pick([1, -1, 2]), 1),
          () => moveBy(holders[1], 3, 0.1),
          () =>
            both(
              (sprite, isShown) => editor.setVisible(Object.assign(sprite, { active: isShown }), isShown),
              chance(0.7),
            ),
        ];
        gunnery.fixedStep = fixedStep;
        gunnery.on("beforeStep", () => chance(0.7) && both(moveBy, 2, 0.01));
        const result = { inPlay: 0, differences: [] };
        gunnery.on("afterStep", () => {
          const [first, second] = bodies.map(({ removed, enabled, position, rotation, velocity, shape }) =>
            removed || !enabled
              ? []
              : [position.x, position.y, Math.sin(rotation), velocity.x, velocity.y, shape.outlines()[0][0].x],
          );
          const isSame =
            first.length === second.length && first.every((value, index) => Math.abs(value - second[index]) < 1e-6);
          if (!isSame) result.differences.push([world.time, first, second]);
          if (first.length > 0) result.inPlay++;
        });
        for (let round = 0; round < 300; round++) {
          pick(edits)();
          step(pick([1, 4]));
        }
        return { ...result, differences: result.differences.slice(0, 2) };
      }, fixedStep);
      expect(result.differences).toEqual([]);
      expect(result.inPlay).toBeGreaterThan(200);
    },
  );

  test.each([false, true])(
    "a restore gives an object its former body and turret, unless it is destroyed: %s",
    async (isDestroyed) => {
      const result = await inPage(({ block, gunnery, world, solidRows }, isDestroyed) => {
        const [unit, gun] = [block(0), block(200)];
        const add = () => [gunnery.addBody(unit), gunnery.addTurret(gun, { shell: { speed: 900 } })];
        const [body, turret] = add();
        const snapshot = world.snapshot();
        for (const entity of [body, turret]) entity.remove();
        add();
        if (isDestroyed) for (const node of [unit, gun]) node.destroy();
        gunnery.restore(snapshot);
        if (!isDestroyed) unit.y = 100;
        return [solidRows(), gunnery.bodyOf(unit) === body, gunnery.turretOf(gun) === turret, turret.removed];
      }, isDestroyed);
      expect(result).toEqual(isDestroyed ? [[0], false, false, false] : [[100], true, true, false]);
    },
  );

  test("a world saves with the default data, and binding gives each body its new object as data", async () => {
    const result = await inPage(({ World, group, block, gunnery, step, messageOf }) => {
      const build = () => {
        const [tank, cart] = [group(), Object.assign(group(), { rotation: 1 })];
        for (const y of [0, 100]) block(y, tank);
        return [tank, block(0, cart)];
      };
      const [tank, gun] = build();
      const { id } = gunnery.addBody(tank);
      gunnery.addTurret(gun, { shell: { speed: 1 } });
      const onGun = gunnery.addBody(gun);
      step();
      const mapped = [];
      gunnery.world.save({ mapData: (data) => mapped.push(data === tank) });
      const saved = JSON.stringify(gunnery.world.save());
      onGun.data = tank;
      const refusal = messageOf(() => gunnery.world.save());
      gunnery.world = World.load(JSON.parse(saved));
      const [newTank] = build();
      const body = gunnery.bindBody(newTank, id);
      step();
      const part = gunnery.world.cast({ from: { x: 0, y: 100 }, to: { x: 400, y: 100 } }).body;
      return [body.data === newTank, part.data === newTank, mapped[0], refusal, messageOf(() => gunnery.world.save())];
    });
    expect(result).toEqual([true, true, true, expect.stringMatching(/must be JSON/), "no error"]);
  });

  test("guns aim at the largest bone of a root that has no shape", async () => {
    const heights = await inPage(({ group, circle, gunnery, world, step }) => {
      const soldier = group();
      const bones = [0, -100, -200].map((y) => Object.assign(group(soldier), { y }));
      gunnery.addBody(soldier, { team: "blue" });
      bones.map((bone, index) => gunnery.addBody(bone, { shape: circle([5, 20, 8][index]) }));
      world.addTurret({ team: "red", reload: 0.2, shell: { speed: 900 } });
      const heights = new Set();
      gunnery.on("hit", ({ object }) => heights.add(object.y));
      step(90);
      return [...heights];
    });
    expect(heights).toEqual([-100]);
  });

  test("a hit on any picture of a part takes that part's health, and `ignore` passes them all", async () => {
    const result = await inPage(({ group, block, gunnery, world, shoot, step }) => {
      const boss = group();
      block(0, boss);
      const wing = group(boss);
      for (const y of [100, 200]) block(y, wing);
      const bodies = [gunnery.addBody(boss, { team: "blue", health: 9 }), gunnery.addBody(wing, { health: 5 })];
      const struck = [100, 200].map((y) => shoot([0, y], [400, y]).body === bodies[1]);
      world.fire({ position: { x: 0, y: 200 }, velocity: { x: 9000, y: 0 }, ignore: bodies[1] });
      step(5);
      return [struck, bodies.map(({ health }) => health)];
    });
    expect(result).toEqual([
      [true, true],
      [9, 3],
    ]);
  });

  test("a capsule stays a capsule as its object scales evenly, and is stretched otherwise", async () => {
    const results = await inPage(({ editor, block, capsule, gunnery, shoot }) => {
      const soldier = block(0);
      const body = gunnery.addBody(soldier, { shape: capsule(10, 40) });
      return [
        [-2, 2],
        [3, 1],
      ].map(([x, y]) => {
        editor.setScale(soldier, x, y);
        return [shoot([0, 0], [400, 0]).point.x, shoot([200, -99], [200, 0]).point.y, body.shape.kind];
      });
    });
    expect(results).toEqual([
      [expect.closeTo(180), expect.closeTo(-60), "capsule"],
      [expect.closeTo(170), expect.closeTo(-30), "polygon"],
    ]);
  });

  test("a gun with a wind-up and a magazine shows each status in the overlay, and its rockets are drawn as they curve", async () => {
    const result = await inPage(({ block, gunnery, world, capsule, step, photograph, labels }) => {
      Object.assign(gunnery, { debug: true, shellColor: 0x00ff00 });
      gunnery.addBody(Object.assign(block(150), { x: 380 }), { team: "blue", shape: capsule(9, 30) });
      const shell = { speed: 100, radius: 4, thrust: { acceleration: 300, maxSpeed: 400 }, curve: 0.3 };
      const options = { team: "red", windUp: 0.2, reload: 0.1, magazine: { size: 2, reload: Infinity }, shell };
      gunnery.addTurret(Object.assign(block(150), { x: 30 }), options);
      const seen = new Set();
      let hits = 0;
      gunnery.on("hit", () => hits++);
      for (let frame = 0; frame < 45; frame++) {
        step();
        for (const label of labels()) seen.add(label);
      }
      gunnery.debug = false;
      const [colorAt, colors] = [photograph(), []];
      world.shells.forEach(({ position }) => void colors.push(colorAt(Math.round(position.x), Math.round(position.y))));
      step(90);
      return { seen: [...seen], colors, hits };
    });
    expect(result).toEqual({
      seen: expect.arrayContaining(["winding-up", "empty"]),
      colors: [0x00ff00, 0x00ff00],
      hits: 2,
    });
  });

  test("a body that has long been still does not turn with a gun that is then put on it", async () => {
    const rotations = await inPage(({ block, gunnery, step }) => {
      const tower = block(0);
      const body = gunnery.addBody(tower);
      step(5);
      gunnery.addTurret(tower, { turnRate: 99, shell: { speed: 1 } }).aimAt({ x: 200, y: 500 });
      step(5);
      return [tower.rotation, body.rotation];
    });
    expect(rotations).toEqual([expect.closeTo(Math.PI / 2), 0]);
  });

  test("what is set on a body after a long rest reaches all of its art", async () => {
    const layers = await inPage(({ group, block, gunnery, world, step }) => {
      const fort = group();
      for (const y of [0, 100]) block(y, fort);
      const body = gunnery.addBody(fort);
      step(5);
      body.layer = 4;
      step();
      return [...world.bodies].map(({ layer }) => layer);
    });
    expect(layers).toEqual([4, 4]);
  });

  test("an idle gun follows every edit of its art, its mount and its options", async () => {
    const places = await inPage(({ editor, group, block, gunnery, step }) => {
      const tank = group();
      block(0, tank);
      gunnery.addBody(tank);
      const gun = block(10, tank);
      const turret = gunnery.addTurret(gun, { shell: { speed: 1 } });
      return [
        () => Object.assign(gun, { y: 20 }),
        () => editor.setScale(tank, 2, 2),
        () => Object.assign(gun, { rotation: 1 }),
        () => turret.set({ position: { x: 0, y: 60 } }),
        () => editor.setScale(gun, 0, 0),
        () => editor.setScale(gun, 1, 1),
      ].map((edit) => {
        step(3);
        edit();
        step(3);
        return [turret.position.y, gun.y, gun.rotation + 0, turret.enabled];
      });
    });
    expect(places).toEqual([
      [20, 20, 0, true],
      [40, 20, 0, true],
      [40, 20, 0, true],
      [60, 30, 0, true],
      [60, 30, 0, false],
      [60, 30, 0, true],
    ]);
  });
}
