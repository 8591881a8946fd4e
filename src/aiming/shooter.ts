import type { Collider } from "../bodies/collider.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import { type BodyView, FrozenView } from "../bodies/view.js";
import type { Parabola } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import type { Environment } from "../flight/environment.js";
import { lifetimeOf } from "../flight/lifetime.js";
import type { ShellSource } from "../flight/shell-source.js";
import type { ForecastView } from "../forecast/forecast-view.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { clamp, wrapAngle } from "../math/angles.js";
import { assign } from "../math/assign.js";
import { InterceptSolver } from "../math/intercept-solver.js";
import { Quat } from "../math/quat.js";
import { atan2, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { Shell } from "../shells/shell.js";
import { FlownLead, type Goal } from "./flown-lead.js";
import type { GunSpec } from "./gun-spec.js";
import { Aim } from "./turn-limits.js";

/** A gun where it stands at one moment: turns aims into shots, and points into aims. */
export class Shooter {
  readonly env: Environment;
  weapon!: GunSpec;
  source!: ShellSource;
  /** On the world's clock. */
  now = 0;
  /** The bodies as they stand at that moment. */
  readonly present = new FrozenView();
  readonly pivot = new Vec();
  /** Of the frame that aims are measured in. */
  readonly orientation = new Quat();
  /** Its mount's velocity, and the share of that which its shells inherit: all or none. */
  readonly velocity = new Vec();
  readonly inherited = new Vec();
  /** Where its barrel points, and how far the one that fires next is to the right of the pivot. */
  barrel = new Aim();
  sideways = 0;
  /** The same for each other barrel that fires at that instant. */
  volley: readonly number[] = [];
  /** What pulls its shells, and how far they may go to meet a target. */
  readonly gravity = new Vec();
  range = 0;
  /** Its shots take no time, so nothing moves while they fly. */
  isBeam = false;
  /** It has a high trajectory as well as a low one. A rocket that gravity cannot slow has only one. */
  canLob = false;
  /** Its shells fly straight at a steady speed. */
  isStraight = false;

  /** Stands for a trial shot when the game's rules are asked about one. */
  readonly trialShell = new Shell();
  readonly #lead = new InterceptSolver();
  readonly #flownLead: FlownLead;
  readonly #nearMiss = new Aim();
  readonly #phase = new Phase();
  readonly #direction = new Vec();
  readonly #right = new Vec();
  readonly #local = new Vec();
  readonly #placement = new Placement();

  constructor(env: Environment) {
    this.env = env;
    this.#flownLead = new FlownLead(this);
  }

  arm(weapon: GunSpec, source: ShellSource): this {
    const { shell, topSpeed, barrelLength } = weapon;
    const hasGravity = !this.gravity.copy(this.env.flightModel.air.gravity).scale(shell.gravityScale).isZero();
    this.weapon = weapon;
    this.source = source;
    this.isBeam = shell.flight === "beam";
    this.isStraight = shell.flight !== "stepped" && !hasGravity;
    const { thrust, speed } = shell;
    this.canLob = hasGravity && !(thrust && thrust.maxSpeed >= speed && thrust.acceleration >= this.gravity.length());
    const reach = this.isBeam ? LARGEST_LENGTH : barrelLength + topSpeed * lifetimeOf(shell, 0) + shell.hitRadius;
    this.range = weapon.range ?? (hasGravity ? Infinity : reach);
    return this;
  }

  clear(): void {
    Object.assign(this, { weapon: undefined, source: undefined });
    this.trialShell.clear();
  }

  /** The gun leads its target. */
  get leads(): boolean {
    return this.weapon.lead !== false && !this.isBeam;
  }

  /** The smallest share of `speed` that the gun may fire with. */
  get leastPower(): number {
    const { minSpeed, speed } = this.weapon.shell;
    return minSpeed === undefined ? 1 : minSpeed / speed;
  }

  /** The bodies as forecast for a shell that travels at about `speed`. */
  foresee(forecast: ForecastView, speed = this.weapon.speed): BodyView {
    return this.isBeam ? this.present : forecast.set(this.now, this.pivot, speed);
  }

  /** How fast, along any axis, a body with that `maxSpeed` can move while a shot flies. */
  driftOf(maxSpeed: number): number {
    return this.isBeam ? 0 : maxSpeed;
  }

  /** The age at which a shot along an aim ends. A beam ends at the gun's range. */
  lifetime({ time }: Aim): number {
    const { shell, barrelLength } = this.weapon;
    return this.isBeam ? Math.max(0, Math.min(this.range, 4 * LARGEST_LENGTH) - barrelLength) : lifetimeOf(shell, time);
  }

  /**
   * The bits of every kind of body that can block a shot, for a search of the tree. `isObstacle` has the exact test.
   */
  get obstacles(): number {
    const { teams, team, owner } = this.source;
    const friends = this.weapon.shell.friendlyFire ? teams.friendsOf(team) : 0;
    return SCENERY | COVER | friends | (owner?.assembly.parts.length ? teams.kindOf(owner.team) : 0);
  }

  /** Whether this body blocks a shot. Enemies do not, unless they have `cover`. */
  isObstacle(body: Collider): boolean {
    const { source } = this;
    const { shell } = this.weapon;
    if (shell.overfly || (shell.radius === 0 && body.isPointsOnly)) return false;
    if (source.canHit(shell, body)) return body.cover || !source.isEnemy(body);
    const isOwnCover = body.cover && this.env.space.dimensions === 2 && source.owns(body) && this.mustClear(body);
    return isOwnCover && !this.present.place(body, this.#placement).contains(this.pivot);
  }

  /** Whether its shells must keep out of this member of its own ship. What turns with the gun is never in its way. */
  mustClear(member: Collider): boolean {
    const frame = this.source.turret?.turretFrame;
    for (let above = member.parent; above && frame; above = above.parent) if (above === frame) return false;
    const counts = this.env.space.dimensions === 3 || (member.cover && member !== member.root);
    return counts && member.inPlay && (member.layer & this.weapon.shell.mask) !== 0;
  }

  /** The unit vector along an aim, in the world. */
  direction({ angle, elevation }: Aim, out: Vec): Vec {
    const { across, up } = this.env.space;
    const { sin, cos } = this.#phase.set(angle);
    out.set(cos, 0, 0).addScaled(across, sin);
    if (elevation !== 0) {
      const rise = this.#phase.set(elevation);
      out.scale(rise.cos).addScaled(up, rise.sin);
    }
    return this.orientation.rotate(out);
  }

  /** The origin and velocity of a shell from a barrel so far to the right, with no spread. */
  launch(aim: Aim, out: Parabola, sideways = this.sideways): Parabola {
    const direction = this.direction(aim, this.#direction);
    out.origin.copy(this.pivot).addScaled(direction, this.weapon.barrelLength);
    if (sideways !== 0) out.origin.addScaled(this.#rightOf(aim), sideways);
    out.velocity.copy(this.inherited).addScaled(direction, this.weapon.speed * aim.power);
    return out;
  }

  /** The velocity of a shell that strays from an aim by an error in radians, to the right and upward. */
  stray(aim: Aim, toRight: number, upward: number, out: Vec): Vec {
    const speed = this.weapon.speed * aim.power;
    const direction = this.direction(aim, this.#direction);
    const right = this.#rightOf(aim);
    const above = this.#local.copy(right).cross(direction);
    const error = Math.sqrt(toRight * toRight + upward * upward);
    const { sin, cos } = this.#phase.set(error);
    const aside = error > 0 ? (speed * sin) / error : 0;
    out.copy(this.inherited).addScaled(direction, speed * cos);
    return out.addScaled(right, aside * toRight).addScaled(above, aside * upward);
  }

  /** Fills in the aim that meets a goal, and returns false if there is none. A missile's steering is left out. */
  solve(goal: Goal, out: Aim): boolean {
    const { point, sideways = 0, power = 1, guess } = goal;
    const { drag, thrust, curve } = this.weapon.shell;
    const isFlown = drag > 0 || thrust !== undefined || curve !== 0;
    if (isFlown && guess && guess.time > 0) return this.#flownLead.solve(goal, assign(out.copy(guess), { power }));
    const lead = this.#leadFor(
      goal,
      thrust ? (this.weapon.speed + this.weapon.topSpeed) / 2 : this.weapon.speed * power,
    );
    const isMet = lead.solve(goal.miss);
    out.power = power;
    if (isMet) this.aimAlong(lead.line, sideways, out).time = lead.time;
    // Drag alone never carries a shell further, so what cannot be met without it cannot be met with it.
    const mayGoFurther = thrust !== undefined || curve !== 0 || !this.env.flightModel.air.wind.isZero();
    if (!isFlown || (isMet ? lead.time === 0 : !mayGoFurther)) return isMet;
    if (!isMet) this.aimForDistance(point, out).power = power;
    return this.#flownLead.solve(goal, out);
  }

  /** The aim and the power that meet a goal after so many seconds, or else the aim for the nearest power that it has. */
  solveTimed(goal: Goal, time: number, out: Aim): boolean {
    const { speed, barrelLength, shell } = this.weapon;
    const { guess } = goal;
    // A shot that has come down to the least power stays there, and changes its time instead.
    if (guess?.power === this.leastPower && guess.time === time && this.solve({ power: guess.power, ...goal }, out))
      return true;
    const line = this.#leadFor(goal, speed).lineAt(time);
    this.aimAlong(line, 0, out).time = time;
    out.power = (line.length() - barrelLength) / (speed * time);
    if (shell.flight === "stepped" && guess?.time === time) out.copy(guess);
    if (shell.flight === "stepped" && out.power > 0) this.#flownLead.solveTimed(goal, out);
    const power = clamp(out.power || 0, this.leastPower, 1);
    return power === out.power || this.solve({ power, ...goal }, out);
  }

  /** Whether any shot comes within a distance of a goal. */
  comesNear(goal: Goal, distance: number): boolean {
    return this.solve({ miss: distance, ...goal }, this.#nearMiss);
  }

  /** The aim for the longest throw toward a point: half-way between it and straight up. */
  aimForDistance(point: Vec, out: Aim): Aim {
    const line = this.#direction.copy(point).subtract(this.pivot).normalize();
    if (!this.gravity.isZero()) line.addScaled(this.gravity, -1 / this.gravity.length());
    out.time = 0;
    out.power = 1;
    return this.aimAlong(line, 0, out);
  }

  /** The aim that puts a barrel's line through the end of `line`, which starts at the pivot. */
  aimAlong(line: Vec, sideways: number, out: Aim): Aim {
    const { across, up, handedness } = this.env.space;
    const local = this.orientation.unrotate(this.#local.copy(line));
    const beside = local.dot(across);
    const height = local.dot(up);
    const level = Math.sqrt(Math.max(0, local.x * local.x + beside * beside - sideways * sideways));
    const angle = atan2(beside, local.x);
    out.angle = wrapAngle(sideways === 0 ? angle : angle - handedness * atan2(sideways, level));
    out.elevation = height === 0 ? 0 : atan2(height, level);
    return out;
  }

  #leadFor({ point, velocity, sideways = 0, isLob }: Goal, speed: number): InterceptSolver {
    const lead = this.#lead;
    lead.offset.copy(point).subtract(this.pivot);
    lead.velocity.copy(velocity).subtract(this.inherited);
    lead.gravity.copy(this.gravity);
    lead.speed = speed;
    lead.barrelLength = this.weapon.barrelLength;
    lead.sideways = sideways;
    lead.lob = isLob && this.canLob;
    return lead;
  }

  #rightOf({ angle }: Aim): Vec {
    const { across, handedness } = this.env.space;
    const { sin, cos } = this.#phase.set(angle);
    return this.orientation.rotate(this.#right.set(-sin * handedness, 0, 0).addScaled(across, cos * handedness));
  }
}
