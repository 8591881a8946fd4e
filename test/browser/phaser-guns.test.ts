import { expect, test } from "vitest";
import { near } from "./flat/expectations.js";
import { onEachPhaser } from "./phaser/in-scene.js";

onEachPhaser((inScene) => {
  test.each(["flipX", "scaleX", "a Container's scaleX"])(
    "a hero turned by %s takes his gun and its arc along",
    async (way) => {
      const sides = await inScene(({ scene, gunnery, step }, way) => {
        const isHeld = way.includes("Container");
        const gun = scene.add.image(isHeld ? 30 : 230, isHeld ? -5 : 95, "gun").setOrigin(0, 0.5);
        const hero = isHeld
          ? scene.add.container(200, 100, [gun]).setSize(60, 30)
          : scene.add.sprite(200, 100, "block");
        gunnery.addBody(hero, { team: "red" });
        for (const x of [0, 400]) gunnery.addBody(scene.add.zone(x, 95, 10, 10), { team: "blue" });
        const options = { mount: hero, arc: { from: -0.5, to: 0.5 }, reload: 0.2, shell: { speed: 6000 } };
        const turret = gunnery.addTurret(gun, options);
        return [false, true, false].map((facesLeft) => {
          if (way === "flipX") hero.setFlipX(facesLeft);
          else hero.scaleX = facesLeft ? -1 : 1;
          step(5);
          const struck = new Set();
          const stop = gunnery.on("hit", ({ object }) => struck.add(object.x));
          step(30);
          stop();
          const { a, d, tx, ty } = gun.getWorldTransformMatrix();
          const drawn = { x: a * (gun.flipX ? -1 : 1), y: d * (gun.flipY ? -1 : 1) };
          return { pivot: turret.position, art: { x: tx, y: ty }, drawn, struck: [...struck] };
        });
      }, way);
      const side = (sign) => ({
        pivot: near(200 + 30 * sign, 95),
        art: near(200 + 30 * sign, 95, 3),
        drawn: near(sign, 1, 3),
        struck: [200 + 200 * sign],
      });
      expect(sides).toEqual([side(1), side(-1), side(1)]);
    },
  );

  test("a flipped gun is drawn ahead of its pivot, whenever it is flipped and whichever end the origin was given", async () => {
    const pictures = await inScene(({ freshScene }) =>
      [
        [(gun) => gun.setOrigin(0, 0.5).setFlipX(true), () => {}],
        [(gun) => gun.setOrigin(1, 0.5).setFlipX(true), () => {}],
        [(gun) => gun.setOrigin(0, 0.5), (gun) => gun.setFlipX(true)],
        [(gun) => gun.setOrigin(0, 0.5), (gun) => gun.setFlipX(true).setOrigin(1, 0.5)],
      ].map(([before, after]) => {
        const { scene, gunnery, step, photograph } = freshScene();
        const gun = before(scene.add.image(200, 150, "gun"));
        const turret = gunnery.addTurret(gun, { turnRate: 100, shell: { speed: 1 } });
        turret.aimAt({ x: 200, y: 900 });
        after(gun);
        step(5);
        const colorAt = photograph();
        return { ahead: colorAt(200, 200) > 0, behind: colorAt(200, 120) > 0, pivot: turret.position };
      }),
    );
    expect(pictures).toEqual(Array(4).fill({ ahead: true, behind: false, pivot: near(200, 150) }));
  });

  test("a gun rides in a Container that has no body, which turns its arc", async () => {
    const result = await inScene(({ scene, gunnery, world, step }) => {
      const gun = scene.add.image(20, 0, "gun");
      const cart = scene.add.container(100, 100, [gun]);
      const turret = gunnery.addTurret(gun, { arc: { from: -0.1, to: 0.1 }, shell: { speed: 1 } });
      cart.setPosition(110, 120).setRotation(Math.PI / 2);
      step(2);
      const moved = { pivot: turret.position, angle: turret.angle, art: { x: gun.x, y: gun.y } };
      const isSolid = world.blast({ position: cart, radius: 99 }).length > 0;
      cart.destroy();
      return { ...moved, isSolid, left: world.bodies.size + world.turrets.size };
    });
    expect(result).toEqual({
      pivot: near(110, 140),
      angle: expect.closeTo(Math.PI / 2),
      art: near(20, 0),
      isSolid: false,
      left: 0,
    });
  });

  test("a gun with no mount goes where the game moves it, and rests as the game had turned it", async () => {
    const result = await inScene(({ scene, gunnery, step }) => {
      const gun = scene.add.image(20, 0, "gun").setAngle(120);
      const turret = gunnery.addTurret(gun, { artAngle: -Math.PI / 2, shell: { speed: 1 } });
      gun.setPosition(50, 60);
      step(120);
      return { pivot: turret.position, turns: { x: gun.angle, y: turret.angle } };
    });
    expect(result).toEqual({ pivot: near(50, 60), turns: near(120, Math.PI / 6) });
  });

  test("a body added to a gun turns with it, on a mount that is mirrored too", async () => {
    const hits = await inScene(({ freshScene }) =>
      [1, -1].map((side) => {
        const { scene, gunnery, step, shoot } = freshScene();
        const gun = scene.add.image(0, 0, "gun").setOrigin(0, 0.5);
        const tank = gunnery.addBody(scene.add.container(200, 100, [gun]).setSize(20, 20).setScale(side, 1));
        const turret = gunnery.addTurret(gun, { turnRate: 100, shell: { speed: 1 } });
        const barrel = gunnery.addBody(gun, { health: 5 });
        turret.aimAt({ x: 200, y: 900 });
        step(5);
        const { point, body } = shoot([0, 150], [400, 150]);
        return { point, isPart: body === barrel && barrel.root === tank, health: barrel.health };
      }),
    );
    expect(hits).toEqual(Array(2).fill({ point: near(195, 150), isPart: true, health: 4 }));
  });

  test("a gun that is its own mount keeps its aim when the game flips it to stay upright", async () => {
    const angles = await inScene(({ scene, gunnery, step }) => {
      const gun = scene.add.image(100, 100, "gun");
      gunnery.addBody(gun);
      const turret = gunnery.addTurret(gun, { shell: { speed: 1 } });
      scene.events.on("update", () => gun.setFlipY(Math.abs(turret.angle) > Math.PI / 2));
      turret.aimAt({ x: 0, y: 200 });
      step(100);
      return { x: turret.angle, y: gun.rotation };
    });
    expect(angles).toEqual(near(0.75 * Math.PI, 0.75 * Math.PI));
  });

  test("a gun in a Container that grows from a scale of 0 stays where it was put", async () => {
    const places = await inScene(({ scene, gunnery, step }) => {
      const gun = scene.add.image(20, 5, "gun");
      const tank = scene.add.container(100, 100, [gun]).setSize(9, 9).setScale(0);
      gunnery.addBody(tank);
      const turret = gunnery.addTurret(gun, { shell: { speed: 1 } });
      for (const size of [0, 0.5, 2]) {
        tank.setScale(size);
        step();
      }
      return [{ x: gun.x, y: gun.y }, turret.position];
    });
    expect(places).toEqual([near(20, 5), near(140, 110)]);
  });

  test("the pointer is in the world, also when only the camera has moved", async () => {
    const point = await inScene(({ scene, gunnery, photograph }) => {
      scene.input.activePointer.position.set(300, 150);
      scene.cameras.main.setScroll(1000, 40).setZoom(2);
      photograph();
      return gunnery.pointer;
    });
    expect(point).toEqual(near(1250, 190, 3));
  });

  test("sprites that follow a world of the game's own show it, and change nothing in it", async () => {
    const result = await inScene(({ scene, createGunnery, World, circle, step }) => {
      const world = new World();
      const tank = world.addBody({ shape: circle(5), position: { x: 100, y: 100 } });
      const cannon = world.addTurret({ mount: tank, position: { x: 10, y: 0 }, angle: 0.5, shell: { speed: 1 } });
      const gunnery = createGunnery(scene, world);
      const [hull, gun] = ["block", "gun"].map((key) => scene.add.image(0, 0, key));
      gunnery.bindBody(hull, tank.id, { follow: true });
      gunnery.bindTurret(gun, cannon, { follow: true });
      gunnery.on("beforeStep", () => tank.moveTo({ x: 120, y: 90 }, Math.PI / 2));
      hull.setPosition(7, 7).setScale(3);
      step(2);
      const shown = [hull, gun].map(({ x, y }) => ({ x, y }));
      const turns = { x: hull.rotation, y: gun.rotation };
      for (const image of [hull, gun]) image.destroy();
      step();
      return { shown, turns, kind: tank.shape.kind, removed: [tank.removed, cannon.removed] };
    });
    expect(result).toEqual({
      shown: [near(120, 90), near(120, 100)],
      turns: near(Math.PI / 2, Math.PI / 2 + 0.5),
      kind: "circle",
      removed: [false, false],
    });
  });
});
