import { degToRad } from "gunnery";
import type { Body, Turret } from "gunnery/3d";
import type { Gunnery } from "gunnery/three";
import { type Object3D, Vector3 } from "three";
import { buildParts } from "../models/catalogue.js";
import type { Triple } from "../models/kit.js";
import type { Charge } from "./armament.js";
import type { Team, UnitClass } from "./classes.js";
import type { Waters } from "./clearance.js";
import { Condition } from "./condition.js";
import { groundHeight, type Island } from "./land.js";
import type { Deployment } from "./missions.js";
import { Mount } from "./mount.js";
import { ride, SINKING_SECONDS } from "./riding.js";
import { Sailing } from "./sailing.js";

/** What a body in the battle is. A missile's has no data. */
export type Thing = Unit | "land" | "sea" | undefined;
export type Gun = Turret<Thing, Charge>;

/** A ship or a fort: its model, its body and guns in the world, and its state. */
export class Unit {
  readonly deployment: Deployment;
  readonly type: UnitClass;
  readonly team: Team;
  readonly object: Object3D;
  readonly funnels: readonly Triple[];
  readonly body: Body<Thing>;
  /** The main ones from forward to aft, then any to port and to starboard. */
  readonly mounts: readonly Mount<Thing>[];
  /** Of the main mounts. */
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
    this.sailing = type.ship && new Sailing(type.ship, deployment, degToRad(deployment.heading));
    if (this.sailing) ride(hull, this.sailing, 0, 0);
    else {
      hull.position.set(x, Math.max(...islands.map((island) => groundHeight(island, x, z))) + 2, z);
      hull.rotation.y = degToRad(deployment.heading);
    }
    scene.add(hull);
    // Each gun house is a part of its own, and barrels are too thin to count.
    this.body = gunnery.addBody(hull, { team, health: type.health, data: this, filter: (mesh) => mesh === hull });
    this.condition = new Condition(this.body, team === "blue");
    this.mounts = guns.map(({ object, armament, index }) => new Mount<Thing>(this, object, armament, index, gunnery));
    this.guns = this.mounts.filter(({ armament }) => armament === type.armament).map(({ gun }) => gun);
  }

  get position(): Vector3 {
    return this.object.position;
  }

  get alive(): boolean {
    return this.condition.alive;
  }

  /** The deck amidships, or the wall of a fort. */
  get bullseye(): Vector3 {
    return new Vector3(this.position.x, this.sailing ? 5 : this.position.y + 5, this.position.z);
  }

  /** Where its lookout stands. */
  get masthead(): Vector3 {
    return new Vector3(0, 14, 0).add(this.position);
  }

  /** The mount in action whose house that is. */
  mountOf(body: Body<Thing>): Mount<Thing> | undefined {
    return this.mounts.find(({ house, isOut }) => house === body && !isOut);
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
    this.condition.settle();
    for (const { gun } of this.mounts) gun.remove();
    if (this.sailing) this.sailing.helm.throttle = 0;
  }
}
