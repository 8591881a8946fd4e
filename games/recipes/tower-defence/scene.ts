import type { Vector } from "gunnery/2d";
import { createGunnery } from "gunnery/pixi";
import { Application, Container, Graphics } from "pixi.js";
import { drawGates, drawGround } from "./art.js";
import { distance, HEIGHT, WIDTH } from "./road.js";
import type { CreepData, Tower, TowerData, TowerKind } from "./rules.js";

export const app = new Application();
/** The world is in this container's pixels, however it is scaled and turned to fit the screen. */
export const field = app.stage.addChild(new Container({ pivot: { x: WIDTH / 2, y: HEIGHT / 2 } }));
export const [plinths, units, ink] = [new Graphics(), new Container(), new Graphics()];
field.addChild(drawGround(), plinths, units, ink, drawGates());

export const gunnery = createGunnery<CreepData, TowerKind, TowerData>(field);
gunnery.fixedStep = 1 / 60; // so that fast-forward plays the same battle
gunnery.drawShells = false;

export const towers = (): Tower[] => [...gunnery.world.turrets];
export const towerAt = (place: Vector): Tower | undefined =>
  towers().find(({ position }) => distance(position, place) < 1);

/** On a tall screen the field stands on end. */
export function fitField(): void {
  const { width, height } = app.screen;
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  field.position.set(width / 2, height / 2);
  field.rotation = height > width ? Math.PI / 2 : 0;
  field.scale = Math.min(long / WIDTH, short / HEIGHT);
}
