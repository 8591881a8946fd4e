import { describe, expect, test } from "vitest";
import { expectSolidAsDrawn, near } from "./flat/expectations.js";
import { onEachPhaser } from "./phaser/in-scene.js";

/** A wedge under each of Tiled's eight flips, then a full tile, a tile of two shapes, and an oversized tile. */
const MIXED = [...Array.from({ length: 8 }, (_, flags) => flags * 2 ** 29 + 2), 1, 3, 5 * 2 ** 29 + 3, 0, 0, 4, 0, 5];
const WALL = [0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 2, 0, 0, 0, 0, 0];

onEachPhaser((inScene, version) => {
  describe("a tile layer is solid exactly where Phaser draws it", () => {
    test.each([
      ["with flipped, shaped and oversized tiles", {}],
      ["moved and scaled", { x: 70, y: 20, scaleX: 1.5, scaleY: 1.5 }],
      ["mirrored", { x: 300, y: 280, scaleX: -1, scaleY: -1 }],
    ])("%s, before or after it is added", async (_, look) => {
      const results = await inScene(
        ({ freshScene }, { data, look }) =>
          [true, false].map((isBefore) => {
            const { gunnery, loadMap, step, compare } = freshScene();
            const map = loadMap([{ data, offsetx: 13, offsety: 27 }]);
            const layer = map.createLayer("walls", map.tilesets).setSkipCull(true);
            if (isBefore) Object.assign(layer, look);
            gunnery.addTilemapLayer(layer, { filter: () => true });
            Object.assign(layer, look);
            step();
            return compare();
          }),
        { data: MIXED, look },
      );
      results.forEach(expectSolidAsDrawn);
    });

    test("in a turning Container", async () => {
      const result = await inScene(({ scene, gunnery, loadMap, step, compare }, data) => {
        const map = loadMap([{ data }]);
        const layer = map.createLayer("walls", map.tilesets).setSkipCull(true);
        const raft = scene.add.container(200, 40, [layer]);
        gunnery.addTilemapLayer(layer, { filter: () => true });
        raft.setRotation(0.8);
        step();
        return compare();
      }, MIXED);
      expectSolidAsDrawn(result);
    });

    test("in an infinite map, whose layer starts off the origin", async () => {
      const result = await inScene(({ gunnery, loadMap, compare }, data) => {
        const chunks = [{ x: -4, y: 4, width: 4, height: 4, data }];
        const map = loadMap([{ chunks, startx: -4, starty: 4, offsetx: 200 }], { infinite: true });
        gunnery.addTilemapLayer(map.createLayer("walls", map.tilesets), { filter: () => true });
        return compare();
      }, WALL);
      expectSolidAsDrawn(result);
    });

    test("after every kind of edit", async () => {
      const result = await inScene(({ gunnery, loadMap, step, compare }, data) => {
        const map = loadMap([{ data }]);
        const layer = map.createLayer("walls", map.tilesets);
        gunnery.addTilemapLayer(layer, { filter: () => true });
        layer.removeTileAt(0, 0);
        layer.removeTileAt(0, 2, false);
        map.putTileAt(2, 3, 2);
        layer.fill(1, 1, 0, 2, 1);
        layer.replaceByIndex(4, 3);
        layer.getTileAt(0, 1).flipY = true;
        layer.getTileAt(1, 1).rotation += Math.PI;
        step();
        return compare();
      }, MIXED);
      expectSolidAsDrawn(result);
    });
  });

  describe("tile layers", () => {
    test("a hit gives back the tile, and a tile removed by the listener lets the next shell through", async () => {
      const result = await inScene(({ gunnery, world, loadMap, shoot }, data) => {
        const map = loadMap([{ data }]);
        const layer = map.createLayer("walls", map.tilesets);
        gunnery.addTilemapLayer(layer, { filter: () => true });
        gunnery.on("hit", ({ tile }) => layer.removeTileAt(tile.x, tile.y));
        const rows = [1, 2].map((row) => {
          const wanted = layer.getTileAt(2, row);
          const [first, second] = [0, 1].map(() => shoot([0, 32 * row + 4], [200, 32 * row + 4]));
          return [first.tile === wanted, first.object === layer, second];
        });
        return { rows, bodies: world.bodies.size };
      }, WALL);
      expect(result).toEqual({ rows: Array(2).fill([true, true, undefined]), bodies: 1 });
    });

    test("the walls are the tiles that collide, whenever that is set, or those that the filter takes", async () => {
      const walls = await inScene(
        ({ freshScene }, data) =>
          [
            (add) => add(),
            (add, layer) => [layer.setCollision(4), add()],
            (add, layer) => [add(), layer.getTileAt(2, 2).setCollision(true)],
            (add, layer) => [layer.setCollisionByExclusion([1]), add()],
            (add) => add({ filter: (tile) => tile.index === 1 }),
          ].map((setUp) => {
            const { gunnery, loadMap, shoot } = freshScene();
            const map = loadMap([{ data }]);
            const layer = map.createLayer("walls", map.tilesets);
            setUp((options) => gunnery.addTilemapLayer(layer, options), layer);
            return [0, 1, 2, 3].filter((row) => shoot([0, 32 * row + 4], [200, 32 * row + 4]));
          }),
        WALL,
      );
      expect(walls).toEqual([[2], [1], [2], [1, 2], [0]]);
    });

    test.each([
      ["that tiles fill", [1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1], [0, 2]],
      ["with gaps", [1, 2, 1, 0, 1, 1, 1, 0, 1, 1, 3, 0, 0, 0, 0, 0], [0, 2]],
      ["with gaps and no such tiles, which is all walls", [1, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 1]],
    ])("tiles with collision shapes are the walls of an unmarked layer %s", async (_, data, rows) => {
      const walls = await inScene(({ gunnery, loadMap, shoot }, data) => {
        const map = loadMap([{ data }]);
        gunnery.addTilemapLayer(map.createLayer("walls", map.tilesets));
        return [0, 1, 2, 3].filter((row) => shoot([-9, 32 * row + 10], [200, 32 * row + 10]));
      }, data);
      expect(walls).toEqual(rows);
    });

    test("in a large map, a hit tile is read again at once, others in turn, and all on refresh", async () => {
      const result = await inScene(({ gunnery, world, loadMap, shoot, step }) => {
        const size = { width: 256, height: 256 };
        const map = loadMap([{ ...size, data: Array(256 * 256).fill(0) }], size);
        const layer = map.createLayer("walls", map.tilesets);
        gunnery.addTilemapLayer(layer);
        const y = 250 * 32 + 5;
        const isWall = () => world.cast({ from: { x: 0, y }, to: { x: 200, y } }) !== null;
        layer.putTileAt(1, 2, 250);
        gunnery.refresh(layer);
        const refreshed = isWall();
        const { tile } = shoot([0, y], [200, y]);
        layer.removeTileAt(tile.x, tile.y);
        step();
        const shotAway = isWall();
        layer.putTileAt(1, 3, 250);
        step(4);
        return [refreshed, shotAway, isWall()];
      });
      expect(result).toEqual([true, false, true]);
    });

    test("a gun can stand on the walls and shoot over them", async () => {
      const result = await inScene(({ scene, gunnery, loadMap, step }, data) => {
        const map = loadMap([{ data, offsetx: 100 }]);
        const layer = map.createLayer("walls", map.tilesets);
        gunnery.addTilemapLayer(layer, { filter: () => true });
        gunnery.addBody(scene.add.sprite(350, 16, "block"), { team: "blue" });
        gunnery.addTurret(scene.add.sprite(180, 16, "block"), { mount: layer, team: "red", shell: { speed: 900 } });
        const points = [];
        gunnery.on("hit", ({ point }) => points.push(point));
        step(30);
        return points;
      }, WALL);
      expect(result).toEqual([near(320, 16)]);
    });

    test("shaped tiles keep their layer's team and bits, and go with it", async () => {
      const result = await inScene(({ gunnery, world, loadMap, step }, data) => {
        const map = loadMap([{ data }, { data, name: "other" }]);
        const body = gunnery.addTilemapLayer(map.createLayer("walls", map.tilesets), { layer: 2 });
        const look = () => [...world.bodies].map(({ layer, team }) => [layer, team]);
        const added = look();
        Object.assign(body, { layer: 4, team: "red" });
        step();
        const changed = look();
        body.remove();
        step();
        const other = map.createLayer("other", map.tilesets);
        gunnery.addTilemapLayer(other);
        other.destroy();
        return [added, changed, look()];
      }, WALL);
      expect(result).toEqual([Array(2).fill([2, undefined]), Array(2).fill([4, "red"]), []]);
    });
  });

  describe("object layers", () => {
    const corner = [
      { x: 0, y: 0 },
      { x: 40, y: 0 },
      { x: 0, y: 40 },
    ];

    test.each([
      ["a rectangle turns about its top-left corner", { width: 60, height: 20, rotation: 90 }, 150, 80],
      ["a circle is given by its bounding box", { width: 40, height: 40, ellipse: true }, 132, 104],
      ["so is an ellipse, which also turns", { width: 80, height: 20, ellipse: true, rotation: 90 }, 140, 80],
      ["a polygon's points are relative", { polygon: corner, rotation: 180 }, 90, 70],
      ["a polyline is not closed", { polyline: corner, rotation: 0 }, 110, 130],
      ["a rectangle of no width is a line", { width: 0, height: 50 }, 120, 100],
      ["a tile object stands on its bottom-left corner", { gid: 1, width: 50, height: 20 }, 85, 100],
      ["and turns about it", { gid: 1, width: 50, height: 20, rotation: -90 }, 55, 80],
    ])("%s", async (_, object, y, expectedX) => {
      const result = await inScene(
        ({ gunnery, loadMap, shoot }, { object, y }) => {
          const inner = {
            name: "walls",
            type: "objectgroup",
            offsetx: 10,
            objects: [{ id: 7, x: 60, y: 95, ...object }],
          };
          const map = loadMap([{ name: "town", type: "group", offsetx: 30, offsety: 5, layers: [inner] }]);
          const layer = map.getObjectLayer("town/walls");
          gunnery.addObjectLayer(layer);
          const hit = shoot([0, y], [300, y]);
          return [hit.point, hit.mapObject === layer.objects[0]];
        },
        { object, y },
      );
      expect(result).toEqual([near(expectedX, y), true]);
    });

    test("given the map, tile objects take their tiles' shapes, as Phaser draws them", async () => {
      const result = await inScene(({ gunnery, loadMap, compare }) => {
        const objects = [0, 1, 2, 3].flatMap((flips) =>
          [2, 3].map((tile) => ({
            ...{ id: 2 * flips + tile, name: "rock", gid: flips * 2 ** 30 + tile, visible: true },
            ...{ x: 20 + 95 * flips, y: 120 * tile - 150, width: 64, height: 48, rotation: 20 * flips },
          })),
        );
        const map = loadMap([{ objects }]);
        const sprites = map.createFromObjects("walls", { name: "rock" });
        // Phaser leaves out the tile's picture unless the texture was loaded as a sprite sheet.
        for (const [index, sprite] of sprites.entries()) {
          const tile = 2 + (index % 2);
          const texture = sprite.scene.textures.get("tiles");
          texture.add(`tile${tile}`, 0, 32 * (tile - 1), 0, 32, 32);
          texture.firstFrame = "__BASE";
          sprite.setTexture("tiles", `tile${tile}`).setDisplaySize(64, 48);
        }
        gunnery.addObjectLayer(map.getObjectLayer("walls"), { map });
        return compare();
      });
      expectSolidAsDrawn(result);
    });

    test("points and text are no walls, and the filter leaves out others", async () => {
      const ids = await inScene(({ gunnery, loadMap }) => {
        const size = { x: 0, y: 0, width: 9, height: 9 };
        const objects = [{ point: true }, { text: { text: "Hi" } }, { type: "trigger" }, { type: "wall" }];
        const map = loadMap([{ objects: objects.map((object, id) => ({ id, ...size, ...object })) }]);
        const bodies = gunnery.addObjectLayer(map.getObjectLayer("walls"), {
          filter: ({ type }) => type !== "trigger",
        });
        return bodies.map((body) => gunnery.identify({ body }).mapObject.id);
      });
      expect(ids).toEqual([3]);
    });
  });

  test("a wall that Phaser has dropped or cannot describe is refused loudly, and nothing is added", async () => {
    const { messages, bodies } = await inScene(({ gunnery, world, loadMap, messageOf }, data) => {
      const wall = { id: 1, x: 0, y: 0, width: 9, height: 9 };
      const map = loadMap([
        { data },
        { name: "zipped", data: "eJxjYKAMAAAAQAAB", encoding: "base64", compression: "zlib" },
        { name: "houses", objects: [wall, { id: 2, name: "hut", template: "hut.tx", x: 5, y: 6 }] },
        { name: "far", objects: [wall, { ...wall, id: 3, x: 1e12 }] },
      ]);
      const layer = map.createLayer("walls", map.tilesets);
      const slanted = loadMap([{ data }], { orientation: "isometric" });
      const messages = [
        () => gunnery.addTilemapLayer(map.createLayer("zipped", map.tilesets)),
        () => gunnery.addObjectLayer(map.getObjectLayer("huoses")),
        () => gunnery.addObjectLayer(map.getObjectLayer("houses")),
        () => gunnery.addObjectLayer(map.getObjectLayer("far")),
        () => gunnery.addTilemapLayer(slanted.createLayer("walls", slanted.tilesets)),
        () => gunnery.addTilemapLayer(map.getLayer("walls")),
        () => gunnery.addTilemapLayer(layer, { helth: 1 }),
        () => gunnery.addTilemapLayer(layer, { filter: (tile) => tile.y < 2 || tile.no.such }),
      ].map(messageOf);
      return { messages, bodies: world.bodies.size };
    }, WALL);
    const patterns = [
      /compressed.*CSV/,
      /getObjectLayerNames/,
      /object 2 "hut" at \(5, 6\) in "houses".*Detach templates/,
      /object 3 .*"far"/,
      /"walls" is isometric.*world\.addBody/,
      /createLayer/,
      /no option "helth"/,
      /such/,
    ];
    expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    expect(bodies).toBe(0);
  });

  test("where setCollisionByProperty matches nothing, nothing is solid", async () => {
    const counts = await inScene(({ freshScene }, sparse) => {
      const marked = { tiles: [{ id: 2, properties: [{ name: "collides", type: "bool", value: true }] }] };
      return [
        [Array(16).fill(1), {}],
        [sparse, marked],
      ].map(([data, extra]) => {
        const { gunnery, loadMap, shoot, tiledMap } = freshScene();
        const [first, second] = tiledMap([]).tilesets;
        const map = loadMap([{ data }], { tilesets: [{ ...first, ...extra }, second] });
        gunnery.addTilemapLayer(map.createLayer("walls", map.tilesets).setCollisionByProperty({ collides: true }));
        return [0, 1, 2, 3].filter((row) => shoot([-9, 32 * row + 4], [200, 32 * row + 4])).length;
      });
    }, WALL);
    expect(counts).toEqual([0, 0]);
  });

  test.runIf(version === 4)("a GPU layer keeps its tiles' shapes", async () => {
    const result = await inScene(
      ({ gunnery, loadMap, compare }, data) => {
        const map = loadMap([{ data }]);
        gunnery.addTilemapLayer(map.createLayer("walls", map.tilesets[0], 20, 20, true), { filter: () => true });
        return compare();
      },
      MIXED.with(15, 0),
    );
    expectSolidAsDrawn(result);
  });

  test("a tile that collides only on top is a platform, until it collides all round", async () => {
    const points = await inScene(({ gunnery, loadMap, shoot }, data) => {
      const map = loadMap([{ data }]);
      const layer = map.createLayer("walls", map.tilesets);
      const tile = layer.getTileAt(2, 1).setCollision(false, false, true, false);
      gunnery.addTilemapLayer(layer);
      const [down, up] = [shoot([70, -50], [70, 200]), shoot([70, 200], [70, -50])];
      tile.setCollision(true);
      return [down.tile === tile && down.point, up, shoot([70, 200], [70, -50]).point];
    }, WALL);
    expect(points).toEqual([near(70, 32), undefined, near(70, 64)]);
  });

  test("an infinite map's empty layer and a rectangle of no size are no walls, and no errors", async () => {
    const result = await inScene(({ gunnery, world, loadMap, step }) => {
      const layers = [
        { chunks: [], width: 0, height: 0 },
        { name: "marks", objects: [{ id: 1, x: 5, y: 5, width: 0, height: 0 }] },
      ];
      const map = loadMap(layers, { infinite: true });
      gunnery.addTilemapLayer(map.createLayer("walls", map.tilesets));
      const bodies = gunnery.addObjectLayer(map.getObjectLayer("marks"));
      step();
      return [bodies.length, world.blast({ position: { x: 0, y: 0 }, radius: 99 }).length];
    });
    expect(result).toEqual([0, 0]);
  });

  test("a tile object stands on the point that its tileset's alignment names", async () => {
    const points = await inScene(({ freshScene }) =>
      ["center", "topright"].map((objectalignment) => {
        const { gunnery, loadMap, shoot, tiledMap } = freshScene();
        const tilesets = tiledMap([]).tilesets.map((tileset) => ({ ...tileset, objectalignment }));
        const map = loadMap([{ objects: [{ id: 1, gid: 1, x: 100, y: 100, width: 40, height: 20 }] }], { tilesets });
        gunnery.addObjectLayer(map.getObjectLayer("walls"));
        return { x: shoot([0, 105], [200, 105]).point.x, y: shoot([90, 0], [90, 200]).point.y };
      }),
    );
    expect(points).toEqual([near(80, 90), near(60, 100)]);
  });

  test("objects that Phaser would misplace are refused, with the true reason", async () => {
    const messages = await inScene(({ gunnery, loadMap, messageOf, tiledMap }) => {
      const wall = { id: 1, x: 0, y: 0, width: 9, height: 9 };
      const tilesets = [...tiledMap([]).tilesets, { firstgid: 6, source: "trees.tsj" }];
      return [
        [wall, { orientation: "isometric" }],
        [{ ...wall, template: "hut.tx" }, {}],
        [{ ...wall, gid: 7 }, { tilesets }],
      ].map(([object, overrides]) =>
        messageOf(() => gunnery.addObjectLayer(loadMap([{ objects: [object] }], overrides).getObjectLayer("walls"))),
      );
    });
    const patterns = [/"walls" is in an isometric map/, /template.*Detach templates/, /"trees.tsj".*Embed tilesets/];
    expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  });

  describe("in a map with an external tileset", () => {
    test.each([1, 6])("from gid %d, a layer that uses none of its tiles is solid as drawn", async (firstgid) => {
      const result = await inScene(
        ({ gunnery, loadMap, tiledMap, compare }, { data, firstgid }) => {
          const shift = firstgid === 1 ? 20 : 0;
          const embedded = tiledMap([]).tilesets.map((set) => ({ ...set, firstgid: set.firstgid + shift }));
          const tilesets = [...embedded, { firstgid, source: "trees.tsj" }].sort((a, b) => a.firstgid - b.firstgid);
          const map = loadMap([{ data: data.map((gid) => gid && gid + shift) }], { tilesets });
          gunnery.addTilemapLayer(map.createLayer("walls", map.tilesets), { filter: () => true });
          return compare();
        },
        { data: WALL, firstgid },
      );
      expectSolidAsDrawn(result);
    });

    test("Phaser names the cause and makes no map if a layer uses its tiles, and the missing layer's refusal does too", async () => {
      const said = await inScene(
        ({ gunnery, loadMap, tiledMap, messageOf }, data) => {
          const tilesets = [...tiledMap([]).tilesets, { firstgid: 6, source: "trees.tsj" }];
          const [{ warn }, warnings] = [console, []];
          let layer = null;
          console.warn = (warning) => warnings.push(warning);
          const thrown = messageOf(() => (layer = loadMap([{ data }], { tilesets }).createLayer("walls", [])));
          console.warn = warn;
          return [...warnings, thrown, messageOf(() => gunnery.addTilemapLayer(layer))];
        },
        WALL.with(0, 7),
      );
      const patterns = [/External tilesets unsupported/, /^TypeError/, /external tileset.*Embed tilesets/];
      expect(said).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    });
  });

  test("a layer and its objects are known again in a loaded world, with no part doubled", async () => {
    const result = await inScene(({ gunnery, World, loadMap, shoot }, data) => {
      const map = loadMap([{ data }, { name: "huts", objects: [{ id: 4, x: 200, y: 200, width: 9, height: 9 }] }]);
      const layer = map.createLayer("walls", map.tilesets);
      const { id } = gunnery.addTilemapLayer(layer, { data: "walls" });
      gunnery.addObjectLayer(map.getObjectLayer("huts"));
      const idsOf = ({ bodies }) => [...bodies].map((body) => body.id);
      const before = idsOf(gunnery.world);
      gunnery.world = World.load(JSON.parse(JSON.stringify(gunnery.world.save())));
      gunnery.bindBody(layer, id);
      const [wedge, hut] = [68, 204].map((y) => shoot([0, y], [300, y]));
      return {
        ids: [before, idsOf(gunnery.world)],
        struck: [wedge.tile.index, wedge.body.id === id, hut.mapObject.id],
      };
    }, WALL);
    expect(result.ids[1]).toEqual(result.ids[0]);
    expect(result.struck).toEqual([2, true, 4]);
  });
});
