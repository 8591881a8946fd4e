import { distance } from "../../common/vectors.js";
import { Board } from "../board.js";
import { find, onReset, readout } from "../controls.js";
import { Contest, HEIGHT, LEADS, TARGET_RADIUS, WIDTH } from "./contest.js";
import { HABITS } from "./habits.js";
import { COLOURS, drawContest } from "./picture.js";

/** Three kinds of lead keep score against a target that has a habit, or is moved by hand. */
export function startLeadPanel(section: HTMLElement): void {
  const board = new Board(find(section, "canvas", HTMLCanvasElement), WIDTH, HEIGHT);
  const habit = find(section, "select", HTMLSelectElement);
  const scores = LEADS.map((lead) => {
    const row = find(section, `[data-lead="${lead}"]`, HTMLElement);
    row.style.setProperty("--colour", COLOURS[lead]);
    return { row, show: readout(row, "output") };
  });
  let contest = new Contest(HABITS[habit.value]);
  const restart = (): void => {
    contest = new Contest(HABITS[habit.value], contest.position);
  };
  habit.addEventListener("input", restart);
  onReset(section, restart);

  board.onDrag((pointer, reach) => {
    // Generous, since it has to be caught on the move.
    if (distance(pointer, contest.position) > TARGET_RADIUS + 2 * reach) return undefined;
    return board.carry(contest.position, pointer, (goal) => {
      if (habit.value !== "hand") {
        habit.value = "hand";
        restart();
      }
      contest.goal = goal;
    });
  });

  board.animate((seconds) => {
    contest.step(seconds);
    board.clear();
    drawContest(board.pen, contest);
    contest.entrants.forEach(({ hits, spent }, index) => {
      scores[index].show(`${hits} of ${spent}`);
      scores[index].row.style.setProperty("--share", `${Math.round((100 * hits) / Math.max(spent, 1))}%`);
    });
  });
}
