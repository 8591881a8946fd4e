import { drawBursts, drawShells } from "../gunfire.js";
import { ACCENT, GOOD, INK, PAPER, type Pen, SKY, STEEL, VIOLET } from "../pen.js";
import { type Contest, type Lead, PIVOT, TARGET_RADIUS, WIDTH } from "./contest.js";

export const COLOURS: Record<Lead, string> = { straight: VIOLET, default: ACCENT, learning: GOOD };

export function drawContest(pen: Pen, { entrants, position, trail }: Contest): void {
  pen.grid(WIDTH);
  pen.line(
    trail.map(({ point }) => point),
    { stroke: SKY, width: 3, alpha: 0.35 },
  );
  pen.circle(position, TARGET_RADIUS, { fill: "#3f7fae", stroke: SKY });
  pen.handle(position);
  pen.circle(PIVOT, 26, { fill: STEEL, stroke: PAPER, width: 1 });
  entrants.forEach(({ lead, world, gun, bursts }, index) => {
    const colour = COLOURS[lead];
    // Rings of three sizes, so that all are seen when they agree.
    if (gun.aimPoint) pen.circle(gun.aimPoint, TARGET_RADIUS + 4 * (index + 1), { stroke: colour, width: 2 });
    pen.line([PIVOT, gun.muzzle], { stroke: colour, width: 11 - 4 * index });
    drawShells(pen, world, colour, 9 - 3.3 * index);
    drawBursts(pen, bursts, world.time);
  });
  pen.circle(PIVOT, 12, { fill: PAPER, stroke: INK });
}
