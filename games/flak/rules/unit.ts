import { angleDelta, type Body, type Turret, type TurretStatus, type Vector, type World } from "gunnery/2d";
import { bearing } from "../../common/vectors.js";
import { BLUEPRINTS, type Blueprint, type Side, type UnitKind } from "./blueprints.js";
import { EMPLACEMENT, LOW } from "./layers.js";
import type { Crew, Placement } from "./level.js";
import { FUEL_BLAST, type Round } from "./rounds.js";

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
export const ON_THE_MARK = 0.06;
/** How fast recruits turn and load a gun, beside veterans. */
const RECRUITS_PACE = 0.65;
const LEADS = { recruits: false, veterans: true, aces: "learn" } as const;
/** The statuses of a gun that has a clear line to its target. */
const ON_TARGET: TurretStatus[] = ["turning", "reloading", "winding-up", "waiting", "ready"];

/** Anything that can be destroyed: a tank, an emplacement or a stack of fuel drums. */
export class Unit {
  readonly kind: UnitKind;
  readonly blueprint: Blueprint;
  readonly side: Side | undefined;
  readonly body: Body<Unit>;
  readonly gun: Turret<Unit, Round> | undefined;
  position: Vector;
  angle: number;
  /** Along `angle`; negative in reverse. */
  speed = 0;
  /** Online, the gunner is on the server, which says whether it has a shot. */
  toldHasShot: boolean | undefined;
  #world: BattleWorld;
  #isLaidByHand = false;

  constructor(
    world: BattleWorld,
    { kind, x, y, angle }: Placement<UnitKind>,
    crew: Crew,
    team = BLUEPRINTS[kind].team,
  ) {
    this.#world = world;
    this.kind = kind;
    this.side = team;
    this.blueprint = BLUEPRINTS[kind];
    const { shape, layer, health, gun } = this.blueprint;
    this.position = { x, y };
    this.angle = angle;
    this.body = world.addBody({ shape, layer, team, health, position: this.position, rotation: angle, data: this });
    this.gun = gun && world.addTurret({ ...gun, mount: this.body, lead: LEADS[crew] });
    if (this.gun && crew === "recruits") {
      this.gun.turnRate *= RECRUITS_PACE;
      this.gun.reload /= RECRUITS_PACE;
    }
  }

  get health(): number {
    return Math.max(0, this.body.health);
  }

  get isAlive(): boolean {
    return !this.body.removed;
  }

  /** Whether its gunner has picked a target and has a clear line to it. */
  get hasShot(): boolean {
    return this.toldHasShot ?? (!!this.gun?.target && ON_TARGET.includes(this.gun.status));
  }

  layGun({ aim, fire = false }: Omit<Orders, "move">): void {
    const { gun } = this;
    if (!gun) return;
    if (aim) gun.aimAt(aim);
    else if (this.#isLaidByHand) gun.release();
    this.#isLaidByHand = aim !== undefined;
    gun.trigger = fire && !!aim && Math.abs(angleDelta(gun.angle, bearing(this.position, aim))) < ON_THE_MARK;
  }

  /** It leaves the world. A gun pit stays in the way of tanks, and fuel goes up. */
  wreck(): void {
    const { position, blueprint } = this;
    this.speed = 0;
    this.body.remove();
    if (blueprint.layer === EMPLACEMENT) this.#world.addBody({ shape: blueprint.shape, position, layer: LOW });
    if (this.kind === "fuel") this.#world.fire({ ...FUEL_BLAST, position });
  }
}
