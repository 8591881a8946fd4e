import { degToRad } from "gunnery";
import type { Body, Turret, TurretOptions } from "gunnery/3d";
import type { Gunnery } from "gunnery/three";
import { type Object3D, Vector3 } from "three";
import { buildParts } from "../models/catalogue.js";
import type { Triple } from "../models/kit.js";
import type { Armament, Charge, Team, UnitClass } from "./classes.js";
import type { Waters } from "./clearance.js";
import { Condition } from "./condition.js";
import { groundHeight, type Island } from "./land.js";
import type { Deployment } from "./missions.js";
import { ride, SINKING_SECONDS } from "./riding.js";
import { Sailing } from "./sailing.js";

/** What a body in the battle is. */
export type Thing = Unit | "land" | "sea";
export type Gun = Turret<Thing, Charge>;

/** Seconds between the barrels of one salvo. */
const RIPPLE = 0.09;

/** A ship or a fort: its model, its body and guns in the world, and its state. */
export class Unit {
  readonly deployment: Deployment;
  readonly type: UnitClass;
  readonly team: Team;
  readonly object: Object3D;
  readonly funnels: readonly Triple[];
  readonly body: Body<Thing>;
  /** From forward to aft. */
  readonly guns: readonly Gun[];
  readonly condition: Condition;
  /** Forts have none. */
  readonly sailing: Sailing | undefined;

  constructor(deployment: Deployment, islands: readonly Island[], scene: Object3D, gunnery: Gunnery<Thing, Charge>) {
    const { type, team, x, z } = deployment;
    const { hull, guns, funnels } = buildParts(type, team);
    this.deployment = deployment;
    this.type = type;
    this.team = team;
    this.object = hull;
    this.funnels = funnels;
    this.condition = new Condition(type.health, team === "blue");
    this.sailing = type.ship && new Sailing(type.ship, deployment, degToRad(deployment.heading));
    if (this.sailing) ride(hull, this.sailing, 0, 0);
    else {
      hull.position.set(x, Math.max(...islands.map((island) => groundHeight(island, x, z))) + 2, z);
      hull.rotation.y = degToRad(deployment.heading);
    }
    scene.add(hull);
    // Barrels swing far from where they are now, so they are left out of the shape.
    this.body = gunnery.addBody(hull, { team, data: this, filter: (mesh) => mesh.name !== "barrel" });
    this.guns = guns.map((turret, index) =>
      gunnery.addTurret({ turret, barrel: turret.getObjectByName("barrel") }, gunOptions(type.armament, index)),
    );
  }

  get position(): Vector3 {
    return this.object.position;
  }

  get alive(): boolean {
    return this.condition.alive;
  }

  /** Where to aim: at the deck amidships, or the wall of a fort. */
  get bullseye(): Vector3 {
    return new Vector3(this.position.x, this.sailing ? 5 : this.position.y + 5, this.position.z);
  }

  /** Where its lookout stands. */
  get masthead(): Vector3 {
    return new Vector3(0, 14, 0).add(this.position);
  }

  advance(seconds: number, time: number, waters: Waters): void {
    if (!this.alive) this.condition.wreckedFor += seconds;
    if (!this.sailing || this.body.removed) return;
    this.sailing.advance(seconds, waters);
    ride(this.object, this.sailing, time, this.condition.wreckedFor);
    if (this.condition.wreckedFor < SINKING_SECONDS) return;
    this.body.remove();
    this.object.visible = false;
  }

  /** A wreck has no team, so it is scenery: no gun picks it, but it still stops shells. */
  abandon(): void {
    this.body.team = undefined;
    for (const gun of this.guns) gun.remove();
    if (this.sailing) this.sailing.helm.throttle = 0;
  }
}

function gunOptions(armament: Armament, index: number): TurretOptions<Thing, Charge> {
  const { charge, barrels, barrelLength, speed, range, minRange, reload, turnRate, spread, arcs } = armament;
  const arc = arcs?.[index];
  return {
    arc: arc && { from: degToRad(arc[0] - arc[1]), to: degToRad(arc[0] + arc[1]) },
    turnRate: degToRad(turnRate),
    elevationLimits: { min: degToRad(-12), max: degToRad(charge.lobbed ? 88 : 45) },
    spread: degToRad(spread),
    burst: { count: barrels.length, interval: RIPPLE },
    lob: charge.lobbed,
    barrels,
    barrelLength,
    range,
    minRange,
    reload,
    shell: { speed, radius: 0.5 * charge.calibre, friendlyFire: false, data: charge },
  };
}
