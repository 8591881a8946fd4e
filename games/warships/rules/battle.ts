import { type Body, plane, type World, type WorldEvent } from "gunnery/3d";
import { createGunnery, type Gunnery } from "gunnery/three";
import { Scene } from "three";
import { buildIsland } from "../models/island.js";
import { type Charge, LAYERS } from "./armament.js";
import { resolveArmour } from "./armour.js";
import { Captain, type Lookout } from "./captain.js";
import { distanceBetween } from "./chart.js";
import { GRAVITY } from "./classes.js";
import type { Mission } from "./missions.js";
import type { Mount } from "./mount.js";
import { type Thing, Unit } from "./unit.js";

/** What happened in one update, for whoever shows the battle. */
export interface Report {
  events: WorldEvent<Thing, Charge>[];
  /** Damage done to a hull, or to the gun house of a `mount`. */
  blows: { unit: Unit; mount: Mount<Thing> | undefined; damage: number; by: Body<Thing> | undefined }[];
  knockedOut: { unit: Unit; mount: Mount<Thing> }[];
  destroyed: Unit[];
}

/** Whether the event is the launch of a missile that is aimed at this unit. */
export function isMissileAt(unit: Unit, event: WorldEvent<Thing, Charge>): boolean {
  return event.type === "fire" && event.data.kind === "missile" && event.target === unit.body;
}

const PLANNING_INTERVAL = 0.4;
/** A ship that is waiting on its station joins in when an enemy comes this close. */
const ALARM_RANGE = 700;

/** One battle, from first to last. It needs no renderer and no page. */
export class Battle {
  readonly mission: Mission;
  readonly scene = new Scene();
  readonly gunnery: Gunnery<Thing, Charge>;
  readonly world: World<Thing, Charge>;
  readonly units: readonly Unit[];
  readonly player: Unit;
  /** The player's shells: how many were fired, and how many struck an enemy. */
  readonly tally = { fired: 0, hits: 0 };
  /** Once it is set, ships sail and wrecks sink, but the time, the tally and every hull stay as they were. */
  outcome: "won" | "lost" | undefined;
  /** Seconds of fighting, up to the outcome. */
  duration = 0;
  readonly #captains = new Map<Unit, Captain>();
  readonly #standing: Set<Unit>;
  #nextPlanning = 0;

  constructor(mission: Mission, seed: number) {
    this.mission = mission;
    this.gunnery = createGunnery<Thing, Charge>(this.scene, { gravity: GRAVITY, seed });
    this.gunnery.drawShells = false;
    this.world = this.gunnery.world;
    this.world.resolveHit = resolveArmour;
    this.world.addBody({ shape: plane(), layer: LAYERS.sea, data: "sea" });
    const forts = mission.forces.filter(({ type }) => !type.ship);
    for (const island of mission.islands) {
      const ground = buildIsland(island, forts);
      this.scene.add(ground);
      this.gunnery.addBody(ground, { layer: LAYERS.land, data: "land" });
    }
    this.units = mission.forces.map((deployment) => new Unit(deployment, mission.islands, this.scene, this.gunnery));
    this.player = this.units[0];
    this.#standing = new Set(this.units);
    for (const unit of this.units.slice(1)) this.appointCaptain(unit);
  }

  /** The bodies of those in flight. */
  get missiles(): Body<Thing>[] {
    return [...this.world.bodies].filter(({ shell }) => shell);
  }

  /** Hands a ship's helm to a captain. Every ship but the player's starts with one. */
  appointCaptain(unit: Unit): void {
    if (unit.sailing && unit.type.ship)
      this.#captains.set(unit, new Captain(unit.sailing, unit.type.ship.fightingRange));
  }

  /** Those still fighting, nearest first. */
  enemiesOf(unit: Unit): Unit[] {
    const range = (other: Unit): number => distanceBetween(unit.position, other.position);
    return this.units.filter((other) => other.alive && other.team !== unit.team).sort((a, b) => range(a) - range(b));
  }

