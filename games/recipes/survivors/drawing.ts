import type { Particle } from "pixi.js";
import { particleOf, TEXTURES } from "./art.js";
import { steering } from "./input.js";
import { byId } from "./menus.js";
import { experienceNeeded, game } from "./progress.js";
import { NIGHT, VIEW } from "./rules.js";
import { app, bullets, field, ground, gunnery, hero, heroPicture, horde } from "./scene.js";

/** Bullets live in the world alone. Each frame lends them particles from this pool. */
const pool: Particle[] = [];
/** It trails the true health, and the hero is red meanwhile. */
let shownHealth = 100;

export function draw(): void {
  let count = 0;
  gunnery.world.shells.forEach(({ position, velocity, age, data }) => {
    pool[count] ??= particleOf(data, position);
    const particle = pool[count++];
    particle.x = position.x;
    particle.y = position.y;
    particle.rotation = data === "boomerang" ? 14 * age : Math.atan2(velocity.y, velocity.x);
    particle.texture = TEXTURES[data];
  });
  bullets.particleChildren = pool.slice(0, count);
  bullets.update();

  const { width, height } = app.screen;
  const zoom = Math.hypot(width, height) / (2 * VIEW);
  field.scale = ground.tileScale = { x: zoom, y: zoom };
  field.position = ground.tilePosition = { x: width / 2 - zoom * hero.x, y: height / 2 - zoom * hero.y };
  ground.setSize(width, height);
  shownHealth = Math.max(shownHealth - 1, game.health);
  heroPicture.tint = shownHealth > game.health ? 0xff4030 : 0xffffff;
  heroPicture.rotation = 0.15 * Math.hypot(steering.x, steering.y) * Math.sin(14 * game.time);

  const left = Math.ceil(Math.max(NIGHT - game.time, 0));
  const readings = {
    health: game.health,
    experience: game.experience / experienceNeeded(),
    level: game.level,
    clock: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`,
    monsters: horde.particleChildren.length,
    bullets: count,
    kills: game.kills,
  };
  for (const [id, value] of Object.entries(readings)) Object.assign(byId(id), { value });
}
