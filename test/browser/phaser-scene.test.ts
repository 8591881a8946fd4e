import { describe, expect, test } from "vitest";
import { near } from "./flat/expectations.js";
import { onEachPhaser } from "./phaser/in-scene.js";

onEachPhaser((inScene) => {
  describe("Arcade physics", () => {
    test("sprites are read after Arcade has moved them", async () => {
      const [body, sprite] = await inScene(({ scene, gunnery, step }) => {
        const sprite = scene.physics.add.sprite(0, 0, "block").setVelocity(600, 0).setAngularVelocity(90);
        const body = gunnery.addBody(sprite);
        step(10, 17);
        return [
          { x: body.position.x, y: body.rotation },
          { x: sprite.x, y: sprite.rotation },
        ];
      });
      expect(sprite).toEqual(near(100, Math.PI / 12));
      expect(body).toEqual(near(sprite.x, sprite.y));
    });

    test.each([1, 2])(
      "on a 144 Hz screen every shell is led to a crossing sprite, at Arcade time scale %d",
      async (scale) => {
        const result = await inScene(({ scene, gunnery, step }, scale) => {
          scene.physics.world.timeScale = scale;
          const target = scene.physics.add.sprite(600, -600, "block").setVelocity(0, 300);
          const body = gunnery.addBody(target, { team: "blue" });
          const options = { team: "red", turnRate: 10, reload: 0.25, shell: { speed: 1200, lifetime: 1 } };
          gunnery.addTurret(scene.add.sprite(0, 0, "block"), options);
          const ends = [];
          for (const type of ["hit", "expire"]) gunnery.on(type, () => ends.push(type));
          const [moves, speeds] = [new Set(), new Set()];
          for (let frame = 0; frame < 144 * 4 * scale; frame++) {
            const before = target.y;
            step(1, 1000 / 144);
            moves.add(Math.round(target.y - before));
            speeds.add(Math.round(body.velocity.y));
          }
          return { moves: [...moves].sort(), speeds: [...speeds], ends };
        }, scale);
        expect(result.moves).toEqual([0, 5]);
        expect(result.speeds).toEqual([300]);
        expect(result.ends.length).toBeGreaterThan(10);
        expect(result.ends).not.toContain("expire");
      },
    );

    test("a sprite is led from its first frame, new or from a pool, unless a wall holds it", async () => {
      const velocities = await inScene(({ scene, gunnery, step }) => {
        const launch = (x) => scene.physics.add.sprite(x, 50, "block").setCollideWorldBounds().setVelocityX(120);
        const old = launch(100);
        const reused = gunnery.addBody(old);
        step(4, 5);
        old.disableBody(true, true);
        step(3, 5);
        old.enableBody(true, 100, 200, true, true).setVelocity(0, -60);
        const [fresh, held] = [100, 370].map((x) => gunnery.addBody(launch(x)));
        step(1, 5);
        const first = [fresh.velocity, reused.velocity];
        step(4, 5);
        return [...first, held.velocity];
      });
      expect(velocities).toEqual([near(120, 0), near(0, -60), near(0, 0)]);
    });

    test("a sprite that pushes against a wall is not led through it, and a tweened one is led by its movement", async () => {
      const velocities = await inScene(({ scene, gunnery, step }) => {
        const pusher = scene.physics.add.sprite(365, 50, "block").setCollideWorldBounds();
        const tweened = scene.physics.add.sprite(50, 200, "block");
        scene.events.on("update", () => {
          pusher.setVelocity(200, 60);
          tweened.x += 2;
        });
        const bodies = [pusher, tweened].map((sprite) => gunnery.addBody(sprite));
        step(10, 20);
        return bodies.map(({ velocity }) => velocity);
      });
      expect(velocities).toEqual([near(0, 60), near(100, 0)]);
    });

    test("a shell far past Arcade's speed limit stops at a thin wall, in a scene with no physics", async () => {
      const point = await inScene(({ freshScene }) => {
        const { scene, gunnery, shoot } = freshScene({});
        gunnery.addBody(scene.add.rectangle(121, 0, 2, 50));
        return shoot([0, 0], [5000, 0]).point;
      });
      expect(point).toEqual(near(120, 0));
    });
  });

  test("the world's clock follows every way of pausing and slowing a scene", async () => {
    const seconds = await inScene(({ freshScene }) =>
      [
        () => {},
        ({ scene }) => scene.sys.pause(),
        ({ scene }) => scene.physics.pause(),
        ({ scene }) => Object.assign(scene.time, { paused: true }),
        ({ scene }) => Object.assign(scene.time, { timeScale: 0.5 }),
        ({ scene }) => Object.assign(scene.physics.world, { timeScale: 4 }),
        ({ scene }) => [
          Object.assign(scene.time, { timeScale: 0.5 }),
          Object.assign(scene.physics.world, { timeScale: 2 }),
        ],
        ({ gunnery }) => Object.assign(gunnery, { timeScale: 3 }),
        ({ scene }) => [scene.physics.pause(), scene.physics.resume()],
      ].map((change) => {
        const kit = freshScene();
        change(kit);
        kit.step(10, 100);
        return kit.world.time;
      }),
    );
    expect(seconds).toEqual([1, 0, 0, 0, 0.5, 0.25, 0.5, 3, 1].map((time) => expect.closeTo(time, 9)));
  });

  test("coming back from a hidden tab fires no backlog", async () => {
    const time = await inScene(({ world, step }) => {
      step(1, 60_000);
      return world.time;
    });
    expect(time).toBe(0.25);
  });

  test("a restart ends the old world and leaves no listener behind", async () => {
    const result = await inScene(({ scene, gunnery, createGunnery, step, messageOf }) => {
      const countListeners = () =>
        ["postupdate", "shutdown", "destroy"].map((name) => scene.events.listenerCount(name));
      const before = countListeners();
      let present = gunnery;
      for (let round = 0; round < 3; round++) {
        present.debug = true;
        present.addBody(scene.physics.add.sprite(0, 0, "block"));
        present.addTurret(scene.add.sprite(99, 0, "block"), { shell: { speed: 1 } });
        step(1, 100);
        scene.scene.restart();
        step(1, 100);
        present = createGunnery(scene);
      }
      const message = messageOf(() => gunnery.addBody(scene.add.sprite(0, 0, "block")));
      return { before, after: countListeners(), time: gunnery.world.time, message };
    });
    expect(result.after).toEqual(result.before);
    expect(result.time).toBe(0.1);
    expect(result.message).toMatch(/has ended.*createGunnery/);
  });

  test("destroying a sprite, even in a listener, removes its body and its turret at once", async () => {
    const result = await inScene(({ scene, gunnery, world, shoot, step }) => {
      const [hull, gun, lone] = [0, 0, 200].map((y) => scene.add.sprite(100, y, "block"));
      const body = gunnery.addBody(hull);
      const turrets = [
        gunnery.addTurret(gun, { mount: body, shell: { speed: 1 } }),
        gunnery.addTurret(lone, { shell: { speed: 1 } }),
      ];
      const struck = [];
      gunnery.on("hit", ({ object }) => [struck.push(object === hull), object.destroy()]);
      world.fire({ position: { x: 0, y: 5 }, velocity: { x: 9000, y: 0 } });
      shoot([0, 0], [200, 0]);
      lone.destroy();
      const removed = [body, ...turrets].map((thing) => thing.removed);
      step();
      return { struck, removed };
    });
    expect(result).toEqual({ struck: [true, true], removed: [true, true, true] });
  });

  test("a sprite put away in a pool is not hit and holds its fire, and comes back with a jump", async () => {
    const result = await inScene(({ scene, gunnery, shoot }) => {
      const sprite = scene.physics.add.sprite(100, 0, "block");
      const body = gunnery.addBody(sprite, { layer: 6 });
      const turret = gunnery.addTurret(scene.add.sprite(100, 0, "block"), { mount: sprite, shell: { speed: 1 } });
      sprite.disableBody(true, true);
      const away = [Boolean(shoot([0, 0], [200, 0])), turret.enabled];
      sprite.enableBody(true, 100, 200, true, true);
      const between = Boolean(shoot([0, 100], [200, 100]));
      return { away, between, back: [Boolean(shoot([0, 200], [200, 200])), turret.enabled, body.layer] };
    });
    expect(result).toEqual({ away: [false, false], between: false, back: [true, true, 6] });
  });

  test("listeners hear each type of event until they are stopped", async () => {
    const heard = await inScene(({ scene, gunnery, step }) => {
      const turret = gunnery.addTurret(scene.add.sprite(0, 0, "block"), { shell: { speed: 100, lifetime: 0.1 } });
      turret.aimAt({ x: 100, y: 0 });
      turret.trigger = true;
      const heard = [];
      const stop = gunnery.on("fire", ({ type }) => [heard.push(type), stop()]);
      gunnery.on("expire", ({ type }) => heard.push(type));
      step(90);
      return heard;
    });
    expect(heard).toEqual(["fire", "expire", "expire"]);
  });

  test("shells are drawn until that is turned off", async () => {
    const colors = await inScene(({ gunnery, world, step, photograph }) => {
      gunnery.shellColor = 0x00ff00;
      world.fire({ position: { x: 100, y: 100 }, velocity: { x: 600, y: 0 }, radius: 3 });
      step(10);
      const drawn = photograph()(199, 100);
      gunnery.drawShells = false;
      return [drawn, photograph()(199, 100)];
    });
    expect(colors).toEqual([0x00ff00, 0]);
  });

  test("the overlay shows hulls, the line of fire and the status, and goes without a trace", async () => {
    const result = await inScene(({ scene, gunnery, step, photograph }) => {
      gunnery.drawShells = false;
      gunnery.addBody(scene.add.zone(300, 100, 40, 60), { team: "blue" });
      gunnery.addTurret(scene.add.zone(50, 100, 1, 1), { team: "red", reload: 9, shell: { speed: 50 } });
      step(5);
      const look = () => {
        const colorAt = photograph();
        const texts = scene.children.list.filter(({ type }) => type === "Text").map(({ text }) => text);
        return { hull: colorAt(300, 70) > 0, line: colorAt(200, 100) > 0, texts, objects: scene.children.length };
      };
      gunnery.debug = true;
      const shown = look();
      gunnery.debug = false;
      return [shown, look()];
    });
    expect(result).toEqual([
      { hull: true, line: true, texts: ["reloading"], objects: 4 },
      { hull: false, line: false, texts: [], objects: 2 },
    ]);
  });

  test.each([90, 120, 144])("a Matter sprite is hit on a screen of %d Hz", async (rate) => {
    const ends = await inScene(({ freshScene }, rate) => {
      const { scene, gunnery, step } = freshScene({ matter: { gravity: { x: 0, y: 0 } } });
      gunnery.addBody(scene.matter.add.sprite(500, -500, "block").setFrictionAir(0).setVelocity(0, 4), {
        team: "blue",
      });
      step(rate / 2, 1000 / rate);
      gunnery.addTurret(scene.add.sprite(0, 0, "gun"), {
        team: "red",
        turnRate: 10,
        reload: 0.25,
        shell: { speed: 900, lifetime: 1 },
      });
      const ends = [];
      for (const type of ["hit", "expire"]) gunnery.on(type, () => ends.push(type));
      step(rate * 3, 1000 / rate);
      return ends;
    }, rate);
    expect(ends.length).toBeGreaterThan(7);
    expect(ends).not.toContain("expire");
  });

  test("a player is led by where a moving platform carries him", async () => {
    const result = await inScene(({ scene, gunnery, step }) => {
      const platform = scene.physics.add
        .image(0, 200, "block")
        .setScale(40, 1)
        .setImmovable()
        .setVelocityX(150)
        .setFriction(1, 0);
      const player = scene.physics.add.sprite(0, 170, "block").setGravityY(600);
      scene.physics.add.collider(player, platform);
      scene.events.on("update", () => player.setVelocityX(-60));
      gunnery.addBody(player, { team: "blue" });
      step(30);
      gunnery.addTurret(scene.add.sprite(150, -300, "gun"), {
        team: "red",
        turnRate: 10,
        reload: 0.25,
        shell: { speed: 500, lifetime: 1.2 },
      });
      const ends = [];
      for (const type of ["hit", "expire"]) gunnery.on(type, () => ends.push(type));
      const start = player.x;
      step(180);
      return { speed: Math.round((player.x - start) / 3), ends };
    });
    expect(result.speed).toBe(90);
    expect(result.ends.length).toBeGreaterThan(6);
    expect(result.ends).not.toContain("expire");
  });

  test("nothing is hit along a wrap round the world, or on a pooled sprite's way to its next life", async () => {
    const result = await inScene(({ scene, gunnery, step, shoot }) => {
      const rock = scene.physics.add.sprite(385, 100, "block").setVelocity(120, 0);
      const pool = scene.add.group({ defaultKey: "block" });
      const creep = pool.get(380, 200);
      const bodies = [rock, creep].map((sprite) => gunnery.addBody(sprite));
      step(9);
      scene.physics.world.wrap(rock);
      const onWrap = shoot([200, 95], [200, 105]);
      pool.killAndHide(creep);
      pool.get(20, 200).setActive(true).setVisible(true);
      const onReuse = shoot([200, 195], [200, 205]);
      return { hits: [onWrap, onReuse].map(Boolean), areLeft: bodies.map(({ position }) => position.x < 30) };
    });
    expect(result).toEqual({ hits: [false, false], areLeft: [true, true] });
  });

  test("the world's clock follows Matter's", async () => {
    const seconds = await inScene(({ freshScene }) =>
      [(matter) => matter.pause(), (matter) => Object.assign(matter.world.engine.timing, { timeScale: 0.5 })].map(
        (change) => {
          const { scene, world, step } = freshScene({ matter: {} });
          change(scene.matter);
          step(10, 100);
          return world.time;
        },
      ),
    );
    expect(seconds).toEqual([0, expect.closeTo(0.5, 9)]);
  });

  test("tracers come back after the scene has been cleared", async () => {
    const colors = await inScene(({ scene, gunnery, world, step, photograph }) => {
      gunnery.shellColor = 0x00ff00;
      world.fire({ position: { x: 100, y: 100 }, velocity: { x: 1e-3, y: 0 }, radius: 3 });
      return [(children) => children.removeAll(true), (children) => children.first.destroy()].map((clear) => {
        step();
        clear(scene.children);
        step();
        return photograph()(100, 100);
      });
    });
    expect(colors).toEqual([0x00ff00, 0x00ff00]);
  });

  test("a status label has the same size on the page however the camera zooms and the canvas is scaled", async () => {
    const heights = await inScene(({ scene, gunnery, step }) => {
      gunnery.addTurret(scene.add.zone(50, 100, 1, 1), { shell: { speed: 50 } });
      gunnery.debug = true;
      return [
        [1, 300],
        [0.5, 150],
      ].map(([zoom, height]) => {
        scene.cameras.main.setZoom(zoom);
        scene.game.canvas.style.height = `${height}px`;
        scene.scale.refresh();
        step();
        const label = scene.children.list.find(({ type }) => type === "Text");
        return (Number.parseInt(label.style.fontSize, 10) * label.scaleY * zoom * height) / 300;
      });
    });
    expect(heights).toEqual([13, 13]);
  });
});
