// Runs in the page: a real Phaser game that the tests step by hand. A script tag has loaded Phaser.
import * as engine from "gunnery/2d";
import { createGunnery } from "gunnery/phaser";
import { colorsOf, compareWithPicture, editingKit, HEIGHT, messageOf, shooter, WIDTH } from "../flat/kit.js";
import { compareWatches, type Random } from "../flat/random-game.js";
import { phaserEdits } from "./edits.js";
import { paintTextures, tiledMap } from "./fixtures.js";

const game = await new Promise<Phaser.Game>((postBoot) => {
  new Phaser.Game({
    type: Phaser.WEBGL,
    width: WIDTH,
    height: HEIGHT,
    banner: false,
    audio: { noAudio: true },
    render: { preserveDrawingBuffer: true, antialias: false, antialiasGL: false },
    callbacks: { postBoot: (booted) => setTimeout(postBoot, 0, booted) },
  });
});
game.loop.stop();
paintTextures(game.textures);
let now = 0;

function step(frames = 1, milliseconds = 1000 / 60) {
  for (let frame = 0; frame < frames; frame++) {
    now += milliseconds;
    game.headlessStep(now, milliseconds);
  }
}

const photograph = () => {
  game.step(now, 0);
  return colorsOf(game.canvas);
};

function editorOf(scene: Phaser.Scene) {
  return {
    group: () => scene.add.container(),
    picture: (kind: number) =>
      [
        () => scene.add.sprite(0, 0, "block"),
        () => scene.add.circle(0, 0, 25),
        () => scene.add.rectangle(0, 0, 50, 50),
      ][kind % 3](),
    redraw(picture, kind: number) {
      if (picture.type === "Arc") picture.setRadius(15 + kind / 3);
      else if (picture.type === "Rectangle") picture.setSize(20 + kind, 80 - kind);
      else picture.setOrigin(0.3 + kind / 150);
    },
    attach: (node, parent?) => (parent ? parent.add(node) : node.addToDisplayList()),
    detach(node) {
      node.parentContainer?.remove(node);
      node.removeFromDisplayList();
    },
    setVisible: (node, visible: boolean) => node.setVisible(visible),
    setScale: (node, x: number, y: number) => node.setScale(x, y),
    covers(picture, point) {
      const { x, y } = picture.getWorldTransformMatrix().applyInverse(point.x, point.y);
      const area = picture.geom ?? new Phaser.Geom.Rectangle(0, 0, picture.width, picture.height);
      // An Arc's circle is about its own origin.
      return picture.type === "Arc"
        ? Math.hypot(x, y) < picture.radius
        : area.contains(x + picture.displayOriginX, y + picture.displayOriginY);
    },
  };
}

export function freshScene(physics: object = { arcade: {} }) {
  // A step that throws leaves it set, and Phaser would then queue what follows.
  game.scene.isProcessing = false;
  game.scene.remove("test");
  game.canvas.style.height = "";
  game.scale.refresh();
  const scene = game.scene.add("test", new Phaser.Scene({ key: "test", physics }), true);
  if (!scene) throw new Error("The scene did not start");
  const gunnery = createGunnery(scene);
  const { world } = gunnery;
  return {
    ...engine,
    ...editingKit(editorOf(scene), gunnery, step),
    scene,
    gunnery,
    world,
    step,
    photograph,
    messageOf,
    createGunnery,
    freshScene,
    tiledMap,
    labels: () => scene.children.list.flatMap(({ text }) => text ?? []),
    compare: () => compareWithPicture(photograph(), gunnery.world),
    loadMap(layers: object[], overrides?: object) {
      const data = tiledMap(layers, overrides);
      game.cache.tilemap.add("map", { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
      const map = scene.make.tilemap({ key: "map" });
      for (const name of ["tiles", "large"]) map.addTilesetImage(name);
      return map;
    },
    shoot: shooter(gunnery, step),
    engineEdits: (random: Random) => phaserEdits(scene, random),
    compareWatches: (firstSeed: number, lastSeed: number) =>
      compareWatches(() => freshScene({ arcade: {}, matter: { gravity: { x: 0, y: 0 } } }), firstSeed, lastSeed),
  };
}

Object.assign(window, { freshScene });
