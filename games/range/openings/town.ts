import { type Body, box, degToRad, type Turret, type Vector, World } from "gunnery/2d";
import { add } from "../../common/vectors.js";
import { type Burst, stillBurning } from "../gunfire.js";

export const WIDTH = 920;
export const HEIGHT = 360;
export const TANK_LENGTH = 64;
export const TANK_WIDTH = 40;

/** A gun looks this often, in seconds. In between, its status and aim point are older than its `openings`. */
const TICK = 1 / 60;

const HOUSES = [
  { x: 600, y: 110, width: 64, height: 72 },
  { x: 600, y: 184, width: 64, height: 50 },
  { x: 340, y: 306, width: 110, height: 60, rotation: 0.2 },
  { x: 270, y: 64, width: 80, height: 54, rotation: -0.25 },
];

/** A gun, a tank that drives up and down, and houses. A body's `data` is its size, for drawing. */
export class Town {
  readonly world = new World<Vector>();
  readonly houses = HOUSES.map(({ x, y, width, height, rotation }) =>
    this.world.addBody({ shape: box(width, height), position: { x, y }, rotation, data: { x: width, y: height } }),
  );
  readonly tank: Body<Vector> = this.world.addBody({
    shape: box(TANK_LENGTH, TANK_WIDTH),
    position: { x: 770, y: 120 },
    rotation: degToRad(90),
    team: "blue",
  });
  readonly gun: Turret<Vector> = this.world.addTurret({
    position: { x: 90, y: 180 },
    team: "red",
    turnRate: degToRad(50),
    reload: 0.9,
    barrelLength: 40,
    shell: { speed: 700, radius: 1, lifetime: 1.5 },
  });
  bursts: Burst[] = [];
  hits = 0;
  /** Shells that have ended, one way or the other. */
  spent = 0;
  /** 1 for down the page, −1 for up. */
  #heading = 1;
  /** Seconds that are not yet simulated. */
  #owed = 0;

  setLead(lead: boolean): void {
    this.gun.lead = lead;
    // Shells that were aimed the other way must not count.
    this.world.shells.forEach(({ id }) => {
      this.world.shells.remove(id);
    });
    this.hits = 0;
    this.spent = 0;
  }

  /** Runs whole ticks, and returns false if none was due. */
  advance(seconds: number, tankSpeed: number): boolean {
    // To the nearest, so that frames of about one tick get one each.
    const ticks = Math.round((this.#owed + seconds) / TICK);
    this.#owed += seconds - ticks * TICK;
    for (let tick = 0; tick < ticks; tick++) this.#step(tankSpeed);
    return ticks > 0;
  }

  #step(tankSpeed: number): void {
    if (tankSpeed > 0) this.#drive(tankSpeed * TICK);
    this.bursts = stillBurning(this.bursts, this.world.time);
    for (const event of this.world.step(TICK)) {
      if (event.type === "hit") this.bursts.push({ point: event.point, time: event.time });
      if (event.type === "fire") continue;
      this.spent++;
      if (event.type === "hit" && event.body === this.tank) this.hits++;
    }
  }

  #drive(length: number): void {
    const { position } = this.tank;
    const ahead = add(position, { x: 0, y: this.#heading * (TANK_LENGTH / 2) });
    const house = this.world.cast({ from: position, to: ahead, radius: TANK_WIDTH / 2, ignore: this.tank });
    const isAtEdge = this.#heading > 0 ? ahead.y > HEIGHT : ahead.y < 0;
    // Dropped on a house, it drives out instead of shaking to and fro.
    if (isAtEdge || (house && house.normal.y * this.#heading < 0 && house.fraction > 0)) this.#heading *= -1;
    this.tank.moveTo(add(position, { x: 0, y: this.#heading * length }));
  }
}