  /** Whether no land lies between them. */
  canSee(unit: Unit, other: Unit): boolean {
    return !this.world.cast({ from: unit.masthead, to: other.masthead, mask: LAYERS.land });
  }

  update(seconds: number): Report {
    this.#sail(seconds);
    const report: Report = { events: this.gunnery.update(seconds), blows: [], knockedOut: [], destroyed: [] };
    if (!this.outcome) this.#judge(report, seconds);
    return report;
  }

  /** Follows up the harm of one update, and decides the battle if a side is gone. */
  #judge(report: Report, seconds: number): void {
    this.duration = this.world.time;
    for (const event of report.events) this.#account(event, report);
    for (const unit of [...this.#standing].filter(({ alive }) => alive)) {
      unit.condition.advance(seconds);
      for (const mount of unit.mounts) {
        if (unit.condition.canRepair) mount.mend(seconds);
        if (mount.house.health > 0) continue;
        mount.knockOut();
        report.knockedOut.push({ unit, mount });
      }
    }
    report.destroyed = [...this.#standing].filter((unit) => !unit.alive);
    for (const unit of report.destroyed) {
      unit.abandon();
      this.#standing.delete(unit);
      this.#captains.delete(unit);
    }
    if (!this.player.alive) this.outcome = "lost";
    else if (this.enemiesOf(this.player).length === 0) this.outcome = "won";
    if (this.outcome) for (const unit of this.#standing) unit.condition.settle();
  }

  #sail(seconds: number): void {
    if (this.world.time >= this.#nextPlanning) {
      this.#nextPlanning = this.world.time + PLANNING_INTERVAL;
      for (const [unit, captain] of this.#captains) this.#brief(unit, captain);
    }
    for (const captain of this.#captains.values()) captain.steer();
    for (const unit of this.units) unit.advance(seconds, this.world.time + seconds, this.#watersOf(unit));
  }

  /** A wreck is in the way until it has gone under. */
  #watersOf(unit: Unit): Pick<Lookout, "islands" | "traffic"> {
    const traffic = this.units.flatMap((other) =>
      other !== unit && other.sailing && !other.body.removed ? [other.sailing] : [],
    );
    return { islands: this.mission.islands, traffic };
  }

  #brief(unit: Unit, captain: Captain): void {
    const { time } = this.world;
    const [nearest] = this.enemiesOf(unit);
    const roused =
      nearest &&
      (time >= (unit.deployment.waits ?? 0) || distanceBetween(unit.position, nearest.position) < ALARM_RANGE);
    const quarry = roused ? nearest.position : unit.deployment;
    captain.plan({ ...this.#watersOf(unit), quarry, inSight: roused && this.canSee(unit, nearest) }, time);
  }

  /** Books what a shell did to the body that it struck, and to those that its splash reached. */
  #account(event: WorldEvent<Thing, Charge>, report: Report): void {
    const { data: charge, owner } = event;
    if (charge.kind === "flak") return;
    const isPlayers = owner === this.player.body;
    if (event.type === "fire") {
      if (isPlayers) this.tally.fired++;
      return;
    }
    for (const harm of [...(event.type === "hit" ? [event] : []), ...(event.splash ?? [])]) {
      const { body, point, damage } = harm;
      const unit = body.data;
      if (!(unit instanceof Unit) || !this.#standing.has(unit)) continue;
      if (harm === event && isPlayers) this.tally.hits++;
      const mount = unit.mountOf(body);
      report.blows.push({ unit, mount, damage, by: owner });
      // A gun house takes its own damage, which starts no fire on the hull.
      if (mount) continue;
      const isOnHull = "localPoint" in harm && body === unit.body;
      unit.condition.suffer(damage, isOnHull ? harm.localPoint : unit.body.toLocal(point));
    }
  }
}
