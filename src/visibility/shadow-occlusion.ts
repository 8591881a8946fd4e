import type { Shooter } from "../aiming/shooter.js";
import { Aim } from "../aiming/turn-limits.js";
import { BOX_STRIDE, NODE_MAX_SPEED } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import { distanceToBox } from "../collision/probe.js";
import type { Environment } from "../flight/environment.js";
import { ForecastView } from "../forecast/forecast-view.js";
import { wrapAngle } from "../math/angles.js";
import { Heap } from "../math/heap.js";
import { atan2, FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import type { DepthMap } from "./depth-map.js";
import type { OcclusionQuery } from "./occlusion-query.js";
import { type Patch, ShadowCaster } from "./shadow-caster.js";

/** Radians that `narrow` leaves open to each side, for rounding. */
const SPARE = 1e-6;

/**
 * Casts the shadows round a gun from the nearest outward, as far as it is asked about, and skips all that is already in
 * shadow. So a gun deep in a crowd or a town looks at little more than its neighbours.
 */
export class ShadowOcclusion implements OcclusionQuery {
  readonly #env: Environment;
  readonly #forecastView: ForecastView;
  #map!: DepthMap;
  /** Nodes of the tree and patches that have yet to cast their shadows, by the soonest that a shot could meet them. */
  readonly #waiting = new Heap<number | Patch>();
  readonly #caster = new ShadowCaster(this.#waiting);
  readonly #box = new Float64Array(BOX_STRIDE);
  readonly #roots: number[] = [];
  /** The bearings that `#spanBox` found. */
  #from = 0;
  #width = 0;
  #shooter!: Shooter;
  #kinds = 0;
  /** Seconds beyond which nothing is cast: the gun's range. */
  #latest = 0;

  constructor(env: Environment) {
    this.#env = env;
    this.#forecastView = new ForecastView(env.scene, env.forecaster);
    env.scratch.add(this.#waiting);
  }

  /** Starts casting the shadows of some kinds of body into a map, which may have those of the others. */
  begin(shooter: Shooter, kinds: number, map: DepthMap): this {
    const { weapon, range } = shooter;
    this.#shooter = shooter;
    this.#kinds = kinds;
    this.#map = map;
    this.#latest = range / weapon.speed;
    this.#caster.begin(shooter, shooter.foresee(this.#forecastView), map);
    this.#waiting.size = 0;
    for (let count = this.#env.scene.broadPhase.tree.listRoots(kinds, this.#roots); count > 0; )
      this.#queue(this.#roots[--count]);
    return this;
  }

  /** Shades the bearings that lead to no enemy, so that nothing is cast there. No answer about an enemy changes. */
  narrow(): this {
    const { teams, team } = this.#shooter.source;
    const box = this.#env.scene.broadPhase.tree.bound(teams.enemiesOf(team), this.#box);
    if (box[0] > box[3]) return this;
    this.#spanBox(box, 0, Math.min(this.#soonest(box, 0), this.#latest));
    const from = wrapAngle(this.#from + this.#width + SPARE);
    const rest = FULL_TURN - this.#width - 2 * SPARE;
    if (rest > 0) this.#map.shade(from, from + rest, -Infinity);
    return this;
  }

  shadeDeadZone(): this {
    const { from, span } = this.#shooter.weapon.limits;
    if (span === FULL_TURN) return this;
    const { x, y } = this.#shooter.direction(new Aim().set(from + span / 2 + Math.PI, 0, 0), new Vec());
    const half = Math.max(0, Math.PI - span / 2 - 1e-6);
    this.#map.shade(atan2(y, x) - half, atan2(y, x) + half, -Infinity);
    return this;
  }

  castToRange(): void {
    this.#castUntil(this.#latest);
  }

  hidesBox(boxes: Float64Array, at: number): boolean {
    const soonest = Math.min(this.#soonest(boxes, at), this.#latest);
    this.#castUntil(soonest);
    return this.#isBoxShut(boxes, at, soonest);
  }

  hides(body: Collider): boolean {
    return !!this.#caster.sidesOf(body)?.every(({ from, to, soonest }) => {
      const time = Math.min(soonest, this.#latest);
      this.#castUntil(time);
      return this.#map.isShut(from, to, time);
    });
  }

  #castUntil(time: number): void {
    const waiting = this.#waiting;
    const { tree } = this.#env.scene.broadPhase;
    while (waiting.key < time) {
      const soonest = waiting.key;
      const item = waiting.pop();
      if (typeof item !== "number") this.#caster.castPatch(item);
      else if (this.#isBoxShut(tree.boxes, item * BOX_STRIDE, soonest)) continue;
      else if (tree.bodies[item]) this.#caster.castBody(tree.bodies[item]);
      else for (const side of SIDES) this.#queue(tree.childOf(item, side));
    }
  }

  #queue(node: number): void {
    const { tree } = this.#env.scene.broadPhase;
    if ((tree.kindsOf(node) & this.#kinds) === 0) return;
    this.#waiting.push(this.#soonest(tree.boxes, node * BOX_STRIDE), 0, node);
  }

  /** How much nearer than a body's box a shell may be, measured from the pivot, when it touches that body. */
  #room(maxSpeed: number): number {
    const { weapon, sideways } = this.#shooter;
    return weapon.shell.hitRadius + Math.abs(sideways) + (weapon.barrelLength * this.#closing(maxSpeed)) / weapon.speed;
  }

  #closing(maxSpeed: number): number {
    return Math.SQRT2 * (this.#shooter.driftOf(maxSpeed) + this.#shooter.inherited.largest());
  }

  #soonest(boxes: Float64Array, at: number): number {
    const maxSpeed = boxes[at + NODE_MAX_SPEED];
    const { pivot, weapon } = this.#shooter;
    return (
      Math.max(0, distanceToBox(pivot, boxes, at) - this.#room(maxSpeed)) / (weapon.speed + this.#closing(maxSpeed))
    );
  }

  #isBoxShut(boxes: Float64Array, at: number, soonest: number): boolean {
    this.#spanBox(boxes, at, soonest);
    return this.#map.isShut(this.#from, this.#from + this.#width, soonest);
  }

  /** Bounds the bearings of the shots that can meet anything in a box. */
  #spanBox(boxes: Float64Array, at: number, soonest: number): void {
    const maxSpeed = boxes[at + NODE_MAX_SPEED];
    const { pivot, weapon } = this.#shooter;
    const lead = this.#closing(maxSpeed) / weapon.speed;
    this.#from = -Math.PI;
    this.#width = FULL_TURN;
    if (soonest === 0 || lead >= 1) return;
    const [left, right] = [boxes[at] - pivot.x, boxes[at + 3] - pivot.x];
    const [top, bottom] = [boxes[at + 1] - pivot.y, boxes[at + 4] - pivot.y];
    const nearX = left > 0 ? left : right;
    const nearY = top > 0 ? top : bottom;
    // The two corners that bound it, as seen from outside.
    const from = atan2(left > 0 ? top : right < 0 ? bottom : nearY, top > 0 ? right : bottom < 0 ? left : nearX);
    const to = atan2(left > 0 ? bottom : right < 0 ? top : nearY, top > 0 ? left : bottom < 0 ? right : nearX);
    // A tangent is more than its angle, so these bound the two arcsines.
    const blur =
      lead / Math.sqrt(1 - lead * lead) + this.#room(maxSpeed) / (soonest * weapon.speed) + 1.1 * weapon.spread;
    this.#width = Math.min(Math.abs(wrapAngle(to - from)) + 2 * blur + 1e-9, FULL_TURN);
    this.#from = wrapAngle(from - blur);
  }
}

const SIDES = [0, 1] as const;
