import { angleDelta, type Body, type Turret, type Vector, type World } from "gunnery/2d";
import { bearing, clamp, distance } from "../../common/vectors.js";
import { BLUEPRINTS, type Blueprint, type UnitKind } from "./blueprints.js";
import { EMPLACEMENT, LOW } from "./layers.js";
import type { Placement } from "./level.js";
import { lobbed, type Round } from "./rounds.js";

export type BattleWorld = World<Unit, Round>;

/** What a crew is told to do for one step, by a player or by the computer. */
export interface Orders {
  /** The way to drive, no longer than 1. */
  move: Vector;
  /** Where to lay the gun. Without it the gunner picks targets and fires at will. */
  aim?: Vector;
  fire?: boolean;
}

/** A shot is held back until the barrel is within this many radians of where it was told to point. */
const ON_THE_MARK = 0.06;
/** How fast recruits turn and load a gun, beside veterans. */
const RECRUITS_PACE = 0.65;

/** Anything that can be destroyed: a tank, an emplacement or a stack of fuel drums. */
export class Unit {
  readonly kind: UnitKind;
  readonly blueprint: Blueprint;
  readonly body: Body<Unit>;
  readonly gun: Turret<Unit, Round> | undefined;
  position: Vector;
  angle: number;
  /** Along `angle`; negative in reverse. */
  speed = 0;
  health: number;
  #isLaidByHand = false;

  constructor(world: BattleWorld, { kind, x, y, angle }: Placement<UnitKind>, isVeteran: boolean) {
    this.kind = kind;
    this.blueprint = BLUEPRINTS[kind];
    const { shape, layer, team, health, gun } = this.blueprint;
    this.position = { x, y };
    this.angle = angle;
    this.health = health;
    this.body = world.addBody({ shape, layer, team, position: this.position, rotation: angle, data: this });
    this.gun = gun && world.addTurret({ ...gun, mount: this.body, lead: isVeteran });
    if (this.gun && !isVeteran) {
      this.gun.turnRate *= RECRUITS_PACE;
      this.gun.reload /= RECRUITS_PACE;
    }
  }

  get isAlive(): boolean {
    return this.health > 0;
  }

  /** Whether its gunner has picked a target and has a clear line to it. */
  get hasShot(): boolean {
    return !!this.gun?.target && ["turning", "reloading", "ready"].includes(this.gun.status);
  }

  /** A tank is thickest in front and thinnest behind. `localPoint` is where it was struck, in its own frame. */
  weakness(localPoint: Vector): number {
    if (!this.blueprint.engine) return 1;
    if (localPoint.x > 19) return this.kind === "player" ? 0.7 : 1;
    return localPoint.x < -20 ? 1.4 : 1;
  }

  layGun({ aim, fire = false }: Omit<Orders, "move">): void {
    const { gun } = this;
    if (!gun) return;
    if (aim) gun.aimAt(aim);
    else if (this.#isLaidByHand) gun.release();
    this.#isLaidByHand = aim !== undefined;
    gun.trigger = fire && !!aim && Math.abs(angleDelta(gun.angle, bearing(this.position, aim))) < ON_THE_MARK;
  }

  /** Loads a mortar bomb with the charge that drops it on `aim`, or as near as the gun's range allows. */
  loadBomb(bomb: Round, aim: Vector): void {
    if (!this.gun) return;
    const reach = clamp(distance(this.position, aim), 0, this.gun.range);
    this.gun.shell = lobbed(bomb, reach - this.gun.barrelLength);
  }

  /** A gun pit stays in the way of tanks; anything else leaves the world. */
  wreck(): void {
    this.speed = 0;
    if (this.blueprint.layer !== EMPLACEMENT) {
      this.body.remove();
      return;
    }
    this.gun?.remove();
    this.body.team = undefined;
    this.body.layer = LOW;
  }
}
