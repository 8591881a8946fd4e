import { describe, expect, test } from "vitest";

/** Declares the tests of which children count as a body's art, which every 2D adapter must pass. */
export function artEditTests(inPage: (run: (kit, input) => unknown, input?: unknown) => Promise<unknown>) {
  describe("a body's art", () => {
    test("counts while it shows, so a unit may switch between idle and walking", async () => {
      const rows = await inPage(({ editor, group, block, gunnery, solidRows }) => {
        const unit = group();
        const [idle, walk] = [block(0, unit), block(100, unit)];
        editor.setVisible(walk, false);
        gunnery.addBody(unit);
        return [false, true, false].map((isWalking) => {
          editor.setVisible(idle, !isWalking);
          editor.setVisible(walk, isWalking);
          return solidRows();
        });
      });
      expect(rows).toEqual([[0], [100], [0]]);
    });

    test.each(["at once", "new art first", "after a wait", "by hiding"])(
      "is replaced by a new only child, %s, and its gun goes on firing",
      async (how) => {
        const result = await inPage(({ editor, group, block, circle, gunnery, world, step, solidRows }, how) => {
          const tower = group();
          const old = block(0, tower);
          const body = gunnery.addBody(tower, { team: "red" });
          world.addTurret({ mount: body, reload: 0.1, shell: { speed: 900 } });
          block(200, tower);
          step();
          if (how === "new art first") block(5, tower);
          step();
          if (how === "by hiding") editor.setVisible(old, false);
          else old.destroy();
          if (how === "after a wait") step(3);
          if (how !== "new art first") block(100, tower);
          const rows = solidRows();
          const enemy = world.addBody({ shape: circle(9), position: { x: 500, y: 0 }, team: "blue", health: 1 });
          step(60);
          return { rows, kind: body.shape.kind, health: enemy.health };
        }, how);
        expect(result).toEqual({ rows: [how === "new art first" ? 0 : 100], kind: "polygon", health: 0 });
      },
    );

    test("is replaced beside other art, at once or later, while a flame stays unsolid", async () => {
      const rows = await inPage(({ group, block, gunnery, solidRows }) => {
        const tower = group();
        const [, top] = [block(0, tower), block(100, tower)];
        gunnery.addBody(tower);
        top.destroy();
        const upgrade = block(100, tower);
        block(200, tower);
        const upgraded = solidRows();
        upgrade.destroy();
        const bare = solidRows();
        block(100, tower);
        return [upgraded, bare, solidRows()];
      });
      expect(rows).toEqual([[0, 100], [0], [0, 100]]);
    });

    test("is replaced within a container that is hidden meanwhile", async () => {
      const rows = await inPage(({ editor, group, block, gunnery, solidRows }) => {
        const tower = group();
        const deck = group(tower);
        const [, , top] = [block(0, tower), block(100, deck), block(200, deck)];
        gunnery.addBody(tower);
        editor.setVisible(deck, false);
        const hidden = solidRows();
        top.destroy();
        block(200, deck);
        editor.setVisible(deck, true);
        return [hidden, solidRows()];
      });
      expect(rows).toEqual([[0], [0, 100, 200]]);
    });

    test("does not come to include a flame by blinking, or by leaving the scene and coming back", async () => {
      const rows = await inPage(({ editor, group, block, gunnery, solidRows }) => {
        const ship = group();
        const hull = block(0, ship);
        gunnery.addBody(ship);
        return [
          () => block(100, ship),
          () => editor.setVisible(hull, false),
          () => [block(200, ship), solidRows(), editor.setVisible(hull, true)],
          () => editor.detach(ship),
          () => editor.attach(ship),
          () => gunnery.refresh(ship),
        ].map((edit) => {
          edit();
          return solidRows();
        });
      });
      expect(rows).toEqual([[0], [], [0], [], [0], [0, 100, 200]]);
    });

    test.each([
      [undefined, /may be its replacement or a decoration; pass a filter/, [0]],
      [true, /no error/, [0, 100]],
      [false, /no error/, [0]],
    ])(
      "asks about a child that only touches what was removed, unless filter says %s",
      async (verdict, pattern, rows) => {
        const result = await inPage(({ group, block, gunnery, step, messageOf, solidRows }, verdict) => {
          const ship = group();
          const first = [block(0, ship), block(80, ship)];
          gunnery.addBody(ship, {
            filter: verdict === undefined ? undefined : (child) => first.includes(child) || verdict,
          });
          first[1].destroy();
          block(100, ship);
          return [messageOf(() => step()), solidRows()];
        }, verdict);
        expect(result).toEqual([expect.stringMatching(pattern), rows]);
      },
    );

    test("may be left to bones that are given shapes, and is asked for if none are", async () => {
      const result = await inPage(({ group, circle, gunnery, step, messageOf, solidRows }) => {
        const [soldier, ghost] = [group(), group()];
        const bones = [0, 100].map((y) => Object.assign(group(soldier), { y }));
        const root = gunnery.addBody(soldier, { team: "blue" });
        const parts = bones.map((bone) => gunnery.addBody(bone, { shape: circle(9) }));
        const rows = solidRows();
        group(ghost);
        gunnery.addBody(ghost);
        return [rows, parts.every((part) => part.root === root), messageOf(() => step())];
      });
      expect(result).toEqual([[0, 100], true, expect.stringMatching(/no size; pass a shape/)]);
    });

    test("is where the engine draws it, after each of many random edits", async () => {
      const results = await inPage(({ editor, gunnery, step, editAtRandom }) =>
        [1, 2, 3, 4, 5, 6].map((seed) => {
          for (const body of gunnery.bodies) body.remove();
          return editAtRandom(editor, gunnery, step, seed, 80);
        }),
      );
      const total = (name) => results.reduce((sum, result) => sum + result[name], 0);
      expect(results.flatMap(({ wrong }) => wrong)).toEqual([]);
      expect(Math.min(total("hits"), total("misses"))).toBeGreaterThan(1000);
      expect(total("decorations")).toBeGreaterThan(10);
    });
  });
}
