// #region rules
import { type Body, type SavedWorld, type Turret, type TurretOptions, type Vector, World } from "gunnery/2d";
import { createGunnery } from "gunnery/pixi";
import { Application, Container, Graphics, GraphicsPath, Rectangle } from "pixi.js";

type CreepKind = keyof typeof CREEPS;
type TowerKind = keyof typeof TOWERS;
// The `data` of a body and of a turret. They are plain JSON, so the world saves them. A shell's is its tower's kind.
type CreepData = { kind: CreepKind; travelled: number; fullHealth: number };
type TowerData = { kind: TowerKind; level: number; aim: keyof typeof AIMS };
type Creep = Body<CreepData>;
type Tower = Turret<CreepData, TowerKind, TowerData>;

const CREEPS = {
  grunt: { health: 20, speed: 62, bounty: 5, gap: 0.8, size: 13, color: 0xf0654a, name: "grunt" },
  runner: { health: 12, speed: 125, bounty: 4, gap: 0.4, size: 10, color: 0xffd24a, name: "fast runner" },
  ghost: { health: 20, speed: 75, bounty: 7, gap: 0.9, size: 13, color: 0xd3a8ff, name: "cloaked ghost" },
  brute: { health: 130, speed: 42, bounty: 22, gap: 1.8, size: 19, color: 0xc23a63, name: "tough brute" },
};

const WAVES: Partial<Record<CreepKind, number>>[] = [
  { grunt: 8 },
  { grunt: 6, runner: 8 },
  { brute: 2, grunt: 8 },
  { ghost: 8 },
  { runner: 24 },
  { brute: 4, ghost: 8 },
  { grunt: 16, runner: 16 },
  { brute: 7, ghost: 12, runner: 14 },
];

const TOWERS = {
  gun: { cost: 40, range: 135, reload: 0.35, damage: 4, color: 0xffd479, about: "Cheap and quick." },
  mortar: { cost: 80, range: 230, reload: 2.2, damage: 26, color: 0xff9552, about: "Its splash hurts a crowd." },
  missile: { cost: 100, range: 260, reload: 1.8, damage: 36, color: 0x9be564, about: "Long range, for brutes." },
  beam: { cost: 70, range: 145, reload: 0.6, damage: 6, color: 0x62e0ff, about: "Pierces, and uncloaks ghosts." },
};
const TOP_LEVEL = 3;
/** The share of a tower's cost, upgrades included, that selling it pays back. */
const REFUND = 0.7;

/** A tower shoots at the creep with the highest score. */
const AIMS = {
  first: (creep: Creep): number => creep.data.travelled,
  strongest: (creep: Creep): number => creep.health,
};

const damageOf = (kind: TowerKind, level: number): number => TOWERS[kind].damage * 1.8 ** (level - 1);
const rangeOf = (kind: TowerKind, level: number): number => TOWERS[kind].range * (0.9 + 0.1 * level);

/** All of a tower's options follow from its data, so building and upgrading share them. */
function optionsOf(data: TowerData): TurretOptions<CreepData, TowerKind, TowerData> {
  const { kind, level, aim } = data;
  const shell = { damage: damageOf(kind, level), data: kind };
  const weapons = {
    gun: { shell: { ...shell, speed: 520, radius: 2, lifetime: 0.6 } },
    mortar: { shell: { ...shell, speed: 210, splash: 55, overfly: true, airburst: true }, minRange: 60 },
    missile: { shell: { ...shell, speed: 270, radius: 4, homing: { turnRate: 6 }, lifetime: 3 }, spread: 0.9 },
    beam: { shell: { ...shell, speed: Infinity, pierce: Infinity } },
  };
  const mounting = { team: "towers", turnRate: 6, barrelLength: 22, reload: TOWERS[kind].reload };
  return { ...mounting, ...weapons[kind], range: rangeOf(kind, level), priority: AIMS[aim], data };
}
// #endregion rules

