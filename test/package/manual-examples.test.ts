// Runs the manual's own blocks of code, and checks that each does what its page says.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { box, capsule, circle, degToRad, World } from "gunnery/2d";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "gunnery-manual-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllGlobals());

let copies = 0;

/** A fresh module of the first block of TypeScript under a heading. */
function load(page, heading) {
  const sections = readFileSync(`docs/${page}.md`, "utf8").split(/^#+ /m);
  const [, code] = sections.find((section) => section.startsWith(`${heading}\n`)).match(/```ts\n(.*?)```/s);
  const file = join(folder, `${copies++}.ts`);
  writeFileSync(file, code);
  return import(file);
}

const at = (x, y = 0) => ({ x, y });
const addUnit = (world, position, options = {}) =>
  world.addBody({ shape: circle(10), position, team: "blue", health: 100, ...options });
const ofType = (events, type) => events.filter((event) => event.type === type);

/** Plays the example's `frame`, or plain steps if it has none, and returns the world's events. */
function play({ world, frame = (seconds) => world.step(seconds) }, seconds, fps = 60) {
  const step = vi.spyOn(world, "step");
  for (let count = 0; count < Math.round(seconds * fps); count++) frame(1 / fps);
  const events = step.mock.results.flatMap(({ value }) => value);
  step.mockRestore();
  return events;
}

describe("effects in game code", () => {
  it("scatters eight fragments in the open, and four off a wall", async () => {
    const game = await load("game-code", "Fragments");
    const fragments = () => play(game, 2).filter(({ data }) => data === "fragment");
    game.fireBomb(at(0), at(300));
    expect(ofType(fragments(), "expire").map(({ travelled }) => Math.round(travelled))).toEqual(Array(8).fill(200));

    game.world.addBody({ shape: box(20, 1000), position: at(200) });
    game.fireBomb(at(0), at(300));
    const events = fragments();
    expect(ofType(events, "hit")).toHaveLength(4);
    expect(ofType(events, "expire").map(({ velocity }) => Math.sign(velocity.x))).toEqual([-1, -1, -1, -1]);
  });

  it("chains lightning three times, past other teams and bodies behind walls", async () => {
    const { chainLightning } = await load("game-code", "Chain lightning");
    const world = new World();
    const row = [100, 200, 300, 400, 500].map((x) => addUnit(world, at(x)));
    const spared = [addUnit(world, at(100, 60)), addUnit(world, at(100, -40), { team: "red" })];
    world.addBody({ shape: box(80, 4), position: at(100, 40) });
    world.fire({ position: at(0), velocity: at(1000), damage: 40 });
    expect(chainLightning(world, world.step(1)[0]).map(({ x }) => Math.round(x))).toEqual([90, 190, 290, 390]);
    expect([...row, ...spared].map(({ health }) => health)).toEqual([60, 80, 90, 95, 100, 100, 100]);
  });

  it.each([
    [100, 40],
    [500, 25],
    [2000, 10],
  ])("does less damage far away, and guns know it: at %d, %d", async (distance, damage) => {
    const game = await load("game-code", "Damage that falls with distance");
    addUnit(game.world, at(distance + 10), { health: 95 });
    game.world.addTurret({ team: "red", reload: 0.02, shell: { speed: 1000, damage: 40 } });
    const events = play(game, 3);
    expect(ofType(events, "hit")[0].damage).toBeCloseTo(damage);
    expect(ofType(events, "fire")).toHaveLength(Math.ceil(95 / damage));
    expect(events.at(-1).killed).toBe(true);
  });

  it("heals each friend that it can reach, and then holds its fire", async () => {
    const game = await load("game-code", "Healing");
    game.world.addBody({ shape: box(10, 200), position: at(-100) });
    const units = [
      addUnit(game.world, at(-200), { health: 10 }),
      addUnit(game.world, at(200), { health: 65 }),
      addUnit(game.world, at(0, 200), { health: 80 }),
      addUnit(game.world, at(200, -200), { health: 50, team: "red" }),
    ];
    play(game, 6);
    expect(units.map(({ health }) => health)).toEqual([10, 100, 100, 50]);
    expect(play(game, 2)).toEqual([]);
  });

  it("overheats in a long burst, and fires again once it is cold", async () => {
    const game = await load("game-code", "Overheating");
    addUnit(game.world, at(200), { health: Infinity });
    const times = ofType(play(game, 5), "fire").map(({ time }) => time);
    const pause = times.findIndex((time, index) => time - times[index - 1] > 0.11);
    expect(pause).toBeGreaterThanOrEqual(16);
    expect(pause).toBeLessThanOrEqual(17);
    expect(times[pause] - times[pause - 1]).toBeGreaterThan(2.49);
    expect(times[pause] - times[pause - 1]).toBeLessThan(2.8);
  });

  it("sees only what is in its view cone", async () => {
    const game = await load("game-code", "View cones");
    const bearing = (degrees) => at(200 * Math.cos(degToRad(degrees)), 200 * Math.sin(degToRad(degrees)));
    const behind = addUnit(game.world, at(-50));
    const player = addUnit(game.world, bearing(45));
    expect(play(game, 2)).toEqual([]);
    player.teleport(bearing(35));
    play(game, 2);
    expect([player.health, behind.health]).toEqual([98, 100]);
  });

  it.each([20, 60, 144])("sweeps a beam over what no wall hides, at %d fps", async (fps) => {
    const game = await load("game-code", "A sweeping beam");
    const [open, hidden, beyond] = [at(200, 100), at(100, 200), at(-100, 200)].map((to) => addUnit(game.world, to));
    game.world.addBody({ shape: box(40, 4), position: at(50, 100) });
    game.sweepTo(at(0, 300));
    const [start, end] = game.frame(1 / fps);
    expect([start, Math.round(Math.hypot(end.x, end.y))]).toEqual([at(0), 500]);
    play(game, 3, fps);
    // The beam crosses the 5.1° that the body covers in 0.114 s.
    expect(Math.abs(100 - open.health - 11.4)).toBeLessThan(1);
    expect([hidden.health, beyond.health]).toEqual([100, 100]);
    expect(game.frame(1 / fps)).toEqual([]);
  });

  it("turns a fighter onto a moving enemy that starts behind it, and hits", async () => {
    const { world, frame } = await load("game-code", "Steering a hull to aim a fixed gun");
    const enemy = addUnit(world, at(-500, 200), { health: 10 });
    const chase = (seconds) => {
      enemy.moveTo(at(-500, enemy.position.y + 80 * seconds));
      frame(seconds);
    };
    expect(ofType(play({ world, frame: chase }, 5), "fire")).toHaveLength(10);
    expect(enemy.health).toBe(0);
  });
});

describe("the other pages", () => {
  it("has a grenade that bounces off a person, and goes off after 3 s", async () => {
    const game = await load("shells", "Grenades");
    game.world.addBody({ shape: box(2000, 20), position: at(0, 60) });
    const person = addUnit(game.world, at(120, 20), { shape: capsule(12, 36) });
    game.throwGrenade(at(0), at(130, -60));
    const events = play(game, 4);
    expect(events.find(({ body }) => body === person)).toMatchObject({ outcome: "bounce", damage: 0 });
    expect(events.at(-1)).toMatchObject({ type: "expire", time: 3 });
    expect(person.health).toBeLessThan(100);
  });

  it("has a missile that takes another enemy when its own is gone", async () => {
    const game = await load("shells", "Homing missiles");
    const [first, second] = [at(400), at(500, 300)].map((position) => addUnit(game.world, position));
    play(game, 0.2);
    first.remove();
    expect(ofType(play(game, 1.7), "hit").map(({ body, shell }) => [body.id, shell])).toEqual([[second.id, 1]]);
  });

  it("has a tower that shoots the leading creep that walks", async () => {
    const game = await load("turrets", "Choosing a target");
    const creeps = [1, 2, 3].map((progress) =>
      addUnit(game.world, at(200, 60 * progress), { data: { progress, flies: progress === 3 } }),
    );
    play(game, 1);
    expect(game.tower.target).toBe(creeps[1]);
  });

  it("has a rifle that fires at the pointer while the button is down", async () => {
    const game = await load("turrets", "A gun that the player aims");
    game.readInput(at(0, 100), false);
    expect(play(game, 1)).toEqual([]);
    game.readInput(at(0, 100), true);
    expect(play(game, 0.45).map(({ velocity }) => Math.round(velocity.y))).toEqual(Array(5).fill(1200));
  });

  it.each([
    ["rifle", 30, 0],
    ["shotgun", 40, 0],
    ["minigun", 183, 0.8],
    ["laser", 5, 0],
    ["mortar", 2, 0],
  ])("has a %s that fires %d shells in 4.45 s, from %d s", async (name, shells, start) => {
    const { weapons } = await load("weapons", "Weapons");
    const world = new World();
    const enemy = addUnit(world, at(200), { health: 1000 });
    world.addTurret({ ...weapons[name], team: "red" });
    const shots = ofType(play({ world }, 4.45), "fire");
    expect(shots).toHaveLength(shells);
    expect(shots[0].time).toBeCloseTo(start);
    expect(enemy.health).toBeLessThan(1000);
  });

  it("has a gun that banks its shot off a wall", async () => {
    const hits = ofType(play(await load("weapons", "Bank shots"), 3), "hit");
    expect(hits).toMatchObject([{ outcome: "bounce" }, { killed: true }]);
  });

  it("has armour that halves hits and splash, behind plywood and a ghost", async () => {
    const game = await load("health", "Armour and other rules on damage");
    game.world.addBody({ shape: box(4, 400), position: at(50), data: "plywood" });
    const ghost = addUnit(game.world, at(100), { data: "ghost" });
    const [struck, splashed] = [at(300), at(290, 35)].map((to) => addUnit(game.world, to, { data: "armour" }));
    game.world.addTurret({
      team: "red",
      reload: 9,
      priority: (body) => -body.id,
      shell: { speed: 900, damage: 40, splash: 50 },
    });
    play(game, 1);
    expect([ghost, struck, splashed].map(({ health }) => Math.round(health))).toEqual([100, 80, 90]);
  });

  it("rolls for a critical hit once for each real hit", async () => {
    const random = vi.fn(() => 0);
    vi.stubGlobal("random", random);
    const game = await load("health", "Guns follow your rules");
    const enemy = addUnit(game.world, at(200));
    game.world.addTurret({ team: "red", shell: { speed: 900 } });
    play(game, 1.5);
    expect([random.mock.calls.length, enemy.health]).toEqual([2, 94]);
  });

  it("has a line of sight that a wall breaks", async () => {
    const { canSee } = await load("queries", "Line of sight and raycasts");
    const world = new World();
    const [guard, player] = [at(0), at(200)].map((position) => addUnit(world, position));
    expect(canSee(world, guard, player)).toBe(true);
    world.addBody({ shape: box(1, 50), position: at(100) });
    expect(canSee(world, guard, player)).toBe(false);
  });
});
