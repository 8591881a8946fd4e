// #region rules
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { type Body, box, capsule, plane, sphere, type Turret, type Vector } from "gunnery/3d";
import { createGunnery, type GunneryEvent, type GunOptions } from "gunnery/babylon";

/** The `data` of a body, and of a shell. */
type Surface = "concrete" | "wood" | "steel" | "leg" | "torso" | "head";
type Round = "bullet" | "grenade";
type Weapon = "rifle" | "thrower";
type Gun = Turret<Surface, Round>;
type Triple = [number, number, number];

/** # is a wall, = a low wall, and - and | are fences. The player starts at @, the sentry at T, and soldiers at x. */
const MAP = [
  "###################",
  "#x   #   x   #   x#",
  "#    #  ###  #    #",
  "#                 #",
  "#  --    T    --  #",
  "#                 #",
  "#  #   =   =   #  #",
  "#x #           # x#",
  "#  ##  |   |  ##  #",
  "#      | # |      #",
  "#                 #",
  "#  ==  --#--  ==  #",
  "#                 #",
  "#   #         #   #",
  "#   ##  = =  ##   #",
  "#        @        #",
  "###################",
];
const CELL = 2;
const WAVES: Weapon[][] = [
  ["rifle", "rifle", "rifle"],
  ["rifle", "thrower", "rifle", "rifle", "rifle", "rifle"],
  ["rifle", "thrower", "rifle", "rifle", "thrower", "rifle", "rifle", "thrower", "rifle"],
];
const MOST_SOLDIERS = 5;
const DAMAGE_FACTORS: Partial<Record<Surface, number>> = { head: 4, leg: 0.7 };
/** The layer of all that stops a walker. */
const WALLS = 2;

const BULLET = { data: "bullet", gravityScale: 0, lifetime: 1.5, friendlyFire: false } as const;
const GRENADE = {
  ...({ data: "grenade", radius: 0.09, lifetime: 2.4, splash: 5.5, friendlyFire: false } as const),
  ...{ speed: 16, minSpeed: 4, bounce: Infinity, restitution: 0.3, friction: 2 },
};

const GUNS = {
  carbine: {
    shell: { ...BULLET, speed: 220, damage: 26 },
    ...{ reload: 0.13, magazine: { size: 15, reload: 1.4 }, spread: 0.006, turnRate: Infinity, barrelLength: 0.6 },
  },
  hand: {
    shell: { ...GRENADE, damage: 220, lifetime: 2 },
    ...{ reload: 0.8, magazine: { size: 3, reload: Infinity }, turnRate: Infinity },
  },
  rifle: {
    shell: { ...BULLET, speed: 45, damage: 5 },
    ...{ reload: 0.2, magazine: { size: 5, reload: 2.2 }, windUp: 0.8, spread: 0.05, range: 22, turnRate: 5 },
    barrelLength: 0.8,
  },
  thrower: {
    shell: { ...GRENADE, damage: 55 },
    ...{ indirect: true, lob: "auto", lead: false, reload: 5, windUp: 1, range: 20, turnRate: 5 },
  },
  sentry: {
    shell: { ...BULLET, speed: 60, damage: 3 },
    ...{ reload: 0.07, magazine: { size: 25, reload: 3 }, windUp: 1.3, spread: 0.035, range: 23, turnRate: 1.2 },
    barrelLength: 1.5,
  },
} satisfies Record<string, GunOptions<Surface, Round>>;

const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const canvas = element<HTMLCanvasElement>("view");
const engine = new Engine(canvas, true);
export const scene = new Scene(engine);
export const gunnery = createGunnery<Surface, Round>(scene, { gravity: { x: 0, y: -9.8, z: 0 } });
const { world } = gunnery;

// Guns foresee these rules, so soldiers know that a fence is no cover.
world.resolveHit = ({ body, data, damage, cause }) => {
  if (cause !== "hit" || data !== "bullet") return undefined;
  if (body.data === "wood") return { outcome: "pierce" };
  return { damage: damage * (DAMAGE_FACTORS[body.data] ?? 1) };
};
// #endregion rules

