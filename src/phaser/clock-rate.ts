import type Phaser from "phaser";

/** How fast the game runs against real time. If a game slows both its physics and its clock, only the physics counts. */
export function clockRateOf(scene: Phaser.Scene): number {
  if (scene.time.paused) return 0;
  return (
    [arcadeClockRateOf(scene), matterClockRateOf(scene)].find((clockRate) => clockRate !== 1) ?? scene.time.timeScale
  );
}

/** Arcade's own `timeScale` is the inverse. */
function arcadeClockRateOf(scene: Phaser.Scene): number {
  const arcade: Phaser.Physics.Arcade.World | undefined = scene.physics?.world;
  if (arcade?.isPaused) return 0;
  return arcade?.fixedStep ? 1 / arcade.timeScale : 1;
}

function matterClockRateOf(scene: Phaser.Scene): number {
  const matter: Phaser.Physics.Matter.World | undefined = scene.matter?.world;
  if (!matter) return 1;
  return matter.enabled ? matter.engine.timing.timeScale : 0;
}
