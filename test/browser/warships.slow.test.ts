import type { BrowserContextOptions, Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import type { Game } from "../../games/warships/game.js";
import { serveSite } from "../games/site.js";

declare const game: Game;
declare const playFrames: (count: number) => Promise<void>;
declare const drawLastFrame: () => void;

const FRAMES_A_SECOND = 8;

const site = serveSite();
let page: Page;

/**
 * Opens the game with its frames and its dice in the test's hands, so that the machine's speed changes nothing.
 * Without a graphics card a picture costs far more than a frame's rules, so one is made only by `draw`.
 */
async function open(options?: BrowserContextOptions) {
  ({ page } = await site.open(site.urlOf("test/browser/blank.html"), options));
  await page.addInitScript((frameTime) => {
    const realFrame = requestAnimationFrame.bind(window);
    const waiting: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    let now = performance.now();
    let seed = 1;
    Math.random = () => {
      seed = (seed * 48271) % 2147483647;
      return seed / 2147483647;
    };
    const playFrames = async (count: number) => {
      // The browser delivers input with its own frames.
      await new Promise(realFrame);
      for (let frame = 0; frame < count; frame++) {
        now += frameTime;
        for (const callback of waiting.splice(0)) callback(now);
      }
    };
    Object.assign(window, { playFrames });
  }, 1000 / FRAMES_A_SECOND);
  await page.goto(new URL("/warships/", page.url()).href);
  await page.evaluate(`(async () => {
    window.game = (await import("./main.ts")).game;
    const { prototype } = (await import("./view/screen.ts")).Screen;
    const { draw } = prototype;
    prototype.draw = function (...picture) {
      window.drawLastFrame = () => draw.apply(this, picture);
    };
    await playFrames(2);
  })()`);
}

const draw = () => page.evaluate(() => drawLastFrame());
const play = (seconds: number) => page.evaluate((count) => playFrames(count), Math.ceil(seconds * FRAMES_A_SECOND));
const state = () => page.getAttribute("body", "data-state");

async function hold(key: string, seconds: number) {
  await page.keyboard.down(key);
  await play(seconds);
  await page.keyboard.up(key);
}

const read = () =>
  page.evaluate(() => {
    const { battle, camera } = game;
    const { x, z, heading, speed, helm } = battle.player.sailing ?? {};
    return {
      ...{ x, z, heading, speed, ...helm, ...battle.tally },
      time: battle.world.time,
      enemies: battle.enemiesOf(battle.player).length,
      health: battle.player.condition.share,
      overlay: battle.scene.getObjectByName("gunnery overlay") !== undefined,
      bearing: camera.bearing,
      fov: camera.lens.fov,
    };
  });

/** The middle of the first lead marker on the screen. */
const marker = () =>
  page.evaluate(() => document.querySelector(".marker:not([hidden])")?.getBoundingClientRect().toJSON());

describe("Warships", () => {
  it("plays itself behind the title, and lowers its quality when frames are slow", async () => {
    await open();
    const before = await read();
    await draw();
    await play(9);
    await draw();
    const after = await read();
    expect(await state()).toBe("title");
    expect(Math.hypot(after.x - before.x, after.z - before.z)).toBeGreaterThan(100);
    expect(after.hits).toBeGreaterThan(0);
    expect(await page.evaluate(() => document.querySelector(".stage canvas").width)).toBeLessThan(960 * 0.7);
  });

  it("is sailed, aimed and fired with keys and mouse until a ship sinks", async () => {
    await open();
    await page.getByRole("button", { name: "Morning Patrol" }).click();
    await page.mouse.move(480, 200);
    const start = await read();
    await hold("KeyW", 1);
    await hold("KeyD", 1.5);
    const underWay = await read();
    expect(underWay.throttle).toBe(1);
    expect(underWay.speed).toBeGreaterThan(start.speed);
    expect(underWay.heading).toBeLessThan(start.heading - 0.1);
    expect(underWay.fired).toBe(0);

    await page.mouse.down();
    let now = underWay;
    let reading = "";
    while (now.enemies === start.enemies && now.time < 60) {
      const lead = await marker();
      if (lead) await page.mouse.move(lead.x, lead.y);
      await play(0.25);
      now = await read();
      reading ||= (await page.locator(".on-marker .reading").allTextContents()).join("");
    }
    await page.mouse.up();
    expect(now.enemies).toBe(start.enemies - 1);
    expect(now.hits / now.fired).toBeGreaterThan(0.25);
    expect(reading).toMatch(/^\d+ m · \d\.\d s$/);
    expect(await page.getByRole("status").textContent()).toBe("Enemy corvette sunk.");
    await play(5);
    await draw();
    expect(await page.evaluate(() => game.battle.units.find(({ alive }) => !alive).position.y)).toBeLessThan(-1);
  });

  it("looks round, zooms, shows how it works, pauses and mutes", async () => {
    await open();
    await page.getByRole("button", { name: "The Narrows" }).click();
    await play(0.5);
    const start = await read();
    await page.mouse.move(955, 200);
    await play(0.5);
    await page.mouse.click(480, 200, { button: "right" });
    await page.keyboard.press("KeyH");
    await play(1);
    await draw();
    const changed = await read();
    expect(changed.bearing).toBeLessThan(start.bearing - 0.3);
    expect(changed.fov).toBeLessThan(start.fov / 2);
    expect([start.overlay, changed.overlay]).toEqual([false, true]);
    // Its labels are sharp however slow the frames are, and nothing is written over them.
    expect(await page.evaluate(() => document.querySelector(".stage canvas").width)).toBe(960);
    expect(await page.locator(":is(.plate, .reading):visible").count()).toBe(0);

    await page.keyboard.press("Escape");
    await play(1);
    expect(await state()).toBe("paused");
    expect((await read()).time).toBe(changed.time);
    await page.getByRole("button", { name: "Resume" }).click();
    await page.keyboard.press("KeyH");
    await page.keyboard.press("KeyM");
    await play(0.5);
    expect(await read()).toMatchObject({ time: expect.closeTo(changed.time + 0.5), overlay: false });
    expect(await page.getByRole("button", { name: "Mute" }).getAttribute("aria-pressed")).toBe("true");
  });

  it("turns the view only while the mouse is over the sea", async () => {
    const turnAt = async (x: number, y: number) => {
      await page.mouse.move(x, y);
      const { bearing } = await read();
      await play(0.25);
      return bearing - (await read()).bearing;
    };
    await open();
    await page.getByRole("button", { name: "Morning Patrol" }).click();
    const pause = await page.getByRole("button", { name: "Pause" }).boundingBox();
    expect(await turnAt(955, 200)).toBeGreaterThan(0.2);
    expect(await turnAt(1000, 200)).toBeCloseTo(0, 6);
    expect(await turnAt(pause.x + pause.width / 2, pause.y + pause.height / 2)).toBeCloseTo(0, 6);
    expect(await turnAt(5, 200)).toBeLessThan(-0.2);
    await page.mouse.down();
    expect(await turnAt(-40, 200)).toBeCloseTo(0, 6);
  });

  it("grounds and stops in the channel by the mortars, and backs out", async () => {
    const simulate = (seconds: number) =>
      page.evaluate((steps) => {
        for (let step = 0; step < steps; step++) game.advance(0.1);
      }, 10 * seconds);
    await open();
    await page.getByRole("button", { name: "The Narrows" }).click();
    await hold("KeyW", 0.5);
    await page.evaluate(() => Object.assign(game.battle.player.sailing, { x: 290, z: -330, heading: 2.1, speed: 27 }));
    await simulate(4);
    await page.keyboard.down("KeyA");
    await simulate(10);
    const aground = await read();
    expect(aground.speed).toBe(0);
    expect(Math.hypot(aground.x - 230, aground.z + 450)).toBeLessThan(50);
    expect(await page.textContent(".panel")).toContain("Aground");

    await page.keyboard.up("KeyA");
    await page.keyboard.down("KeyS");
    await simulate(10);
    expect((await read()).z).toBeGreaterThan(aground.z + 40);
    expect(await page.textContent(".panel")).toContain("Astern");
  });

  it("warns of missiles, shows them shot down, and crosses out a turret that is knocked out", async () => {
    await open();
    await page.getByRole("button", { name: "The Flagship" }).click();
    const seen = await page.evaluate(() => {
      const { player, units, gunnery, scene } = game.battle;
      const cruiser = units.find(({ type }) => type.name === "Cruiser");
      for (const unit of units) if (unit !== player && unit !== cruiser) unit.body.health = 0;
      Object.assign(cruiser.sailing, { x: 1000, z: -560, heading: 0 });
      player.sailing.heading = 0;
      const seen = { notices: "", shotDown: 0, drawn: 0 };
      gunnery.on("expire", ({ shotDown }) => {
        if (shotDown) seen.shotDown++;
      });
      while (game.battle.world.time < 12) {
        game.advance(0.1);
        seen.notices += document.querySelector(".notices").textContent;
        seen.drawn = Math.max(seen.drawn, scene.children.filter((model) => gunnery.bodyOf(model)?.shell).length);
      }
      player.mounts[1].house.health = 0;
      return seen;
    });
    expect(seen.notices).toContain("Missiles!");
    expect(seen.drawn).toBeGreaterThanOrEqual(3);
    expect(seen.shotDown).toBeGreaterThan(0);
    await play(0.25);
    await draw();
    expect(await page.getByRole("status").textContent()).toContain("knocked out");
    expect(await page.locator(".reticle .lamp:nth-child(2)").getAttribute("class")).toBe("lamp out");
  });

  it("leaves the last briefing up while missiles fly at the other ship", async () => {
    await open();
    await page.getByRole("button", { name: "The Flagship" }).click();
    await page.evaluate(() => {
      const { units } = game.battle;
      Object.assign(units.find(({ type }) => type.name === "Cruiser").sailing, { x: -300, z: 150 });
      Object.assign(units[0].sailing, { x: 1500 });
    });
    await play(7);
    expect(await page.evaluate(() => game.battle.missiles.length)).toBeGreaterThan(0);
    expect(await page.getByRole("status").textContent()).toContain("A missile cruiser and her escort");
  });

  it.each(["Morning Patrol", "The Flagship"])("keeps the name plates apart in %s", async (name) => {
    await open({ viewport: { width: 667, height: 375 } });
    await page.getByRole("button", { name }).click();
    const { overlaps, raised } = await page.evaluate(async () => {
      const seen = { overlaps: 0, raised: 0 };
      for (let second = 0; second < 12; second++) {
        await playFrames(8);
        const tags = [...document.querySelectorAll<HTMLElement>(".tag:not([hidden])")];
        const boxes = tags.map((tag) => tag.querySelector(".plate").getBoundingClientRect());
        for (const [index, a] of boxes.entries()) {
          const meets = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
          seen.overlaps += boxes.slice(index + 1).filter(meets).length;
        }
        seen.raised += tags.filter((tag) => tag.style.getPropertyValue("--raised") !== "0px").length;
      }
      return seen;
    });
    expect(overlaps).toBe(0);
    expect(raised).toBeGreaterThan(0);
  });

  it("shows a figure and sounds a note for a hit on an enemy's turret, as for one on its hull", async () => {
    await open();
    await page.getByRole("button", { name: "Morning Patrol" }).click();
    await play(0.25);
    const dropOn = (part: "turret" | "hull") =>
      page.evaluate((part) => {
        for (let step = 0; step < 15; step++) game.advance(0.1); // for the last figure to go
        const { world, player, units } = game.battle;
        const [{ body }, { house }] = [units[1], units[1].mounts[0]];
        const { x, y, z } = (part === "turret" ? house : body).position;
        const before = [house.health, body.health];
        const sounds = [];
        game.page.sound.play = (effect) => sounds.push(effect.map(({ wave }) => wave).join());
        const shell = { owner: player.body, damage: 20, data: player.type.armament.charge };
        world.fire({ ...shell, position: { x, y: y + 40, z }, velocity: { x: 0, y: -9000, z: 0 } });
        game.advance(0.02);
        const lost = [before[0] - house.health, before[1] - body.health];
        return { lost, figure: document.querySelector(".damage").textContent, sounds };
      }, part);
    // The burst, and the note that confirms a hit.
    const sounds = expect.arrayContaining(["noise,sine", "triangle"]);
    expect(await dropOn("turret")).toEqual({ lost: [20, 0], figure: "−20", sounds });
    expect(await dropOn("hull")).toEqual({ lost: [0, 20], figure: "−20", sounds });
  });

  it("ends in defeat or victory, and offers a retry and the next battle", async () => {
    const wreck = (team: string) =>
      page.evaluate((team) => {
        for (const unit of game.battle.units) if (unit.team === team) unit.body.health = 0;
      }, team);
    await open();
    await page.getByRole("button", { name: "The Narrows" }).click();
    await wreck("blue");
    await play(5);
    expect(await state()).toBe("lost");
    await page.getByRole("button", { name: "Retry" }).click();
    expect(await read()).toMatchObject({ time: 0, health: 1 });
    await wreck("red");
    await play(5);
    expect(await state()).toBe("won");
    await page.getByRole("button", { name: "Next battle" }).click();
    await play(0.5);
    expect(await page.evaluate(() => game.battle.mission.name)).toBe("The Flagship");
  });

  it("is played by touch on a phone", async () => {
    await open({ viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true });
    await page.getByRole("button", { name: "Morning Patrol" }).tap();
    await play(0.25);
    const start = await read();
    const screen = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { x: number; y: number }[]) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 90, y: 270 });
    await touch("touchMove", { x: 130, y: 230 });
    await play(1.5);
    await touch("touchEnd");
    const fire = await page.getByRole("button", { name: "Fire" }).boundingBox();
    await touch("touchStart", { x: fire.x + fire.width / 2, y: fire.y + fire.height / 2 });
    await play(8);
    const after = await read();
    expect(after.throttle).toBe(1);
    expect(after.heading).toBeLessThan(start.heading - 0.1);
    expect(after.hits).toBeGreaterThan(0);
  });

  it("is played with a gamepad", async () => {
    const work = (axes: number[], ...down: number[]) =>
      page.evaluate(
        ({ axes, down }) => {
          const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: down.includes(index) }));
          navigator.getGamepads = () => [{ axes, buttons, mapping: "standard" }];
        },
        { axes, down },
      );
    const [A, RT] = [0, 7];
    await open();
    await work([0, 0, 0, 0], A);
    await play(0.25);
    expect(await state()).toBe("playing");
    const start = await read();
    await work([-1, -1, 0, 0], RT);
    await play(3);
    const firing = await read();
    await work([0, 0, -1, 0]);
    await play(0.5);
    expect(firing.heading).toBeGreaterThan(start.heading + 0.1);
    expect(firing.fired).toBeGreaterThan(0);
    expect((await read()).bearing).toBeGreaterThan(firing.bearing + 0.5);
  });
});
