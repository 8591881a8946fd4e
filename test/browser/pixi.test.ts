import { describe, expect, test } from "vitest";
import { expectSolidAsDrawn, near } from "./flat/expectations.js";
import { inPageWith } from "./in-page.js";

const onStage = inPageWith("pixi/kit.ts");

describe("a body is solid exactly where PixiJS draws its object", () => {
  test.each([
    { anchor: { x: 0.1, y: 0.9 }, rotation: 2 },
    { pivot: { x: 20, y: -10 }, scale: { x: -1.5, y: 0.8 }, rotation: 0.4 },
    { origin: { x: 15, y: 25 }, skew: { x: 0.4, y: -0.2 }, scale: { x: 1, y: -1 }, rotation: 1 },
  ])("sprites, trimmed or not, changed to %j within a mirrored container", async (look) => {
    const result = await onStage(({ PIXI, stage, sprite, textures, gunnery, step, compare }, look) => {
      const holder = stage.addChild(new PIXI.Container({ x: 200, y: 150 }));
      const sprites = [sprite({ x: -70 }, holder), sprite({ x: 40, texture: textures.trimmed }, holder)];
      for (const one of sprites) gunnery.addBody(one);
      for (const one of sprites) Object.assign(one, look);
      Object.assign(holder, { rotation: 0.3, scale: { x: -1.2, y: 0.9 } });
      step();
      return compare();
    }, look);
    expectSolidAsDrawn(result);
  });

  test("Graphics of many shapes, drawn again after they were added", async () => {
    const result = await onStage(({ PIXI, stage, gunnery, step, compare }) => {
      const drawing = stage.addChild(new PIXI.Graphics({ x: 10, y: 5 }).circle(300, 250, 30).fill("white"));
      gunnery.addBody(drawing);
      drawing.clear().rect(10, 10, 80, 30).circle(150, 40, 25).ellipse(260, 40, 50, 20).fill("white");
      drawing.roundRect(10, 100, 120, 80, 35).star(200, 140, 5, 45, 20).fill("white");
      drawing.moveTo(270, 100).quadraticCurveTo(400, 120, 300, 200).closePath().fill("white");
      drawing.translateTransform(100, 240).rect(0, 0, 90, 20).fill("white");
      step();
      return compare();
    });
    expectSolidAsDrawn(result);
  });

  test("Graphics with holes", async () => {
    const result = await onStage(({ PIXI, stage, gunnery, compare }) => {
      const drawing = stage.addChild(new PIXI.Graphics().rect(10, 10, 180, 120).fill("white"));
      drawing.circle(50, 60, 25).rect(100, 30, 60, 70).cut();
      drawing.circle(300, 150, 80).fill("white").star(300, 150, 5, 60, 30).cut();
      gunnery.addBody(drawing);
      return compare();
    });
    expectSolidAsDrawn(result);
  });

  test.each([
    {},
    { join: "round", cap: "round" },
    { join: "bevel", cap: "square" },
    { alignment: 1 },
    { alignment: 0 },
  ])("Graphics that are only stroked, with %j", async (style) => {
    const result = await onStage(({ PIXI, stage, gunnery, compare }, style) => {
      const drawing = stage.addChild(new PIXI.Graphics().rect(30, 30, 100, 70).circle(220, 70, 40));
      drawing.poly([300, 40, 310, 120, 370, 100, 370, 40]);
      drawing.moveTo(30, 260).lineTo(90, 170).lineTo(170, 250).lineTo(260, 180).lineTo(360, 200);
      gunnery.addBody(drawing.stroke({ color: "white", width: 18, ...style }));
      return compare();
    }, style);
    expectSolidAsDrawn(result);
  });

  test("a container's children as they move, go, and are hidden", async () => {
    const result = await onStage(({ PIXI, stage, sprite, gunnery, step, compare }) => {
      const ship = stage.addChild(new PIXI.Container({ x: 200, y: 150, pivot: { x: 10, y: 10 }, rotation: 0.2 }));
      const [, door, mast, flag] = [0, 70, -70, -140].map((x) => sprite({ x }, ship));
      gunnery.addBody(ship);
      Object.assign(door, { y: 50, rotation: 1 });
      mast.destroy();
      flag.visible = false;
      step();
      return compare();
    });
    expectSolidAsDrawn(result);
  });
});

test("a hit area, a given shape and a line are hit; a filtered child and a later one are not", async () => {
  const points = await onStage(({ PIXI, stage, sprite, circle, gunnery, shoot }) => {
    gunnery.addBody(sprite({ x: 200, y: 0, hitArea: new PIXI.Circle(0, 0, 5) }));
    gunnery.addBody(sprite({ x: 200, y: 50, pivot: { x: 25, y: 0 }, scale: 2 }), { shape: circle(4) });
    gunnery.addBody(stage.addChild(new PIXI.Graphics().moveTo(100, 80).lineTo(140, 120).stroke("white")));
    const creep = stage.addChild(new PIXI.Container({ x: 200, y: 200 }));
    const [, bar] = [0, -100].map((x) => sprite({ x }, creep));
    gunnery.addBody(creep, { filter: (child) => child !== bar });
    sprite({ x: -50 }, creep);
    return [0, 50, 100, 200].map((y) => shoot([0, y], [400, y]).point);
  });
  expect(points).toEqual([near(195, 0), near(192, 50), near(120 - Math.SQRT1_2, 100), near(170, 200)]);
});

