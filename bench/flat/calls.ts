// Runs in the page: each public call of an adapter, in a scene of a given size.
import type { Container } from "pixi.js";
import type { AdapterStage } from "./stages.js";

/** How often each call is made. */
export const REPEATS = 200;

/** Does what is not timed, and returns a function that makes the call `REPEATS` times, or says how often it does. */
type Call = (stage: AdapterStage) => () => number | undefined;

const GUN = { shell: { speed: 500 } };

function onEach(prepare: (stage: AdapterStage, sprite: Container) => () => unknown): Call {
  return (stage) => {
    const calls = Array.from({ length: REPEATS }, (_, index) => prepare(stage, stage.sprite(40 * index, -500)));
    return () => void calls.map((call) => call());
  };
}

function onEachBody(call: (stage: AdapterStage, sprite: Container) => unknown): Call {
  return onEach((stage, sprite) => {
    stage.gunnery.addBody(sprite);
    return () => call(stage, sprite);
  });
}

export const CALLS: Record<string, Call> = {
  addBody: onEach(
    ({ gunnery }, sprite) =>
      () =>
        gunnery.addBody(sprite),
  ),
  addTurret: onEach(
    ({ gunnery }, sprite) =>
      () =>
        gunnery.addTurret(sprite, GUN),
  ),
  bindBody: onEach(({ gunnery, sprite }, second) => {
    const first = sprite(0, -900);
    const { shape } = gunnery.addBody(first);
    const body = gunnery.world.addBody({ shape });
    return () => gunnery.bindBody(second, body);
  }),
  bindTurret: onEach(({ gunnery }, sprite) => {
    const turret = gunnery.world.addTurret(GUN);
    return () => gunnery.bindTurret(sprite, turret);
  }),
  "bodyOf and identify": onEachBody(({ gunnery }, sprite) => {
    const body = gunnery.bodyOf(sprite);
    return body && gunnery.identify({ body });
  }),
  refresh: onEachBody(({ gunnery }, sprite) => gunnery.refresh(sprite)),
  "destroying an object": onEachBody((_, sprite) => sprite.destroy()),
  "bodies, for each body":
    ({ gunnery }) =>
    () =>
      gunnery.bodies.length,
  "restore, for each body"({ gunnery }) {
    const snapshot = gunnery.world.snapshot();
    return () => {
      gunnery.restore(snapshot);
      return gunnery.world.bodies.size;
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
