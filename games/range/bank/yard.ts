import { type Body, box, circle, degToRad, type Turret, type Vector, World } from "gunnery/2d";
import { type Burst, stillBurning } from "../gunfire.js";

export const WIDTH = 920;
export const HEIGHT = 360;
export const TARGET_RADIUS = 20;
const WALL_THICKNESS = 14;

/** The first wall hides the target, and the others offer ways round it. Angles are in degrees. */
const WALLS = [
  { x: 480, y: 180, length: 130, angle: 90 },
  { x: 440, y: 36, length: 200, angle: 0 },
  { x: 330, y: 316, length: 160, angle: 8 },
  { x: 850, y: 250, length: 130, angle: -60 },
];

/** A gun whose shells bounce, a target, and walls. A wall's `data` is its length. */
export class Yard {
  readonly world = new World<number>();
  readonly walls = WALLS.map(({ x, y, length, angle }) =>
    this.world.addBody({
      shape: box(length, WALL_THICKNESS),
      position: { x, y },
      rotation: degToRad(angle),
      data: length,
    }),
  );
  readonly target: Body<number> = this.world.addBody({
    shape: circle(TARGET_RADIUS),
    position: { x: 740, y: 170 },
    team: "blue",
  });
  readonly gun: Turret<number> = this.world.addTurret({
    position: { x: 90, y: 180 },
    team: "red",
    turnRate: degToRad(120),
    reload: 0.9,
    barrelLength: 40,
    indirect: true,
    shell: { speed: 700, radius: 2, lifetime: 2.2, bounce: 2 },
  });
  bursts: Burst[] = [];
  hits = 0;
  /** Shells that have ended, one way or the other. */
  spent = 0;
  /** Seconds for which the gun was last without a shot, or has been so far. */
  searchTime = 0;
  #hadShot = false;

  get hasShot(): boolean {
    return this.gun.aimPoint !== undefined;
  }

  /** Puts a wall or the target in a new place. It is a teleport, so the gun does not take the jump for a speed. */
  place(body: Body<number>, position: Vector, rotation: number = body.rotation): void {
    body.teleport(position, rotation);
    this.#startAfresh();
  }

  setBounces(bounce: number): void {
    this.gun.set({ shell: { ...this.gun.shell, bounce } });
    this.#startAfresh();
  }

  step(seconds: number): void {
    this.bursts = stillBurning(this.bursts, this.world.time);
    for (const event of this.world.step(seconds)) {
      if (event.type === "fire" || (event.type === "hit" && event.outcome === "bounce")) continue;
      this.spent++;
      if (event.type === "hit") this.bursts.push({ point: event.point, time: event.time });
      if (event.type === "hit" && event.body === this.target) this.hits++;
    }
    if (!this.hasShot) this.searchTime = (this.#hadShot ? 0 : this.searchTime) + seconds;
    this.#hadShot = this.hasShot;
  }

  /** Shells that were aimed before a change must not count. */
  #startAfresh(): void {
    this.world.shells.forEach(({ id }) => {
      this.world.shells.remove(id);
    });
    this.hits = 0;
    this.spent = 0;
    this.searchTime = 0;
  }
}
