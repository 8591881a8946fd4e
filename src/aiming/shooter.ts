import type { Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import { Frozen, type View } from "../bodies/view.js";
import type { Parabola } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import type { Course } from "../flight/course.js";
import { Lead } from "../flight/lead.js";
import { Source } from "../flight/source.js";
import type { Forecaster } from "../forecast/forecaster.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { wrapAngle } from "../math/angles.js";
import { Quat } from "../math/quat.js";
import type { Space } from "../math/space.js";
import { atan2, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { DragLead } from "./drag-lead.js";
import { Aim } from "./traverse.js";
import { Weapon } from "./weapon.js";

/** The parts of a world that aiming reads. */
export interface Battlefield {
  readonly space: Space;
  readonly scene: Scene;
  readonly course: Course;
  readonly forecaster: Forecaster;
  /** The first ally that a shell would hurt, if it were really fired. */
  casualtyOf(shot: Proposal): Collider | undefined;
}

/** A shot that a gun is thinking of. */
export interface Proposal {
  readonly shooter: Shooter;
  /** The body that it is for, the velocity that it is supposed to have, and all the others as they are foreseen. */
  readonly body: Collider;
  readonly velocity: Vec;
  readonly view: View;
  readonly launch: Parabola;
  /** Seconds until it arrives, and until its fuse is armed. */
  readonly arrival: number;
  readonly armingAge: number;
}

/** A weapon where it stands at one moment: turns aims into shots, and points into aims. */
export class Shooter {
  readonly field: Battlefield;
  weapon = new Weapon();
  source: Source;
  /** On the world's clock. */
  now = 0;
  /** The bodies as they stand at that moment. */
  readonly present = new Frozen();
  /** For a blast: nothing moves while its shots fly, and all that it is shown is in the way. */
  isInstant = false;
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

  readonly #lead = new Lead();
  readonly #dragLead: DragLead;
  readonly #phase = new Phase();
  readonly #direction = new Vec();
  readonly #right = new Vec();
  readonly #local = new Vec();
  readonly #placement = new Placement();

  constructor(field: Battlefield) {
    this.field = field;
    this.source = new Source(field.scene.teams);
    this.#dragLead = new DragLead(this, field.course);
  }

  arm(weapon: Weapon, source: Source): this {
    const { shell, speed, barrelLength } = weapon;
    this.weapon = weapon;
    this.source = source;
    this.gravity.copy(this.field.course.air.gravity).scale(shell.gravityScale);
    const reach = shell.isBeam ? LARGEST_LENGTH : barrelLength + speed * weapon.lifetimeFor(0) + shell.reach;
    this.range = weapon.range ?? (this.gravity.isZero() ? reach : Infinity);
    return this;
  }

  /** Its shells fly straight at a steady speed. */
  get isStraight(): boolean {
    const { drag, turnRate } = this.weapon.shell;
    return drag === 0 && turnRate === 0 && this.gravity.isZero();
  }

  /** Seconds that a shot along an aim lives. A beam ends at the gun's range. */
  lifetime({ time }: Aim): number {
    const { shell, speed, barrelLength } = this.weapon;
    if (!shell.isBeam) return this.weapon.lifetimeFor(time);
    return Math.max(0, Math.min(this.range, 4 * LARGEST_LENGTH) - barrelLength) / speed;
  }

  /** Kinds of body that take in all which can be in the way. */
  get obstacles(): number {
    const { teams, team, owner } = this.source;
    const friends = this.weapon.shell.friendlyFire ? teams.friendsOf(team) : 0;
    return SCENERY | COVER | friends | (owner?.whole.parts.length ? teams.kindOf(owner.team) : 0);
  }

  /** Whether a shell must not touch this body on its way to a target. Enemies are fair game, unless they are cover. */
  isObstacle(body: Collider): boolean {
    const { source } = this;
    const { shell } = this.weapon;
    if (shell.overfly || (shell.radius === 0 && body.bare)) return false;
    if (source.canHit(shell, body)) return this.isInstant || body.cover || !source.isEnemy(body);
    const isOwnCover = this.field.space.dimensions === 2 && source.owns(body) && this.mustClear(body);
    return isOwnCover && !this.present.place(body, this.#placement).contains(this.pivot);
  }

  /** Whether its shells must keep out of this member of its own ship. What turns with the gun is never in its way. */
  mustClear(member: Collider): boolean {
    const house = this.source.turret?.house;
    for (let above = member.parent; above && house; above = above.parent) if (above === house) return false;
    const counts = this.field.space.dimensions === 3 || (member.cover && member !== member.root);
    return counts && member.inPlay && member.id > 0 && (member.layer & this.weapon.shell.mask) !== 0;
  }

  /** The unit vector along an aim, in the world. */
  direction({ angle, elevation }: Aim, out: Vec): Vec {
    const { across, up } = this.field.space;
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
    out.velocity.copy(this.inherited).addScaled(direction, this.weapon.speed);
    return out;
  }

  /** The velocity of a shell that strays from an aim by an error in radians, to the right and upward. */
  stray(aim: Aim, toRight: number, upward: number, out: Vec): Vec {
    const { speed } = this.weapon;
    const direction = this.direction(aim, this.#direction);
    const right = this.#rightOf(aim);
    const above = this.#local.copy(right).cross(direction);
    const error = Math.sqrt(toRight * toRight + upward * upward);
    const { sin, cos } = this.#phase.set(error);
    const aside = error > 0 ? (speed * sin) / error : 0;
    out.copy(this.inherited).addScaled(direction, speed * cos);
    return out.addScaled(right, aside * toRight).addScaled(above, aside * upward);
  }

  /** The aim that meets a steadily moving point, from a barrel so far to the right. False if none comes within `miss`. */
  solve(point: Vec, velocity: Vec, sideways: number, isLob: boolean, out: Aim, miss = 0): boolean {
    const lead = this.#lead;
    const { speed, barrelLength, shell } = this.weapon;
    lead.offset.copy(point).subtract(this.pivot);
    lead.velocity.copy(velocity).subtract(this.inherited);
    lead.gravity.copy(this.gravity);
    lead.speed = speed;
    lead.barrelLength = barrelLength;
    lead.sideways = sideways;
    lead.lob = isLob;
    const isMet = lead.solve(miss);
    const needsDrag = shell.drag > 0 && miss === 0 && (isMet ? lead.time > 0 : !this.field.course.air.wind.isZero());
    if (isMet) this.aimAlong(lead.line, sideways, out).time = lead.time;
    else if (needsDrag) this.aimForDistance(point, out);
    return needsDrag ? this.#dragLead.solve(point, velocity, sideways, isLob && !this.gravity.isZero(), out) : isMet;
  }

  /** The aim for the longest throw toward a point: half-way between it and straight up. */
  aimForDistance(point: Vec, out: Aim): Aim {
    const line = this.#direction.copy(point).subtract(this.pivot).normalize();
    if (!this.gravity.isZero()) line.addScaled(this.gravity, -1 / this.gravity.length());
    out.time = 0;
    return this.aimAlong(line, 0, out);
  }

  /** The aim that puts a barrel's line through the end of `line`, which starts at the pivot. */
  aimAlong(line: Vec, sideways: number, out: Aim): Aim {
    const { across, up, handedness } = this.field.space;
    const local = this.orientation.unrotate(this.#local.copy(line));
    const beside = local.dot(across);
    const height = local.dot(up);
    const level = Math.sqrt(Math.max(0, local.x * local.x + beside * beside - sideways * sideways));
    const angle = atan2(beside, local.x);
    out.angle = wrapAngle(sideways === 0 ? angle : angle - handedness * atan2(sideways, level));
    out.elevation = height === 0 ? 0 : atan2(height, level);
    return out;
  }

  #rightOf({ angle }: Aim): Vec {
    const { across, handedness } = this.field.space;
    const { sin, cos } = this.#phase.set(angle);
    return this.orientation.rotate(this.#right.set(-sin * handedness, 0, 0).addScaled(across, cos * handedness));
  }
}
