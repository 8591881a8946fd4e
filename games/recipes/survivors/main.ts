import { draw } from "./drawing.js";
import { begin } from "./fighting.js";
import { stage } from "./input.js";
import { ask, menu, offerUpgrades } from "./menus.js";
import { experienceNeeded, game } from "./progress.js";
import { NIGHT } from "./rules.js";
import { app, gunnery } from "./scene.js";

/** Plays one frame, unless a menu is open. */
export function play(seconds: number): void {
  if (!menu.hidden) return;
  gunnery.update(seconds);
  const score = `You slew ${game.kills} monsters, and reached level ${game.level}.`;
  if (game.health <= 0) ask("Overrun", score, [["Try again", "", begin]]);
  else if (game.time >= NIGHT) ask("Dawn!", score, [["Play again", "", begin]]);
  else if (game.experience >= experienceNeeded()) offerUpgrades();
}

export const ready = app.init({ autoDensity: true, resolution: Math.min(devicePixelRatio, 2) }).then(() => {
  stage.prepend(app.canvas);
  new ResizeObserver(() => {
    app.renderer.resize(stage.clientWidth, stage.clientHeight);
    draw();
    app.render();
  }).observe(stage);
  app.ticker.add(({ deltaMS }) => {
    play(deltaMS / 1000);
    draw();
  });
  begin();
  ask(
    "Survive until dawn",
    "Your weapons fire by themselves. Dodge the red curses, and collect gems to grow stronger.",
    [["Start", "Run with WASD, the arrows or a drag. P pauses."]],
  );
});
