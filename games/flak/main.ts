import { OVERLAY_COLORS } from "gunnery/phaser";
import Phaser from "phaser";
import { requireGraphics } from "../common/graphics.js";
import { GamePage } from "../common/page.js";
import { BattleScene } from "./battle-scene.js";
import { CONTROLS, type FlakPage } from "./controls.js";
import "./flak.css";
import { GUIDE } from "./guide.js";
import { LEVELS } from "./levels/index.js";
import { ENDING } from "./result.js";

requireGraphics("webgl");

const page: FlakPage = new GamePage({
  title: "Flak",
  tagline: "One tank against a town full of 88s. They hold their fire until they can see a corner of you.",
  levels: LEVELS,
  ending: ENDING,
  controls: CONTROLS,
  guide: GUIDE,
  overlayColours: OVERLAY_COLORS,
  onStart: (level: number): void => scene.play(level),
  onTitle: (): void => scene.play(),
  onPause: (isPaused: boolean): void => scene.setPaused(isPaused),
});

export const scene = new BattleScene(page);

/** Canvas pixels to a CSS pixel. More than two costs a lot and shows little. */
const density = Math.min(2, devicePixelRatio);

export const game = new Phaser.Game({
  type: Phaser.WEBGL,
  parent: page.stage,
  scene,
  backgroundColor: "#12150f",
  scale: { mode: Phaser.Scale.NONE, width: innerWidth * density, height: innerHeight * density, zoom: 1 / density },
  // Without a GPU, multisampling and a shader that chooses among many textures each halve the frame rate.
  render: { antialiasGL: false, maxTextures: 1 },
  fps: { smoothStep: false },
  // The page does the listening and the sound.
  input: { keyboard: false, mouse: false, touch: false },
  audio: { noAudio: true },
  banner: false,
});

addEventListener("resize", () => game.scale.resize(innerWidth * density, innerHeight * density));