test("any child is swept as it moves, and nothing is hit between children when one is hidden", async () => {
  const hits = await onStage(({ PIXI, stage, sprite, gunnery, shoot, step }) => {
    const fort = stage.addChild(new PIXI.Container({ x: 200 }));
    const [door, wall] = [0, 300, 500].map((y) => sprite({ y }, fort));
    gunnery.addBody(fort);
    door.y = 1;
    step();
    door.y = 100;
    const swept = shoot([200, 50], [201, 50]);
    wall.visible = false;
    const between = shoot([200, 400], [201, 400]);
    return [swept, between, shoot([0, 500], [400, 500]), shoot([0, 0], [400, 0], 3)].map((hit) => hit?.object === fort);
  });
  expect(hits).toEqual([true, false, true, false]);
});

test("a container whose children all have bodies is their whole, with nothing of its own to hit", async () => {
  const result = await onStage(({ PIXI, stage, sprite, gunnery, shoot, step }) => {
    const boss = stage.addChild(new PIXI.Container({ x: 200, y: 150 }));
    const wings = [-80, 80].map((y) => sprite({ y }, boss));
    const whole = gunnery.addBody(boss, { team: "blue", health: 9 });
    for (const wing of wings) gunnery.addBody(wing);
    const struck = [150, 70].map((y) => wings.indexOf(shoot([0, y], [400, y], 3)?.object));
    gunnery.addTurret(sprite({ y: 150 }), { team: "red", reload: 9, turnRate: 20, shell: { speed: 900, radius: 3 } });
    step(40);
    return { struck, health: whole.health };
  });
  expect(result).toEqual({ struck: [-1, 0], health: 7 });
});

test("a hidden object is out of the fight, one that left the stage comes back, and a destroyed one is gone", async () => {
  const states = await onStage(({ stage, sprite, gunnery, shoot }) => {
    const creep = sprite({ x: 200 });
    const body = gunnery.addBody(creep);
    return [
      () => Object.assign(creep, { visible: false }),
      () => Object.assign(creep, { visible: true, renderable: false }),
      () => creep.removeFromParent(),
      () => stage.addChild(creep),
      () => creep.destroy(),
    ].map((change) => {
      change();
      return [shoot([0, 0], [400, 0])?.body === body, body.removed];
    });
  });
  expect(states).toEqual([
    [false, false],
    [true, false],
    [false, true],
    [true, false],
    [false, true],
  ]);
});

test("a gun pivots on its own pivot, flips with its mount, and is drawn along the barrel", async () => {
  const result = await onStage(({ sprite, gunnery, step }) => {
    const hero = sprite({ x: 200, y: 100 });
    const gun = sprite({ x: 220, y: 90, anchor: 0, pivot: { x: 30, y: 30 } });
    gunnery.addBody(hero);
    const turret = gunnery.addTurret(gun, { mount: hero, artAngle: -Math.PI / 2, turnRate: 100, shell: { speed: 1 } });
    turret.aimAt({ x: 150, y: 130 });
    hero.scale.x = -1;
    step(5);
    const [breech, tip] = [30, 25].map((y) => gun.toGlobal({ x: 30, y }));
    return [turret.position, breech, tip].map(({ x, y }) => ({ x, y }));
  });
  expect(result).toEqual([near(180, 90), near(180, 90), near(177, 94)]);
});

test("the world is in its container's own pixels, and steps after the game's listeners at the ticker's speed", async () => {
  const result = await onStage(({ PIXI, app, stage, sprite, createGunnery, step }) => {
    const level = stage.addChild(new PIXI.Container({ x: -500, scale: 3 }));
    const gunnery = createGunnery({ stage: level, ticker: app.ticker });
    const creep = sprite({ x: 10 }, level);
    const body = gunnery.addBody(creep);
    app.ticker.addOnce(() => Object.assign(creep, { x: 15 }));
    app.ticker.speed = 8;
    step(1, 50);
    const listeners = app.ticker.count;
    level.destroy();
    return { x: body.position.x, time: gunnery.world.time, dropped: listeners - app.ticker.count };
  });
  expect(result).toEqual({ x: 15, time: expect.closeTo(0.4, 9), dropped: 1 });
});

