import { OVERLAY_COLORS } from "gunnery/phaser";
import Phaser from "phaser";
import { requireGraphics } from "../common/graphics.js";
import { GamePage } from "../common/page.js";
import { BattleScene } from "./battle-scene.js";
import { CONTROLS, type FlakPage } from "./controls.js";
import "./flak.css";
import { GUIDE } from "./guide.js";
import { Hud } from "./hud.js";
import { LEVELS } from "./levels/index.js";
import type { Lobby } from "./online/lobby.js";
import { ENDING } from "./result.js";
import { Soundtrack } from "./view/soundtrack.js";

requireGraphics("webgl");

const page: FlakPage = new GamePage({
  title: "Flak",
  tagline: "One tank against a town full of 88s. They hold their fire until they can see a corner of you.",
  levels: LEVELS,
  extras: [["Play online", () => goOnline()]],
  ending: ENDING,
  controls: CONTROLS,
  guide: GUIDE,
  overlayColours: OVERLAY_COLORS,
  onStart: (level: number): void => scene.play(level),
  onTitle: (): void => scene.play(),
  onPause(isPaused: boolean): void {
    if (!lobby?.session) scene.setPaused(isPaused);
  },
});

const services = { page, hud: new Hud(page), soundtrack: new Soundtrack(page.sound) };
export const scene = new BattleScene(services);
export let lobby: Lobby | undefined;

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

/** The network's code is loaded only for those who want it. */
async function goOnline(): Promise<void> {
  const { Lobby } = await import("./online/lobby.js");
  lobby ??= new Lobby(game, services);
  lobby.open();
}

const query = new URLSearchParams(location.search);
if (query.has("online") || query.has("room")) goOnline();