// #region yard
const SKY = Color3.FromHexString("#a9c6dd");
Object.assign(scene, { clearColor: SKY.toColor4(), fogColor: SKY, fogMode: Scene.FOGMODE_EXP2, fogDensity: 0.011 });
Object.assign(new HemisphericLight("sky", Vector3.Up()), { intensity: 0.7, groundColor: new Color3(0.5, 0.42, 0.36) });
const sun = new DirectionalLight("sun", new Vector3(-0.55, -0.75, 0.4));
Object.assign(sun, { diffuse: new Color3(0.75, 0.66, 0.5), autoCalcShadowZBounds: true });
const shadows = Object.assign(new ShadowGenerator(2048, sun), { usePercentageCloserFiltering: true, bias: 0.003 });

const paints = new Map<string, StandardMaterial>();

function paint(color: string): StandardMaterial {
  const material = paints.get(color) ?? new StandardMaterial(color);
  paints.set(color, material);
  return Object.assign(material, { diffuseColor: Color3.FromHexString(color), specularColor: Color3.Black() });
}

/** A material of speckled slabs, so that the eye can judge distance. */
function slabs(color: string, repeats: number): StandardMaterial {
  const texture = new DynamicTexture(color, 128, scene, true);
  const context = texture.getContext();
  for (let speck = 0; speck < 32 * 32; speck++) {
    const [x, y] = [speck % 32, speck >> 5];
    context.fillStyle = `hsl(0 0% ${(x === 0 || y % 16 === 0 ? 78 : 93) + 7 * Math.random()}%)`;
    context.fillRect(4 * x, 4 * y, 4, 4);
  }
  texture.update();
  const tiling = { uScale: repeats, vScale: repeats, wrapU: 1, wrapV: 1 };
  return Object.assign(paint(color), { diffuseTexture: Object.assign(texture, tiling) });
}

function place<Node extends TransformNode>(node: Node, at: Triple, parent: TransformNode | null = null): Node {
  node.position.set(...at);
  return Object.assign(node, { parent });
}

function draw(mesh: Mesh, color: string, at: Triple, parent?: TransformNode): Mesh {
  shadows.addShadowCaster(mesh);
  return place(Object.assign(mesh, { material: paint(color), receiveShadows: true }), at, parent);
}

const group = (at: Triple, parent?: TransformNode): TransformNode => place(new TransformNode(""), at, parent);
const block = ([width, height, depth]: Triple, color: string, at: Triple, parent?: TransformNode): Mesh =>
  draw(CreateBox("", { width, height, depth, wrap: true }), color, at, parent);

const COLUMNS = MAP[0].length;
const cells = [...MAP.join("")];
const cellsOf = (letters: string): number[] => [...cells.keys()].filter((cell) => letters.includes(cells[cell]));
const centreOf = (cell: number, y = 0): Triple => [CELL * (cell % COLUMNS), y, -CELL * Math.floor(cell / COLUMNS)];
const cellAt = ({ x, z }: Vector): number => Math.round(x / CELL) + COLUMNS * Math.round(-z / CELL);

const ground = Object.assign(CreateGround("", { width: 80, height: 80 }), { receiveShadows: true });
place(ground, [17, 0, -17]).material = slabs("#b9a47e", 20);
gunnery.addBody(ground, { shape: plane(), data: "concrete" });
slabs("#b4b2aa", 1);

for (const cell of cellsOf("#=T")) {
  const size: Triple = [CELL, cells[cell] === "#" ? 3 : 1, CELL];
  const wall = block(size, "#b4b2aa", centreOf(cell, size[1] / 2));
  gunnery.addBody(wall, { shape: box(...size), layer: WALLS, data: "concrete" });
}

