import { describe, expect, test } from "vitest";
import { artEditTests } from "./flat/art-edits.js";
import { expectSolidAsDrawn, near } from "./flat/expectations.js";
import { sceneEditTests } from "./flat/scene-edits.js";
import { inPageWith } from "./in-page.js";

const onStage = inPageWith("pixi/kit.ts");

artEditTests(onStage);
sceneEditTests(onStage);

describe("Graphics", () => {
  test("a hole that is cut after addBody is open, and so is a second that overlaps it", async () => {
    const results = await onStage(({ PIXI, stage, gunnery, step, compareWithPicking }) => {
      const rock = stage.addChild(new PIXI.Graphics().rect(20, 20, 300, 200).fill("white"));
      gunnery.addBody(rock);
      return [100, 140].map((x) => {
        rock.circle(x, 120, 40).cut();
        step();
        return compareWithPicking(rock);
      });
    });
    results.forEach(expectSolidAsDrawn);
    expect(results[1].drawn).toBeLessThan(results[0].drawn);
  });

  test("holes that overlap, share edges, cross the rim and split the shape leave nothing in the air to hit", async () => {
    const results = await onStage(({ PIXI, stage, gunnery, world, seeded, compareWithPicking }) => {
      const { between } = seeded(5);
      const random = () => between(0, 1);
      const onGrid = (most) => 20 * Math.floor((random() * most) / 20);
      return Array.from({ length: 12 }, () => {
        const rock = stage.addChild(new PIXI.Graphics().rect(20, 20, 340, 240).fill("white"));
        for (let hole = 0; hole < 9; hole++) {
          if (random() < 0.5) rock.circle(onGrid(400), onGrid(300), 20 + onGrid(40));
          else rock.rect(onGrid(380), onGrid(280) - 20, 20 + onGrid(60), 20 + onGrid(300));
        }
        const body = gunnery.addBody(rock.cut());
        const result = compareWithPicking(rock);
        // Every edge that a cast meets, slits included, has solid beside it.
        for (let line = 0; line < 200; line++) {
          const [from, to] = [0, 1].map(() => ({ x: 400 * random(), y: 300 * random() }));
          const hit = world.cast({ from, to });
          const around = Array.from({ length: 64 }, (_, at) => [Math.cos(at), Math.sin(at)]);
          if (hit && !around.some(([x, y]) => rock.containsPoint({ x: hit.point.x + x / 2, y: hit.point.y + y / 2 })))
            result.wrong++;
        }
        body.remove();
        return result;
      });
    });
    results.forEach(expectSolidAsDrawn);
  });

  test("stroked walls, filled shapes, bordered shapes and textures are all hit", async () => {
    const result = await onStage(({ PIXI, stage, textures, gunnery, compare }) => {
      const stroke = { color: "white", width: 12 };
      const level = stage.addChild(new PIXI.Graphics().moveTo(20, 20).lineTo(380, 20).lineTo(380, 280).stroke(stroke));
      level.circle(60, 90, 20).fill("white");
      level.circle(150, 90, 20).rect(200, 70, 50, 40).ellipse(310, 90, 30, 15).fill("white").stroke(stroke);
      level
        .star(70, 200, 5, 40, 22)
        .roundRect(140, 170, 70, 50, 15)
        .fill("white")
        .stroke({ ...stroke, alignment: 0 });
      level.texture(textures.block, "white", 260, 190);
      gunnery.addBody(level);
      return compare();
    });
    expectSolidAsDrawn(result);
  });

  test("a filled circle with a border is one true circle", async () => {
    const kinds = await onStage(({ PIXI, stage, gunnery, world }) => {
      gunnery.addBody(stage.addChild(new PIXI.Graphics().circle(0, 0, 20).fill("red").stroke({ width: 4 })));
      return [...world.bodies].map(({ shape }) => [shape.kind, shape.outlines()[0][0].x]);
    });
    expect(kinds).toEqual([["circle", 22]]);
  });

  test("Graphics that are drawn far from their origin jump when they wrap", async () => {
    const isHit = await onStage(({ PIXI, stage, gunnery, shoot, step }) => {
      const rock = stage.addChild(new PIXI.Graphics().circle(380, 150, 15).fill("white"));
      gunnery.addBody(rock);
      step(2);
      rock.x -= 360;
      return Boolean(shoot([200, 150], [200, 151]));
    });
    expect(isHit).toBe(false);
  });
});

