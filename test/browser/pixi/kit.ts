// Runs in the page: a real PixiJS application whose ticker the tests step by hand.
import { CompositeTilemap, Tilemap } from "@pixi/tilemap";
import * as engine from "gunnery/2d";
import { createGunnery } from "gunnery/pixi";
import * as PIXI from "pixi.js";
import { colorsOf, compareWithPicture, editingKit, HEIGHT, messageOf, shooter, WIDTH } from "../flat/kit.js";
import { compareWatches, type Random } from "../flat/random-game.js";
import { pixiEdits } from "./edits.js";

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

/** Each drawing is about its own origin. */
const DRAWINGS = [
  (graphics) => graphics.circle(0, 0, 25).fill("white"),
  (graphics) => graphics.star(0, 0, 6, 35, 18).fill("white"),
  (graphics) => graphics.rect(-30, -30, 60, 60).fill("white").circle(-8, 0, 14).circle(8, 0, 14).cut(),
  (graphics) => graphics.ellipse(-15, 0, 20, 10).rect(0, -20, 30, 40).fill("white"),
];

const editor = {
  group: () => new PIXI.Container(),
  picture: (kind: number) =>
    kind % 3 === 0
      ? new PIXI.Sprite({ texture: textures.block, anchor: 0.5 })
      : DRAWINGS[kind % 4](new PIXI.Graphics()),
  redraw(picture, kind: number) {
    if (picture instanceof PIXI.Graphics) DRAWINGS[kind % 4](picture.clear());
    else picture.anchor.set(0.3 + kind / 150);
  },
  attach: (node, parent = app.stage) => parent.addChild(node),
  detach: (node) => node.removeFromParent(),
  setVisible: (node, visible: boolean) => Object.assign(node, { visible }),
  setScale: (node, x: number, y: number) => node.scale.set(x, y),
  covers: (picture, point) => picture.containsPoint(picture.toLocal(point)),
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
    ...{ ...editingKit(editor, gunnery, step), colorsOf, Tilemap, CompositeTilemap },
    engineEdits: (random: Random) => pixiEdits({ stage: app.stage, gunnery, textures, drawings: DRAWINGS }, random),
    compareWatches: (firstSeed: number, lastSeed: number) => compareWatches(setUp, firstSeed, lastSeed),
    compareWithPicking: (graphics) =>
      compareWithPicture((x, y) => (graphics.containsPoint({ x: x + 0.5, y: y + 0.5 }) ? 0xffffff : 0), gunnery.world),
    labels: () => app.stage.getChildByLabel("gunnery overlay").children.flatMap(({ text }) => text ?? []),
    compare: () => compareWithPicture(photograph(), gunnery.world),
    sprite: (options?: object, parent = app.stage) =>
      parent.addChild(new PIXI.Sprite({ texture: textures.block, anchor: 0.5, ...options })),
  };
}
