import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { exportsOf } from "../games/modules.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

/** Exactly what version 0.1.0 of the page stored in the middle of wave 6. Never write it again: it must open for good. */
const RELEASED_SAVE = readFileSync(new URL("fixtures/tower-defence-format-1.txt", import.meta.url), "utf8");

/** Opens the page with its clock stopped. `run` plays so many real seconds, and returns what happened. */
async function open(options?) {
  const { page } = await site.open("recipes/tower-defence/", options);
  const main = await exportsOf(page, ["main", "scene", "battle"]);
  await main.evaluate(async ({ app, ready }) => {
    await ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    app.ticker.stop();
    // Clicks are placed by the last picture, so draw one at the final size.
    app.ticker.update(app.ticker.lastTime + 1e-6);
  });
  const press = (id) => page.locator(`#${id}`)[options?.hasTouch ? "tap" : "click"]();
  const set = (state) => main.evaluate(({ game }, state) => Object.assign(game, state), state);
  const run = (seconds) =>
    main.evaluate(({ app, gunnery }, seconds) => {
      const log = [];
      let creeps = [];
      const stops = [
        gunnery.on("beforeStep", () => {
          creeps = gunnery.bodies.map(({ id, health, data }) => ({ id, health, ...data }));
        }),
        gunnery.on("afterStep", (_, events) => {
          for (const { type, time, shell, data, position, velocity, body, target, damage, splash } of events) {
            const [on, splashed] = [(body ?? target)?.id, splash?.length ?? 0];
            log.push({ type, time, shell, kind: data, position, velocity, on, damage, splashed, creeps });
          }
        }),
      ];
      for (let frame = 0; frame < 4 * seconds; frame++) gunnery.update(0.25);
      for (const stop of stops) stop();
      app.ticker.update(app.ticker.lastTime + 1e-6);
      return log;
    }, seconds);
  async function tap(x, y, button?) {
    const place = await main.evaluate(({ field }, cell) => ({ ...field.toGlobal(cell) }), { x, y });
    await page.locator("canvas")[options?.hasTouch ? "tap" : "click"]({ position: place, button });
    await run(0);
  }
  async function build(kind, x, y) {
    await press(kind);
    await tap(x, y);
  }
  return { page, main, press, set, run, tap, build, read: (id) => page.textContent(`#${id}`) };
}

const only = (log, type, kind?) => log.filter((event) => event.type === type && (!kind || event.kind === kind));

it("leads creeps round the bends and wastes no shot, with first and then strongest as the target", async () => {
  const { main, press, set, run, build, read } = await open();
  await set({ gold: 500 });
  await build("gun", 210, 210);
  await build("gun", 210, 150);
  await build("gun", 330, 210);
  await press("send");
  const log = await run(25);
  // Eight creeps of 20 health, and shells of 4.
  expect([only(log, "fire").length, only(log, "hit").length]).toEqual([40, 40]);
  expect([await read("gold"), await read("lives")]).toEqual(["420", "10"]);

  await main.evaluate(({ gunnery }) => {
    for (const tower of gunnery.world.turrets) tower.enabled = tower.id === 3;
  });
  await set({ queue: ["brute", "grunt"] });
  await run(7); // by when the grunt has overtaken
  await press("save");
  const firstPick = async () => {
    const [{ on, creeps }] = only(await run(0.5), "fire");
    return creeps.find(({ id }) => id === on).kind;
  };
  expect(await firstPick()).toBe("grunt");
  await press("load");
  await build("gun", 330, 210); // a tower stands there, so this selects it
  await press("aim");
  expect(await firstPick()).toBe("brute");
});

it("has a mortar that splashes, a missile that steers, a beam that is instant, and upgrades", async () => {
  const { press, set, run, tap, build, read } = await open();
  await set({ gold: 320, wave: 6, queue: Array(12).fill("runner"), lives: 99 });
  await build("mortar", 330, 330);
  await build("missile", 390, 210);
  await build("beam", 210, 150);
  const log = await run(7);
  expect(only(log, "hit", "mortar")).toEqual([]);
  expect(Math.max(...only(log, "expire", "mortar").map(({ splashed }) => splashed))).toBeGreaterThan(1);
  const fired = (hit) => only(log, "fire").find(({ shell }) => shell === hit.shell);
  const heading = ({ velocity }) => Math.atan2(velocity.y, velocity.x);
  const turns = only(log, "hit", "missile").map((hit) => Math.abs(Math.sin(heading(hit) - heading(fired(hit)))));
  expect(Math.max(...turns)).toBeGreaterThan(0.2);
  const [beam] = only(log, "hit", "beam");
  expect([beam.time - fired(beam).time, beam.damage]).toEqual([expect.closeTo(0, 4), 6]);

  const gold = Number(await read("gold"));
  await tap(210, 150);
  await press("upgrade");
  expect(Number(await read("gold"))).toBe(gold - 70);
  await set({ queue: ["brute"] });
  expect(only(await run(6), "hit", "beam")[0].damage).toBeCloseTo(10.8);
});