for (const cell of cellsOf("-|")) {
  const planks = [-0.8, -0.4, 0, 0.4, 0.8].map((x) =>
    block([0.35, 2.2 - 0.1 * Math.random(), 0.06], "#a8703c", [x, 0, 0]),
  );
  const rails = [-0.6, 0.7].map((y) => block([CELL, 0.12, 0.1], "#a8703c", [0, y, 0]));
  const fence = draw(Mesh.MergeMeshes([...planks, ...rails]) as Mesh, "#a8703c", centreOf(cell, 1.1));
  fence.rotation.y = cells[cell] === "|" ? Math.PI / 2 : 0;
  gunnery.addBody(fence, { shape: box(CELL, 2.2, 0.1), layer: WALLS, health: 150, data: "wood" });
}

/** Moves a walker, and pushes it back out of any wall that it then touches. */
function walk({ position }: TransformNode, step: Vector3): void {
  const radius = 0.45;
  position.addInPlace(step);
  for (const { point, distance } of world.overlap({
    position: { x: position.x, y: 0.5, z: position.z },
    radius,
    mask: WALLS,
  })) {
    const away = new Vector3(position.x - point.x, 0, position.z - point.z).normalize();
    position.addInPlace(away.scaleInPlace(radius - distance));
  }
}
// #endregion yard

// #region fighters
const feet = group(centreOf(cells.indexOf("@")));
const head = group([0, 1.65, 0], feet);
const camera = Object.assign(new FreeCamera("", Vector3.Zero()), { parent: head, minZ: 0.05, fov: 1 });

/** A gun whose barrel points along +z. `sizes` and `places` are those of the boxes that it is made of. */
function gunModel(
  at: Triple,
  parent: TransformNode,
  boxes: [size: Triple, place: Triple][],
): Record<"turret" | "barrel", TransformNode> {
  const turret = group(at, parent);
  const barrel = group([0, 0, 0], turret);
  for (const [size, centre] of boxes) block(size, "#3a3f45", centre, barrel);
  return { turret, barrel };
}

const RIFLE: [Triple, Triple][] = [
  [
    [0.05, 0.08, 0.42],
    [0, -0.01, 0.1],
  ],
  [
    [0.025, 0.025, 0.4],
    [0, 0, 0.45],
  ],
  [
    [0.035, 0.16, 0.07],
    [0, -0.11, 0.2],
  ],
  [
    [0.008, 0.04, 0.015],
    [0, 0.03, 0.6],
  ],
];

/** The root has no shape of its own. A hit on any of its parts comes off its health. */
const addFighter = (root: TransformNode, team: string, health: number): Body<Surface> =>
  gunnery.addBody(root, { team, health, data: "torso", filter: () => false });

const chest = group([0, 0.95, 0], feet);
const held = gunModel([0.2, -0.19, 0.3], head, RIFLE);
const self = addFighter(feet, "player", 100);
gunnery.addBody(chest, { shape: capsule(0.3, 1.1), data: "torso" });
const carbine = gunnery.addTurret(held, { ...GUNS.carbine, forward: "+z" });
const hand = gunnery.addTurret({ turret: group([-0.3, 0, 0.5], head) }, { ...GUNS.hand, forward: "+z" });
export const player = { feet, head, body: self, carbine, hand, hurtAt: 0 };

interface Enemy {
  readonly root: TransformNode;
  readonly body: Body<Surface>;
  readonly gun: Gun;
  /** The sentry has none. */
  readonly hips: TransformNode[];
  readonly phase: number;
}

export const enemies = new Set<Enemy>();

/** Draws a capsule on a bone, and makes the same capsule its hitbox. */
function limb(data: Surface, [radius, length]: [number, number], color: string, bone: TransformNode): void {
  draw(CreateCapsule("", { radius, height: length + 2 * radius }), color, [0, 0, 0], bone);
  gunnery.addBody(bone, { shape: capsule(radius, length), data });
}

