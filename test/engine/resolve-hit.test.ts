import { describe, expect, it } from "vitest";
import { field, idsHit } from "../support/field.js";
import { plain } from "../support/plain.js";
import { expectVector } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  /** Three shells whose hits come in the reverse order of their ids. */
  function volley() {
    const scene = field(dimensions);
    const targets = [300, 200, 100].map((x) => {
      scene.shoot({ position: scene.at(0, x), damage: 2 });
      return scene.enemy(x, x, { health: 2 });
    });
    return { ...scene, targets };
  }

  it("is shown each hit in time order, as it would be by default", () => {
    const { world } = volley();
    const shown = [];
    world.resolveHit = (hit) => shown.push(plain(hit)) && {};
    const events = plain(world.step(1));
    expect(shown.map(({ shell }) => shell)).toEqual([3, 2, 1]);
    expect(shown).toEqual(events);
    expect(events).toEqual(plain(volley().world.step(1)));
  });

  it("sets the damage, and so whether the hit kills", () => {
    const { world, targets } = volley();
    world.resolveHit = (hit) => ({ damage: hit.shell - 1 });
    expect(world.step(1).map(({ damage, killed }) => [damage, killed])).toEqual([
      [2, true],
      [1, false],
      [0, false],
    ]);
    expect(targets.map(({ health }) => health)).toEqual([2, 1, 0]);
  });

  it("passes a ghost with no event and no damage, asking once", () => {
    const { world, at, enemy, shoot } = field(dimensions);
    const [ghost, solid] = [enemy(100, 0, { health: 1 }), enemy(200, 0)];
    const asked = [];
    world.resolveHit = ({ body }) => asked.push(body.id) && (body === ghost ? { outcome: "ignore" } : {});
    shoot({ velocity: at(100, 0) });
    const events = Array.from({ length: 180 }, () => world.step(1 / 60)).flat();
    expect([idsHit(events), asked, ghost.health]).toEqual([[solid.id], [ghost.id, solid.id], 1]);
  });

  it("glances off armour, goes through a fence and stops in a body that it could pierce", () => {
    const { world, at, turn, enemy, wall, shoot } = field(dimensions);
    wall(50, 51, -20, 20, { data: "pierce" });
    wall(100, 100, -20, 20, { team: "blue", rotation: turn(Math.PI / 4), data: "bounce" });
    enemy(100, -200, { data: "stop" });
    world.resolveHit = ({ body }) => ({ outcome: body.data });
    shoot({ pierce: 5 });
    const hits = world.step(1);
    expect(hits.map(({ outcome }) => outcome)).toEqual(["pierce", "bounce", "stop"]);
    expectVector(hits[2].point, at(100, -190), 3);
  });

  it("may read the world, which shows the hits before it, but not change it", () => {
    const { world, at, targets, shoot } = volley();
    const seen = [];
    world.resolveHit = ({ body }) => {
      seen.push(targets[2].health);
      world.cast({ from: at(0, 0), to: at(500, 500) });
      world.blast({ position: at(200, 200), radius: 200 });
      const changes = [shoot, () => body.remove(), () => world.step(1), () => Object.assign(body, { health: 9 })];
      for (const change of changes) expect(change).toThrow();
      return {};
    };
    expect(plain(world.step(1))).toEqual(plain(volley().world.step(1)));
    expect(seen).toEqual([2, 0, 0]);
  });

  it("finishes the step when it throws, throws the first error, and loses no event", () => {
    const [troubled, calm] = [volley(), volley()];
    for (const { shoot, at } of [troubled, calm]) shoot({ velocity: at(-1, 0), lifetime: 1.5 });
    troubled.world.resolveHit = ({ shell }) => {
      throw new Error(`shell ${shell}`);
    };
    expect(() => troubled.world.step(1)).toThrow("shell 3");
    expect([troubled.world.time, troubled.world.shells.count]).toEqual([1, 1]);
    expect(plain(troubled.world.step(1))).toEqual(plain([...calm.world.step(1), ...calm.world.step(1)]));
  });

  it.each([{ outcome: "explode" }, { damage: Number.NaN }, { damge: 1 }, 7])(
    "refuses the answer %j by name",
    (answer) => {
      const { world } = volley();
      world.resolveHit = () => answer;
      expect(() => world.step(1)).toThrow(/resolveHit/);
      expect(world.step(0.1)).toHaveLength(3);
    },
  );
});
