import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";

const SHELLS = 20_000;

/** Slow shells that stay in the bounds of still, turning and tiled bodies and hit none, so each takes the exact sweep. */
function flatScene(): () => void {
  const world = new flat.World({ gravity: { x: 0, y: 1e-4 } });
  const ring = Array.from({ length: 41 }, (_, at) => ({ x: 100 * Math.cos(at / 6.5), y: 100 * Math.sin(at / 6.5) }));
  const wheel = world.addBody({ shape: flat.polyline(ring) });
  const walls = Array.from({ length: 100 }, (_, at) => at % 10 === 0);
  world.addBody({
    shape: flat.tiles({ columns: 10, rows: 10, tileWidth: 40, tileHeight: 40, solid: walls }),
    position: { x: -150, y: -150 },
  });
  world.addBody({ shape: flat.circle(700), position: { x: 600, y: 600 } });
  for (let at = 0; at < SHELLS; at++) {
    const position = { x: (at % 10 === 0 ? 0 : 5000) + (at % 70) - 35, y: (at % 57) - 28 };
    world.fire({ position, velocity: { x: 0.01, y: 0.02 }, radius: 1.5, bounce: at % 3, lifetime: 600 });
  }
  return () => {
    wheel.moveTo({ x: 0, y: 0 }, world.time);
    world.step(1 / 60);
    world.shells.forEach(look);
  };
}

function solidScene(): () => void {
  const world = new solid.World({ gravity: { x: 0, y: -1e-4, z: 0 } });
  const corners = [100, 100, 100, 100, -100, -100, -100, 100, -100, -100, -100, 100];
  const cage = world.addBody({ shape: solid.mesh(corners, [0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3]) });
  world.addBody({ shape: solid.plane(), position: { x: 0, y: -200, z: 0 }, rotation: { x: 0.01, y: 0, z: 0, w: 1 } });
  for (let at = 0; at < SHELLS; at++) {
    const position = { x: (at % 10 === 0 ? 0 : 5000) + (at % 30) - 15, y: (at % 27) - 13, z: (at % 23) - 11 };
    world.fire({ position, velocity: { x: 0.01, y: 0.02, z: 0 }, radius: 1.5, bounce: at % 3, lifetime: 600 });
  }
  return () => {
    cage.moveTo({ x: 0, y: 0, z: 0 }, { x: 0, y: Math.sin(world.time), z: 0, w: Math.cos(world.time) });
    world.step(1 / 60);
    world.shells.forEach(look);
  };
}

/**
 * Guns give their shells more to remember, and the code that is measured must have met those too, as it has in a game.
 * The target turns, because code that has moved only one body a few hundred times is not yet compiled, and allocates.
 */
function skirmish(): void {
  const world = new flat.World();
  const target = world.addBody({ shape: flat.box(20, 20), position: { x: 300, y: 0 }, team: "blue" });
  world.addTurret({ team: "red", reload: 0.02, shell: { speed: 300 } });
  for (let frame = 0; frame < 1200; frame++) {
    target.moveTo({ x: 300, y: 0 }, world.time);
    world.step(1 / 60);
  }
}

function look(shell: flat.ShellView): void {
  if (shell.position.x > 1e6) throw new Error("a shell has strayed");
}

/**
 * Bytes allocated for each shell in each step, in 2D and 3D. It takes the quietest of many steps in which the heap
 * did not shrink, since the compiler and the collector also work on it.
 */
export function bytesPerShellStep(heapUsed: () => number): number[] {
  skirmish();
  return [flatScene(), solidScene()].map((step) => {
    let least = Infinity;
    for (let frame = 0; frame < 400; frame++) {
      const before = heapUsed();
      step();
      const grown = heapUsed() - before;
      if (grown >= 0) least = Math.min(least, grown);
    }
    return least / SHELLS;
  });
}
