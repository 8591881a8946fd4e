import { expect, test } from "vitest";
import { cube, setUp } from "./setup.js";

// Each row is the `enabled` that the game sets before hiding the object, and the one that it sets while it is hidden.
const CASES = [true, false].flatMap((before) =>
  [true, false, undefined].flatMap((whileHidden) => [0, 3].map((stepsToShow) => [before, whileHidden, stepsToShow])),
);

test.each(CASES)("enabled is %s, is set to %s while hidden, and is shown %s steps later", (before, later, steps) => {
  const { scene, gunnery } = setUp();
  const [hull, gun] = [cube(), cube(0, 2)];
  scene.add(hull.add(gun));
  const entities = [
    gunnery.addBody(hull),
    gunnery.addTurret({ turret: gun }, { forward: "+z", shell: { speed: 100 } }),
  ];
  const set = (enabled) => entities.map((entity) => Object.assign(entity, { enabled }));
  const step = () => {
    gunnery.update(0.1);
    return entities.map(({ enabled }) => enabled);
  };

  set(before);
  hull.visible = false;
  for (let count = 0; count < 20; count++) expect(step()).toEqual([false, false]);
  if (later !== undefined) set(later);
  for (let count = 0; count < steps; count++) expect(step()).toEqual([false, false]);
  hull.visible = true;
  expect(step()).toEqual([later ?? before, later ?? before]);
});
