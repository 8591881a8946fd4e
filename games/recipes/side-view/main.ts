import Phaser from "phaser";
import { Hills } from "./hills.js";
import { byId } from "./page.js";
import { GRAVITY } from "./rules.js";

export const scene = new Hills();
export const game = new Phaser.Game({
  scene,
  parent: "stage",
  transparent: true,
  pixelArt: true,
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: "arcade", arcade: { gravity: GRAVITY } },
  // A thumb on a touch button is not the pointer that aims.
  input: { windowEvents: false },
  audio: { noAudio: true },
  banner: false,
});

byId("again").onclick = (): void => {
  byId("ending").hidden = true;
  scene.scene.restart();
};