it("lets cloaked creeps pass until a beam shows them, and ends when the lives do", async () => {
  const { page, press, set, run, build, read } = await open();
  await set({ wave: 1, queue: ["ghost"] });
  await build("gun", 210, 210);
  expect(await run(5)).toEqual([]);
  await build("beam", 150, 210);
  expect(only(await run(2), "fire", "gun").length).toBeGreaterThan(0);

  await set({ wave: 7, lives: 1, queue: ["runner", "runner", "runner"] });
  await run(25);
  expect(await page.getByRole("heading", { name: "Overrun" }).isVisible()).toBe(true);
  await press("again");
  expect([await read("gold"), await read("lives"), await run(1)]).toEqual(["130", "10", []]);
});

it("goes on bit for bit from a save in mid-wave, on a new page and in fast-forward", async () => {
  const { page, main, press, set, run, tap, build, read } = await open();
  await press("load");
  expect(await read("notice")).toBe("Not loaded: nothing has been saved.");
  await set({ gold: 300, wave: 5 });
  await build("mortar", 330, 330);
  await build("beam", 210, 210);
  await build("missile", 390, 210);
  await tap(390, 210);
  await press("aim");
  await press("send");
  await run(6);
  expect(await main.evaluate(({ gunnery, game }) => gunnery.world.shells.count * game.queue.length)).toBeGreaterThan(0);
  await press("save");
  const storage = await page.evaluate(() => Object.entries(localStorage));
  const expected = await run(8);
  expect(expected.length).toBeGreaterThan(30);

  const other = await open();
  await other.page.evaluate(([[key, text]]) => localStorage.setItem(key, text), storage);
  await other.press("load");
  await other.press("speed");
  expect(await other.run(2)).toEqual(expected);
  expect(await other.read("gold")).toBe(await read("gold"));
});

it("opens all of a save that version 0.1.0 made in mid-wave, and plays on", async () => {
  const { page, main, press, run, read } = await open();
  await page.evaluate((text) => localStorage.setItem("gunnery.tower-defence", text), RELEASED_SAVE);
  await press("load");
  const loaded = await main.evaluate(({ game, gunnery: { world, bodies } }) => {
    const shells = [];
    world.shells.forEach(({ id, data, position, velocity }) => {
      shells.push([id, data, position.x, position.y, velocity.x, velocity.y]);
    });
    return {
      game,
      time: world.time,
      creeps: bodies.map(({ id, data, health, targetable, position }) => {
        return [id, data.kind, data.travelled, data.fullHealth, health, targetable, position.x, position.y];
      }),
      towers: [...world.turrets].map(({ data, position, angle, range, shell, reloadLeft, target }) => {
        return [
          data.kind,
          data.level,
          data.aim,
          position.x,
          position.y,
          angle,
          range,
          shell.damage,
          reloadLeft,
          target.id,
        ];
      }),
      shells: shells.sort(([a], [b]) => a - b),
    };
  });
  // These were read from the running game as it was saved.
  const near = (rows) => rows.map((row) => row.map((cell) => (typeof cell === "number" ? expect.closeTo(cell) : cell)));
  expect(loaded).toEqual({
    game: { gold: 160, lives: 10, wave: 6, queue: ["ghost", "ghost"], wait: expect.closeTo(0.45) },
    time: expect.closeTo(98.45),
    creeps: near([
      [66, "brute", 437.5, 351, 266.413, true, 260.425, 248.358],
      [67, "brute", 361.2, 351, 315, true, 270, 173.806],
      [68, "brute", 284.9, 351, 351, true, 252.198, 102.439],
      [69, "ghost", 372.5, 54, 54, false, 270, 185.106],
      [70, "ghost", 305, 54, 54, false, 264.152, 118.385],
      [71, "ghost", 237.5, 54, 54, false, 207.5, 90],
      [72, "ghost", 170, 54, 54, false, 140, 90],
      [73, "ghost", 102.5, 54, 54, false, 72.5, 90],
      [74, "ghost", 35, 54, 54, false, 5, 90],
    ]),
    towers: near([
      ["gun", 2, "first", 210, 210, 0.703, 148.5, 7.2, 0.333, 66],
      ["mortar", 1, "first", 330, 330, -2.435, 230, 26, 2.133, 66],
      ["beam", 1, "first", 150, 330, -0.637, 145, 6, 0.45, 66],
      ["missile", 1, "strongest", 390, 210, -2.514, 260, 36, 1.717, 68],
    ]),
    shells: near([
      [280, "missile", 354.216, 183.648, -210.242, -169.405],
      [281, "mortar", 303.263, 305.894, -155.969, -140.619],
      [282, "gun", 233.611, 229.569, 400.368, 331.822],
    ]),
  });

  const log = await run(60);
  const endOf = (id) => log.find(({ shell }) => shell === id);
  expect([endOf(280).type, endOf(281).splashed > 0, endOf(282).on]).toEqual(["hit", true, 66]);
  expect(new Set(only(log, "fire").map(({ kind }) => kind))).toEqual(new Set(["gun", "mortar", "beam", "missile"]));
  // Guns may search afresh, so the end need not be the same: version 0.1.0 had 8 lives and 268 gold.
  expect(await main.evaluate(({ gunnery, game }) => gunnery.bodies.length + game.queue.length)).toBe(0);
  expect(Number(await read("lives"))).toBeGreaterThanOrEqual(6);
  expect(Number(await read("gold"))).toBeGreaterThan(230);
});