test("a sprite and its children are all hit", async () => {
  const result = await onStage(({ sprite, gunnery, compare }) => {
    const tank = sprite({ x: 150, y: 150, rotation: 0.4 });
    sprite({ x: 80, y: 30 }, tank);
    gunnery.addBody(tank);
    return compare();
  });
  expectSolidAsDrawn(result);
});

test("every kind of view is read again when it is edited after a long rest", async () => {
  const gaps = await onStage(({ PIXI, stage, textures, gunnery, world, step }) => {
    const texture = textures.block;
    return [
      [new PIXI.Sprite(texture), (view) => Object.assign(view, { texture: textures.trimmed })],
      [new PIXI.Text({ text: "a" }), (view) => Object.assign(view, { text: "a longer text" })],
      [new PIXI.TilingSprite({ texture, width: 40, height: 40 }), (view) => view.setSize(90, 40)],
      [new PIXI.NineSliceSprite({ texture, width: 40, height: 40 }), (view) => view.setSize(90, 40)],
      [
        new PIXI.MeshPlane({ texture }),
        (view) => Object.assign(view.geometry, { positions: view.geometry.positions.map((x) => 2 * x) }),
      ],
      [new PIXI.SmoothGraphics().rect(0, 0, 9, 9).fill("red"), (view) => view.clear().rect(0, 0, 90, 9).fill("red")],
    ].map(([view, edit]) => {
      const body = gunnery.addBody(stage.addChild(view));
      const rightEdge = () => world.cast({ from: { x: 999, y: 0 }, to: { x: 0, y: 0 }, radius: 50 }).point.x;
      step(5);
      const before = rightEdge();
      edit(view);
      step();
      const after = rightEdge();
      body.remove();
      return [after > before, after - (view.visualBounds ?? view.bounds).maxX];
    });
  });
  expect(gaps).toEqual(Array(6).fill([true, expect.closeTo(0)]));
});

test("a hit area that is edited in place is followed", async () => {
  const points = await onStage(({ PIXI, sprite, gunnery, shoot }) => {
    const creep = sprite({ x: 200, hitArea: new PIXI.Circle(0, 0, 5) });
    gunnery.addBody(creep);
    return [5, 9].map((radius) => {
      creep.hitArea.radius = radius;
      return shoot([0, 0], [400, 0]).point;
    });
  });
  expect(points).toEqual([near(195, 0), near(191, 0)]);
});

test("a tile map is refused, alone or as a child, since its bounds are mostly empty", async () => {
  const messages = await onStage(({ stage, textures, gunnery, messageOf, Tilemap, CompositeTilemap }) =>
    [new Tilemap([textures.block.source]), new CompositeTilemap()].map((map) => {
      map.tile(textures.block, 0, 0).tile(textures.block, 300, 250);
      const message = messageOf(() => gunnery.addBody(stage.addChild(map)));
      map.removeFromParent();
      return message;
    }),
  );
  expect(messages).toEqual(Array(2).fill(expect.stringMatching(/"tilemap".*tiles\(\)/)));
});

test("tracers and the overlay add nothing to the level's bounds", async () => {
  const widths = await onStage(({ app, stage, sprite, gunnery, world, step }) => {
    gunnery.addBody(sprite({ x: 100, y: 100 }));
    gunnery.debug = true;
    world.fire({ position: { x: 0, y: 0 }, velocity: { x: 9000, y: 0 } });
    step(20);
    app.render();
    return [world.shells.count, stage.getLocalBounds().width, stage.getBounds().width];
  });
  expect(widths).toEqual([1, 60, 60]);
});

