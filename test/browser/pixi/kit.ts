// Runs in the page: a real PixiJS application whose ticker the tests step by hand.
import * as engine from "gunnery/2d";
import { createGunnery } from "gunnery/pixi";
import * as PIXI from "pixi.js";
import { colorsOf, compareWithPicture, HEIGHT, messageOf, shooter, WIDTH } from "../flat/kit.js";

const app = new PIXI.Application();
await app.init({ width: WIDTH, height: HEIGHT, autoStart: false, preserveDrawingBuffer: true });
document.body.append(app.canvas);
app.ticker.remove(app.render, app);
let now = 0;
app.ticker.lastTime = now;

function step(frames = 1, milliseconds = 1000 / 60) {
  for (let frame = 0; frame < frames; frame++) {
    now += milliseconds;
    app.ticker.update(now);
  }
}

function photograph() {
  app.render();
  return colorsOf(app.canvas);
}

function textureOf(width: number, height: number, options?: object) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(canvas.getContext("2d"), { fillStyle: "white" }).fillRect(0, 0, width, height);
  return new PIXI.Texture({ source: new PIXI.CanvasSource({ resource: canvas }), ...options });
}

const textures = {
  block: textureOf(60, 30),
  trimmed: textureOf(32, 24, { orig: new PIXI.Rectangle(0, 0, 128, 128), trim: new PIXI.Rectangle(70, 20, 32, 24) }),
};

export function setUp() {
  app.stage.destroy({ children: true });
  app.stage = new PIXI.Container();
  app.ticker.speed = 1;
  app.canvas.style.height = "";
  const gunnery = createGunnery(app);
  return {
    ...{ ...engine, PIXI, app, stage: app.stage, gunnery, world: gunnery.world, textures },
    ...{ step, photograph, messageOf, createGunnery, shoot: shooter(gunnery, step) },
    compare: () => compareWithPicture(photograph(), gunnery.world),
    sprite: (options?: object, parent = app.stage) =>
      parent.addChild(new PIXI.Sprite({ texture: textures.block, anchor: 0.5, ...options })),
  };
}