export function addSoldier(cell: number, weapon: Weapon): Enemy {
  const root = group(centreOf(cell));
  const uniform = weapon === "rifle" ? "#b23a2e" : "#7a3fb0";
  const hips = [-0.13, 0.13].map((x) => group([x, 0.85, 0], root));
  const body = addFighter(root, "enemy", 100);
  limb("torso", [0.26, 0.3], uniform, group([0, 1.15, 0], root));
  for (const hip of hips) limb("leg", [0.11, 0.62], "#33302e", group([0, -0.42, 0], hip));
  for (const side of [-1, 1]) {
    const arm = group([0.12 + 0.2 * side, 1.26, 0.22], root);
    arm.rotation.set(1.75, side < 0 ? 0.8 : 0, 0);
    limb("torso", [0.075, 0.42], uniform, arm);
  }
  const face = draw(CreateSphere("", { diameter: 0.34, segments: 6 }), "#e8b890", [0, 1.7, 0], root);
  draw(CreateSphere("", { diameter: 0.39, segments: 6, slice: 0.5 }), uniform, [0, 0.03, 0], face);
  block([0.24, 0.06, 0.1], "#15171a", [0, 0, 0.13], face);
  gunnery.addBody(face, { shape: sphere(0.19), data: "head" });
  const model = gunModel(
    [0.3, 1.35, 0.15],
    root,
    weapon === "rifle"
      ? RIFLE
      : [
          [
            [0.14, 0.14, 0.5],
            [0, 0, 0.1],
          ],
        ],
  );
  const gun = gunnery.addTurret(model, { ...GUNS[weapon], forward: "+z" });
  const soldier = { root, body, gun, hips, phase: 7 * Math.random() };
  enemies.add(soldier);
  return soldier;
}

function addSentry(cell: number): Gun {
  const root = group(centreOf(cell, 1));
  block([0.5, 0.6, 0.5], "#3a3f45", [0, 0.3, 0], root);
  const model = gunModel(
    [0, 0.9, 0],
    root,
    [-0.12, 0.12].map((x) => [
      [0.09, 0.09, 1.3],
      [x, 0, 0.85],
    ]),
  );
  block([0.9, 0.6, 0.9], "#d9a521", [0, 0, 0], model.turret);
  model.turret.rotation.y = Math.PI;
  // Its shape is its triangles, and the adapter follows those that turn.
  const body = gunnery.addBody(root, { team: "enemy", health: 600, data: "steel" });
  const gun = gunnery.addTurret(model, { ...GUNS.sentry, barrels: [-0.12, 0.12] });
  enemies.add({ root, body, gun, hips: [], phase: 0 });
  return gun;
}

const sentry = addSentry(cells.indexOf("T"));

/** For each cell, the next one on the shortest way to the player. */
function findRoutes(): Map<number, number> {
  const start = cellAt(feet.position);
  const routes = new Map([[start, start]]);
  for (const cell of routes.keys()) {
    for (const next of [cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS]) {
      if (" x@".includes(cells[next]) && !routes.has(next)) routes.set(next, cell);
    }
  }
  return routes;
}

/** A soldier advances until its gun has a shot, and then steps from side to side. */
function moveSoldier({ root, gun, hips, phase }: Enemy, routes: Map<number, number>, seconds: number): void {
  const toPlayer = feet.position.subtract(root.position);
  const next = routes.get(cellAt(root.position));
  const advances = next !== undefined && !gun.aimPoint && toPlayer.length() > 3;
  const velocity = advances
    ? new Vector3(...centreOf(next)).subtract(root.position).normalize().scale(3)
    : Vector3.Up()
        .cross(toPlayer)
        .normalize()
        .scale(1.3 * Math.sin(1.5 * world.time + phase));
  for (const other of enemies) {
    const gap = root.position.subtract(other.root.position);
    if (other.hips.length > 0 && gap.length() < 1.2) velocity.addInPlace(gap.scale(3));
  }
  walk(root, velocity.scale(seconds));
  root.rotation.y = Math.atan2(toPlayer.x, toPlayer.z);
  const stride = 0.2 * Math.min(velocity.length(), 3) * Math.sin(10 * world.time + phase);
  for (const [side, hip] of hips.entries()) hip.rotation.x = side ? stride : -stride;
}
// #endregion fighters

