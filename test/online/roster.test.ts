import { expect, it } from "vitest";
import { rosterRows } from "../../games/flak/online/scoreboard.js";
import { createRoomState, Seating } from "../../server/seating.js";
import { seeded } from "../support/random.js";

it.each([1, 2, 3])("adds up to the score, and gives nobody another's figures, as players come and go (%d)", (seed) => {
  const random = seeded(seed);
  const state = createRoomState();
  state.score.push(0, 0);
  const seating = new Seating(state);
  const earned = new Map();
  const credit = (seat, figure) => {
    seat[figure]++;
    earned.set(`${seat.name} ${figure}`, (earned.get(`${seat.name} ${figure}`) ?? 0) + 1);
  };
  for (let turn = 0; turn < 200; turn++) {
    const key = random.pick([..."abcdefgh"]);
    if (random.chance(0.3)) seating.release(key);
    else if (random.chance(0.4) && seating.hasSeatFor(key)) seating.take(key, key, key);
    else {
      const [victim, killer] = [random.pick(state.seats), random.pick(state.seats)];
      credit(victim, "losses");
      state.score[1 - victim.side]++;
      if (killer.side !== victim.side) credit(killer, "kills");
    }
    for (const side of [0, 1]) {
      const rows = rosterRows(state, side);
      const total = (figure) => rows.reduce((sum, row) => sum + row[figure], 0);
      expect([total("kills"), total("losses")]).toEqual([state.score[side], state.score[1 - side]]);
      expect(rows.every(({ kills, losses }) => kills >= 0 && losses >= 0)).toBe(true);
    }
    for (const seat of state.seats) {
      for (const figure of ["kills", "losses"]) {
        const own = earned.get(`${seat.name} ${figure}`) ?? 0;
        // A bot never changes sides, so it always has all of its own.
        if (seat.session) expect(seat[figure]).toBeLessThanOrEqual(own);
        else expect(seat[figure]).toBe(own);
      }
    }
  }
});

it("gives a player who comes back the same tank and figures, until the next battle", () => {
  const seating = new Seating(createRoomState());
  const [, seat] = ["a", "b"].map((key) => seating.take(key, key, key));
  seat.assign({ kills: 3, losses: 1 });
  for (const key of ["a", "b"]) seating.release(key);
  expect(seat).toMatchObject({ session: "", kills: 0, losses: 0 });
  expect(seating.take("b", "new", "b")).toBe(seat);
  expect(seat).toMatchObject({ kills: 3, losses: 1 });
  seating.release("b");
  seating.forgetFigures();
  expect(seating.take("b", "newer", "b")).toMatchObject({ kills: 0, losses: 0 });
});