test("destroying the application ends it", async () => {
  const message = await onStage(async ({ PIXI, createGunnery, messageOf }) => {
    const app = new PIXI.Application();
    await app.init({ width: 9, height: 9, autoStart: false });
    const gunnery = Object.assign(createGunnery(app), { debug: true });
    app.destroy(true, { children: true });
    return messageOf(() => gunnery.update(0.1));
  });
  expect(message).toMatch(/has ended/);
});

test("tracers and the overlay are drawn above later objects, return to a cleared stage, and go when told", async () => {
  const result = await onStage(({ app, stage, sprite, gunnery, world, circle, step, photograph }) => {
    Object.assign(gunnery, { shellColor: 0x00ff00, debug: true });
    world.fire({ position: { x: 100, y: 100 }, velocity: { x: 1e-3, y: 0 }, radius: 3 });
    world.addBody({ shape: circle(20), position: { x: 300, y: 100 } });
    world.addTurret({ position: { x: 200, y: 200 }, shell: { speed: 1 } });
    app.canvas.style.height = "150px";
    step();
    stage.removeChildren();
    step();
    sprite({ x: 100, y: 100 });
    const colorAt = photograph();
    step();
    const label = stage.getChildByLabel("gunnery overlay").children[1];
    const shown = [colorAt(100, 100), colorAt(300, 80) > 0, label.text, (label.style.fontSize * label.scale.y) / 2];
    Object.assign(gunnery, { drawShells: false, debug: false });
    return [...shown, stage.children.length];
  });
  expect(result).toEqual([0x00ff00, true, "idle", 13, 1]);
});

test("a beam is drawn for a moment, as far as it goes", async () => {
  const seen = await onStage(({ sprite, gunnery, world, step, photograph }) => {
    gunnery.shellColor = 0x00ff00;
    gunnery.addBody(sprite({ x: 300, y: 100 }));
    for (const y of [100, 200]) {
      const turret = world.addTurret({ position: { x: 0, y }, reload: 9, shell: { speed: Infinity, radius: 2 } });
      turret.aimAt({ x: 400, y });
      turret.trigger = true;
    }
    return [3, 6].map((frames) => {
      step(frames);
      const colorAt = photograph();
      return [colorAt(200, 100), colorAt(380, 100), colorAt(380, 200)];
    });
  });
  expect(seen).toEqual([
    [0x00ff00, 0, 0x00ff00],
    [0, 0, 0],
  ]);
});

test("a battle that is saved, loaded and bound to new objects goes on as the first did", async () => {
  const [first, second] = await onStage(({ PIXI, stage, sprite, World, circle, gunnery, step }) => {
    const makers = {
      creep: () => sprite(),
      fort: () => stage.addChild(new PIXI.Graphics().rect(0, 0, 30, 30).circle(0, 60, 10).fill("white")),
      tower: () => sprite({}, stage.addChild(new PIXI.Container({ rotation: 1 }))),
    };
    gunnery.fixedStep = 1 / 60;
    gunnery.addBody(Object.assign(makers.fort(), { x: 150, y: 60 }), { data: "fort" });
    gunnery.addBody(Object.assign(makers.creep(), { x: 300 }), {
      data: "creep",
      team: 1,
      shape: circle(9),
      health: 50,
    });
    gunnery.addTurret(makers.tower(), { data: "tower", team: 2, reload: 0.2, spread: 0.01, shell: { speed: 600 } });
    let log = [];
    gunnery.on("beforeStep", () => {
      gunnery.identify({ body: gunnery.bodies.find(({ team }) => team) }).object.y += 1;
    });
    gunnery.on("hit", ({ time, point, body }) => log.push([time, point.x, point.y, body.id, body.health]));
    step(100);
    const saved = JSON.stringify(gunnery.world.save());
    const play = () => {
      log = [];
      step(200);
      return { log, bodies: gunnery.world.bodies.size };
    };
    const first = play();
    gunnery.world = World.load(JSON.parse(saved));
    stage.removeChildren();
    for (const body of gunnery.bodies) gunnery.bindBody(makers[body.data](), body);
    for (const turret of gunnery.world.turrets) gunnery.bindTurret(makers[turret.data](), turret.id);
    return [first, play()];
  });
  expect(first.log.length).toBeGreaterThan(5);
  expect(second).toEqual(first);
});

test("refusals name the object and the remedy", async () => {
  const messages = await onStage(({ PIXI, stage, sprite, gunnery, createGunnery, messageOf }) => {
    const gone = sprite({ label: "gone" });
    gone.destroy();
    return [
      () => createGunnery(new PIXI.Application()),
      () => gunnery.addBody(new PIXI.Graphics({ label: "rock" })),
      () => gunnery.addBody(gone),
      () => gunnery.addBody(stage),
      () => gunnery.addTurret("gun", {}),
    ].map(messageOf);
  });
  const patterns = [/app\.init/, /"rock".*pass a shape/, /"gone".*destroyed/, /whole world/, /Container.*gun/];
  expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});
