// Seeded random mixes of every option, shape and kind of part, in an army and in a tower defence, in 2D and 3D.
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { seeded } from "../../test/support/random.js";
import { countHits, STEP, type Step } from "../timing.js";
import { army, HEIGHTS, type Unit } from "./battles.js";

type Random = ReturnType<typeof seeded>;
type Options = Record<string, unknown>;

export interface Mix {
  readonly dimensions: 2 | 3;
  readonly scene: "army" | "towers";
  /** Names from `FEATURES`. */
  readonly features: readonly string[];
}

interface Feature {
  readonly gun?: Options;
  readonly shell?: Options;
  readonly gravity?: boolean;
  /** It cannot go with these. */
  readonly clashes?: readonly string[];
}

const FLIGHTS = ["drag", "thrust", "curve", "homing", "chosen power", "airburst", "overfly", "shell body"];

const FEATURES: Record<string, Feature> = {
  gravity: { gravity: true },
  lob: { gravity: true, gun: { lob: true }, clashes: ["auto lob"] },
  "auto lob": { gravity: true, gun: { lob: "auto" } },
  drag: { gravity: true, shell: { drag: 0.0005 } },
  homing: { shell: { homing: { turnRate: 3 } }, clashes: ["airburst", "overfly"] },
  beam: { shell: { speed: Infinity }, gun: { range: 3000 }, clashes: FLIGHTS },
  splash: { shell: { splash: 40 } },
  fuse: { shell: { fuse: 12, radius: 1 } },
  pierce: { shell: { pierce: 2 } },
  bounce: { shell: { bounce: 2 } },
  airburst: { shell: { airburst: true, splash: 30 } },
  overfly: { shell: { overfly: true } },
  "shell body": {},
  "no friendly fire": { shell: { friendlyFire: false } },
  spread: { gun: { spread: 0.03 } },
  pellets: { gun: { spread: 0.1, burst: { count: 8, interval: 0 } } },
  barrels: { gun: { barrels: [-4, 4] } },
  arc: { gun: { arc: { from: -2, to: 2 } } },
  learn: { gun: { lead: "learn" } },
  "inherited velocity": { gun: { inheritVelocity: true } },
  priority: { gun: { priority: (body: flat.Body) => -Math.abs(body.position.x) } },
  armour: {},
  "turret box": {},
  "detailed hull": { clashes: ["capsule"] },
  "detailed parts": {},
  thrust: { shell: { speed: 400, thrust: { acceleration: 1000, maxSpeed: 1200 } } },
  curve: { shell: { curve: 0.3 } },
  "chosen power": { gravity: true, shell: { minSpeed: 200 } },
  indirect: { gun: { indirect: true }, shell: { bounce: 1 } },
  rehit: { shell: { pierce: 3, rehit: 0.2 } },
  retarget: {
    shell: { homing: { turnRate: 3, retarget: true } },
    clashes: ["airburst", "overfly", "beam"],
  },
  magazine: { gun: { reload: 0.5, magazine: { size: 3, reload: 2 } } },
  "wind-up": { gun: { windUp: 0.3 } },
  reckless: { gun: { spareAllies: false } },
  capsule: {},
};

export const nameOf = ({ dimensions, scene, features }: Mix): string =>
  `${dimensions}D ${scene}: ${features.join(", ") || "plain"}`;

/** The inverse of `nameOf`. */
export function mixNamed(name: string): Mix | undefined {
  const [, dimensions, scene, list] = /^([23])D (army|towers): (.*)$/.exec(name) ?? [];
  if (!list) return undefined;
  return { dimensions: Number(dimensions), scene, features: list === "plain" ? [] : list.split(", ") } as Mix;
}

/** So many mixes of two to four features. The features are dealt from a shuffled pack, so that every one comes up. */
export function drawMixes(seed: number, count: number): Mix[] {
  const random = seeded(seed);
  const clash = (a: string, b: string): boolean =>
    a === b || !!(FEATURES[a].clashes?.includes(b) || FEATURES[b].clashes?.includes(a));
  let pack: string[] = [];
  return Array.from({ length: count }, (_, index) => {
    const features: string[] = [];
    for (const size = random.whole(2, 4); features.length < size; ) {
      const fits = (name: string): boolean => !features.some((other) => clash(name, other));
      if (!pack.some(fits)) pack = Object.keys(FEATURES);
      features.push(...pack.splice(pack.indexOf(random.pick(pack.filter(fits))), 1));
    }
    return { dimensions: index % 2 ? 3 : 2, scene: index % 4 === 3 || index % 8 === 6 ? "towers" : "army", features };
  });
}

/** Half as many towers as a side of the army has tanks, in a grid, and ten creeps for each that walk between the rows. */
function towers(perSide: number, random: Random): Unit[] {
  const count = perSide / 2;
  const columns = Math.ceil(Math.sqrt(count));
  const side = 300 * columns;
  const still = { corners: [], angle: 0, vx: 0, vy: 0, spin: 0 };
  const posts = Array.from({ length: count }, (_, index): Unit => {
    const [x, y] = [300 * (index % columns), 300 * Math.floor(index / columns)];
    return { ...still, size: [40, 24], x, y, team: "red", armed: true };
  });
  const creeps = Array.from({ length: 10 * count }, (): Unit => {
    const y = 300 * random.whole(0, columns - 1) + 150 + random.around(30);
    return { ...still, size: [20, 20], x: random.between(-200, side - 200), y, vx: 40, team: "blue" };
  });
  return [...posts, ...creeps];
}