// #region effects
const MOST_SPECKS = 800;
const specks = Object.assign(CreateSphere("", { diameter: 1, segments: 3 }), { alwaysSelectAsActiveMesh: true });
specks.material = Object.assign(new StandardMaterial(""), { disableLighting: true, emissiveColor: Color3.White() });
const [matrices, colors] = [16, 4].map((size) => new Float32Array(size * MOST_SPECKS));
specks.thinInstanceSetBuffer("matrix", matrices, 16, false);
specks.thinInstanceSetBuffer("color", colors, 4, false);
gunnery.drawShells = false;

let debris: { at: Vector3; velocity: Vector3; size: number; color: string; ends: number }[] = [];
let fallen: { root: TransformNode; at: number }[] = [];
const vector3 = ({ x, y, z }: Vector): Vector3 => new Vector3(x, y, z);

function burst(at: Vector, color: string, count: number, speed: number, size: number): void {
  for (let piece = 0; piece < count; piece++) {
    const velocity = Vector3.Random(-speed, speed).addInPlaceFromFloats(0, speed / 2, 0);
    debris.push({ at: vector3(at), velocity, size, color, ends: world.time + 0.2 + 0.4 * Math.random() });
  }
}

function moveEffects(seconds: number): void {
  debris = debris.filter(({ ends }) => ends > world.time);
  for (const { at, velocity } of debris)
    at.addInPlace(velocity.addInPlaceFromFloats(0, -9.8 * seconds, 0).scale(seconds));
  for (const { root, at } of fallen) {
    root.rotation.x = -Math.min(1.5, 9 * (world.time - at) ** 2);
    if (world.time > at + 4) root.dispose();
  }
  fallen = fallen.filter(({ root }) => !root.isDisposed());
}

/** Draws the shells, the debris and the sentry's warning light as thin instances of one ball. */
function drawSpecks(): void {
  let count = 0;
  const add = (at: Vector3, color: string, size: number, streak = Vector3.Zero()): void => {
    if (count === MOST_SPECKS) return;
    const turn = Quaternion.FromEulerAngles(
      -Math.atan2(streak.y, Math.hypot(streak.x, streak.z)),
      Math.atan2(streak.x, streak.z),
      0,
    );
    Matrix.Compose(new Vector3(size, size, size + streak.length()), turn, at.add(streak.scale(0.5))).copyToArray(
      matrices,
      16 * count,
    );
    Color3.FromHexString(color)
      .toColor4()
      .toArray(colors, 4 * count++);
  };
  world.shells.forEach(({ position, velocity, data, age }) => {
    if (data === "grenade") add(vector3(position), age % 0.3 < 0.15 ? "#ff2a1a" : "#20241c", 0.22);
    else add(vector3(position), "#fff0a0", 0.035, vector3(velocity).scale(-Math.min(age, 0.025)));
  });
  for (const { at, color, size, ends } of debris) add(at, color, size * Math.min(1, 4 * (ends - world.time)));
  if (sentry.status === "winding-up" && !sentry.removed) {
    add(vector3(sentry.muzzle), "#ff2a1a", 0.05, vector3(sentry.direction).scale(sentry.range));
  }
  specks.setEnabled(count > 0);
  specks.thinInstanceCount = Math.max(count, 1);
  for (const buffer of ["matrix", "color"]) specks.thinInstanceBufferUpdated(buffer);
}

let audio: AudioContext | undefined;

