// Thousands of enemies and bullets, on gunnery and on the loop that a game would write by hand.
import { circle, World } from "gunnery/2d";
import { seeded } from "../../test/support/random.js";
import { countHits, STEP, type Step } from "../timing.js";

const ENEMIES = 3000;
const SHELLS = 20_000;
const ENEMY_RADIUS = 12;
const SHELL_RADIUS = 4;
const SPEED = 240;

interface Horde {
  readonly side: number;
  /** Radians a second. */
  readonly curve?: number;
  /** The shells' mask leaves the enemies out. */
  readonly isMasked?: boolean;
  readonly enemies?: number;
  readonly shells?: number;
}

export const HORDES: Record<string, Horde> = {
  horde: { side: 6000 },
  "curving horde": { side: 6000, curve: 1 },
  masked: { side: 1500, isMasked: true },
  "masked, shells alone": { side: 1500, isMasked: true, enemies: 0 },
  "masked, movers alone": { side: 1500, isMasked: true, shells: 0 },
};

/** What both sides share: enemies that walk on curves, new shells, and the buffer that shells are drawn from. */
function cast({ side, enemies = ENEMIES }: Horde) {
  const random = seeded(17);
  const walkers = Array.from({ length: enemies }, () => {
    const [heading, turn] = [random.around(Math.PI), random.around(1) * STEP];
    const [vx, vy] = [60 * Math.cos(heading), 60 * Math.sin(heading)];
    return { x: random.between(0, side), y: random.between(0, side), vx, vy, cos: Math.cos(turn), sin: Math.sin(turn) };
  });
  const walk = (): void => {
    for (const walker of walkers) {
      const { vx, vy, cos, sin } = walker;
      walker.vx = vx * cos - vy * sin;
      walker.vy = vx * sin + vy * cos;
      walker.x += walker.vx * STEP;
      walker.y += walker.vy * STEP;
    }
  };
  const spawn = (): { position: { x: number; y: number }; velocity: { x: number; y: number }; lifetime: number } => {
    const heading = random.around(Math.PI);
    return {
      position: { x: random.between(0, side), y: random.between(0, side) },
      velocity: { x: SPEED * Math.cos(heading), y: SPEED * Math.sin(heading) },
      lifetime: random.between(2, 4),
    };
  };
  return { walkers, walk, spawn, drawn: new Float32Array(4 * SHELLS) };
}

export function hordeOnGunnery(horde: Horde): Step {
  const { walkers, walk, spawn, drawn } = cast(horde);
  const { curve, isMasked, shells = SHELLS } = horde;
  const world = new World();
  const shape = circle(ENEMY_RADIUS);
  const bodies = walkers.map((position) => world.addBody({ shape, position, team: "horde" }));
  const mask = isMasked ? 2 : undefined;
  let at = 0;
  const draw = ({
    position,
    velocity,
  }: {
    position: { x: number; y: number };
    velocity: { x: number; y: number };
  }): void => {
    drawn[at++] = position.x;
    drawn[at++] = position.y;
    drawn[at++] = velocity.x;
    drawn[at++] = velocity.y;
  };
  return () => {
    for (let missing = shells - world.shells.count; missing > 0; missing--) {
      const { position, velocity, lifetime } = spawn();
      world.fire({ position, velocity, lifetime, radius: SHELL_RADIUS, curve, mask });
    }
    walk();
    for (let index = 0; index < bodies.length; index++) bodies[index].moveTo(walkers[index]);
    const hits = countHits(world.step(STEP));
    at = 0;
    world.shells.forEach(draw);
    return hits;
  };
}