// #region road
const [WIDTH, HEIGHT, CELL] = [960, 540, 60];
const ROAD = `M-30 90 H210 q60 0 60 60 v60 q0 60 -60 60 h-60 q-60 0 -60 60 v60 q0 60 60 60 H390 q60 0 60 -60 V150
  q0 -60 60 -60 H810 q60 0 60 60 v60 q0 60 -60 60 H690 q-60 0 -60 60 v60 q0 60 60 60 H990`;

const svgRoad = document.createElementNS("http://www.w3.org/2000/svg", "path");
svgRoad.setAttribute("d", ROAD);
/** A point for each pixel of the road's length. */
const road = Array.from({ length: svgRoad.getTotalLength() }, (_, along) => svgRoad.getPointAtLength(along));

function onRoad(travelled: number): Vector {
  const index = Math.min(Math.floor(travelled), road.length - 2);
  const [from, to, share] = [road[index], road[index + 1], travelled - index];
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Where a creep will be. Given that, a tower leads it round a bend. */
function routeOf(data: CreepData): (seconds: number) => Vector {
  return (seconds) => onRoad(data.travelled + CREEPS[data.kind].speed * seconds);
}

const distance = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);
const isGrass = (place: Vector): boolean => road.every((point) => distance(point, place) > 40);
// #endregion road

// #region battle
export const app = new Application();
/** The world is in this container's pixels, however it is scaled and turned to fit the screen. */
export const field = app.stage.addChild(new Container({ pivot: { x: WIDTH / 2, y: HEIGHT / 2 } }));
const [plinths, units, ink] = [new Graphics(), new Container(), new Graphics()];

export const gunnery = createGunnery<CreepData, TowerKind, TowerData>(field);
gunnery.fixedStep = 1 / 60; // so that fast-forward plays the same battle
gunnery.drawShells = false;

/** All that is not in the world. `queue` has the creeps still to come, and `wait` the seconds until the next. */
const newGame = () => ({ gold: 130, lives: 10, wave: 0, queue: [] as CreepKind[], wait: 0 });
export const game = newGame();
const towers = (): Tower[] => [...gunnery.world.turrets];
const towerAt = (place: Vector): Tower | undefined => towers().find(({ position }) => distance(position, place) < 1);
const isOver = (): boolean => game.lives <= 0 || (game.wave === WAVES.length && !game.queue[0] && !gunnery.bodies[0]);

function sendWave(): void {
  const groups = Object.entries(WAVES[game.wave++]);
  game.queue = groups.flatMap(([kind, count]) => Array<CreepKind>(count).fill(kind as CreepKind));
}

function spawn(kind: CreepKind): void {
  const health = Math.round(CREEPS[kind].health * 1.22 ** (game.wave - 1));
  const data = { kind, travelled: 0, fullHealth: health };
  gunnery.addBody(drawCreep(kind), { team: "creeps", health, predict: routeOf(data), data });
  game.wait += CREEPS[kind].gap;
}

gunnery.on("beforeStep", (seconds) => {
  game.wait = Math.max(game.wait - seconds, 0);
  const next = game.wait === 0 && game.queue.shift();
  if (next) spawn(next);

  const beams = towers().filter(({ data }) => data.kind === "beam");
  for (const art of [...units.children]) {
    const creep = gunnery.bodyOf(art);
    if (!creep) continue;
    creep.data.travelled += CREEPS[creep.data.kind].speed * seconds;
    const [here, ahead] = [onRoad(creep.data.travelled), onRoad(creep.data.travelled + 8)];
    art.position = here;
    art.rotation = Math.atan2(ahead.y - here.y, ahead.x - here.x);
    // No tower picks a cloaked creep, but stray shells and splash still hurt it.
    creep.targetable = creep.data.kind !== "ghost" || beams.some((beam) => distance(beam.position, here) < beam.range);
    if (creep.data.travelled < road.length) continue;
    game.lives = Math.max(game.lives - 1, 0);
    flash({ at: { x: WIDTH, y: here.y }, radius: 90, color: 0xff3020, seconds: 0.6 });
    art.destroy();
  }
});

