import type Phaser from "phaser";

/** Texture pixels to a unit of the world, so that sprites stay sharp in a large window. */
export const SHARPNESS = 2;

// Phaser's loader cannot read the data URLs that Vite would make of small files.
const URLS = import.meta.glob<string>("./sprites/*.svg", { eager: true, query: "?url&no-inline", import: "default" });

/** Loads every drawing under its file's name. Each points along +x and has its pivot at its centre. */
export function loadSprites(scene: Phaser.Scene): void {
  for (const [path, url] of Object.entries(URLS)) {
    const name = path.slice("./sprites/".length, -".svg".length);
    if (!scene.textures.exists(name)) scene.load.svg(name, url, { scale: SHARPNESS });
  }
}
