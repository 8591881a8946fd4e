import { sphere } from "gunnery/3d";
import { describe, expect, test, vi } from "vitest";
import { NodeWatch } from "../../src/adapter/node-watch.js";
import { seeded } from "../support/random.js";
import { ENGINES } from "./engines.js";

const GUN = { forward: "+x", shell: { speed: 60 } };

/** Three tanks in two nested groups, and the edits that a game can make. The same seed gives the same game. */
function gameOn(kit, seed) {
  const { between } = seeded(seed);
  const { gunnery, world } = kit;
  const oneOf = (list) => list[Math.floor(between(0, list.length))];
  const triple = (low, high) => [0, 1, 2].map(() => between(low, high));
  const outer = kit.group();
  const holders = [outer, kit.group({ parent: outer })];
  const tanks = [undefined, ...holders].map((parent, index) => {
    const barrel = kit.box({ size: [3, 0.2, 0.2], centre: [1.5, 0, 0] });
    const turret = kit.box({ at: [0, 2, 0], children: [barrel] });
    const crate = kit.box({ at: [-3, 0, 0] });
    const hull = kit.box({ at: [20 * index, 0, 0], parent, children: [turret, crate] });
    gunnery.addBody(hull, { team: "blue" });
    gunnery.addTurret({ turret, barrel }, GUN);
    return { hull, turret, barrel, crate };
  });
  const anyNode = ({ hull, turret, crate }) => oneOf([hull, turret, crate, ...holders]);
  let snapshot = world.snapshot();
  const edits = {
    move: (tank) => {
      anyNode(tank).position.x += oneOf([0.5, 40]);
    },
    turn: ({ hull, crate }) => kit.turn(oneOf([hull, crate, ...holders]), triple(-1, 1), between(-1, 1)),
    scale: (tank) => kit.setScale(anyNode(tank), oneOf([[1, 1, 1], [2, 2, 2], triple(0.6, 1.5)])),
    pivot: ({ hull, crate }) => kit.setPivot(oneOf([hull, crate]), triple(-1, 1)),
    show: (tank) => kit.setShown(anyNode(tank), between(0, 1) < 0.7),
    reparent: ({ hull }) => kit.setParent(hull, oneOf([undefined, ...holders])),
    redraw: ({ crate }) => kit.redraw(crate, triple(1, 3)),
    "add or remove a part": ({ crate }) => {
      const body = gunnery.bodyOf(crate);
      if (body) body.remove();
      else gunnery.addBody(crate, oneOf([{}, { shape: sphere(1) }]));
    },
    "remove a gun": ({ turret }) => between(0, 1) < 0.3 && gunnery.turretOf(turret)?.remove(),
    aim: ({ turret }) =>
      gunnery.turretOf(turret)?.aimAt({ x: between(-99, 99), y: between(0, 30), z: between(-99, 99) }),
    "set a layer": ({ hull }) => Object.assign(gunnery.bodyOf(hull), { layer: oneOf([1, 2, 4]) }),
    "change the step": () => Object.assign(gunnery, { fixedStep: oneOf([undefined, 0.03, 0.25]) }),
    snapshot: () => {
      snapshot = world.snapshot();
    },
    restore: () => gunnery.restore(snapshot),
  };
  return {
    /** Makes one edit, plays on for a while, and returns the edit's name. */
    play() {
      const [name, edit] = oneOf(Object.entries(edits));
      edit(oneOf(tanks));
      kit.play(oneOf([1, 1, 2, 5]));
      return name;
    },
    state: () => ({
      bodies: [...world.bodies].map(({ id, enabled, layer, position, velocity, shape }) => {
        return { id, enabled, layer, position, velocity, corner: shape.geometry.max };
      }),
      turrets: [...world.turrets].map(({ id, enabled, position }) => ({ id, enabled, position })),
      muzzles: tanks.map(({ barrel }) => kit.toWorld(barrel, [3, 0, 0])),
    }),
  };
}

/** The same data, with numbers that match any within a thousandth. */
const roughly = (value) =>
  JSON.parse(JSON.stringify(value), (_, item) => (typeof item === "number" ? expect.closeTo(item, 3) : item));

describe.each(ENGINES)("in %s", (_, setUp) => {
  test("watches change nothing: a game goes the same when every object is read in full at every step", () => {
    for (let seed = 1; seed <= Number(process.env.RUNS ?? 10); seed++) {
      const [watched, unwatched] = [gameOn(setUp(), seed), gameOn(setUp(), seed)];
      const history = [];
      for (let round = 0; round < 40; round++) {
        history.push(watched.play());
        const holds = vi.spyOn(NodeWatch.prototype, "holds").mockReturnValue(false);
        unwatched.play();
        holds.mockRestore();
        expect(JSON.parse(JSON.stringify(watched.state())), `${seed}: ${history}`).toEqual(roughly(unwatched.state()));
      }
    }
  });
});
