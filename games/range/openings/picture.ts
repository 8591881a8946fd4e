import type { Body, Vector } from "gunnery/2d";
import { add, distance, points, polar, subtract, toward } from "../../common/vectors.js";
import { drawBursts, drawGun, drawShells } from "../gunfire.js";
import { ACCENT, BAD, GOOD, INK, PAPER, type Pen, SKY, STEEL } from "../pen.js";
import { TANK_LENGTH, TANK_WIDTH, type Town, WIDTH } from "./town.js";

const ORIGIN = { x: 0, y: 0 };
/** Rays that trace the far end of an opening, where it meets the tank. */
const RAYS = 16;

export function drawTown(pen: Pen, town: Town): void {
  const { world, gun, tank } = town;
  pen.grid(WIDTH);
  for (const opening of gun.openings(tank)) drawOpening(pen, town, opening);
  for (const house of town.houses) drawHouse(pen, house, house === gun.blockedBy);
  drawTank(pen, tank);
  drawSight(pen, town);
  drawGun(pen, gun);
  drawShells(pen, world, ACCENT, 3);
  drawBursts(pen, town.bursts, world.time);
}

/** Where the tank will be when a shell fired now arrives. */
export function meetingPlace({ gun, tank }: Town): Vector {
  const seconds = gun.lead ? (gun.flightTime ?? 0) : 0;
  return add(tank.position, { x: tank.velocity.x * seconds, y: tank.velocity.y * seconds });
}

/** In radians. */
export function widthOf({ from, to }: { from: number; to: number }): number {
  return to >= from ? to - from : to - from + 2 * Math.PI;
}

function drawOpening(pen: Pen, town: Town, opening: { from: number; to: number }): void {
  const { world, gun, tank, houses } = town;
  const ahead = meetingPlace(town);
  // Cast from this far back, a ray meets the tank as a shell will when it has driven on.
  const lead = subtract(ahead, tank.position);
  const from = gun.position;
  const span = widthOf(opening);
  const rim = Array.from({ length: RAYS + 1 }, (_, ray) => {
    const to = add(from, polar(opening.from + (span * ray) / RAYS, WIDTH));
    const hit = world.cast({
      from: subtract(from, lead),
      to: subtract(to, lead),
      radius: gun.shell.radius,
      ignore: houses,
    });
    return hit ? add(hit.position, lead) : toward(from, to, distance(from, ahead));
  });
  pen.line([from, ...rim], { fill: GOOD, alpha: 0.25 });
  pen.line([rim[0], from, rim[RAYS]], { stroke: GOOD, width: 1, alpha: 0.6 });
}

function drawSight(pen: Pen, town: Town): void {
  const { world, gun, tank } = town;
  const { aimPoint, muzzle } = gun;
  const far = add(muzzle, polar(gun.angle, WIDTH));
  const end = world.cast({ from: muzzle, to: far })?.point ?? far;
  pen.line([muzzle, end], { stroke: gun.status === "blocked" ? BAD : PAPER, width: 1, dashed: true, alpha: 0.7 });

  const ahead = meetingPlace(town);
  if (distance(ahead, tank.position) > 4) {
    pen.inFrame(ahead, tank.rotation, () => pen.block(ORIGIN, TANK_LENGTH, TANK_WIDTH, { stroke: SKY, dashed: true }));
    pen.arrow(tank.position, ahead, { stroke: SKY });
    pen.text("lead", add(ahead, { x: TANK_WIDTH / 2 + 1.6 * pen.textSize, y: 0 }), SKY);
  }
  if (!aimPoint) return;
  pen.circle(aimPoint, 8, { stroke: ACCENT, width: 2 });
  pen.circle(aimPoint, 2, { fill: ACCENT });
  pen.text("aim point", aimPoint, ACCENT, 12);
}

function drawHouse(pen: Pen, house: Body<Vector>, isInTheWay: boolean): void {
  const { x: width, y: height } = house.data ?? ORIGIN;
  pen.body(house, { fill: "#96503c" });
  pen.inFrame(house.position, house.rotation + (height > width ? Math.PI / 2 : 0), () => {
    const [long, short] = [Math.max(width, height) / 2, Math.min(width, height) / 2];
    const ridge = long - short * 0.8;
    pen.line(points([-long, short], [-ridge, 0], [ridge, 0], [long, short]), { fill: INK, alpha: 0.35 });
    pen.line(points([-long, -short], [-ridge, 0], [ridge, 0], [long, -short]), { fill: PAPER, alpha: 0.14 });
  });
  pen.body(house, isInTheWay ? { stroke: BAD, width: 3 } : { stroke: "#d49a7f", width: 1 });
}

function drawTank(pen: Pen, tank: Body<Vector>): void {
  pen.inFrame(tank.position, tank.rotation, () => {
    pen.block(ORIGIN, TANK_LENGTH, TANK_WIDTH, { fill: INK, stroke: SKY, width: 1 });
    for (let x = -28; x <= 28; x += 7) pen.line(points([x, -18], [x, 18]), { stroke: STEEL, width: 3 });
    pen.block(ORIGIN, TANK_LENGTH - 6, TANK_WIDTH - 16, { fill: "#3f7fae" });
    pen.line(points([0, 0], [29, 0]), { stroke: "#bfe4ff", width: 4 });
    pen.circle({ x: -4, y: 0 }, 11, { fill: SKY, stroke: INK });
  });
}