test.each(["webgl", "canvas"])(
  "the %s renderer draws every tracer as their number grows and shrinks",
  async (preference) => {
    const counts = await onStage(async ({ PIXI, createGunnery, colorsOf }, preference) => {
      const app = new PIXI.Application();
      await app.init({ width: 400, height: 300, preference, autoStart: false, preserveDrawingBuffer: true });
      const gunnery = Object.assign(createGunnery(app), { shellColor: 0x00ff00 });
      const places = Array.from({ length: 900 }, (_, at) => ({
        x: 10 + 12 * (at % 30),
        y: 10 + 9 * Math.floor(at / 30),
      }));
      const counts = [3, 900, 20, 0, 500].map((count) => {
        gunnery.world.shells.forEach(({ id }) => void gunnery.world.shells.remove(id));
        for (const position of places.slice(-count || 900))
          gunnery.world.fire({ position, velocity: { x: 1e-3, y: 0 }, radius: 2 });
        gunnery.update(1 / 60);
        app.render();
        const colorAt = colorsOf(app.canvas);
        return places.filter(({ x, y }) => colorAt(x, y) === 0x00ff00).length;
      });
      const { name } = app.renderer;
      app.destroy();
      return [name, ...counts];
    }, preference);
    expect(counts).toEqual([preference, 3, 900, 20, 0, 500]);
  },
);