// The world takes off the damage, and holds a tower's fire when the shells on their way are enough.
gunnery.on("afterStep", (_, events) => {
  for (const event of events) {
    if (event.type === "fire") continue;
    for (const { body, object, killed } of [...(event.type === "hit" ? [event] : []), ...(event.splash ?? [])]) {
      if (!killed) continue;
      const { bounty, size, color } = CREEPS[body.data.kind];
      game.gold += bounty;
      flash({ at: body.position, radius: 2.2 * size, color, seconds: 0.35 });
      object?.destroy();
    }
  }
});

function build(kind: TowerKind, place: Vector): void {
  game.gold -= TOWERS[kind].cost;
  gunnery.addTurret(drawTower(kind, place), optionsOf({ kind, level: 1, aim: "first" }));
}

const upgradeCost = ({ data }: Tower): number => TOWERS[data.kind].cost * data.level;

function refundOf({ data: { kind, level } }: Tower): number {
  // The upgrades so far cost 1, 2, … times the price of building.
  return Math.round(REFUND * TOWERS[kind].cost * (1 + (level * (level - 1)) / 2));
}

/** Destroying the art removes the turret. Its shells fly on. */
function sell(tower: Tower): void {
  game.gold += refundOf(tower);
  units.children.find((art) => gunnery.turretOf(art) === tower)?.destroy();
}

/** The tower keeps its aim, its target and what is left of its reload. */
function refit(tower: Tower, change: Partial<TowerData>): void {
  tower.set(optionsOf({ ...tower.data, ...change }));
}
// #endregion battle

// #region saving
const SAVE_KEY = "gunnery.tower-defence";

/** Saving and loading each return a line for the player. */
function save(): string {
  localStorage.setItem(SAVE_KEY, JSON.stringify({ game, world: gunnery.world.save() }));
  return "Saved.";
}