/** A burst of noise, which is quieter from further away. */
function bang(at: Vector, pitch: number, seconds: number): void {
  if (!audio) return;
  const buffer = audio.createBuffer(1, seconds * audio.sampleRate, audio.sampleRate);
  const volume = 2 / (5 + Vector3.Distance(vector3(at), feet.position));
  const samples = buffer.getChannelData(0);
  samples.set(samples.map((_, index) => volume * (2 * Math.random() - 1) * (1 - index / samples.length) ** 3));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new BiquadFilterNode(audio, { frequency: pitch })).connect(audio.destination);
  source.start();
}

function flash(id: string, style: Partial<CSSStyleDeclaration>, milliseconds: number): void {
  Object.assign(element(id).style, style);
  element(id).animate({ opacity: [1, 0] }, milliseconds);
}
// #endregion effects

// #region battle
const CHIPS = {
  concrete: "#dcd8cc",
  wood: "#7a4a22",
  steel: "#ffe27a",
  leg: "#8c1d14",
  torso: "#8c1d14",
  head: "#8c1d14",
};
export const battle = { wave: 0, nextArrival: 0.5, headShots: 0, isOver: false, notice: "", noticeEnds: 0 };

function announce(notice: string): void {
  Object.assign(battle, { notice, noticeEnds: world.time + 2 });
}

/** The part of a hit that a body in reach of a splash has too. */
type Blow = Pick<
  Extract<GunneryEvent<Surface, Round>, { type: "hit" }>,
  "body" | "object" | "point" | "damage" | "killed"
>;

function takeBlow({ body, object, point, damage, killed }: Blow, from: Vector, isPlayers: boolean): void {
  if (body.root === player.body) {
    if (damage === 0) return;
    const bearing = Math.atan2(from.x - feet.position.x, from.z - feet.position.z) - feet.rotation.y;
    flash("wound", { rotate: `${bearing}rad` }, 900);
    player.hurtAt = world.time;
    if (killed) end("You are down");
    return;
  }
  const enemy = [...enemies].find((one) => one.body === body.root);
  if (enemy && isPlayers) flash("marker", { color: killed ? "var(--bad)" : "white" }, 350);
  if (!killed) return;
  if (body.data === "head") announce(`Head shot ${++battle.headShots}`);
  burst(point, CHIPS[body.data], 25, 3, 0.14);
  if (enemy) {
    enemies.delete(enemy);
    enemy.body.remove();
    fallen.push({ root: enemy.root, at: world.time });
  } else if (object) {
    cells[cellAt(object.position)] = " ";
    object.dispose();
  }
}

function onShellEvent(event: Exclude<GunneryEvent<Surface, Round>, { type: "fire" }>): void {
  const isPlayers = event.team === "player";
  if (event.type === "hit" && event.data === "bullet" && event.body.root !== player.body) {
    burst(event.point, CHIPS[event.body.data], 5, 1.5, 0.06);
  }
  if (event.type === "hit") takeBlow(event, event.owner?.position ?? event.position, isPlayers);
  if (!event.splash) return;
  for (const color of ["#fff3b0", "#ff9a2a", "#4a423c"]) burst(event.position, color, 14, 6, 0.8);
  bang(event.position, 350, 0.9);
  for (const blow of event.splash) takeBlow(blow, event.position, isPlayers);
}

gunnery.on("hit", onShellEvent);
gunnery.on("expire", onShellEvent);
gunnery.on("fire", ({ position, data, turret }) => {
  if (data !== "bullet") return;
  bang(position, turret === carbine ? 2600 : 1500, 0.14);
  debris.push({
    at: vector3(position),
    velocity: Vector3.Zero(),
    size: turret === carbine ? 0.6 : 2,
    color: "#ffd86b",
    ends: world.time + 0.05,
  });
  if (turret !== carbine) return;
  head.rotation.x -= 0.008;
  held.turret.position.z -= 0.05;
});

/** The soldiers of this wave who have yet to come in. */
const reserves: Weapon[] = [];