/** A concave outline of 48 points, or a closed mesh of 512 triangles, that about fills a box. */
function detailed(dimensions: 2 | 3, [length, height, width]: readonly number[]): object {
  const bulge = (index: number): number => (index % 2 ? 0.5 : 0.42);
  if (dimensions === 2) {
    const angleOf = (index: number): number => (2 * Math.PI * index) / 48;
    return flat.polygon(
      Array.from({ length: 48 }, (_, at) => ({
        x: length * bulge(at) * Math.cos(angleOf(at)),
        y: width * bulge(at) * Math.sin(angleOf(at)),
      })),
    );
  }
  const corner = (ring: number, sector: number): number[] => {
    const [down, round] = [(Math.PI * ring) / 16, (2 * Math.PI * (sector % 16)) / 16];
    const level = ring % 16 === 0 ? 0 : bulge(sector) * Math.sqrt(Math.sin(down));
    return [length * level * Math.cos(round), (height / 2) * Math.cos(down), width * level * Math.sin(round)];
  };
  const quad = (_: unknown, index: number): number[] => {
    const [ring, sector] = [index >> 4, index & 15];
    const [a, b, c, d] = [
      corner(ring, sector),
      corner(ring + 1, sector),
      corner(ring + 1, sector + 1),
      corner(ring, sector + 1),
    ];
    return [a, b, c, a, c, d].flat();
  };
  return solid.mesh(Array.from({ length: 256 }, quad).flat());
}

/** The scene of a mix, with so many tanks a side. In 2D gravity runs along y, and in 3D the units stand on the ground. */
export function stageMix({ dimensions, scene, features }: Mix, perSide: number): Step {
  const has = (name: string): boolean => features.includes(name);
  const isFlat = dimensions === 2;
  // The two dimensions take the same calls, so the scene is written once against the types of 3D.
  const library = (isFlat ? flat : solid) as typeof solid;
  const vector = (x: number, height: number, y: number): solid.Vector =>
    isFlat ? { x, y, z: 0 } : { x, y: height, z: y };
  const shapes = new Map<string, solid.Shape>();
  const shapeOf = (size: readonly number[], isDetailed: boolean): solid.Shape => {
    const [length, height, width] = size;
    const key = `${size} ${isDetailed}`;
    const make = (): object =>
      isDetailed ? detailed(dimensions, size) : library.box(length, isFlat ? width : height, width);
    return shapes.get(key) ?? (shapes.set(key, make() as solid.Shape).get(key) as solid.Shape);
  };

  const chosen = features.map((name) => FEATURES[name]);
  const falls = chosen.some(({ gravity }) => gravity);
  const world = new library.World({ gravity: falls ? vector(0, -200, 200) : undefined, wind: vector(20, 0, 0) });
  if (!isFlat && falls) world.addBody({ shape: solid.plane() });
  if (has("armour")) world.resolveHit = ({ damage, normal }) => ({ damage: damage * Math.abs(normal.x) });
  const body = has("shell body") ? { body: { shape: shapeOf([4, 2, 2], false) } } : {};
  const shell = Object.assign({ speed: 900 }, body, ...chosen.map((one) => one.shell));
  const gun = Object.assign(
    { barrelLength: 24 },
    ...chosen.map((one) => one.gun),
    scene === "towers" && { range: 250 },
  );

  const units = scene === "army" ? army(perSide).units : towers(perSide, seeded(16));
  const moves = units.flatMap((unit) => {
    const { team, angle, armed, size: [length, width] = [0, 0] } = unit;
    const height = team ? HEIGHTS.tank : HEIGHTS.house;
    const placeAt = (time: number): solid.Vector => vector(unit.x + unit.vx * time, height / 2, unit.y);
    const shape =
      team && has("capsule") ? library.capsule(8, 8) : shapeOf([length, height, width], !!team && has("detailed hull"));
    const rotation = isFlat ? angle : { x: 0, y: -Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
    const mount = world.addBody({ shape, position: placeAt(0), rotation: rotation as solid.Quaternion, team });
    const turret = armed ? world.addTurret({ ...gun, shell, mount }) : undefined;
    if (turret && has("turret box"))
      world.addBody({ parent: turret, shape: shapeOf([16, 6, 12], false), position: vector(0, 11, 0) });
    for (const x of team && has("detailed parts") ? [-length / 4, length / 4] : []) {
      world.addBody({ parent: mount, shape: shapeOf([length / 3, 6, width / 2], true), position: vector(x, 11, 0) });
    }
    return unit.vx === 0 ? [] : [(time: number): void => mount.moveTo(placeAt(time))];
  });
  return () => {
    for (const move of moves) move(world.time + STEP);
    return countHits(world.step(STEP));
  };
}
