import { gunAt, type Upgrade } from "./rules.js";
import { barrel, gunnery } from "./scene.js";

export const newGame = () => ({
  time: 0,
  health: 100,
  kills: 0,
  level: 1,
  experience: 0,
  levels: { gun: 1, boomerang: 1, spark: 0, rocket: 0, boots: 0, heart: 0 } as Record<Upgrade, number>,
  /** How many monsters, and shots of each weapon, are due so far. The whole part of each has been made. */
  due: { monster: 0, curse: 0, boomerang: 0, spark: 0, rocket: 0 },
});
export const game = newGame();

export const experienceNeeded = (): number => Math.round(4 + 3 * game.level + 0.2 * game.level ** 3.2);

/** Counts up something that comes so many times a second, and calls `make` with the number of each that is due. */
export function atRate(
  name: keyof typeof game.due,
  perSecond: number,
  seconds: number,
  make: (count: number) => void,
): void {
  const before = Math.floor(game.due[name]);
  game.due[name] += perSecond * seconds;
  for (let count = before; count < Math.floor(game.due[name]); count++) make(count);
}

export function upgrade(choice: Upgrade): void {
  game.experience -= experienceNeeded();
  game.level++;
  if (choice === "heart") game.health = Math.min(game.health + 50, 100);
  else game.levels[choice]++;
  gunnery.turretOf(barrel)?.set(gunAt(game.levels.gun));
}
