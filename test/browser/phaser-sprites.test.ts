import { describe, expect, test } from "vitest";
import { expectSolidAsDrawn, near } from "./flat/expectations.js";
import { onEachPhaser } from "./phaser/in-scene.js";

const LOOKS = {
  plain: {},
  "turned about an off-centre origin": { originX: 0.2, originY: 0.9, rotation: 2.2 },
  "scaled unevenly": { scaleX: 2, scaleY: 0.8, rotation: 0.4 },
  "mirrored by a negative scale": { originX: 0.1, scaleX: -1.5, rotation: -0.6 },
  "flipped within its frame": { originX: 0.1, originY: 0.2, flipX: true, rotation: 0.3 },
  "flipped both ways and mirrored": { originX: 0, originY: 1, flipX: true, flipY: true, scaleY: -2, rotation: 4 },
};

onEachPhaser((inScene) => {
  describe("a body is solid exactly where Phaser draws its object", () => {
    describe.each(Object.entries(LOOKS))("%s", (_, look) => {
      test.each(["block", "pivoted", "wedge"])("%s", async (key) => {
        const result = await inScene(
          ({ scene, gunnery, polygon, compare }, { key, look }) => {
            const sprite = Object.assign(scene.add.sprite(200, 150, key), look).updateDisplayOrigin();
            const corners = [0, 1, 2].map((corner) => ({
              x: (corner === 1 ? 60 : 0) - sprite.displayOriginX,
              y: (corner === 2 ? 30 : 0) - sprite.displayOriginY,
            }));
            gunnery.addBody(sprite, { shape: key === "wedge" ? polygon(corners) : undefined });
            return compare();
          },
          { key, look },
        );
        expectSolidAsDrawn(result);
      });

      test("changed after it was added, inside mirrored and unevenly scaled Containers", async () => {
        const result = await inScene(({ scene, gunnery, step, compare }, look) => {
          const sprite = scene.add.sprite(20, -10, "block");
          const inner = scene.add.container(10, 5, [sprite]);
          const outer = scene.add.container(200, 150, [inner]);
          gunnery.addBody(sprite);
          Object.assign(sprite, look).updateDisplayOrigin();
          inner.setRotation(0.7).setScale(-1, 1);
          outer.setRotation(2.5).setScale(1.4, 0.8);
          step();
          return compare();
        }, look);
        expectSolidAsDrawn(result);
      });
    });

    test("Phaser's Shapes", async () => {
      const result = await inScene(({ scene: { add }, gunnery, compare }) => {
        const white = 0xffffff;
        const arch = add.path(0, 0).quadraticBezierTo(90, 40, 60, -70).curves[0];
        const shapes = [
          add.circle(40, 40, 25, white),
          add.circle(90, 20, 20, white).setOrigin(0).setScale(2, 1),
          add.ellipse(240, 50, 80, 40, white).setRotation(1),
          add.arc(340, 50, 35, 30, 250, false, white),
          add.star(60, 150, 5, 15, 45, white),
          add.triangle(180, 150, 0, 0, 70, 10, 20, 60, white),
          add.polygon(300, 150, [0, 0, 80, 0, 80, 60, 40, 20, 0, 60], white).setRotation(0.3),
          add.rectangle(80, 250, 90, 30, white).setRotation(-0.4),
          add.curve(250, 250, arch, white),
        ];
        for (const shape of shapes) gunnery.addBody(shape);
        return compare();
      });
      expectSolidAsDrawn(result);
    });
  });

  test("a Line is a thin wall", async () => {
    const point = await inScene(({ scene, gunnery, shoot }) => {
      gunnery.addBody(scene.add.line(100, 0, 0, 0, 40, 80).setOrigin(0));
      return shoot([0, 40], [300, 40]).point;
    });
    expect(point).toEqual(near(120, 40));
  });

  test("a mirrored sprite mirrors its shape, and a shell's radius stays in the world's pixels", async () => {
    const [point, centre] = await inScene(({ scene, gunnery, polygon, shoot }) => {
      const shape = polygon([
        { x: 0, y: 0 },
        { x: 20, y: 0 },
        { x: 0, y: 20 },
      ]);
      gunnery.addBody(scene.add.sprite(100, 0, "block").setScale(-2, 1), { shape });
      return [shoot([0, 10], [200, 10]).point, shoot([0, 10], [200, 10], 2).position];
    });
    expect(point).toEqual(near(80, 10));
    expect(centre).toEqual(near(75.528, 10, 3));
  });

  test("given circles and boxes stay exact when scaled, and equal objects share one shape", async () => {
    const result = await inScene(({ scene, gunnery, circle, box, shoot }) => {
      const add = (y, options?) => gunnery.addBody(scene.add.sprite(200, y, "block").setScale(2), options).shape;
      const shapes = [add(0, { shape: circle(10) }), add(100, { shape: box(10, 20) }), add(200), add(300)];
      const points = [shoot([0, 12], [300, 12]).point, shoot([0, 119], [300, 119]).point];
      return { kinds: shapes.map(({ kind }) => kind), isShared: shapes[2] === shapes[3], points };
    });
    expect(result).toEqual({
      kinds: ["circle", "box", "box", "box"],
      isShared: true,
      points: [near(184, 12), near(190, 119)],
    });
  });

  test("a Container far from the origin and turned past 90° keeps double precision and its sign", async () => {
    const pose = await inScene(({ scene, gunnery }) => {
      const sprite = scene.add.sprite(10, 0, "block");
      scene.add.container(1e8 + 0.25, 0, [sprite]).setRotation(2.5);
      const { position, rotation } = gunnery.addBody(sprite);
      return { position, rotation };
    });
    expect(pose.position).toEqual(near(1e8 + 0.25 + 10 * Math.cos(2.5), 10 * Math.sin(2.5)));
    expect(pose.rotation).toBeCloseTo(2.5, 12);
  });

  test("a hit gives back the sprite, which is also the default data", async () => {
    const result = await inScene(({ scene, gunnery, world, shoot }) => {
      const [first, second] = [0, 100].map((y) => scene.add.sprite(100, y, "block"));
      gunnery.addBody(first);
      gunnery.addBody(second, { data: "own" });
      const hits = [shoot([0, 0], [200, 0]), shoot([0, 100], [200, 100])];
      const cast = gunnery.identify(world.cast({ from: { x: 0, y: 0 }, to: { x: 200, y: 0 } }));
      return [
        hits[0].object === first,
        hits[0].body.data === first,
        hits[1].object === second,
        hits[1].body.data,
        cast.object === first,
      ];
    });
    expect(result).toEqual([true, true, true, "own", true]);
  });

  test("a sprite that crosses a shell's path within a frame is hit, unless it was refreshed", async () => {
    const hits = await inScene(({ scene, gunnery, shoot, step }) => {
      const sprite = scene.add.sprite(100, -190, "block");
      gunnery.addBody(sprite);
      for (const y of [-145, -100]) {
        sprite.y = y;
        step();
      }
      sprite.y = 100;
      const crossing = shoot([0, 0], [200, 0]);
      gunnery.refresh(sprite.setY(-100));
      return [crossing, shoot([0, 0], [200, 0])].map(Boolean);
    });
    expect(hits).toEqual([true, false]);
  });

  test("a sprite that grows from a scale of 0 can be hit once it has grown", async () => {
    const result = await inScene(({ scene, gunnery, shoot }) => {
      const sprite = scene.add.sprite(100, 0, "block").setScale(0);
      gunnery.addBody(sprite);
      const before = shoot([0, 5], [200, 5]);
      sprite.setScale(1);
      return [before, shoot([0, 5], [200, 5]).point];
    });
    expect(result).toEqual([undefined, near(70, 5)]);
  });

  describe("a gun's art", () => {
    test.each([
      ["that points right", {}, 0],
      ["that points up", {}, -Math.PI / 2],
      ["that is flipped", { flipX: true }, 0],
      ["that is mirrored and points aslant", { scaleX: 2, scaleY: -1 }, 0.5],
    ])("%s is drawn along the barrel, also in a mirrored Container", async (_, look, artAngle) => {
      const bearings = await inScene(
        ({ scene, gunnery, step }, { look, artAngle }) =>
          [false, true].map((isInside) => {
            const gun = Object.assign(scene.add.sprite(0, 0, "block"), look);
            if (isInside) scene.add.container(0, 0, [gun]).setRotation(2).setScale(-1.5, 1);
            gunnery.addTurret(gun, { artAngle, turnRate: 100, shell: { speed: 500 } }).aimAt({ x: -300, y: 400 });
            step(5);
            const along = { x: Math.cos(artAngle) * (gun.flipX ? -1 : 1), y: Math.sin(artAngle) };
            const tip = gun.getWorldTransformMatrix().transformPoint(along.x, along.y);
            return Math.atan2(tip.y, tip.x);
          }),
        { look, artAngle },
      );
      expect(bearings).toEqual(Array(2).fill(expect.closeTo(Math.atan2(400, -300), 5)));
    });

    test("keeps its breech through a flip, on an origin that was set while the gun was idle", async () => {
      const originX = await inScene(({ scene, gunnery, step }) => {
        const gun = scene.add.image(100, 100, "gun");
        gunnery.addTurret(gun, { shell: { speed: 900 } });
        step(3);
        gun.setOrigin(0.25, 0.5);
        step(3);
        gun.setFlipX(true);
        step(3);
        return gun.originX;
      });
      expect(originX).toBe(0.75);
    });

    test("rides on the mount that it names, where it stood when it was added", async () => {
      const result = await inScene(({ scene, gunnery, step }) => {
        const hull = scene.add.sprite(0, 0, "block");
        gunnery.addBody(hull);
        hull.setPosition(100, 100);
        const gun = scene.add.sprite(120, 100, "block");
        gunnery.addTurret(gun, { mount: hull, shell: { speed: 500 } });
        hull.setPosition(50, 60).setRotation(Math.PI / 2);
        step(90);
        return { place: { x: gun.x, y: gun.y }, rotation: gun.rotation };
      });
      expect(result).toEqual({ place: near(50, 80), rotation: expect.closeTo(Math.PI / 2, 6) });
    });

    test("is mounted on its Container's body, or on its own, and never shoots that", async () => {
      const result = await inScene(({ scene, gunnery, step }) => {
        const [gun, tower, enemy] = [
          scene.add.sprite(5, 0, "block"),
          scene.add.sprite(300, 0, "block"),
          scene.add.sprite(150, 250, "block"),
        ];
        const tank = scene.add.container(0, 0, [gun]).setSize(80, 50);
        const bodies = [tank, tower].map((object) => gunnery.addBody(object, { team: "red" }));
        gunnery.addBody(enemy, { team: "blue" });
        const turrets = [gun, tower].map((art) => gunnery.addTurret(art, { reload: 10, shell: { speed: 900 } }));
        const hits = [];
        gunnery.on("hit", ({ object }) => hits.push(object === enemy));
        step(180);
        const isMounted = turrets.map(({ mount }, index) => mount === bodies[index]);
        return { hits, isMounted, towerBody: bodies[1].rotation, towerArt: tower.rotation };
      });
      expect(result).toEqual({
        hits: [true, true],
        isMounted: [true, true],
        towerBody: 0,
        towerArt: expect.closeTo(Math.atan2(250, -150), 3),
      });
    });
  });

  test("refusals name the object and the remedy, and change nothing", async () => {
    const { messages, ...after } = await inScene(({ scene, gunnery, world, messageOf, createGunnery }) => {
      const [sprite, added, gone] = ["loose", "added", "gone"].map((name) =>
        scene.add.sprite(1, 2, "block").setName(name),
      );
      gunnery.addBody(added);
      gone.destroy();
      const shell = { speed: 100 };
      const messages = [
        () => gunnery.addBody(scene.add.graphics().setName("rock")),
        () => gunnery.addBody(scene.add.container(3, 4)),
        () => gunnery.addBody(scene.add.group()),
        () => gunnery.addBody(gone),
        () => gunnery.addBody(added),
        () => gunnery.addBody(sprite, { teem: "red" }),
        () => gunnery.addBody(sprite, { shape: "box" }),
        () => gunnery.addTurret(sprite, { shell, artAngle: "up" }),
        () => gunnery.addTurret(sprite, { shell, reloud: 1 }),
        () => gunnery.addTurret(added, { shell, mount: sprite }),
        () => gunnery.addTurret(sprite, { shell, mount: 3 }),
        () => gunnery.addTurret(sprite),
        () => gunnery.on("explode", () => {}),
        () => Object.assign(gunnery, { debug: "yes" }),
        () => createGunnery(scene.game),
      ].map(messageOf);
      return { messages, bodies: world.bodies.size, turrets: world.turrets.size, debug: gunnery.debug };
    });
    const patterns = [
      /Graphics "rock".*pass a shape/,
      /Container at \(3, 4\).*setSize/,
      /Group.*each of its children/,
      /"gone".*destroyed/,
      /"added".*already has a body/,
      /teem/,
      /"loose".*shape/,
      /artAngle.*up/,
      /reloud/,
      /"loose".*call addBody/,
      /mount/,
      /options must be an object/,
      /explode/,
      /debug.*yes/,
      /create\(\)/,
    ];
    expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    expect(after).toEqual({ bodies: 1, turrets: 0, debug: false });
  });

  describe("what Phaser knows of an outline", () => {
    test.each([{}, { flipX: true, flipY: true, rotation: 0.5, scaleX: 1.5 }])(
      "trims and crops, with %o",
      async (look) => {
        const result = await inScene(({ scene: { add }, gunnery, step, compare }, look) => {
          const images = [add.image(100, 80, "trimmed"), add.sprite(280, 80, "trimmed"), add.image(200, 220, "block")];
          for (const image of images) gunnery.addBody(Object.assign(image, look));
          images[1].setCrop(80, 0, 100, 36);
          images[2].setCrop(5, 10, 30, 15);
          step();
          return compare();
        }, look);
        expectSolidAsDrawn(result);
      },
    );

    test("an Arc's new angles, a scaled BitmapText, and a Container's children as they move", async () => {
      const result = await inScene(({ scene, gunnery, step, compare }) => {
        const font = { image: "block", width: 20, height: 30, chars: "abc", charsPerRow: 3 };
        scene.cache.bitmapFont.add("font", Phaser.GameObjects.RetroFont.Parse(scene, font));
        const arc = scene.add.arc(60, 60, 45, 0, 90, false, 0xffffff);
        const text = scene.add.bitmapText(250, 60, "font", "abc").setOrigin(0.5).setScale(2, 1.5);
        const [hull, door] = [scene.add.image(0, 0, "block"), scene.add.image(70, 0, "block")];
        for (const object of [arc, text, scene.add.container(200, 200, [hull, door])]) gunnery.addBody(object);
        arc.setEndAngle(270);
        door.setPosition(-50, 40).setRotation(1);
        step();
        return compare();
      });
      expectSolidAsDrawn(result);
    });

    test("a Line's new ends", async () => {
      const point = await inScene(({ scene, gunnery, shoot }) => {
        const line = scene.add.line(100, 0, 0, 0, 40, 80).setOrigin(0);
        gunnery.addBody(line);
        line.setTo(40, 0, 0, 80);
        return shoot([0, 20], [300, 20]).point;
      });
      expect(point).toEqual(near(130, 20));
    });

    test("an Arcade hitbox is hit where Arcade has it", async () => {
      const pairs = await inScene(({ freshScene }) =>
        [
          (add) => add.sprite(200, 100, "block").setBodySize(20, 10),
          (add) => add.sprite(200, 100, "block").setCircle(10, 30, 4).setScale(2),
          (add) => add.sprite(200, 100, "block").setBodySize(20, 10).setOffset(2, 3).setFlipX(true).setOrigin(0.2),
          (add) => add.sprite(200, 100, "block").setBodySize(20, 10).setOffset(2, 3).setScale(-2, 1).setRotation(1),
          (add) => add.staticImage(200, 100, "block").setScale(2).refreshBody().setBodySize(30, 20),
        ].map((make) => {
          const { scene, gunnery, step, shoot } = freshScene();
          const sprite = make(scene.physics.add);
          gunnery.addBody(sprite);
          step(2);
          const { x, y, width, height } = sprite.body;
          const [left, top] = [
            shoot([0, y + height / 2], [400, y + height / 2]),
            shoot([x + width / 2, 0], [x + width / 2, 300]),
          ];
          return [
            { x: left.point.x, y: top.point.y },
            { x, y },
          ];
        }),
      );
      for (const [found, { x, y }] of pairs) expect(found).toEqual(near(x, y));
    });

    test("so is a Matter body, which keeps its shape as it turns", async () => {
      const result = await inScene(({ freshScene }) => {
        const { scene, gunnery, step, shoot } = freshScene({ matter: { gravity: { x: 0, y: 0 } } });
        const [ball, plank] = [100, 200].map((y) => scene.matter.add.image(200, y, "block"));
        const bodies = [ball.setCircle(8), plank.setRectangle(80, 6)].map((image) => gunnery.addBody(image));
        const shapes = bodies.map(({ shape }) => shape);
        for (const image of [ball, plank]) image.setRotation(Math.PI / 2);
        step();
        const points = [100, 230].map((y) => shoot([0, y], [400, y]).point);
        return { points, areKept: bodies.map(({ shape }, index) => shape === shapes[index]) };
      });
      expect(result).toEqual({ points: [near(192, 100), near(197, 230)], areKept: [true, true] });
    });
  });

  test("a sprite scaled to 0 draws no fire and is not hit", async () => {
    const result = await inScene(({ scene, gunnery, shoot, step }) => {
      const sprite = scene.add.sprite(100, 0, "block");
      gunnery.addBody(sprite, { team: "blue" });
      sprite.setScale(0);
      const turret = gunnery.addTurret(scene.add.sprite(0, 90, "gun"), {
        team: "red",
        shell: { speed: 900, radius: 3 },
      });
      step(60);
      return [turret.status, turret.reloadLeft, Boolean(shoot([0, 0], [200, 0], 5))];
    });
    expect(result).toEqual(["idle", 0, false]);
  });
});
