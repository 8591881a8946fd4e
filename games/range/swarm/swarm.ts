import { type Body, polygon, type Vector, World } from "gunnery/2d";
import { add, points, polar } from "../../common/vectors.js";
import { shipOutline } from "../hull.js";

export const WIDTH = 920;
export const HEIGHT = 360;
/** The index of the gun that fired a shell is its `data`. */
export const GUNS = points([140, 180], [780, 180]);

const SMALL_HULLS = 24;
/** A rise in the number of shells is spread over this many frames, or they would all leave as one ring. */
const FILLING_FRAMES = 40;
/** Each gun sprays this many arms of a spiral. */
const ARMS = 5;

/** Keeps a chosen number of shells in flight among hulls that sail in circles. */
export class Swarm {
  readonly world = new World<undefined, number>();
  readonly shield: Body<undefined>;
  /** Where the large hull is wanted. */
  shieldGoal: Vector = { x: WIDTH / 2, y: HEIGHT / 2 };
  hits = 0;
  shieldHits = 0;
  /** What `world.step` alone took last time. */
  stepMilliseconds = 0;
  /** Where shells hit in the last step. */
  sparks: Vector[] = [];
  readonly #hulls: Body<undefined>[];

  constructor() {
    const shape = polygon(shipOutline(30));
    this.#hulls = Array.from({ length: SMALL_HULLS }, (_, index) => this.world.addBody({ shape, ...poseOf(index, 0) }));
    this.shield = this.world.addBody({ shape: polygon(shipOutline(150)), position: this.shieldGoal, rotation: 1 });
  }

  step(seconds: number, wanted: number): void {
    const { world, shield } = this;
    for (const [index, hull] of this.#hulls.entries()) {
      const { position, rotation } = poseOf(index, world.time + seconds);
      hull.moveTo(position, rotation);
    }
    shield.moveTo(this.shieldGoal, shield.rotation + 0.3 * seconds);

    const start = performance.now();
    const events = world.step(seconds);
    this.stepMilliseconds = performance.now() - start;

    const hits = events.filter((event) => event.type === "hit");
    this.hits += hits.length;
    this.shieldHits += hits.filter(({ body }) => body === shield).length;
    this.sparks = hits.map(({ point }) => point);
    this.#keepInFlight(wanted, events.length);
  }

  #keepInFlight(wanted: number, ended: number): void {
    const { shells } = this.world;
    if (shells.count > wanted) {
      const ids: number[] = [];
      shells.forEach(({ id }) => void ids.push(id));
      for (const id of ids.slice(wanted)) shells.remove(id);
    }
    const missing = Math.min(wanted - shells.count, ended + Math.ceil(wanted / FILLING_FRAMES));
    for (let shot = 0; shot < missing; shot++) this.#fire(Math.floor(Math.random() * GUNS.length));
  }

  #fire(gun: number): void {
    const position = GUNS[gun];
    const arm = Math.floor(Math.random() * ARMS) + 0.45 * Math.random();
    const velocity = polar((2 * Math.PI * arm) / ARMS + this.world.time * (gun ? -0.5 : 0.5), 90 + 30 * Math.random());
    const toSide = ((velocity.x < 0 ? 0 : WIDTH) - position.x) / velocity.x;
    const toEnd = ((velocity.y < 0 ? 0 : HEIGHT) - position.y) / velocity.y;
    this.world.fire({ position, velocity, lifetime: Math.min(Math.abs(toSide), Math.abs(toEnd)), data: gun });
  }
}

/** The hulls sail on three rings about the middle, each ring against the last. */
function poseOf(index: number, time: number): { position: Vector; rotation: number } {
  const ring = index % 3;
  const turnRate = (ring === 1 ? -1 : 1) * (0.22 - 0.04 * ring);
  const angle = (2 * Math.PI * index) / SMALL_HULLS + turnRate * time;
  const position = add({ x: WIDTH / 2, y: HEIGHT / 2 }, polar(angle, 120 + 55 * ring));
  return { position, rotation: angle + Math.sign(turnRate) * (Math.PI / 2) };
}
