import { expect, it } from "vitest";
import { fingersOn, middleOf } from "../games/fingers.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

/** Opens the page with its clock stopped. Input is the browser's own, but frames pass only in `run`. */
async function open(options = {}) {
  const { page } = await site.open("recipes/side-view/", { viewport: { width: 640, height: 360 }, ...options });
  const main = await page.evaluateHandle('import("./main.ts")');
  await page.waitForFunction(({ scene }) => scene.pests, main);
  await main.evaluate(({ game, scene }) => {
    game.loop.stop();
    scene.scene.restart();
    window.clock = 0;
  });
  const run = (frames) =>
    main.evaluate(({ game, scene }, frames) => {
      for (let frame = 1; frame <= frames; frame++) {
        window.clock += 1000 / 60;
        // The camera moves only when it draws.
        if (frame === frames) game.step(window.clock, 1000 / 60);
        else game.headlessStep(window.clock, 1000 / 60);
        if (window.watched === scene.gunnery) continue;
        Object.assign(window, { watched: scene.gunnery, log: [] });
        scene.gunnery.on("afterStep", (_, events) => window.log.push(...events));
      }
      const { hero, rifle, ground, pests } = scene;
      return {
        x: hero.x,
        y: hero.y,
        rifleAhead: rifle.muzzle.x - hero.x,
        tiles: ground.filterTiles((tile) => tile.index >= 0).length,
        pests: pests.getLength(),
        preview: hero.active ? scene.preview().bursts[0] : undefined,
        events: window.log.map(({ type, data, position, velocity, body }) => {
          return { type, data, position, velocity, victim: body?.team };
        }),
      };
    }, frames);
  async function hold(key, frames) {
    await page.keyboard.down(key);
    const now = await run(frames);
    await page.keyboard.up(key);
    return now;
  }
  return { page, main, run, hold, start: await run(30) };
}

it("turns the rifle with the hero, and bursts a grenade where the preview ends, which digs a crater", async () => {
  const { page, main, run, hold, start } = await open();
  expect(start.rifleAhead).toBeGreaterThan(20);
  expect((await hold("KeyA", 3)).rifleAhead).toBeLessThan(-20);

  await page.mouse.move(150, 240);
  const { preview } = await run(5);
  await page.mouse.click(150, 240);
  const { events, tiles } = await run(110);
  const burst = events.find(({ type, data }) => type === "expire" && data === "grenade");
  expect(burst.position.x).toBeCloseTo(preview.x, 0);
  expect(burst.position.y).toBeCloseTo(preview.y, 0);
  expect(tiles).toBeLessThan(start.tiles);

  const shifted = await main.evaluate(({ scene: { gunnery, launcher } }) => {
    const before = launcher.trace().points.at(-1).x;
    gunnery.world.wind = { x: -gunnery.world.wind.x, y: 0 };
    return launcher.trace().points.at(-1).x - before;
  });
  expect(Math.abs(shifted)).toBeGreaterThan(1);
});

it("lets the hero and shells up through a plank but not down, and is fought, lost and played again", async () => {
  const { page, main, run, hold, start } = await open();
  await hold("KeyD", 36);
  await hold("KeyW", 5);
  const onPlank = await run(50);
  expect(onPlank.y).toBeCloseTo(start.y - 96);
  const stops = await main.evaluate(({ scene: { gunnery, hero } }) =>
    [1, -1].map((way) => {
      const shell = { position: { x: 180, y: 168 - 40 * way }, velocity: { x: 0, y: 800 * way }, lifetime: 0.1 };
      return gunnery.world.trace({ ...shell, owner: gunnery.bodyOf(hero) }).events[0].type;
    }),
  );
  expect(stops).toEqual(["hit", "expire"]);

  const { events, pests } = await run(420);
  expect(pests).toBeLessThan(start.pests);
  expect(events).toContainEqual(expect.objectContaining({ data: "bullet", victim: "pests" }));
  expect(await page.textContent("#pests")).toBe(String(pests));

  // With its back to the next hoppers, the hero cannot answer them.
  await main.evaluate(({ scene }) => void scene.hero.setPosition(1060, 200).setFlipX(true));
  for (let second = 0; second < 90 && (await page.isHidden("#ending")); second += 5) await run(300);
  expect(await page.getByRole("heading", { name: "Overrun" }).isVisible()).toBe(true);
  await page.getByRole("button", { name: "Play again" }).click();
  expect(await run(30)).toMatchObject({ x: start.x, pests: start.pests, tiles: start.tiles });
});

it("runs under one thumb while the other aims, and throws when that lifts", async () => {
  const { page, run, start } = await open({ hasTouch: true, isMobile: true });
  const fingers = await fingersOn(page);
  const thrown = ({ events }) => events.filter(({ type, data }) => type === "fire" && data === "grenade");
  await fingers.put(0, ...(await middleOf(page.getByRole("button", { name: "Right" }))));
  await fingers.put(1, 400, 150);
  const aiming = await run(10);
  expect(aiming.x).toBeGreaterThan(start.x + 20);
  await fingers.lift(0);
  const stopped = await run(5);
  expect([(await run(5)).x, thrown(stopped)]).toEqual([stopped.x, []]);
  await fingers.lift(1);
  const [grenade, ...more] = thrown(await run(80));
  expect([grenade.velocity.x > 0, grenade.velocity.y < 0, more]).toEqual([true, true, []]);
});

