import { battle, reserves, runWaves } from "./battle.js";
import { movePlayer } from "./controls.js";
import { drawSpecks, moveEffects } from "./effects.js";
import { camera, enemies, feet, moveSoldier, player } from "./fighters.js";
import { showReadings } from "./hud.js";
import { engine, gunnery, scene, world } from "./scene.js";
import { findRoutes } from "./yard.js";

gunnery.on("beforeStep", (seconds) => {
  movePlayer(seconds);
  const routes = findRoutes(feet.position);
  for (const enemy of enemies) if (enemy.hips.length > 0) moveSoldier(enemy, routes, seconds);
  moveEffects(seconds);
  runWaves();
  if (world.time > player.hurtAt + 3) player.body.health = Math.min(100, player.body.health + 20 * seconds);
});

// The world steps inside `scene.render`, before the camera draws.
gunnery.timeScale = 0;
scene.activeCamera = camera;
scene.onBeforeCameraRenderObservable.add(drawSpecks);
scene.onAfterRenderObservable.add(() => showReadings(battle.wave, enemies.size + reserves.length));
addEventListener("resize", () => engine.resize());
engine.runRenderLoop(() => scene.render());
