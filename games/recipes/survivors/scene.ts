import type { Vector } from "gunnery/2d";
import { createGunnery } from "gunnery/pixi";
import { Application, Container, ParticleContainer, Sprite, TilingSprite } from "pixi.js";
import { grass, TEXTURES } from "./art.js";
import type { Bullet } from "./rules.js";

export const app = new Application();
export const ground = app.stage.addChild(new TilingSprite({ texture: grass }));
/** The world is in this container's pixels, so scrolling and zooming it moves nothing in the fight. */
export const field = app.stage.addChild(new Container());

const dynamicProperties = { position: true, rotation: true, vertex: true, uvs: true, color: true };
const addLayer = (): ParticleContainer =>
  field.addChild(new ParticleContainer({ texture: TEXTURES.gem, dynamicProperties }));
export const [gems, horde, puffs, bullets] = [addLayer(), addLayer(), addLayer(), addLayer()];
export const hero = field.addChild(new Container());
export const heroPicture = hero.addChild(new Sprite({ texture: TEXTURES.hero, anchor: 0.5, scale: 1.2 }));
export const barrel = hero.addChild(new Sprite({ texture: TEXTURES.barrel, anchor: 0.5, scale: 1.4 }));

export const gunnery = createGunnery<unknown, Bullet>(field);
gunnery.drawShells = false;

export const distance = (a: Vector, b: Vector): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