it("turns round when a thumb slides from one arrow to the other, and stops when it slides off", async () => {
  const { page, run, start } = await open({ hasTouch: true, isMobile: true });
  const fingers = await fingersOn(page);
  const slideTo = async (name) => fingers.put(0, ...(await middleOf(page.getByRole("button", { name }))));
  await slideTo("Right");
  const right = await run(10);
  await slideTo("Left");
  const left = await run(10);
  expect([right.x > start.x + 20, left.x < right.x - 20]).toEqual([true, true]);
  await fingers.put(0, 300, 150);
  expect((await run(3)).x).toBe((await run(5)).x);
  await slideTo("Right");
  await fingers.cancel();
  expect((await run(3)).x).toBe((await run(5)).x);
});

it("bursts every grenade on its preview, and calls the ring a guess whenever a hopper could spoil it", async () => {
  const { main } = await open();
  const throws = await main.evaluate(({ game, scene }) => {
    const { gunnery, hero, launcher } = scene;
    const step = () => {
      for (const body of gunnery.bodies) if (body.team) body.health = 1000;
      window.clock += 1000 / 60;
      game.headlessStep(window.clock, 1000 / 60);
    };
    const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    // Only grenades change the ground, one at a time.
    for (const turret of gunnery.world.turrets) turret.enabled = turret === launcher;
    const ends = [];
    for (const type of ["hit", "expire"]) gunnery.on(type, (event) => event.splash && ends.push(event));
    return Array.from({ length: 30 }, (_, index) => {
      hero.body.reset([60, 330, 900, 1250][index % 4], 40);
      // The pointer decides the aim, so the test stands in for it.
      const aim = { x: hero.x + (index % 4 ? 1 : -0.2) * (60 + ((index * 53) % 240)), y: 230 - ((index * 37) % 160) };
      Object.defineProperty(gunnery, "pointer", { value: aim, configurable: true });
      scene.input.activePointer.moveTime = 1;
      for (let frame = 0; frame < 50; frame++) step();
      const { path, surePoints, bursts } = scene.preview();
      const isCaptioned = scene.children.list.some(({ text, visible }) => visible && text?.includes("guess"));
      launcher.trigger = true;
      for (let frame = 0; frame < 100 && !ends[index]; frame++) step();
      const end = ends[index];
      return {
        isGuess: surePoints < path.length,
        isCaptioned,
        offRing: gap(end.position, bursts[0]),
        offPath: Math.min(...path.map((point) => gap(end.position, point))),
      };
    });
  });
  const sure = throws.filter(({ isGuess }) => !isGuess);
  expect(throws.filter(({ isGuess, isCaptioned }) => isGuess !== isCaptioned)).toEqual([]);
  // The path's points are 6 to 7 pixels apart.
  expect(throws.filter(({ offPath }) => offPath > 7)).toEqual([]);
  expect(sure.filter(({ offRing }) => offRing > 1)).toEqual([]);
  expect(sure.length).toBeGreaterThan(1);
  expect(throws.some(({ offRing }) => offRing > 50)).toBe(true);
});

it("has pods that throw harder at a hero who is farther off, and hit each time", async () => {
  const { main } = await open();
  const throws = await main.evaluate(({ game, scene: { gunnery, hero, pests } }) => {
    for (const hopper of pests.getMatching("name", "hopper")) hopper.destroy();
    const pod = gunnery.bodyOf(pests.getMatching("name", "pod").find(({ x, y }) => x > 1200 && x < 1400 && y < 100));
    const stalk = [...gunnery.world.turrets].find(({ mount }) => mount === pod);
    for (const turret of gunnery.world.turrets) turret.enabled = false;
    const step = () => {
      gunnery.world.wind = { x: 120, y: 0 };
      gunnery.bodyOf(hero).health = 100;
      window.clock += 1000 / 60;
      game.headlessStep(window.clock, 1000 / 60);
    };
    return [1400, 1570, 1700].map((x) => {
      hero.body.reset(x, 40);
      for (let frame = 0; frame < 90; frame++) step();
      window.log.length = 0;
      stalk.enabled = true;
      for (let frame = 0; frame < 600 && !window.log.some(({ splash }) => splash); frame++) step();
      stalk.enabled = false;
      const { velocity } = window.log.find(({ type }) => type === "fire");
      return { speed: Math.hypot(velocity.x, velocity.y), isHit: window.log.some(({ object }) => object === hero) };
    });
  });
  const [near, middle, far] = throws.map(({ speed }) => speed);
  expect([near + 40 < middle, middle + 40 < far, far < 680]).toEqual([true, true, true]);
  expect(throws.map(({ isHit }) => isHit)).toEqual([true, true, true]);
});