/** A uniform grid of the enemies, rebuilt at each step, and one overlap test for each shell against those near it. */
export function hordeOnGrid(horde: Horde): Step {
  const { walkers, walk, spawn, drawn } = cast(horde);
  const reach = ENEMY_RADIUS + SHELL_RADIUS;
  const cell = 2 * reach;
  const columns = Math.ceil(horde.side / cell) + 64;
  const cellOf = (value: number): number => Math.min(Math.max(Math.floor(value / cell) + 32, 0), columns - 2);
  const [first, next] = [new Int32Array(columns * columns), new Int32Array(walkers.length)];
  const [cos, sin] = [Math.cos((horde.curve ?? 0) * STEP), Math.sin((horde.curve ?? 0) * STEP)];
  const renew = (shell: { x: number; y: number; vx: number; vy: number; life: number }): typeof shell => {
    const { position, velocity, lifetime } = spawn();
    shell.x = position.x;
    shell.y = position.y;
    shell.vx = velocity.x;
    shell.vy = velocity.y;
    shell.life = lifetime;
    return shell;
  };
  const shells = Array.from({ length: SHELLS }, () => renew({ x: 0.5, y: 0.5, vx: 0.5, vy: 0.5, life: 0.5 }));
  const touches = (x: number, y: number): boolean => {
    // A circle of that reach lies in at most four cells.
    const corner = cellOf(y - reach) * columns + cellOf(x - reach);
    for (let near = 0; near < 4; near++) {
      for (let index = first[corner + (near & 1) + (near >> 1) * columns]; index >= 0; index = next[index]) {
        const [dx, dy] = [walkers[index].x - x, walkers[index].y - y];
        if (dx * dx + dy * dy <= reach * reach) return true;
      }
    }
    return false;
  };
  return () => {
    walk();
    first.fill(-1);
    for (let index = 0; index < walkers.length; index++) {
      const at = cellOf(walkers[index].y) * columns + cellOf(walkers[index].x);
      next[index] = first[at];
      first[at] = index;
    }
    let [hits, at] = [0, 0];
    for (const shell of shells) {
      const { vx, vy } = shell;
      if (horde.curve) shell.vx = vx * cos - vy * sin;
      if (horde.curve) shell.vy = vx * sin + vy * cos;
      shell.x += shell.vx * STEP;
      shell.y += shell.vy * STEP;
      shell.life -= STEP;
      const isHit = touches(shell.x, shell.y);
      if (isHit) hits++;
      if (isHit || shell.life <= 0) renew(shell);
      drawn[at++] = shell.x;
      drawn[at++] = shell.y;
      drawn[at++] = shell.vx;
      drawn[at++] = shell.vy;
    }
    return hits;
  };
}

/** A peer's test of whether a point is within `reach` of an enemy. `update` is called once the enemies have moved. */
export type MakeFinder = (
  enemies: readonly { x: number; y: number }[],
  reach: number,
) => { update(): void; touches(x: number, y: number): boolean };

/** The same on a peer. It does not share the grid's loop, because that made the grid slower. */
export function hordeOnPeer(horde: Horde, makeFinder: MakeFinder): Step {
  const { walkers, walk, spawn, drawn } = cast(horde);
  const { update, touches } = makeFinder(walkers, ENEMY_RADIUS + SHELL_RADIUS);
  const [cos, sin] = [Math.cos((horde.curve ?? 0) * STEP), Math.sin((horde.curve ?? 0) * STEP)];
  const shells = Array.from({ length: SHELLS }, spawn);
  return () => {
    walk();
    update();
    let hits = 0;
    for (let index = 0; index < SHELLS; index++) {
      const { position, velocity } = shells[index];
      const { x, y } = velocity;
      drawn[4 * index + 2] = velocity.x = x * cos - y * sin;
      drawn[4 * index + 3] = velocity.y = x * sin + y * cos;
      drawn[4 * index] = position.x += velocity.x * STEP;
      drawn[4 * index + 1] = position.y += velocity.y * STEP;
      shells[index].lifetime -= STEP;
      const isHit = touches(position.x, position.y);
      if (isHit) hits++;
      if (isHit || shells[index].lifetime <= 0) shells[index] = spawn();
    }
    return hits;
  };
}

/** A tower defence: 100 towers and 1,000 creeps. With `history`, two shots a step are fired 0.1 to 0.2 s late. */
export function lateShots(history: number): Step {
  const random = seeded(18);
  const world = new World({ history });
  const anywhere = (): { x: number; y: number } => ({ x: random.between(0, 3000), y: random.between(0, 3000) });
  for (let tower = 0; tower < 100; tower++)
    world.addTurret({ position: anywhere(), team: "red", range: 250, shell: { speed: 900 } });
  const shape = circle(10);
  const creeps = Array.from({ length: 1000 }, () => {
    const [start, vx, vy] = [anywhere(), random.around(40), random.around(40)];
    return { start, vx, vy, body: world.addBody({ shape, position: start, team: "blue" }) };
  });
  return () => {
    for (let shot = 0; shot < 2; shot++) {
      const time = Math.max(0, world.time - Math.min(history, random.between(0.1, 0.2)));
      world.fire({
        position: anywhere(),
        velocity: { x: random.around(900), y: random.around(900) },
        lifetime: 1,
        time,
      });
    }
    const end = world.time + STEP;
    for (const { start, vx, vy, body } of creeps) body.moveTo({ x: start.x + vx * end, y: start.y + vy * end });
    return countHits(world.step(STEP));
  };
}
