import { expect, test } from "vitest";
import { artEditTests } from "./flat/art-edits.js";
import { near } from "./flat/expectations.js";
import { sceneEditTests } from "./flat/scene-edits.js";
import { onEachPhaser } from "./phaser/in-scene.js";

onEachPhaser((inScene) => {
  artEditTests(inScene);
  sceneEditTests(inScene);

  test("an object that is taken off the display list is out of the fight until it is back", async () => {
    const states = await inScene(({ scene, gunnery, shoot }) => {
      const sprite = scene.add.sprite(200, 0, "block");
      const [group, layer, container] = [scene.add.group([sprite]), scene.add.layer(), scene.add.container()];
      const body = gunnery.addBody(sprite);
      return [
        () => group.remove(sprite, true),
        () => group.add(sprite, true),
        () => sprite.removeFromDisplayList(),
        () => container.add(sprite),
        () => container.removeFromDisplayList(),
        () => layer.add(container),
        () => scene.children.remove(layer),
        () => scene.children.add(layer),
        () => scene.children.removeAll(true),
      ].map((edit) => {
        edit();
        return shoot([0, 0], [400, 0])?.body === body;
      });
    });
    expect(states).toEqual([false, true, false, true, false, true, false, true, false]);
  });

  test.each([0, 3])("objects that are cleared unannounced after %i steps leave, and newer ones stay", async (steps) => {
    const removed = await inScene(({ scene, gunnery, step }, steps) => {
      gunnery.drawShells = false;
      const add = () => [0, 1, 2].map(() => gunnery.addBody(scene.add.image(200, 0, "block")));
      const old = add();
      for (let count = 0; count < steps; count++) step();
      scene.children.removeAll(true);
      const fresh = add();
      step();
      return [...old, ...fresh].map((body) => body.removed);
    }, steps);
    expect(removed).toEqual([true, true, true, false, false, false]);
  });

  test("an object that gets its body off the display list, and then joins the list, leaves the fight with it", async () => {
    const removed = await inScene(({ scene, gunnery, step }) => {
      const crate = scene.add.image(100, 100, "block");
      const removeUnannounced = () => scene.children.removeAt(scene.children.getIndex(crate), true);
      removeUnannounced();
      const body = gunnery.addBody(crate);
      return [() => {}, () => scene.children.add(crate), removeUnannounced].map((edit) => {
        edit();
        step(3);
        return body.removed;
      });
    });
    expect(removed).toEqual([false, false, true]);
  });

  test("an object that was never on the display list is solid", async () => {
    const point = await inScene(({ scene, gunnery, shoot }) => {
      gunnery.addBody(scene.make.image({ x: 200, y: 0, key: "block" }, false));
      return shoot([0, 0], [400, 0]).point;
    });
    expect(point).toEqual(near(170, 0));
  });
});
