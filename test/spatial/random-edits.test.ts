import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { near } from "../three/setup.js";
import { ENGINES, point } from "./engines.js";

/** The game's own record of a scene: four bodies, each a tree of boxes and groups, and the edits that it can make. */
class Stage {
  /** Each is `{ node, parent, isMesh, isShown, place }`. A body's object has no parent here. */
  items = [];

  constructor(kit, draw) {
    this.kit = kit;
    this.draw = draw;
    this.holders = [kit.group(), kit.turn(kit.group({ at: [1, 0, 2] }), [1, 1, 0], 0.7)];
    for (const children of [0, 2, 5, 5]) {
      const family = [this.add(undefined, children < 5)];
      for (let child = 0; child < children; child++) family.push(this.add(this.oneOf(family), child % 3 !== 0));
      kit.gunnery.addBody(family[0].node);
    }
  }

  between = (low, high) => low + (high - low) * this.draw();
  triple = (low, high) => [0, 1, 2].map(() => this.between(low, high));
  oneOf = (list) => list[Math.floor(this.draw() * list.length)];
  lineOf = (item) => (item ? [item, ...this.lineOf(item.parent)] : []);
  rootOf = (item) => this.lineOf(item).at(-1);

  add(parent, isMesh, at = this.triple(-4, 4)) {
    const options = { at, parent: parent?.node, size: this.triple(1, 3) };
    const item = { node: this.kit[isMesh ? "box" : "group"](options), parent, isMesh, isShown: true };
    this.items.push(item);
    return item;
  }

  remove(item) {
    this.kit.destroy(item.node);
    this.items = this.items.filter((other) => !this.lineOf(other).includes(item));
  }

  setShown(item, isShown) {
    item.isShown = isShown;
    this.kit.setShown(item.node, isShown);
  }

  isLeaf = (item) => !this.items.some(({ parent }) => parent === item);

  edits = {
    remove: (item) => item.parent && this.remove(item),
    hide: (item) => this.setShown(item, false),
    show: () => {
      const item = this.oneOf(this.items.filter(({ isShown }) => !isShown));
      if (item) this.setShown(item, true);
    },
    swap: (item) => {
      // Art that is switched off has already gone, so by the rules a newcomer of another size does not replace it.
      if (!item.parent || !item.isMesh || !item.isShown || !this.isLeaf(item)) return;
      const { x, y, z } = item.node.position;
      this.remove(item);
      this.add(item.parent, true, [x, y, z]);
    },
    reparent: (item) => {
      if (!item.parent) return this.kit.setParent(item.node, this.oneOf(this.holders));
      const others = this.items.filter((other) => this.rootOf(other) === this.rootOf(item));
      item.parent = this.oneOf(others.filter((other) => !this.lineOf(other).includes(item)));
      this.kit.setParent(item.node, item.parent.node);
    },
    scale: (item) => {
      const size = this.between(0.6, 1.5);
      const sizes = this.oneOf([[size, size, size], [size, size, -size], this.triple(0.6, 1.5)]);
      this.kit.setScale(
        item.node,
        sizes.map((factor) => (this.draw() < 0.15 ? -factor : factor)),
      );
    },
    redraw: (item) => item.isMesh && this.kit.redraw(item.node, this.triple(1, 3)),
    move: (item) => item.node.position.set(...this.triple(-4, 4)),
    turn: (item) => this.kit.turn(item.node, this.triple(-1, 1), this.between(-3, 3)),
    // The test keeps no record of a decoration, so the engine's picking leaves it out.
    decorate: (item) => item.isMesh && this.kit.box({ parent: item.node, size: [0.2, 0.2, 9] }),
  };

  solidMeshes() {
    const counts = ({ isShown, parent }) => isShown || (parent && !this.kit.hidesChildren);
    return this.items.filter((item) => item.isMesh && this.lineOf(item).every(counts)).map(({ node }) => node);
  }
}

describe.each(ENGINES)("in %s", (_, setUp) => {
  test("after each random edit, cast agrees with the engine's own picking", () => {
    let hits = 0;
    const agrees = fc.property(fc.infiniteStream(fc.noBias(fc.integer({ min: 0, max: 1e9 - 1 }))), (numbers) => {
      const kit = setUp();
      const stage = new Stage(kit, () => numbers.next().value / 1e9);
      const history = [];
      for (let round = 0; round < 25; round++) {
        const [name, edit] = stage.oneOf(Object.entries(stage.edits));
        history.push(name);
        // A body that has been left alone for a while is read by a quicker way, which must notice the edit too.
        kit.play(stage.oneOf([0, 3]));
        edit(stage.oneOf(stage.items));
        kit.play(1);
        const meshes = stage.solidMeshes();
        for (let ray = 0; ray < 6; ray++) {
          // Rays go through the middle of any object, solid or not, so that most meet something.
          const middle = Object.values(kit.toWorld(stage.oneOf(stage.items).node, stage.triple(-0.5, 0.5)));
          const way = stage.triple(-30, 30);
          const [from, to] = [-1, 1].map((end) => point(middle.map((value, axis) => value + end * way[axis])));
          const expected = kit.pick(meshes, from, to);
          const hit = kit.world.cast({ from, to });
          expect(hit?.point, history.join()).toEqual(expected && near(...Object.values(expected.point), 2));
          if (!hit) continue;
          hits++;
          const { mesh, faceIndex } = kit.gunnery.identify(hit);
          expect([mesh === expected.mesh, faceIndex], history.join()).toEqual([true, expected.faceIndex]);
        }
      }
    });
    fc.assert(agrees, { seed: 24, numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true });
    expect(hits).toBeGreaterThan(1000);
  });
});
