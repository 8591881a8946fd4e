import { angleDelta } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { bearing } from "../../games/common/vectors.js";
import { traceShot } from "../../games/range/bank/picture.js";
import { Yard } from "../../games/range/bank/yard.js";
import { Contest } from "../../games/range/lead/contest.js";
import { HABITS } from "../../games/range/lead/habits.js";
import { widthOf } from "../../games/range/openings/picture.js";
import { Town } from "../../games/range/openings/town.js";
import { seeded } from "../support/random.js";

describe.each([true, false])("the town, with lead %s", (lead) => {
  it.each([
    [15, 60],
    [40, 144],
    [70, 30],
    [100, 60],
  ])("shows openings that agree with the status and the aim point, at speed %i and about %i fps", (speed, rate) => {
    const town = new Town();
    const { gun, tank } = town;
    town.setLead(lead);
    const random = seeded(speed);
    const statuses = new Set();
    const disagreements = [];
    while (town.world.time < 20) {
      // As in the panel, a frame with no tick is not drawn.
      if (!town.advance(random.between(0.5, 1.5) / rate, speed)) continue;
      const { status, aimPoint } = gun;
      const openings = gun.openings(tank);
      const holdsAim = (opening) =>
        Math.abs(angleDelta(opening.from + widthOf(opening) / 2, bearing(gun.position, aimPoint))) <=
        widthOf(opening) / 2;
      const agrees = status === "blocked" ? openings.length === 0 && !aimPoint : aimPoint && openings.some(holdsAim);
      if (!agrees) disagreements.push({ time: town.world.time, status, aimPoint, openings });
      statuses.add(status);
    }
    expect(disagreements).toEqual([]);
    expect([...statuses]).toEqual(expect.arrayContaining(["turning", "reloading"]));
  });
});

describe("the yard of bank shots", () => {
  const run = (yard, seconds) => {
    for (let frame = 0; frame < 60 * seconds; frame++) yard.step(1 / 60);
  };

  it("opens on a bank shot, and has none without bounces", () => {
    const yard = new Yard();
    run(yard, 4);
    expect(traceShot(yard)).toMatchObject({ isOnTarget: true, bounces: [expect.anything()] });
    expect([yard.hits > 1, yard.hits]).toEqual([true, yard.spent]);
    yard.setBounces(0);
    run(yard, 3);
    expect([yard.gun.status, yard.spent, yard.searchTime]).toEqual(["blocked", 0, expect.closeTo(3, 0)]);
  });

  it("hits with every shell wherever the walls are put", () => {
    const random = seeded(5);
    const yard = new Yard();
    let banked = 0;
    for (let layout = 0; layout < 15; layout++) {
      for (const wall of yard.walls.slice(1)) {
        yard.place(
          wall,
          { x: random.between(250, 900), y: random.pick([30, 330]) + random.around(18) },
          random.around(0.4),
        );
      }
      run(yard, 6);
      const { isOnTarget, bounces } = traceShot(yard);
      expect([layout, yard.hits]).toEqual([layout, yard.spent]);
      if (isOnTarget && bounces.length > 0 && yard.hits > 0) banked++;
    }
    expect(banked).toBeGreaterThan(8);
  });
});

describe("the contest of leads", () => {
  function sharesOfHits(habit: string) {
    const contest = new Contest(HABITS[habit]);
    for (let frame = 0; frame < 40 * 30; frame++) contest.step(1 / 30);
    for (const { spent } of contest.entrants) expect(spent).toBeGreaterThan(90);
    return contest.entrants.map(({ hits, spent }) => hits / spent);
  }

  it("is a draw against a patrol", () => {
    expect(Math.min(...sharesOfHits("patrol"))).toBeGreaterThan(0.8);
  });

  it.each(["circle", "tremble"])("is lost by straight lead against the %s", (habit) => {
    const [straight, ...others] = sharesOfHits(habit);
    expect(Math.min(...others)).toBeGreaterThan(straight + 0.4);
  });

  it.each(["zigzag", "dash"])("is won by learning against the %s", (habit) => {
    const [straight, usual, learning] = sharesOfHits(habit);
    expect(learning).toBeGreaterThan(Math.max(straight, usual) + 0.25);
  });
});