/** Throws on a damaged save, before the battle on the page has changed. */
function load(): string {
  const text = localStorage.getItem(SAVE_KEY);
  if (text === null) return "Not loaded: nothing has been saved.";
  const saved: { game: typeof game; world: SavedWorld } = JSON.parse(text);
  const world: typeof gunnery.world = World.load(saved.world);
  if (!isPlayable(saved.game, world)) throw new RangeError("The save has a value that this game does not know");
  begin(saved.game, world);
  return "Loaded.";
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
function begin(state: typeof game, world: typeof gunnery.world): void {
  Object.assign(game, state);
  gunnery.world = world;
  for (const art of units.removeChildren()) art.destroy();
  for (const creep of gunnery.bodies) {
    gunnery.bindBody(drawCreep(creep.data.kind), creep);
    creep.predict = routeOf(creep.data);
  }
  for (const tower of towers()) {
    gunnery.bindTurret(drawTower(tower.data.kind, tower.position), tower);
    tower.priority = AIMS[tower.data.aim];
  }
  flashes = [];
  selected = undefined;
}
// #endregion saving

// #region drawing
const OUTLINE = { width: 2, color: 0x141a14, join: "round" } as const;
field.addChild(drawGround(), plinths, units, ink, drawGates());

function drawGround(): Graphics {
  const art = new Graphics().rect(0, 0, WIDTH, HEIGHT).fill(0x35562f);
  for (let x = 0; x < WIDTH; x += CELL) {
    for (let y = x % (2 * CELL); y < HEIGHT; y += 2 * CELL) art.rect(x, y, CELL, CELL).fill(0x395c32);
  }
  for (let tuft = 0; tuft < 220; tuft++) {
    const [x, y] = [8 + ((tuft * 373) % (WIDTH - 16)), 8 + ((tuft * tuft * 29) % (HEIGHT - 16))];
    if (tuft % 7 === 0) art.circle(x, y, 2).fill(0xe9e2b4);
    else art.poly([x - 4, y - 5, x, y, x + 3, y - 6], false).stroke({ width: 1.5, color: 0x52793f });
  }
  for (const [width, color] of [
    [54, 0x294325],
    [46, 0x8d7650],
    [34, 0xa38b60],
  ]) {
    art.path(new GraphicsPath(ROAD)).stroke({ width, color });
  }
  for (let along = 60; along < road.length; along += 90) {
    const [back, tip] = [onRoad(along), onRoad(along + 7)];
    const [x, y] = [tip.y - back.y, back.x - tip.x];
    art.poly([back.x + x, back.y + y, tip.x, tip.y, back.x - x, back.y - y], false);
    art.stroke({ width: 3, color: 0x8d7650 });
  }
  return art;
}

/** They hide the ends of the road, where creeps come and go. */
function drawGates(): Graphics {
  const art = new Graphics();
  for (const [{ x, y }, color] of [
    [onRoad(0), 0x8c3a3a],
    [onRoad(road.length), 0x4a78b0],
  ] as const) {
    art
      .roundRect(x - 48, y - 44, 96, 88, 8)
      .fill(0x5a6468)
      .stroke(OUTLINE);
    art.rect(x - 38, y - 32, 76, 64).fill(color);
    art.poly([x - 38, y + 32, x - 14, y, x + 14, y, x + 38, y + 32]).fill({ color: 0, alpha: 0.3 });
    art.poly([x - 38, y - 32, x - 14, y, x + 14, y, x + 38, y - 32]).fill({ color: 0xffffff, alpha: 0.2 });
  }
  return art;
}

/** What is filled is also what shells hit. */
function drawCreep(kind: CreepKind): Graphics {
  const { size, color } = CREEPS[kind];
  const art = new Graphics({ position: onRoad(0) });
  if (kind === "runner") art.poly([1.4 * size, 0, -size, size, -size / 2, 0, -size, -size]);
  else if (kind === "brute") art.regularPoly(0, 0, size, 6);
  else art.circle(0, 0, size);
  art.fill(color).stroke(OUTLINE);
  for (const side of [-1, 1]) art.circle(0.35 * size, 0.33 * side * size, size / 6).stroke(OUTLINE);
  return units.addChild(art);
}

/** It points along +x, and turns about (0, 0). */
function drawTower(kind: TowerKind, position: Vector): Graphics {
  const art = new Graphics({ position });
  if (kind === "gun") art.rect(0, -3.5, 25, 7);
  if (kind === "mortar") art.roundRect(0, -8, 21, 16, 3);
  if (kind === "missile") art.roundRect(-13, -16, 33, 9, 4).roundRect(-13, 7, 33, 9, 4);
  if (kind === "beam") art.poly([0, -9, 27, 0, 0, 9]);
  art.fill(0xdfe3dc).stroke(OUTLINE).circle(0, 0, 11).fill(TOWERS[kind].color).stroke(OUTLINE);
  return units.addChild(art);
}

/** A disc that swells and fades, or with `from` a line. */
type Flash = { at: Vector; from?: Vector; radius: number; color: number; seconds: number };
let flashes: (Flash & { start: number })[] = [];
const flash = (look: Flash): unknown => flashes.push({ ...look, start: gunnery.world.time });

gunnery.on("fire", ({ position, data }) => flash({ at: position, radius: 9, color: TOWERS[data].color, seconds: 0.1 }));
gunnery.on("hit", ({ point, data }) => {
  flash({ at: point, radius: data === "missile" ? 26 : 8, color: TOWERS[data].color, seconds: 0.2 });
});
// A beam is over within its step, so it is drawn from where it ends.
gunnery.on("expire", ({ position: at, turret, data }) => {
  const { color } = TOWERS[data];
  if (data === "beam" && turret) flash({ at, from: turret.muzzle, radius: 5, color, seconds: 0.25 });
  if (data === "mortar") flash({ at, radius: turret?.shell.splash ?? 0, color, seconds: 0.45 });
});

function drawInk(): void {
  plinths.clear();
  ink.clear();
  for (const art of units.children) art.alpha = gunnery.bodyOf(art)?.targetable === false ? 0.3 : 1;
  for (const { position, health, data } of gunnery.bodies) {
    const share = health / data.fullHealth;
    if (share === 1) continue;
    const [x, y, radius] = [position.x, position.y, CREEPS[data.kind].size + 3];
    ink.moveTo(x + radius, y).arc(x, y, radius, 0, 2 * Math.PI * share);
    ink.stroke({ width: 2, color: share > 0.4 ? 0xb8f57c : 0xff4030 });
  }
  for (const { position, data } of towers()) {
    plinths.roundRect(position.x - 23, position.y - 23, 46, 46, 9);
    plinths.fill(0x5a6468).stroke(OUTLINE);
    for (let pip = 0; pip < data.level; pip++)
      ink.rect(position.x - 13 + 10 * pip, position.y + 20, 7, 6).fill(0xffd24a);
  }
  gunnery.world.shells.forEach(({ position: { x, y }, velocity, data }) => {
    const { color } = TOWERS[data];
    const tail = data === "missile" ? 0.07 : 0.025;
    if (data === "mortar") ink.circle(x + 8, y + 12, 6).fill({ color: 0, alpha: 0.3 });
    else ink.poly([x, y, x - velocity.x * tail, y - velocity.y * tail], false).stroke({ width: 3, color });
    if (data !== "gun") ink.circle(x, y, data === "mortar" ? 7 : 4).fill(data === "mortar" ? 0x22262a : 0xffffff);
  });
  flashes = flashes.filter(({ start, seconds }) => gunnery.world.time < start + seconds);
  for (const { at, from, radius, color, start, seconds } of flashes) {
    const alpha = Math.min(1 - (gunnery.world.time - start) / seconds, 1);
    if (from) ink.poly([from, at], false).stroke({ width: radius * alpha, color, alpha });
    else ink.circle(at.x, at.y, radius * (1 - 0.6 * alpha ** 2)).fill({ color, alpha: 0.8 * alpha });
  }
  const ring = selected ?? (hovered && (towerAt(hovered) ?? { position: hovered, range: rangeOf(choice, 1) }));
  if (!ring) return;
  const { x, y } = ring.position;
  ink
    .circle(x, y, ring.range)
    .roundRect(x - 27, y - 27, 54, 54, 11)
    .stroke({ width: 2, color: 0xffffff, alpha: 0.6 });
}
// #endregion drawing

// #region page
const byId = (id: string): HTMLButtonElement => document.getElementById(id) as HTMLButtonElement;
const KINDS = Object.keys(TOWERS) as TowerKind[];
let choice: TowerKind = "gun";
let selected: Tower | undefined;
let hovered: Vector | undefined;
let [speed, isPaused] = [1, false];

function write(element: Element | null, text: string | number): void {
  if (element && element.textContent !== `${text}`) element.textContent = `${text}`;
}

let noticeTimer = 0;
function say(text: string): void {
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

function drawPage(): void {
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
  save: () => attempt(save, "Not saved: the browser's storage is full or turned off."),
  load: () => attempt(load, "Not loaded: the saved game is damaged or cannot be read."),
  again: () => begin(newGame(), new World()),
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

/** On a tall screen the field stands on end. */
function fitField(): void {
  const { width, height } = app.screen;
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  field.position.set(width / 2, height / 2);
  field.rotation = height > width ? Math.PI / 2 : 0;
  field.scale = Math.min(long / WIDTH, short / HEIGHT);
}

const [stage, resolution] = [byId("stage"), Math.min(devicePixelRatio, 2)];
// Flat shapes need no WebGL, and without a graphics card a plain canvas is much the quicker.
export const ready = app
  .init({ preference: "canvas", background: 0x1c2c1a, autoDensity: true, resolution })
  .then(() => {
    stage.prepend(app.canvas);
    new ResizeObserver(() => {
      app.renderer.resize(stage.clientWidth, stage.clientHeight);
      fitField();
    }).observe(stage);
    app.ticker.add(({ elapsedMS }) => {
      if (!isOver()) gunnery.update(elapsedMS / 1000);
      drawInk();
      drawPage();
    });
    say("Tap the grass to build, and a tower to upgrade or sell it. Then send a wave.");
  });
// #endregion page
