// Runs in the page: a real Phaser game that the tests step by hand. A script tag has loaded Phaser.
import * as engine from "gunnery/2d";
import { createGunnery } from "gunnery/phaser";
import { colorsOf, compareWithPicture, HEIGHT, messageOf, shooter, WIDTH } from "../flat/kit.js";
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

export function freshScene(physics: object = { arcade: {} }) {
  game.scene.remove("test");
  game.canvas.style.height = "";
  game.scale.refresh();
  const scene = game.scene.add("test", new Phaser.Scene({ key: "test", physics }), true);
  if (!scene) throw new Error("The scene did not start");
  const gunnery = createGunnery(scene);
  const { world } = gunnery;
  return {
    ...engine,
    scene,
    gunnery,
    world,
    step,
    photograph,
    messageOf,
    createGunnery,
    freshScene,
    tiledMap,
    compare: () => compareWithPicture(photograph(), gunnery.world),
    loadMap(layers: object[], overrides?: object) {
      const data = tiledMap(layers, overrides);
      game.cache.tilemap.add("map", { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
      const map = scene.make.tilemap({ key: "map" });
      for (const name of ["tiles", "large"]) map.addTilesetImage(name);
      return map;
    },
    shoot: shooter(gunnery, step),
  };
}

Object.assign(window, { freshScene });
