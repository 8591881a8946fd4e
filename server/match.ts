import { angleDelta, World } from "gunnery/2d";
import { ahead, clamp } from "../games/common/vectors.js";
import { ARENA, RESPAWN_SECONDS, sideOf, TIME_LIMIT, WINNING_SCORE } from "../games/flak/online/match-rules.js";
import { fireShot, resolveHit, stepTank } from "../games/flak/online/player-tank.js";
import { type Controls, NO_UNIT, type RoomState, type SeatState, TICK } from "../games/flak/online/protocol.js";
import { Autopilot } from "../games/flak/rules/autopilot.js";
import { Battlefield, type Crate, type News } from "../games/flak/rules/battlefield.js";
import { drive } from "../games/flak/rules/driving.js";
import { restock } from "../games/flak/rules/magazine.js";
import { Router } from "../games/flak/rules/router.js";
import type { Unit } from "../games/flak/rules/unit.js";
import type { ClientView } from "./lag-compensation.js";
import { ShotLog } from "./shot-log.js";

/** Seconds until a crate that was taken is back. */
const CRATE_RESPAWN_SECONDS = 20;
/** The most seconds from an event to the patch that tells of it. */
const MAX_PATCH_DELAY = 2 * TICK;

/** The router knows only the map, so all rooms share one. */
const ROUTER = new Router(new Battlefield(new World(), ARENA).world, ARENA);

/** One battle between two sides. It decides everything, and writes what players need to know in the room's state. */
export class Match extends Battlefield {
  #state: RoomState;
  #shots: ShotLog;
  #bots = new WeakMap<Unit, Autopilot>();
  #lostAt = new WeakMap<Unit, number>();
  #allCrates = this.crates;
  /** Respawns that are due, each at a time on the world's clock. */
  #timers: { at: number; run(): void }[] = [];

  /** `rewind` is the most seconds by which a shot is fired in the past. A match that `isWaiting` is only for show. */
  constructor(state: RoomState, rewind: number, isWaiting = false) {
    super(new World({ history: rewind }), ARENA, (placement) => (sideOf(placement) === 0 ? "allies" : "garrison"));
    this.world.resolveHit = resolveHit;
    this.#state = state;
    this.#shots = new ShotLog(state.shots, this.units);
    state.assign({ startedAt: state.time, isWaiting, isOver: false });
    state.score[0] = state.score[1] = 0;
    state.breaches.clear();
    for (const index of this.crates.keys()) state.crates[index] = true;
    for (const seat of state.seats) seat.assign({ kills: 0, losses: 0, isReady: false });
    for (const index of this.units.keys()) this.#resetUnitState(index).shots = 0;
    this.#publish();
  }

