import type * as Flat from "gunnery/2d";
import type * as Solid from "gunnery/3d";
import { seeded } from "../../test/support/random.js";
import { STEP } from "../timing.js";

export type Library = typeof Flat | typeof Solid;

export interface SceneSize {
  readonly name: string;
  readonly bodies: number;
  readonly turrets: number;
  readonly shells: number;
  /** For timing one call, with the untimed work between its batches. */
  readonly milliseconds: number;
}

export const SIZES: readonly SceneSize[] = [
  { name: "small", bodies: 50, turrets: 5, shells: 200, milliseconds: 60 },
  { name: "large", bodies: 5000, turrets: 500, shells: 20_000, milliseconds: 200 },
];

/** Square units of ground for each body. Both sizes are as crowded, so a call that looks only nearby should cost the same. */
const ROOM = 1600;
const SHELL_SPEED = 150;
const SETTLING_STEPS = 12;
const SAMPLES = 1024;

export type Scene = ReturnType<typeof buildScene>;

/**
 * Two teams, walls, guns and shells, scattered over a square and played for a moment. A 3D scene lies on level ground, and
 * is typed as a 2D one, since the calls are the same.
 */
export function buildScene(library: Library, size: SceneSize) {
  const random = seeded(size.bodies);
  const isFlat = "circle" in library;
  const gunnery = library as typeof Flat;
  const vector = (x: number, y: number, up = 0): Flat.Vector =>
    isFlat ? { x, y } : ({ x, y: up, z: y } as Flat.Vector);
  const half = Math.sqrt(ROOM * size.bodies) / 2;
  const ball = (isFlat ? library.circle(3) : library.sphere(3)) as Flat.Shape;
  const wall = (isFlat ? library.box(14, 4) : library.box(14, 12, 4)) as Flat.Shape;

  /** A place, a place 60 units from it, a velocity toward that, and a rotation. */
  function draw() {
    const [x, y, angle, up] = [random.around(half), random.around(half), random.around(Math.PI), random.around(2)];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const turn = { x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
    return {
      position: vector(x, y, up),
      near: vector(x + 60 * cos, y + 60 * sin, up),
      velocity: vector(SHELL_SPEED * cos, SHELL_SPEED * sin),
      rotation: (isFlat ? angle : turn) as number,
      after: (seconds: number) => vector(x + 10 * cos * seconds, y + 10 * sin * seconds, up),
    };
  }

  const world = new gunnery.World();
  const teamAt = (index: number): string => (index % 2 ? "red" : "blue");
  const paths = Array.from({ length: 0.8 * size.bodies }, draw);
  const bodies = paths.map(({ position }, index) => world.addBody({ shape: ball, position, team: teamAt(index) }));
  for (const { position, rotation } of Array.from({ length: 0.2 * size.bodies }, draw)) {
    world.addBody({ shape: wall, position, rotation });
  }
  const turretOptions = (position: Flat.Vector, index: number): Flat.TurretOptions => ({
    position,
    team: teamAt(index),
    range: 120,
    reload: 0.5,
    turnRate: 4,
    shell: { speed: SHELL_SPEED, lifetime: 1 },
  });
  const turrets = Array.from({ length: size.turrets }, (_, index) =>
    world.addTurret(turretOptions(draw().position, index)),
  );

  function moveAndStep(): unknown {
    for (const [index, body] of bodies.entries()) body.moveTo(paths[index].after(world.time + STEP));
    return world.step(STEP);
  }
  for (let step = 0; step < SETTLING_STEPS; step++) moveAndStep();
  const shells = Array.from({ length: size.shells }, draw).map(({ position, velocity }) =>
    world.fire({ position, velocity, lifetime: 5 }),
  );

  const enemies = turrets.map(({ position, team }) => {
    const near = world.blast({ position, radius: 250 }).map(({ body }) => body);
    const enemy = near.find((body) => body.team && body.team !== team);
    if (!enemy) throw new Error("a turret has no enemy near it");
    return enemy;
  });

  const start = world.snapshot();
  const samples = Array.from({ length: SAMPLES }, draw);
  const cycle =
    <Item>(items: readonly Item[]) =>
    (index: number): Item =>
      items[index % items.length];
  return {
    library,
    gunnery,
    size,
    world,
    ball,
    wall,
    vector,
    turretOptions,
    moveAndStep,
    start,
    /** Undoes all calls. A restore drops the caches, which a running game would have, so two queries fill them again. */
    reset(): void {
      world.restore(start);
      world.resolveHit = undefined;
      turrets[0].trace();
      world.shells.get(shells[0]);
    },
    /** What the call of this number works on. */
    sample: cycle(samples),
    body: cycle(bodies),
    path: cycle(paths),
    turret: cycle(turrets),
    enemy: cycle(enemies),
    shell: cycle(shells),
  };
}
