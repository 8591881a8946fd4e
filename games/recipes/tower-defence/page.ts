import { type Vector, World } from "gunnery/2d";
import { Rectangle } from "pixi.js";
import { build, game, isOver, newGame, refit, sell, sendWave } from "./battle.js";
import type { Ring } from "./drawing.js";
import { CELL, HEIGHT, isGrass, WIDTH } from "./road.js";
import {
  CREEPS,
  type CreepKind,
  damageOf,
  rangeOf,
  refundOf,
  TOP_LEVEL,
  TOWERS,
  type Tower,
  type TowerKind,
  upgradeCost,
  WAVES,
} from "./rules.js";
import { begin, load, save } from "./saving.js";
import { field, gunnery, towerAt } from "./scene.js";

export const byId = (id: string): HTMLButtonElement => document.getElementById(id) as HTMLButtonElement;
const KINDS = Object.keys(TOWERS) as TowerKind[];
let choice: TowerKind = "gun";
let selected: Tower | undefined;
let hovered: Vector | undefined;
let [speed, isPaused] = [1, false];

/** The ring goes round the selected tower, or else round the cell under the mouse. */
export function rangeRing(): Ring | undefined {
  return selected ?? (hovered && (towerAt(hovered) ?? { position: hovered, range: rangeOf(choice, 1) }));
}

function write(element: Element | null, text: string | number): void {
  if (element && element.textContent !== `${text}`) element.textContent = `${text}`;
}

let noticeTimer = 0;
export function say(text: string): void {
  write(byId("notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => write(byId("notice"), ""), 6000);
}

function describeTower(): string {
  const { kind, level } = selected?.data ?? { kind: choice, level: 1 };
  const figures = (level: number): string =>
    `damage ${Math.round(damageOf(kind, level))}, range ${Math.round(rangeOf(kind, level))}`;
  if (!selected) return `Build a ${kind}: ${figures(1)}. ${TOWERS[kind].about}`;
  const upgrade = level < TOP_LEVEL ? `Upgraded: ${figures(level + 1)}.` : "It is fully upgraded.";
  return `Level ${level} ${kind}: ${figures(level)}. ${upgrade}`;
}

function describeNextWave(): string {
  const wave = WAVES[game.wave];
  if (!wave) return "This is the last wave.";
  const groups = Object.entries(wave).map(([kind, count]) => `${count} ${CREEPS[kind as CreepKind].name}s`);
  return `Next wave: ${groups.join(", ")}.${wave.ghost ? " Ghosts need a beam." : ""}`;
}

export function drawPage(): void {
  const label = (id: string, detail: string, isEnabled = true): void => {
    write(byId(id).querySelector("small"), detail);
    byId(id).disabled = !isEnabled || isOver();
  };
  write(byId("gold"), game.gold);
  write(byId("lives"), game.lives);
  write(byId("wave"), `${game.wave} / ${WAVES.length}`);
  for (const kind of KINDS) {
    label(kind, `${TOWERS[kind].cost} gold`);
    byId(kind).ariaPressed = `${kind === choice}`;
  }
  const cost = selected && selected.data.level < TOP_LEVEL ? upgradeCost(selected) : Infinity;
  label("upgrade", cost < Infinity ? `${cost} gold` : "–", cost <= game.gold);
  label("aim", selected?.data.aim ?? "–", !!selected);
  label("sell", selected ? `${refundOf(selected)} gold` : "–", !!selected);
  const hasNextWave = game.wave < WAVES.length;
  label("send", hasNextWave ? `wave ${game.wave + 1}` : "–", hasNextWave && !game.queue[0]);
  label("speed", `× ${speed}`);
  write(byId("pause"), isPaused ? "Resume" : "Pause");
  byId("paused").hidden = !isPaused;
  write(byId("tower-details"), describeTower());
  write(byId("wave-details"), describeNextWave());
  byId("save").disabled = byId("pause").disabled = isOver();
  byId("ending").hidden = !isOver();
  write(byId("outcome"), game.lives > 0 ? "The road is held" : "Overrun");
}

function saveGame(): string {
  save();
  return "Saved.";
}

function loadGame(): string {
  if (!load()) return "Not loaded: nothing has been saved.";
  selected = undefined;
  return "Loaded.";
}

/** The player gets a plain sentence, and the console gets the cause. */
function attempt(action: () => string, failure: string): void {
  try {
    say(action());
  } catch (error) {
    console.warn(error);
    say(failure);
  }
}

const CLICKS: Record<string, () => void> = {
  send: sendWave,
  upgrade() {
    if (!selected || selected.data.level === TOP_LEVEL || upgradeCost(selected) > game.gold) return;
    game.gold -= upgradeCost(selected);
    refit(selected, { level: selected.data.level + 1 });
  },
  aim: () => selected && refit(selected, { aim: selected.data.aim === "first" ? "strongest" : "first" }),
  sell() {
    if (selected) sell(selected);
    selected = undefined;
  },
  pause() {
    isPaused = !isPaused;
  },
  speed() {
    speed = speed === 1 ? 4 : 1;
  },
  save: () => attempt(saveGame, "Not saved: the browser's storage is full or turned off."),
  load: () => attempt(loadGame, "Not loaded: the saved game is damaged or cannot be read."),
  again() {
    begin(newGame(), new World());
    selected = undefined;
  },
};
for (const kind of KINDS) {
  CLICKS[kind] = () => {
    [choice, selected] = [kind, undefined];
  };
}
for (const [id, click] of Object.entries(CLICKS)) {
  byId(id).onclick = () => {
    click();
    gunnery.timeScale = isPaused ? 0 : speed;
    drawPage();
  };
}
addEventListener("keydown", ({ code, repeat }) => code === "KeyP" && !repeat && byId("pause").click());

function cellAt(global: Vector): Vector {
  const { x, y } = field.toLocal(global);
  return { x: (Math.floor(x / CELL) + 0.5) * CELL, y: (Math.floor(y / CELL) + 0.5) * CELL };
}

field.eventMode = "static";
field.hitArea = new Rectangle(0, 0, WIDTH, HEIGHT);
field.on("pointermove", ({ global, pointerType }) => {
  hovered = pointerType === "mouse" && isGrass(cellAt(global)) ? cellAt(global) : undefined;
});
field.on("pointerleave", () => {
  hovered = undefined;
});
field.on("pointertap", ({ global, button }) => {
  const [place, wasSelected, isMainButton] = [cellAt(global), selected, button === 0];
  selected = isMainButton ? towerAt(place) : undefined;
  // While a tower is selected, a click elsewhere only deselects it.
  if (!isMainButton || wasSelected || selected || !isGrass(place)) return;
  if (game.gold >= TOWERS[choice].cost) build(choice, place);
  else say(`A ${choice} tower costs ${TOWERS[choice].cost} gold.`);
});
byId("stage").oncontextmenu = (event) => event.preventDefault();
