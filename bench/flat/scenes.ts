// Runs in the page: scenes that can be built on any stage.
import { seeded } from "../../test/support/random.js";
import { STEP } from "../timing.js";
import { ROUND, type Stage, type Unit, type UnitOptions } from "./stages.js";

/** Builds a scene, and returns a function that plays one step of it. */
type Scene = (stage: Stage) => () => void;

interface Crowd {
  readonly count: number;
  /** The side of the square field. */
  readonly field: number;
  readonly options: (index: number) => UnitOptions;
  readonly turns?: boolean;
  readonly areTanks?: boolean;
  /** How many are removed and added again at each step. */
  readonly turnover?: number;
}

/** Units that each walk round a circle of their own. */
function walkers(
  stage: Stage,
  { count, field, options, turns, areTanks, turnover = 0 }: Crowd,
): { units: Unit[]; walk(): void } {
  const { between } = seeded(1);
  const paths = Array.from({ length: count }, () => ({
    x: between(0, field),
    y: between(0, field),
    radius: between(60, 200),
    angle: between(0, 2 * Math.PI),
  }));
  const add = (index: number): Unit => {
    const { x, y, radius, angle } = paths[index];
    return stage.add(x + radius * Math.cos(angle), y + radius * Math.sin(angle), options(index), areTanks);
  };
  const units = paths.map((_, index) => add(index));
  let oldest = 0;
  return {
    units,
    walk() {
      for (let index = 0; index < count; index++) {
        const path = paths[index];
        path.angle += (60 * STEP) / path.radius;
        const { x, y, radius, angle } = path;
        units[index].move(x + radius * Math.cos(angle), y + radius * Math.sin(angle), turns ? angle : 0);
      }
      for (let replaced = 0; replaced < turnover; replaced++, oldest = (oldest + 1) % count) {
        units[oldest].remove();
        units[oldest] = add(oldest);
      }
    },
  };
}

/** Returns a function that keeps so many shells in flight. Each lives for 2 to 4 s. */
function barrage({ world }: Stage, count: number, field: number): () => void {
  const { between } = seeded(2);
  return () => {
    while (world.shells.count < count) {
      const angle = between(0, 2 * Math.PI);
      const position = { x: between(0, field), y: between(0, field) };
      const velocity = { x: 240 * Math.cos(angle), y: 240 * Math.sin(angle) };
      world.fire({ position, velocity, radius: 4, lifetime: between(2, 4), team: "player" });
    }
  };
}

function crowdUnderFire(crowd: Crowd, shells: number): Scene {
  return (stage) => {
    const [{ walk }, refill] = [walkers(stage, crowd), barrage(stage, shells, crowd.field)];
    return () => {
      walk();
      refill();
      stage.step();
    };
  };
}

function tanks(count: number, sides: number, hasSolidGuns = false): Scene {
  return (stage) => {
    const options = (index: number): UnitOptions => ({ team: index % sides });
    const { units, walk } = walkers(stage, {
      count,
      field: 150 * Math.sqrt(count),
      options,
      turns: true,
      areTanks: true,
    });
    for (const unit of units)
      unit.addGun({ range: 400, reload: 1, barrelLength: 20, shell: { speed: 600, radius: 2 } }, hasSolidGuns);
    return () => {
      walk();
      stage.step();
    };
  };
}

const HORDE: Crowd = { count: 3000, field: 6000, options: () => ({ shape: ROUND, team: "horde" }) };
const SPRITES: Crowd = { ...HORDE, options: () => ({ team: "horde" }), turns: true };

export const SCENES: Record<string, Scene> = {
  horde: crowdUnderFire(HORDE, 20_000),
  "horde, 30 replaced a step": crowdUnderFire({ ...HORDE, turnover: 30 }, 20_000),
  "3,000 turning sprites, 1,000 shells": crowdUnderFire(SPRITES, 1000),
  "100 turning sprites, 300 shells": crowdUnderFire({ ...SPRITES, count: 100, field: 1100 }, 300),
  "1,000 idle tanks": tanks(1000, 1),
  "200 tanks in battle": tanks(200, 2),
  "200 tanks with solid guns": tanks(200, 2, true),
  "3,000 still sprites, 1,000 shells"(stage) {
    walkers(stage, { ...SPRITES, options: () => ({}) });
    const refill = barrage(stage, 1000, SPRITES.field);
    return () => {
      refill();
      stage.step();
    };
  },
};
