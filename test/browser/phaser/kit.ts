// Runs in the page: a real Phaser game that the tests step by hand. A script tag has loaded Phaser.
import * as engine from "gunnery/2d";
import { createGunnery } from "gunnery/phaser";
import { paintTextures, tiledMap } from "./fixtures.js";

const WIDTH = 400;
const HEIGHT = 300;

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

/** Renders, and returns the colour at a pixel as 0xRRGGBB. */
function photograph() {
  game.step(now, 0);
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(game.canvas, 0, 0);
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  const view = new DataView(data.buffer);
  return (x: number, y: number) => view.getUint32(4 * (y * WIDTH + x)) >>> 8;
}

/** Holds what Phaser draws against what is solid, at every second pixel that is not on an edge. */
function compareWithPicture(world: engine.World) {
  const colorAt = photograph();
  const result = { drawn: 0, wrong: 0 };
  for (let y = 2; y < HEIGHT - 2; y += 2) {
    for (let x = 2; x < WIDTH - 2; x += 2) {
      const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => colorAt(x + right, y + down) >= 0x800000));
      if (around.some((isDrawn) => isDrawn !== around[0])) continue;
      const isSolid = world.blast({ position: { x: x + 0.5, y: y + 0.5 }, radius: 0.01 }).length > 0;
      if (around[0]) result.drawn++;
      if (around[0] !== isSolid) result.wrong++;
    }
  }
  return result;
}

function messageOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return String(error);
  }
  return "no error";
}

export function freshScene(hasArcade = true) {
  game.scene.remove("test");
  const scene = game.scene.add(
    "test",
    new Phaser.Scene({ key: "test", physics: hasArcade ? { arcade: {} } : {} }),
    true,
  );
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
    compare: () => compareWithPicture(world),
    loadMap(layers: object[], overrides?: object) {
      const data = tiledMap(layers, overrides);
      game.cache.tilemap.add("map", { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
      const map = scene.make.tilemap({ key: "map" });
      for (const name of ["tiles", "large"]) map.addTilesetImage(name);
      return map;
    },
    /** Fires a shell that reaches `to` in the next frame, and returns its hit. */
    shoot([x, y]: number[], [toX, toY]: number[], radius = 0) {
      const hits = [];
      const stop = gunnery.on("hit", (hit) => hits.push(hit));
      world.fire({ position: { x, y }, velocity: { x: (toX - x) * 60, y: (toY - y) * 60 }, radius, lifetime: 1 / 60 });
      step();
      stop();
      return hits[0];
    },
  };
}

Object.assign(window, { freshScene });