function runWaves(): void {
  const soldiers = [...enemies].filter(({ hips }) => hips.length > 0).length;
  if (reserves.length === 0 && soldiers > 0) battle.nextArrival = world.time + 4;
  if (world.time < battle.nextArrival || soldiers === MOST_SOLDIERS) return;
  const weapon = reserves.shift();
  if (weapon) {
    const distanceTo = (cell: number): number => Vector3.Distance(new Vector3(...centreOf(cell)), feet.position);
    const gates = cellsOf("x").filter((cell) => distanceTo(cell) > 14);
    addSoldier(gates[Math.floor(gates.length * Math.random())], weapon);
    battle.nextArrival = world.time + 1.5;
  } else if (battle.wave < WAVES.length) {
    reserves.push(...WAVES[battle.wave]);
    hand.ammo = GUNS.hand.magazine.size;
    announce(`Wave ${++battle.wave}`);
  } else if (enemies.size > 0) announce("Now destroy the sentry gun");
  else end("The yard is yours");
}

gunnery.on("beforeStep", (seconds) => {
  movePlayer(seconds);
  const routes = findRoutes();
  for (const enemy of enemies) if (enemy.hips.length > 0) moveSoldier(enemy, routes, seconds);
  moveEffects(seconds);
  runWaves();
  if (world.time > player.hurtAt + 3) player.body.health = Math.min(100, player.body.health + 20 * seconds);
});
// #endregion battle

// #region controls
const keys = new Set<string>();
const stick = { x: 0, y: 0 };

function movePlayer(seconds: number): void {
  const axis = (more: string, less: string): number => Number(keys.has(more)) - Number(keys.has(less));
  look(2.2 * seconds * axis("ArrowRight", "ArrowLeft"), 1.2 * seconds * axis("ArrowDown", "ArrowUp"));
  const wish = new Vector3(axis("KeyD", "KeyA") + stick.x, 0, axis("KeyW", "KeyS") - stick.y);
  const step = wish.scale((5 * seconds) / Math.max(1, wish.length()));
  // Short steps cannot cross a fence, however slow the frame.
  const pieces = Math.ceil(step.length() / 0.2);
  step.applyRotationQuaternionInPlace(Quaternion.FromEulerAngles(0, feet.rotation.y, 0));
  for (let piece = 0; piece < pieces; piece++) walk(feet, step.scale(1 / pieces));

  // The guns are beside the eye, so they aim at whatever is under the sight.
  const from = Vector3.TransformCoordinates(Vector3.Zero(), head.computeWorldMatrix(true));
  const along = (distance: number): Vector3 => from.add(head.forward.scale(distance));
  const distance = 60 * (world.cast({ from, to: along(60), ignore: player.body })?.fraction ?? 1);
  carbine.aimAt(along(Math.max(distance, 5)));
  hand.aimAt(along(Math.min(Math.max(0.85 * distance, 3), 18)));
  const rest = new Vector3(0.2, carbine.ammo === 0 ? -0.45 : -0.19, 0.3);
  Vector3.LerpToRef(rest, held.turret.position, Math.exp(-14 * seconds), held.turret.position);
}

function look(right: number, down: number): void {
  if (gunnery.timeScale === 0) return;
  feet.rotation.y += right;
  head.rotation.x = Math.max(-1.3, Math.min(1.3, head.rotation.x + down));
}

function pullTrigger(isDown: boolean): void {
  carbine.trigger = isDown;
  // A click can start and end between two frames.
  if (isDown) carbine.fireOnce();
}

function showMenu(title: string, advice: string, button: string): void {
  gunnery.timeScale = 0;
  carbine.trigger = false;
  keys.clear();
  document.exitPointerLock?.();
  for (const [id, text] of Object.entries({ title, advice, play: button })) element(id).textContent = text;
  element("menu").hidden = false;
  element("play").focus();
}

function pause(): void {
  if (gunnery.timeScale > 0) showMenu("Paused", "Your health comes back when you are out of fire.", "Resume");
}

function end(title: string): void {
  battle.isOver = true;
  showMenu(
    title,
    `Wave ${battle.wave}, ${Math.round(world.time)} seconds, head shots: ${battle.headShots}.`,
    "Play again",
  );
}

