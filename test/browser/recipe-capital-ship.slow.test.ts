import { expect, it } from "vitest";
import { serveSite } from "../games/site.js";

const site = serveSite();

/** Opens the page, and waits at its briefing. */
async function visit() {
  const { page } = await site.open("recipes/capital-ship/", { viewport: { width: 480, height: 270 }, hasTouch: true });
  // Without a graphics card, drawing would take most of the test's time.
  await page.evaluate(
    () =>
      Object.assign(window, { requestAnimationFrame: (draw) => setTimeout(() => draw(performance.now()), 500) }) && 0,
  );
  const live = await page.evaluateHandle('import("./scene.tsx").then(({ live }) => live)');
  await page.waitForFunction((live) => live.gunnery?.world.turrets.size >= 12, live);
  return { page, live, button: (name) => page.getByRole("button", { name, exact: name === "Start" }) };
}

/** Starts the game. Its world moves only in `run`, which returns what happened. */
async function open() {
  const { page, live, button } = await visit();
  await button("Start").tap();
  const hold = async () => {
    await page.waitForFunction((live) => live.gunnery?.timeScale > 0 && live.gunnery.world.turrets.size >= 12, live);
    await live.evaluate(({ gunnery }) => Object.assign(gunnery, { timeScale: 0, fixedStep: 1 / 30 }) && 0);
  };
  await hold();
  const run = (seconds) =>
    live.evaluate(async ({ gunnery, battle }, seconds) => {
      const nameOf = (body) => {
        for (const { side, hull, shield, engines } of [battle.navy, battle.raider]) {
          const index = [hull, shield, ...engines].findIndex(({ current }) => gunnery.bodyOf(current) === body);
          if (index >= 0) return `${side} ${["hull", "shield", "port", "starboard"][index]}`;
        }
        return body && (body.shell ? "missile" : "fighter");
      };
      const log = [];
      for (let frame = 0; frame < 4 * seconds; frame++) {
        gunnery.timeScale = 1;
        for (const { type, team, data, body, turret, shotDown } of gunnery.update(0.25)) {
          const deck = data === "cannon" ? (turret.up.y > 0 ? "top " : "belly ") : "";
          if (type === "hit") log.push(`${team} ${deck}${data} hits ${nameOf(body)}`);
          if (type === "fire") log.push(`${team} ${deck}${data} fires`);
          if (shotDown) log.push(`${team} missile is shot down`);
        }
        gunnery.timeScale = 0;
        // React mounts and unmounts the fighters meanwhile.
        await new Promise((done) => setTimeout(done));
      }
      return log;
    }, seconds);
  /** Keeps the navy's ship at a place in the raider's frame, side on to it. */
  const station = (x) =>
    live.evaluate(({ gunnery, battle: { navy, raider } }, x) => {
      window.leaveStation?.();
      window.leaveStation = gunnery.on("beforeStep", () => {
        navy.waypoint.copy(navy.hull.current.position);
        raider.hull.current.position.set(0, 0, 0);
        raider.hull.current.rotation.set(0, 0, 0);
        navy.hull.current.position.set(x, 0, 0);
        navy.hull.current.rotation.set(0, Math.PI / 2, 0);
      });
    }, x);
  return { page, live, hold, run, station, button };
}