  /** One tick of a player's controls, with what was on the screen when they were given. */
  applyInput(seat: SeatState, controls: Controls, { time: seenAt, traffic }: ClientView): void {
    const { world } = this;
    const { isWaiting, isOver, startedAt, units } = this.#state;
    seat.isReady = (isOver || (isWaiting && seat.isHost)) && controls.isReady;
    const tank = this.units[seat.unit];
    const time = clamp(seenAt - startedAt, Math.max(0, world.time - world.history), world.time);
    // A tank fights on until its player can have seen it knocked out.
    if (isWaiting || isOver || time > (this.#lostAt.get(tank) ?? Infinity) + MAX_PATCH_DELAY) return;
    const shot = stepTank(world, tank, units[seat.unit], controls, traffic);
    if (shot) this.#shots.add(fireShot(world, tank, shot, time), seat.unit, shot, time);
  }

  step(): void {
    const { world } = this;
    const state = this.#state;
    if (state.isWaiting) {
      // Clients take a clock that stops for a dead connection.
      state.time += TICK;
      return;
    }
    if (!state.isOver) for (const seat of state.seats) this.#driveTank(seat);
    for (const event of world.step(TICK)) {
      this.#shots.note(event);
      if (!state.isOver) this.resolve(event);
    }
    for (const { at, run } of this.#timers) if (at <= world.time) run();
    this.#timers = this.#timers.filter(({ at }) => at > world.time);
    this.#shots.prune(world.time);
    state.time = state.startedAt + world.time;
    if (state.isOver) return;
    this.#publish();
    if (world.time >= TIME_LIMIT || Math.max(...state.score) >= WINNING_SCORE) this.#end();
  }

  protected override report(news: News): void {
    if (news.type === "breached") this.#state.breaches.push(news.tile);
    if (news.type === "collected") this.#respawnCrateLater(news.crate);
    if (news.type !== "destroyed") return;
    const { seats, score } = this.#state;
    const [lost, killer] = [news.unit, news.by].map((tank) => seats.find(({ unit }) => this.units[unit] === tank));
    if (!lost) return;
    this.#lostAt.set(news.unit, this.world.time);
    lost.losses++;
    score[1 - lost.side]++;
    if (killer && killer.side !== lost.side) killer.kills++;
    this.#schedule(RESPAWN_SECONDS, () => {
      this.replace(lost.unit);
      this.#resetUnitState(lost.unit);
    });
  }

  #respawnCrateLater(crate: Crate): void {
    const index = this.#allCrates.indexOf(crate);
    this.#state.crates[index] = false;
    this.#schedule(CRATE_RESPAWN_SECONDS, () => {
      this.crates = [...this.crates, crate];
      this.#state.crates[index] = true;
    });
  }

  #driveTank({ unit, session }: SeatState): void {
    const tank = this.units[unit];
    const record = this.#state.units[unit];
    if (!tank.isAlive) return;
    this.collectCrates(tank, () => restock(record, this.level.stock));
    if (session) {
      // `stepTank` aims a player's gun. The turret follows it, so that a bot can take over without a jump.
      tank.layGun({ aim: ahead(tank.position, record.gunAngle, 100) });
      return;
    }
    const orders = this.#botFor(tank).orders();
    drive(this.world, tank, orders.move, TICK);
    tank.layGun(orders);
  }

  #botFor(tank: Unit): Autopilot {
    const bot = this.#bots.get(tank) ?? new Autopilot(this, ROUTER, tank);
    this.#bots.set(tank, bot);
    return bot;
  }

  /** Writes the record of a unit that has just come into the battle. */
  #resetUnitState(index: number): RoomState["units"][number] {
    const { position, angle } = this.units[index];
    return this.#state.units[index].assign({
      ...position,
      ...ARENA.stock,
      angle,
      gunAngle: angle,
      speed: 0,
      reloadLeft: 0,
    });
  }

  #publish(): void {
    const { units, seats } = this.#state;
    // A player's tank is written by `stepTank`.
    const playerUnits = seats.filter(({ session }) => session).map(({ unit }) => unit);
    for (const [index, unit] of this.units.entries()) {
      const { position, angle, speed, gun, health, isAlive } = unit;
      const record = units[index];
      record.health = isAlive ? Math.ceil(health) : 0;
      record.target = isAlive && unit.hasShot && gun?.target?.data ? this.units.indexOf(gun.target.data) : NO_UNIT;
      if (!isAlive || !gun || playerUnits.includes(index)) continue;
      record.x = position.x;
      record.y = position.y;
      record.speed = speed;
      record.angle += angleDelta(record.angle, angle);
      record.gunAngle += angleDelta(record.gunAngle, gun.angle);
      record.reloadLeft = gun.reloadLeft;
    }
  }

  #end(): void {
    this.#state.assign({ isOver: true, endedAt: this.#state.time });
    this.#timers = [];
    for (const { gun } of this.units) if (gun) gun.enabled = false;
    for (const record of this.#state.units) record.assign({ speed: 0, target: NO_UNIT });
  }

  #schedule(seconds: number, run: () => void): void {
    this.#timers.push({ at: this.world.time + seconds, run });
  }
}