function play(): void {
  gunnery.timeScale = 1;
  element("menu").hidden = true;
  audio ??= new AudioContext();
  // A browser refuses for a moment after Escape. A click on the view then asks again.
  if (matchMedia("(pointer: fine)").matches) canvas.requestPointerLock()?.catch(() => {});
}

element("play").onclick = (): void => (battle.isOver ? location.reload() : play());
element("pause").onclick = pause;
element("throw").onpointerdown = (): void => hand.fireOnce();
element("fire").onpointerdown = (): void => pullTrigger(true);
element("fire").onpointerup = element("fire").onpointercancel = (): void => pullTrigger(false);
addEventListener("blur", pause);
addEventListener("resize", () => engine.resize());
document.addEventListener("pointerlockchange", () => document.pointerLockElement || pause());
addEventListener("keyup", ({ code }) => (code === "KeyF" ? pullTrigger(false) : keys.delete(code)));
addEventListener("keydown", ({ code, repeat }) => {
  if (repeat) return;
  if (gunnery.timeScale === 0) return code === "KeyP" && !battle.isOver ? play() : undefined;
  if (code === "KeyP" || code === "Escape") pause();
  else if (code === "KeyF") pullTrigger(true);
  else if (code === "KeyG") hand.fireOnce();
  else if (code === "KeyR" && carbine.ammo > 0 && carbine.ammo < GUNS.carbine.magazine.size) carbine.ammo = 0;
  else keys.add(code);
});

/** Where each finger went down, and where it last was. */
const fingers = new Map<number, { start: PointerEvent; last: PointerEvent }>();
const isStick = ({ clientX }: PointerEvent): boolean => clientX < innerWidth / 2;

canvas.onpointerdown = (event): void => {
  if (event.pointerType !== "mouse") fingers.set(event.pointerId, { start: event, last: event });
  else if (!document.pointerLockElement) play();
  else if (event.button === 0) pullTrigger(true);
};
canvas.onpointermove = (event): void => {
  const finger = fingers.get(event.pointerId);
  if (document.pointerLockElement) look(0.0022 * event.movementX, 0.0022 * event.movementY);
  if (!finger) return;
  const { start, last } = finger;
  if (isStick(start))
    Object.assign(stick, { x: (event.clientX - start.clientX) / 50, y: (event.clientY - start.clientY) / 50 });
  else look(0.005 * (event.clientX - last.clientX), 0.005 * (event.clientY - last.clientY));
  finger.last = event;
};
canvas.onpointerup = canvas.onpointercancel = ({ pointerId }): void => {
  const finger = fingers.get(pointerId);
  fingers.delete(pointerId);
  if (!finger) pullTrigger(false);
  else if (isStick(finger.start)) Object.assign(stick, { x: 0, y: 0 });
};

function showReadings(): void {
  let notice = world.time < battle.noticeEnds ? battle.notice : "";
  world.shells.forEach(({ position, data, team }) => {
    const isNear = Vector3.Distance(vector3(position), feet.position) < GRENADE.splash;
    if (data === "grenade" && team === "enemy" && isNear) notice = "Grenade! Move!";
  });
  element<HTMLMeterElement>("health").value = player.body.health;
  const rounds = carbine.ammo || "…";
  const readings = {
    notice,
    rounds,
    grenades: hand.ammo,
    wave: `${Math.max(battle.wave, 1)}/${WAVES.length}`,
    enemies: enemies.size + reserves.length,
  };
  for (const [id, value] of Object.entries(readings)) element(id).textContent = String(value);
}

// The world steps inside `scene.render`, before the camera draws.
gunnery.timeScale = 0;
scene.activeCamera = camera;
scene.onBeforeCameraRenderObservable.add(drawSpecks);
scene.onAfterRenderObservable.add(showReadings);
engine.runRenderLoop(() => scene.render());
// #endregion controls
