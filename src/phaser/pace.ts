import type Phaser from "phaser";

/** How fast Arcade runs against real time; 1 in a scene without it. Its own `timeScale` is the inverse. */
export function arcadePaceOf(scene: Phaser.Scene): number {
  const arcade: Phaser.Physics.Arcade.World | undefined = scene.physics?.world;
  if (arcade?.isPaused) return 0;
  return arcade?.fixedStep ? 1 / arcade.timeScale : 1;
}

/** How fast the game runs against real time. A game that slows both Arcade and the scene's clock means it once. */
export function paceOf(scene: Phaser.Scene): number {
  if (scene.time.paused) return 0;
  const arcadePace = arcadePaceOf(scene);
  return arcadePace === 1 ? scene.time.timeScale : arcadePace;
}