it("fights with top and belly guns, shields, missiles, point defence and circling fighters", async () => {
  const { page, live, run, station, button } = await open();
  await station(70);
  await button("Missiles").tap();
  await live.evaluate(({ gunnery, battle }) => {
    window.bearings = new Set();
    gunnery.on("afterStep", () => {
      for (const { data, position } of gunnery.bodies.filter(({ data }) => data?.name === "fighter")) {
        const { x, y, z } = battle.navy.hull.current.position.clone().sub(position);
        if (Math.hypot(x, y, z) < 45) bearings.add(`${x > 0} ${z > 0}`);
        // So that it lives to go round.
        gunnery.bodyOf(data).health = 4;
      }
    });
  });
  const log = await run(18);
  expect([...new Set(log)]).toEqual(
    expect.arrayContaining([
      "navy top cannon hits raider shield",
      "navy belly cannon hits raider shield",
      "navy flak hits missile",
      "raider missile is shot down",
      "navy missile is shot down",
      "navy flak hits fighter",
      "raider stinger hits navy shield",
    ]),
  );
  expect(log.filter((line) => /cannon hits raider (?!shield)|^(\w+) .* hits \1/.test(line))).toEqual([]);
  expect(await live.evaluate(() => bearings.size)).toBe(4);

  // Every one of those hits shows in the reading of the raider's shield.
  const shield = await live.evaluate(({ gunnery, battle }) => gunnery.bodyOf(battle.raider.shield.current).health);
  expect(shield).toBeLessThanOrEqual(500 - 4 * log.filter((line) => /cannon hits raider shield/.test(line)).length);
  const reading = () => page.getByRole("meter", { name: "Raider's shield" }).evaluate(({ value }) => value);
  await expect.poll(reading, { timeout: 60_000 }).toBe(Math.ceil(shield));
  expect(await page.getByRole("status").textContent()).toContain("shield is taking your hits");
});

it("reaches an engine only from astern, which drops the shield and stops the jump, and starts afresh", async () => {
  const { page, live, hold, run, station, button } = await open();
  await station(70);
  await run(0.5);
  await button("Port engine").tap();
  expect((await run(8)).filter((line) => /navy \w+ cannon fires/.test(line))).toEqual([]);
  await page.getByText("No clear shot").waitFor();

  await station(-60);
  const hits = (await run(9)).filter((line) => /navy \w+ cannon hits/.test(line));
  expect(hits.filter((line) => line.endsWith("port")).length).toBeGreaterThan(0.8 * hits.length);
  await run(14);
  const read = () =>
    live.evaluate(({ gunnery, battle }) => [battle.jump, gunnery.bodyOf(battle.raider.shield.current).health]);
  const [jump] = await read();
  await live.evaluate(
    ({ gunnery, battle }) => Object.assign(gunnery.bodyOf(battle.raider.hull.current), { health: 8 }) && 0,
  );
  await run(3);
  expect(await read()).toEqual([jump, 0]);

  const old = await live.getProperty("gunnery");
  await button("Next raider").tap();
  await page.getByText("Raider 2 of 3").waitFor();
  await hold();
  await page.waitForFunction((old) => old.world.turrets.size === 0, old);
  expect(await live.evaluate(({ gunnery }) => gunnery.bodies.filter(({ data }) => data?.name === "ship").length)).toBe(
    2,
  );
});

it("lets the raider's explosion burn out after the world has stopped, and leaves no target on the wreck", async () => {
  const { page, live, run, station, button } = await open();
  await station(-60);
  await live.evaluate(({ gunnery, battle }) => {
    gunnery.bodyOf(battle.raider.hull.current).health = 1;
  });
  await run(6);
  await button("Next raider").waitFor();
  expect(await button("Hull").getAttribute("aria-pressed")).toBe("true");

  const drawn = await live.evaluateHandle(({ battle }) => {
    let scene = battle.navy.hull.current;
    while (scene.parent) scene = scene.parent;
    const sparks = scene.children.find(({ material }) => material?.vertexColors).geometry.attributes.position.array;
    const mark = scene.children.find(({ geometry }) => geometry?.type === "RingGeometry");
    return { sparks, mark };
  });
  await page.waitForFunction(({ mark }) => !mark.visible, drawn);
  await page.waitForFunction(
    ({ sparks }) => sparks.filter((place) => place === 1e6).length === sparks.length / 3,
    drawn,
  );
});

it("keeps both ships in the picture when they are in line with the camera", async () => {
  const { page, live } = await open();
  await page.setViewportSize({ width: 960, height: 480 });
  for (const gap of [52, 140]) {
    await live.evaluate(({ battle: { navy, raider } }, gap) => {
      raider.hull.current.position.set(0, 0, 0);
      navy.hull.current.position.set(0, 0, gap);
      navy.hull.current.rotation.y = Math.PI / 2;
      navy.hull.current.children[0].onBeforeRender = (_renderer, _scene, camera) => {
        const { position } = navy.hull.current;
        const isSettled = window.lastPlace?.distanceTo(camera.position) < 0.5;
        window.lastPlace = camera.position.clone();
        // Its engines are 21 behind its centre, and the picture ends at -1.
        if (isSettled)
          window.stern = position
            .clone()
            .setZ(gap + 21)
            .project(camera).y;
      };
      window.stern = window.lastPlace = undefined;
    }, gap);
    await page.waitForFunction(() => window.stern !== undefined);
    expect(await page.evaluate(() => window.stern)).toBeGreaterThan(-1);
  }
});

