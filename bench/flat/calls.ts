// Runs in the page: each public call of an adapter, in a scene of a given size.
import type { Container } from "pixi.js";
import { type AdapterStage, ROUND } from "./stages.js";

/** How many objects each call is made on. */
const BATCH = 100;
/** A call that takes well under a microsecond is made this many times on each. */
const QUICK_REPEATS = 100;

/** A call that is ready to be timed. */
export interface PreparedCall {
  /** Returns how many calls it has made, or how many things the call has handled. */
  run(): number;
  /** Leaves the scene as it was. */
  undo?(): void;
}

/** Does what is not timed. Returns `undefined` for a call that the stage's adapter does not have. */
type Call = (stage: AdapterStage) => PreparedCall | undefined;

const GUN = { shell: { speed: 500 } };

function onEach(prepare: (stage: AdapterStage, sprite: Container) => () => unknown, repeats = 1): Call {
  return (stage) => {
    const sprites = Array.from({ length: BATCH }, (_, index) => stage.sprite(40 * index, -500));
    const calls = sprites.map((sprite) => prepare(stage, sprite));
    return {
      run() {
        for (let count = 0; count < repeats; count++) for (const call of calls) call();
        return BATCH * repeats;
      },
      undo() {
        for (const sprite of sprites) sprite.destroy();
      },
    };
  };
}

function onEachBody(call: (stage: AdapterStage, sprite: Container) => unknown, repeats = 1): Call {
  return onEach((stage, sprite) => {
    stage.gunnery.addBody(sprite);
    return () => call(stage, sprite);
  }, repeats);
}

export const CALLS: Record<string, Call> = {
  "`addBody`": onEach((stage, sprite) => () => stage.gunnery.addBody(sprite)),
  "`addTurret`": onEach((stage, sprite) => () => stage.gunnery.addTurret(sprite, GUN)),
  "`bindBody`": onEach(({ gunnery }, sprite) => {
    const body = gunnery.world.addBody({ shape: ROUND });
    return () => gunnery.bindBody(sprite, body);
  }),
  "`bindTurret`": onEach(({ gunnery }, sprite) => {
    const turret = gunnery.world.addTurret(GUN);
    return () => gunnery.bindTurret(sprite, turret);
  }),
  "`bodyOf` and `identify`": onEachBody(({ gunnery }, sprite) => {
    const body = gunnery.bodyOf(sprite);
    return body && gunnery.identify({ body });
  }, QUICK_REPEATS),
  "`refresh`": onEachBody(({ gunnery }, sprite) => gunnery.refresh(sprite)),
  "Destroying an object": onEachBody((_, sprite) => sprite.destroy()),
  "`addInstances`, for each particle": (stage) => stage.prepareInstances?.(BATCH),
  "`addObjectLayer`, for each object": (stage) => stage.prepareObjectLayer?.(BATCH),
  "`addTilemapLayer`, for each tile": (stage) => stage.prepareTileLayer?.(BATCH),
  "`bodies`, for each body": ({ gunnery }) => ({
    run() {
      let count = 0;
      while (count < BATCH * QUICK_REPEATS) count += gunnery.bodies.length;
      return count;
    },
  }),
  "`restore` and the next step, for each body"({ gunnery, step }) {
    const snapshot = gunnery.world.snapshot();
    return {
      run() {
        gunnery.restore(snapshot);
        step();
        return gunnery.world.bodies.size;
      },
    };
  },
};

/** Fills a stage with units, of which every tenth is a tank with a gun. */
export function populate(stage: AdapterStage, count: number): void {
  for (let index = 0; index < count; index++) {
    const unit = stage.add(60 * (index % 100), 60 * Math.floor(index / 100), { team: "blue" }, index % 10 === 0);
    if (index % 10 === 0) unit.addGun(GUN);
  }
  stage.step();
}
