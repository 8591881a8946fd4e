// The ground and the forces of the battle in battle.ts, made with nothing but arithmetic.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";

export const SHELLS = [
  { data: "plain", radius: 0.5 },
  { data: "fuse", fuse: 6, damage: 2 },
  { data: "pierce", pierce: 1, friendlyFire: false },
  { data: "bounce", bounce: 2, restitution: 0.8, gravityScale: 0 },
  { data: "grenade", bounce: Infinity, restitution: 0.1, radius: 1, splash: 20 },
  { data: "drag", drag: 0.002 },
];

export const vectorIn =
  (dimensions) =>
  (x, y, height = 0) =>
    dimensions === 2 ? { x, y } : { x, y: height, z: y };
export const rotationIn = (dimensions) => (turn) =>
  dimensions === 2 ? turn : { x: 0.05, y: (turn % 4) - 2, z: 0.02, w: 1 };
const ballIn = (dimensions) => (dimensions === 2 ? flat.circle : solid.sphere);

const HULL = [
  [18, 0],
  [6, 6],
  [-15, 6],
  [-10, 0],
  [-15, -6],
  [6, -6],
];

function hullIn(dimensions) {
  if (dimensions === 2) return flat.polygon(HULL.map(([x, y]) => ({ x, y })));
  const corners = [...HULL.flatMap(([x, z]) => [x, 0, z]), 0, 5, 0, 0, -5, 0];
  return solid.mesh(
    corners,
    HULL.flatMap((_, side) => [6, 7].flatMap((tip) => [side, (side + 1) % 6, tip])),
  );
}

function landIn(dimensions, random) {
  if (dimensions === 2) {
    const cells = Array.from({ length: 900 }, () => random.chance(0.03));
    const floor = Array.from({ length: 25 }, (_, index) => ({ x: 25 * index, y: 640 + random.around(4) }));
    return [flat.tiles({ columns: 30, rows: 30, tileWidth: 20, tileHeight: 20, solid: cells }), flat.polyline(floor)];
  }
  const corners = Array.from({ length: 256 }, (_, at) => [40 * (at % 16), random.between(-4, 12), 40 * (at >> 4)]);
  const squares = [...corners.keys()].filter((at) => at % 16 < 15 && at < 240);
  return [
    solid.mesh(
      corners.flat(),
      squares.flatMap((at) => [at, at + 16, at + 1, at + 1, at + 16, at + 17]),
    ),
    solid.plane(),
  ];
}

/** A ship's `data` holds its course, so that a loaded world can sail it on. */
export function launchShip(world, dimensions, random, index) {
  const [vector, ball] = [vectorIn(dimensions), ballIn(dimensions)];
  const data = {
    index,
    born: world.time,
    x: random.around(280),
    y: random.around(280),
    vx: random.around(25),
    vy: random.around(25),
  };
  const mount = world.addBody({
    shape: hullIn(dimensions),
    position: vector(data.x, data.y),
    team: index % 3,
    health: 25,
    data,
  });
  if (dimensions === 2) mount.mirrored = index % 4 === 3;
  const turret = world.addTurret({
    mount,
    position: vector(4, 0, 6),
    barrelLength: 8,
    barrels: [-1, 1],
    spread: 0.03,
    reload: 0.4,
    turnRate: 3,
    lead: index % 2 ? "learn" : true,
    lob: "auto",
    inheritVelocity: index % 3 === 0,
    shell: { speed: 300, lifetime: 3, ...SHELLS[index % SHELLS.length] },
    data: index,
  });
  world.addBody({ parent: turret, shape: ball(4), position: vector(-3, 0), health: 6 });
  world.addBody({ parent: mount, shape: ball(3), position: vector(-16, 0, 2), cover: true });
}

export function buildBattlefield(world, dimensions, random) {
  const [vector, ball] = [vectorIn(dimensions), ballIn(dimensions)];
  const anywhere = (height) => vector(random.around(250), random.around(250), height);
  for (const shape of landIn(dimensions, random))
    world.addBody({ shape, position: vector(-300, -300, -16), data: "land" });
  for (let house = 0; house < 8; house++) {
    const shape = (dimensions === 2 ? flat : solid).box(40, 25, 30);
    const oneWay = house < 2 ? vector(1, 0) : undefined;
    world.addBody({ shape, position: anywhere(), rotation: rotationIn(dimensions)(house), oneWay });
  }
  const stillGuns = [
    { shell: { data: "missile", speed: 120, lifetime: 4, homing: { turnRate: 2 }, body: { shape: ball(4) } } },
    { shell: { data: "mortar", speed: 200, airburst: true, overfly: true, splash: 25 }, minRange: 40 },
    { shell: { data: "beam", speed: Infinity }, range: 400 },
    { shell: { ...SHELLS[0], speed: 400 }, burst: { count: 4, interval: 0 }, spread: 0.05 },
  ];
  for (const [index, options] of [...stillGuns, ...stillGuns].entries()) {
    const position = anywhere(25);
    world.addTurret({ position, team: index >> 2, turnRate: 4, reload: 0.5, data: index, ...options });
    if (index === 0) world.addBody({ shape: ball(30), position, oneWay: true });
  }
  world.setAllied(1, 2);
  for (let index = 0; index < 9; index++) launchShip(world, dimensions, random, index);
}