it("steers toward a tap", async () => {
  const { page, live, run } = await open();
  const gap = () => live.evaluate(({ battle: { navy } }) => navy.waypoint.distanceTo(navy.hull.current.position));
  expect(await gap()).toBe(0);
  await page.locator("canvas").tap();
  await page.waitForFunction(({ battle: { navy } }) => !navy.waypoint.equals(navy.start), live);
  const before = await gap();
  await run(3);
  expect(await gap()).toBeLessThan(before - 20);
});

it("keeps its clock still until Start and during a pause, and labels the buttons that choose a target", async () => {
  const { page, live, button } = await visit();
  const secondsInAFrame = () =>
    live.evaluate(({ gunnery }) => {
      const before = gunnery.world.time;
      gunnery.update(0.1);
      return gunnery.world.time - before;
    });
  const expectFrame = (seconds) => expect.poll(secondsInAFrame, { timeout: 60_000 }).toBeCloseTo(seconds);
  await secondsInAFrame();
  expect(await live.evaluate(({ gunnery, battle }) => [gunnery.world.time, battle.jump])).toEqual([0, 0]);
  await button("Start").tap();
  await expectFrame(0.1);
  await button("Pause").tap();
  await expectFrame(0);
  expect([await page.getByText("Paused").isVisible(), await button("Missiles").isEnabled()]).toEqual([true, false]);
  await page.keyboard.press("KeyP");
  await expectFrame(0.1);
  const targets = page.getByRole("group", { name: "Target on the raider" }).getByRole("button");
  expect(await targets.allTextContents()).toEqual(["Hull220", "Port engine80", "Starboard engine80"]);
});

it.each([
  ["port", "Port engine", -1],
  ["starboard", "Starboard engine", 1],
])("lets the third raider, which turns hardest, be beaten through its %s engine", async (engine, label, side) => {
  const { page, live, hold, run, button } = await open();
  for (const round of [2, 3]) {
    await live.evaluate(({ gunnery, battle }) => {
      gunnery.bodyOf(battle.raider.hull.current).health = 0;
    });
    await button("Next raider").tap();
    await page.getByText(`Raider ${round} of 3`).waitFor();
    await page.waitForFunction(([live, round]) => live.battle.round === round, [live, round]);
    await hold();
  }
  await button(label).tap();
  // It does only what a player can: it holds the pointer astern of the raider, and leaves the missiles alone.
  await live.evaluate(({ gunnery, battle: { navy, raider } }, side) => {
    gunnery.on("beforeStep", () => {
      const { x, z } = gunnery.bodyOf(raider.hull.current).toWorld({ x: -55, y: 0, z: 10 * side });
      navy.waypoint.set(x, 0, z);
    });
  }, side);
  const read = () =>
    live.evaluate(({ gunnery, battle: { navy, raider, jump } }) => {
      const [ours, hull, port, starboard] = [navy.hull, raider.hull, ...raider.engines].map(
        ({ current }) => gunnery.bodyOf(current).health,
      );
      return { ours, hull, port, starboard, jump, time: gunnery.world.time };
    });
  const isUndecided = ({ ours, hull, jump, time }) => ours > 0 && hull > 0 && jump < 1 && time < 150;

  const hits = [];
  while (isUndecided(await read()) && (await read())[engine] > 0) {
    hits.push(...(await run(1)).filter((line) => /navy \w+ cannon hits raider/.test(line)));
  }
  expect((await read())[engine]).toBeLessThanOrEqual(0);
  expect(hits.filter((line) => line.endsWith(engine)).length).toBeGreaterThan(0.5 * hits.length);
  while (isUndecided(await read())) await run(2);
  expect((await read()).hull).toBeLessThanOrEqual(0);
  await page.getByRole("heading", { name: "The lane is clear" }).waitFor();
});