it("builds only on a main click that has no ring to dismiss", async () => {
  const { page, tap, read } = await open();
  await tap(330, 330, "right");
  await tap(330, 330, "middle");
  expect(await read("gold")).toBe("130");
  await tap(330, 330);
  await tap(390, 330);
  expect(await read("gold")).toBe("50");
  for (const button of ["left", "right"]) {
    await tap(330, 330);
    expect(await page.isEnabled("#sell")).toBe(true);
    await tap(210, 210, button);
    expect([await read("gold"), await page.isEnabled("#sell")]).toEqual(["50", false]);
  }
});

it("says what a wave holds and what an upgrade does, pauses, and sells a tower whose shell flies on", async () => {
  const { page, main, press, set, run, tap, build, read } = await open();
  expect(await read("wave-details")).toBe("Next wave: 8 grunts.");
  await set({ gold: 400, wave: 5 });
  await build("mortar", 150, 210);
  expect(await read("wave-details")).toBe("Next wave: 4 tough brutes, 8 cloaked ghosts. Ghosts need a beam.");
  await tap(150, 210);
  expect(await read("tower-details")).toBe("Level 1 mortar: damage 26, range 230. Upgraded: damage 47, range 253.");
  await press("upgrade");
  const towers = () =>
    main.evaluate(({ gunnery }) => [...gunnery.world.turrets].map(({ shell, range }) => [shell.damage, range]));
  expect(await towers()).toEqual([[expect.closeTo(47, 0), expect.closeTo(253)]]);
  await press("upgrade");
  expect(await read("tower-details")).toBe("Level 3 mortar: damage 84, range 276. It is fully upgraded.");

  await press("send");
  await main.evaluate(({ gunnery }) => {
    while (gunnery.world.shells.count === 0) gunnery.update(1 / 60);
  });
  await press("pause");
  await press("speed");
  expect([await run(5), await page.isVisible("#paused")]).toEqual([[], true]);
  // 70% of the 80, 80 and 160 that were spent.
  expect(await read("sell")).toBe("Sell224 gold");
  await press("sell");
  expect([await read("gold"), await towers()]).toEqual(["304", []]);
  await press("save");
  await press("load");
  expect(await read("notice")).toBe("Loaded.");
  await page.keyboard.press("KeyP");
  expect(await run(1)).toMatchObject([{ type: "expire", kind: "mortar" }]);
  await build("gun", 150, 210);
  expect(await towers()).toHaveLength(1);
});

it("refuses a damaged save in plain words, and keeps both the battle and the stored text", async () => {
  const { page, main, build, run, read } = await open();
  await build("gun", 210, 210);
  const damaged = [
    ...["", "null", "[]", "<html>", RELEASED_SAVE.slice(0, 3000)],
    ...[
      ['"format":1', '"format":99'],
      ['"gold":160', '"gold":"lots"'],
      ['"lives":10,', ""],
      ['"wave":6', '"wave":9'],
      ['"queue":["ghost"', '"queue":["dragon"'],
      ['"kind":"brute"', '"kind":"toString"'],
      ['"travelled":170', '"travelled":-170'],
      ['"level":2', '"level":7'],
      ['"aim":"strongest"', '"aim":"last"'],
      ['"data":"mortar"', '"data":"catapult"'],
    ].map(([sound, unsound]) => RELEASED_SAVE.replace(sound, unsound)),
  ];
  const outcomes = await main.evaluate(
    ({ game, gunnery }, damaged) =>
      damaged.map((text) => {
        localStorage.setItem("gunnery.tower-defence", text);
        document.getElementById("load").click();
        const isKept = localStorage.getItem("gunnery.tower-defence") === text;
        return [document.getElementById("notice").textContent, game.gold, gunnery.world.turrets.size, isKept];
      }),
    damaged,
  );
  expect(outcomes).toEqual(
    damaged.map(() => ["Not loaded: the saved game is damaged or cannot be read.", 90, 1, true]),
  );
  await page.click("#send");
  expect(only(await run(6), "hit").length).toBeGreaterThan(0);
  expect(await read("wave")).toBe("1 / 8");
});

it("stands on end on a phone, where a finger builds on the grass and not on the road", async () => {
  const { page, main, build, read } = await open({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  await build("gun", 450, 270);
  await build("gun", 930, 30);
  expect(await main.evaluate(({ gunnery }) => [...gunnery.world.turrets].map(({ position }) => position))).toEqual([
    { x: expect.closeTo(930), y: expect.closeTo(30) },
  ]);
  expect(await read("gold")).toBe("90");
  expect(await main.evaluate(({ field }) => [field.rotation, field.scale.x > 0.42])).toEqual([Math.PI / 2, true]);
  const { y, height } = await page.locator("#load").boundingBox();
  expect(y + height).toBeLessThanOrEqual(640);
});
