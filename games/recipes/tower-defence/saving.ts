import { type SavedWorld, World } from "gunnery/2d";
import { drawCreep, drawTower } from "./art.js";
import { game } from "./battle.js";
import { clearFlashes } from "./drawing.js";
import { routeOf } from "./road.js";
import { AIMS, CREEPS, type CreepData, TOP_LEVEL, TOWERS, type TowerData, WAVES } from "./rules.js";
import { gunnery, towers, units } from "./scene.js";

const SAVE_KEY = "gunnery.tower-defence";

export function save(): void {
  localStorage.setItem(SAVE_KEY, JSON.stringify({ game, world: gunnery.world.save() }));
}

/** Returns whether there was a save. Throws on a damaged one, before the battle on the page has changed. */
export function load(): boolean {
  const text = localStorage.getItem(SAVE_KEY);
  if (text === null) return false;
  const saved: { game: typeof game; world: SavedWorld } = JSON.parse(text);
  const world: typeof gunnery.world = World.load(saved.world);
  if (!isPlayable(saved.game, world)) throw new RangeError("The save has a value that this game does not know");
  begin(saved.game, world);
  return true;
}

/** `World.load` checks the world. Only the game can check its own state, and the `data` that it put in the world. */
function isPlayable({ gold, lives, wave, queue, wait }: typeof game, world: typeof gunnery.world): boolean {
  const isAmount = (value: number): boolean => Number.isFinite(value) && value >= 0;
  const isUpTo = (value: number, most: number): boolean => Number.isInteger(value) && value >= 0 && value <= most;
  const isCreep = (data: CreepData): boolean =>
    Object.hasOwn(CREEPS, data.kind) && isAmount(data.travelled) && isAmount(data.fullHealth);
  const isTower = ({ kind, aim, level }: TowerData): boolean =>
    Object.hasOwn(TOWERS, kind) && Object.hasOwn(AIMS, aim) && level > 0 && isUpTo(level, TOP_LEVEL);
  const shellKinds = [...world.turrets].map(({ shell }) => shell.data);
  world.shells.forEach(({ data }) => void shellKinds.push(data));
  return (
    [gold, lives, wait].every(isAmount) &&
    isUpTo(wave, WAVES.length) &&
    queue.every((kind) => Object.hasOwn(CREEPS, kind)) &&
    [...world.bodies].every(({ data }) => isCreep(data)) &&
    [...world.turrets].every(({ data }) => isTower(data)) &&
    shellKinds.every((kind) => kind && Object.hasOwn(TOWERS, kind))
  );
}

/** A saved world has the shells in flight, health and reloads. It has no art and no functions, so set those again. */
export function begin(state: typeof game, world: typeof gunnery.world): void {
  Object.assign(game, state);
  gunnery.world = world;
  for (const art of units.removeChildren()) art.destroy();
  for (const creep of gunnery.bodies) {
    gunnery.bindBody(units.addChild(drawCreep(creep.data.kind)), creep);
    creep.predict = routeOf(creep.data);
  }
  for (const tower of towers()) {
    gunnery.bindTurret(units.addChild(drawTower(tower.data.kind, tower.position)), tower);
    tower.priority = AIMS[tower.data.aim];
  }
  clearFlashes();
}
