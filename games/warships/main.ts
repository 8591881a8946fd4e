import { Timer } from "three";
import { requireGraphics } from "../common/graphics.js";
import { Game } from "./game.js";

requireGraphics("webgl2");

/** Exported for the browser's console and for tests, which watch the battle through it. */
export const game = new Game();

const timer = new Timer();

function frame(now: number): void {
  requestAnimationFrame(frame);
  game.frame(Math.max(0, timer.update(now).getDelta()));
}

requestAnimationFrame(frame);