describe("a battle within a container that moves", () => {
  const battle = ({ PIXI, stage, sprite, createGunnery, messageOf }, { passesCamera, holdsEnemy, reach }) => {
    const level = stage.addChild(new PIXI.Container());
    const camera = level.addChild(new PIXI.Container({ label: "camera" }));
    const gunnery = createGunnery(passesCamera ? camera : level);
    gunnery.addBody(sprite({ x: 300, y: 100 }, holdsEnemy ? camera : level), { team: "blue" });
    gunnery.addTurret(sprite({ y: 100 }, camera), { team: "red", reload: 0.25, shell: { speed: 600 } });
    let hits = 0;
    gunnery.on("hit", () => hits++);
    const message = messageOf(() => {
      for (let frame = 0; frame < 630; frame++) {
        camera.y = reach * Math.sin(frame / 20);
        gunnery.update(1 / 60);
      }
    });
    return { message, hits };
  };

  test("is refused if that is a camera, and the error names it", async () => {
    const { message } = await onStage(battle, { passesCamera: false, holdsEnemy: true, reach: 200 });
    expect(message).toMatch(/"camera".*createGunnery\(\{ stage: container/);
  });

  test.each([
    ["the camera is passed as the world", { passesCamera: true, holdsEnemy: true, reach: 200 }, 39],
    ["the container only shakes", { passesCamera: false, holdsEnemy: true, reach: 6 }, 39],
    ["the container carries only one side", { passesCamera: false, holdsEnemy: false, reach: 200 }, 30],
  ])("goes on if %s", async (_, input, leastHits) => {
    const { message, hits } = await onStage(battle, input);
    expect(message).toBe("no error");
    expect(hits).toBeGreaterThanOrEqual(leastHits);
  });
});

describe("addInstances", () => {
  test("particles are solid where they are drawn, as they move, scale, come and go", async () => {
    const results = await onStage(({ PIXI, stage, textures, gunnery, step, compare, seeded }) => {
      const { between } = seeded(3);
      const random = () => between(0, 1);
      const dynamicProperties = { vertex: true, rotation: true };
      const swarm = stage.addChild(new PIXI.ParticleContainer({ x: 20, scale: 0.9, rotation: 0.1, dynamicProperties }));
      const place = () => ({ x: 400 * random(), y: 300 * random(), rotation: 6 * random(), scaleX: 2 * random() - 1 });
      const spawn = () => swarm.addParticle(new PIXI.Particle({ texture: textures.trimmed, anchorX: 0.6, ...place() }));
      for (let count = 0; count < 12; count++) spawn();
      const first = gunnery
        .addInstances(swarm)
        .map((body) => swarm.particleChildren.indexOf(gunnery.identify({ body }).particle));
      const rounds = Array.from({ length: 6 }, () => {
        swarm.removeParticleAt(Math.floor(10 * random()));
        swarm.particleChildren[1] = swarm.particleChildren.pop();
        for (let count = 0; count < 3; count++) spawn();
        Object.assign(swarm.particleChildren[4], place());
        step();
        return { ...compare(), spare: gunnery.bodies.length - swarm.particleChildren.length };
      });
      return { first, rounds };
    });
    expect(results.first).toEqual([...Array(12).keys()]);
    results.rounds.forEach(expectSolidAsDrawn);
    expect(results.rounds.map(({ spare }) => spare)).toEqual(Array(6).fill(0));
  });

  test("each particle keeps its own body and options, which follow the container out of the scene and back", async () => {
    const result = await onStage(({ PIXI, stage, textures, gunnery, world, circle, shoot, step }) => {
      const swarm = stage.addChild(new PIXI.ParticleContainer());
      gunnery.addInstances(swarm, ({ y }) => ({ team: "bugs", shape: circle(5), health: y }));
      const bugs = [10, 30, 50].map((y) =>
        swarm.addParticle(new PIXI.Particle({ texture: textures.block, x: 100, y })),
      );
      const hit = shoot([0, 50], [200, 50]);
      const struck = [hit.object === swarm, hit.particle === bugs[2], hit.body.data === swarm, hit.point.x];
      swarm.removeParticle(bugs[0]);
      const healths = [
        () => {},
        () => swarm.removeFromParent(),
        () => stage.addChild(swarm),
        () => swarm.addParticle(bugs[0]),
      ].map((edit) => {
        edit();
        step();
        return bugs.map((bug) => gunnery.bodyOf(bug)?.health ?? null);
      });
      swarm.destroy();
      const left = world.bodies.size;
      step();
      return { struck, healths, left };
    });
    expect(result).toEqual({
      struck: [true, true, true, expect.closeTo(95)],
      healths: [
        [null, 30, 49],
        [null, null, null],
        [null, 30, 49],
        [10, 30, 49],
      ],
      left: 0,
    });
  });

  test("particles are bound to the bodies of a loaded world", async () => {
    const result = await onStage(({ PIXI, stage, textures, World, gunnery, step }) => {
      const particle = (options) => new PIXI.Particle({ texture: textures.block, ...options });
      const old = stage.addChild(
        new PIXI.ParticleContainer({ particles: [particle({ x: 70 }), particle({ x: 170 })] }),
      );
      gunnery.addInstances(old, { data: "bug" })[1].health = 4;
      step();
      gunnery.world = World.load(JSON.parse(JSON.stringify(gunnery.world.save())));
      old.destroy();
      const swarm = stage.addChild(new PIXI.ParticleContainer());
      gunnery.addInstances(swarm, { data: "bug" });
      for (const body of gunnery.bodies) gunnery.bindBody(swarm.addParticle(particle()), body);
      step();
      return [
        gunnery.bodies.length,
        swarm.particleChildren.map(({ x }) => x),
        gunnery.bodyOf(swarm.particleChildren[1]).health,
      ];
    });
    expect(result).toEqual([2, [70, 170], 4]);
  });

  test("misuse is refused with the remedy", async () => {
    const messages = await onStage(({ PIXI, stage, sprite, textures, gunnery, messageOf }) => {
      const swarm = stage.addChild(new PIXI.ParticleContainer());
      return [
        () => gunnery.addBody(swarm),
        () => gunnery.addInstances(sprite()),
        () => gunnery.addBody(new PIXI.Particle(textures.block)),
        () => [gunnery.addInstances(swarm), gunnery.addInstances(swarm)],
      ].map(messageOf);
    });
    const patterns = [
      /use addInstances/,
      /no ParticleContainer; use addBody/,
      /particle.*addInstances/,
      /added already/,
    ];
    expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  });
});
