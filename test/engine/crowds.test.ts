import { describe, expect, it } from "vitest";
import { field, hitsOn, idsOf, libraryOf } from "../support/field.js";
import { plain, throughJson } from "../support/plain.js";
import { hitsOf, play, shotsOf, steadily } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  /** Eight guns, and 200 enemies behind a wall. Further off, a lurker has a screen of its own. */
  function standoff(options) {
    const scene = field(dimensions);
    const { world, at, gun, enemy, wall } = scene;
    wall(200, 210, -3000, 3000);
    for (let index = 0; index < 200; index++) enemy(260 + 30 * (index % 10), 30 * Math.floor(index / 10) - 300);
    const [screen, lurker] = [wall(-910, -900, -60, 60), enemy(-1000, 0)];
    const guns = Array.from({ length: 8 }, (_, y) =>
      gun({ position: at(0, y), turnRate: Infinity, reload: 9, ...options }),
    );
    expect(play(world, 1.1, 20)).toHaveLength(0);
    return { ...scene, screen, lurker, guns };
  }

  const SHOWINGS = {
    "its screen is removed": ({ screen }) => screen.remove(),
    "its screen moves off": ({ screen, at }) => screen.moveTo(at(-905, 300)),
    "its screen shrinks": ({ screen, ball }) => Object.assign(screen, { shape: ball(0.1) }),
    "it steps out": ({ lurker, at }) => lurker.moveTo(at(-1000, 120), undefined, at(0, 0)),
    "it is teleported": ({ lurker, at }) => lurker.teleport(at(0, 1500)),
    "it arrives": ({ enemy }) => enemy(0, -1500),
  };

  describe.each([
    ["no priority", undefined],
    ["a priority that prefers the hidden", (body) => body.position.x],
  ])("with %s", (_, priority) => {
    it.each(Object.keys(SHOWINGS))("has every gun find one enemy of a crowd within 0.5 s when %s", (name) => {
      const scene = standoff({ priority });
      SHOWINGS[name](scene);
      const shots = shotsOf(play(scene.world, 0.5 + 2 / 60));
      expect(idsOf(shots.map(({ turret }) => turret)).sort()).toEqual(idsOf(scene.guns).sort());
    });
  });

  it("gets through a crowd that it must try one by one within 0.5 s, and can be saved part-way", () => {
    const { world, gun, enemy, ally } = field(dimensions, { gravity: 100 });
    for (let index = 0; index < 40; index++) enemy(300 + 5 * index, 0);
    ally(400, -30);
    const furthest = enemy(-900, 0, { enabled: false });
    gun({ turnRate: Infinity, reload: 9, shell: { splash: 200 } });
    expect(play(world, 1)).toHaveLength(0);
    while (!world.save().turrets[0].state.search.queue && world.time < 2) world.step(1 / 60);
    expect(world.time).toBeLessThan(2);
    furthest.enabled = true;
    const copy = libraryOf(dimensions).World.load(throughJson(world.save()));
    const events = play(world, 0.5);
    expect(shotsOf(events).map(({ target }) => target.id)).toEqual([furthest.id]);
    expect(plain(play(copy, 0.5))).toEqual(plain(events));
  });

  it("has every gun of a new army take a target within 0.1 s, and the first 16 at once", () => {
    const { world, at, gun, enemy } = field(dimensions);
    for (let index = 0; index < 20; index++) enemy(500, 30 * index);
    const guns = Array.from({ length: 120 }, (_, index) => gun({ position: at(0, 5 * index) }));
    const idle = () => idsOf(guns.filter(({ target }) => !target));
    world.step(1 / 60);
    expect(Math.min(...idle())).toBeGreaterThan(16);
    expect(idle().length).toBeGreaterThan(40);
    play(world, 5 / 60);
    expect(idle()).toEqual([]);
  });

  it.each([1 / 60, 0.1, 1])("finds a better enemy behind a wall while it fires costly lobs every %f s", (reload) => {
    const { world, gun, enemy, wall } = field(dimensions, { gravity: 200 });
    for (let index = 0; index < 10; index++) enemy(300 + 25 * index, 0, { data: 0 });
    wall(-205, -195, -50, 50);
    const turret = gun({
      lob: true,
      turnRate: Infinity,
      reload,
      priority: (body) => body.data,
      shell: { speed: 500, drag: 0.0003 },
    });
    play(world, 1);
    const boss = enemy(-400, 0, { data: 100 });
    while (turret.target !== boss && world.time < 4) world.step(1 / 60);
    expect(turret.target.id).toBe(boss.id);
  });

  it("never fires on what it knew before a door closed", () => {
    const { world, at, screen, lurker } = standoff({ reload: 0.05, shell: { speed: 1e6 } });
    const events = play(world, 4, 20, (end) => screen.teleport(at(-905, end % 1 < 0.75 ? 300 : 0)));
    expect(hitsOn(events, lurker).length).toBeGreaterThan(100);
    expect(hitsOn(events, screen)).toHaveLength(0);
  });

  it("lobs over a friend and a wall at the one enemy of a crowd that it can reach", () => {
    const { world, gun, enemy, ally, wall, slab, ball } = field(dimensions, { gravity: 200 });
    ally(-200, 0, { shape: slab(240, 400) });
    for (let index = 0; index < 30; index++) enemy(-300 + 7 * index, 7 * index - 150, { shape: ball(2) });
    wall(200, 210, -100, 100);
    const target = enemy(500, 0);
    gun({ turnRate: Infinity, lob: "auto", spread: 0.01, shell: { speed: 600, drag: 0.0005 } });
    const shots = [];
    while (shots.length === 0 && world.time < 60) shots.push(...shotsOf(world.step(1 / 60)));
    expect(shots.map((shot) => shot.target.id)).toEqual([target.id]);
  });

  it("is as prompt as ever with a few enemies", () => {
    const { world, at, gun, enemy, wall } = field(dimensions);
    const screen = wall(200, 210, -300, 300);
    for (const y of [-100, 0, 100]) enemy(400, y);
    gun({ turnRate: Infinity });
    play(world, 1.07);
    screen.teleport(at(205, 5000));
    // Opening fire may be late by one step.
    expect(shotsOf(play(world, 2 / 60))).toHaveLength(1);
  });

  it("has two advancing blocks of tanks hit each other and never their own", () => {
    const { world, at, ball, gun, enemy } = field(dimensions);
    const moves = [-1, 1].flatMap((side) =>
      Array.from({ length: 20 }, (_, index) => {
        const mount = enemy(side * (250 + 60 * (index % 4)), 50 * (index >> 2), { shape: ball(14), team: side });
        gun({ mount, team: undefined, barrelLength: 24, turnRate: 6 });
        return steadily(mount, at(-30 * side, 0));
      }),
    );
    const hits = hitsOf(play(world, 3, 20, (end) => moves.map((move) => move(end))));
    expect(hits.length).toBeGreaterThanOrEqual(30);
    expect(hits.filter(({ body, owner }) => body.team === owner.team)).toHaveLength(0);
  });
});
