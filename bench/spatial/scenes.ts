import { type Body, box } from "gunnery/3d";
import { seeded } from "../../test/support/random.js";
import type { Pose, SceneNode, Stage } from "./stages.js";

/** Something that the game moves in every step, round a circle. */
export interface Mover {
  readonly body: Body;
  readonly pose: Pose;
  /** Updates `pose`. */
  advance(time: number): void;
  /** Puts the engine's object at `pose`. */
  show(): void;
}

export interface SpatialScene {
  readonly movers: readonly Mover[];
  /** How many shells are kept in the air, and the half width of the ground that they cross. */
  readonly shells: number;
  readonly extent: number;
}

const random = seeded(23);

function circling(extent: number, radius: number, y = 0): Pick<Mover, "pose" | "advance"> {
  const [x, z, phase] = [random.around(extent), random.around(extent), random.between(0, 7)];
  const pose = { position: { x, y, z }, heading: 0 };
  const advance = (time: number): void => {
    const angle = phase + 0.3 * time;
    pose.position.x = x + radius * Math.sin(angle);
    pose.position.z = z + radius * Math.cos(angle);
    pose.heading = angle;
  };
  advance(0);
  return { pose, advance };
}

function moving(stage: Stage, node: SceneNode, path: ReturnType<typeof circling>, options: object): Mover {
  const show = (): void => stage.place(node, path.pose);
  show();
  return { ...path, show, body: stage.gunnery.addBody(node, options) };
}

/** Returns a function that makes a tank: a hull, a turret and a barrel. */
export function tankModels(stage: Stage): () => Record<"hull" | "turret" | "barrel", SceneNode> {
  const [hulls, turrets, barrels] = [stage.boxes(6, 1.5, 3), stage.boxes(2, 1, 2), stage.boxes(3, 0.2, 0.2, 2)];
  return () => {
    const hull = hulls();
    const turret = turrets(hull);
    turret.position.y = 1.25;
    return { hull, turret, barrel: barrels(turret) };
  };
}

function tanks(stage: Stage, count: number, teams: number, extent: number): SpatialScene {
  const makeTank = tankModels(stage);
  const movers = Array.from({ length: count }, (_, index) => {
    const { hull, ...gun } = makeTank();
    const mover = moving(stage, hull, circling(extent, 20), { team: index % teams });
    stage.gunnery.addTurret(gun, { barrelLength: 3.5, range: 150, shell: { speed: 200 } });
    return mover;
  });
  return { movers, shells: 0, extent };
}

function instances(stage: Stage, count: number): SpatialScene {
  const matrices = new Float32Array(16 * count);
  const paths = Array.from({ length: count }, (_, id) => {
    const path = circling(1000, 20);
    const show = (): void => {
      const { position, heading } = path.pose;
      const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
      matrices.set([cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, position.x, position.y, position.z, 1], 16 * id);
    };
    show();
    return { ...path, show };
  });
  const bodies = stage.gunnery.addInstances(stage.instances(matrices), { team: "swarm" });
  return { movers: paths.map((path, id) => ({ ...path, body: bodies[id] })), shells: 0, extent: 1000 };
}

function crates(stage: Stage, movingCount: number, stillCount: number, shells: number): SpatialScene {
  const makeCrate = stage.boxes(2, 2, 2);
  const add = (options: object): Mover => moving(stage, makeCrate(), circling(1000, 20), options);
  for (let index = 0; index < stillCount; index++) add({});
  return { movers: Array.from({ length: movingCount }, () => add({ team: "swarm" })), shells, extent: 1000 };
}

function characters(stage: Stage, count: number): SpatialScene {
  const shape = box(0.2, 0.2, 0.2);
  const movers = Array.from({ length: count }, () => {
    const root = stage.group();
    const bones = Array.from({ length: 10 }, () => stage.group(root));
    const whole = moving(stage, root, circling(200, 5), { team: "crowd" });
    return [whole, ...bones.map((bone, index) => moving(stage, bone, circling(0.2, 0.2, 0.2 * index), { shape }))];
  });
  return { movers: movers.flat(), shells: 200, extent: 200 };
}

export const SCENES: Record<string, (stage: Stage) => SpatialScene> = {
  "1,000 tanks with no enemy": (stage) => tanks(stage, 1000, 1, 1000),
  "200 tanks in battle": (stage) => tanks(stage, 200, 2, 400),
  "10 tanks in battle": (stage) => tanks(stage, 10, 2, 50),
  "5,000 moving instances": (stage) => instances(stage, 5000),
  "3,000 moving meshes, 20,000 shells": (stage) => crates(stage, 3000, 0, 20_000),
  "200 characters of 10 bones": (stage) => characters(stage, 200),
  "5,000 still meshes, 100 moving, 2,000 shells": (stage) => crates(stage, 100, 5000, 2000),
};
