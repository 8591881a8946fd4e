import { World, type WorldEvent } from "gunnery/2d";
import { ahead, clamp, distance, subtract, toward } from "../../common/vectors.js";
import { Battlefield, type News, type Viewpoint } from "../rules/battlefield.js";
import type { Stance } from "../rules/driving.js";
import { Magazine, PLAYER_ROUNDS } from "../rules/magazine.js";
import { PLAYER_RANGE, type Round } from "../rules/rounds.js";
import type { Orders, Unit } from "../rules/unit.js";
import type { FlakRoom } from "./connection.js";
import { ARENA, sideOf } from "./match-rules.js";
import { resolveHit, type Shot, stepTank } from "./player-tank.js";
import { Prediction } from "./prediction.js";
import type { SeatState } from "./protocol.js";
import { ShotReplicator } from "./shot-replicator.js";
import { type Snapshot, SnapshotBuffer } from "./snapshot-buffer.js";

export interface BattleListener {
  showEvent(event: WorldEvent<Unit, Round>): void;
  showNews(news: News): void;
}

/** Seconds. A late joiner fires the shots that are in the air as of their own times, so this outlasts any flight. */
const HISTORY = 2.5;
/** The player's tank moves on even while the server's clock seems to stand still. */
const MIN_STEP = 1e-4;

export function ownSeat({ state, sessionId }: FlakRoom): SeatState {
  const seat = state.seats.find(({ session }) => session === sessionId);
  if (!seat) throw new RangeError("The room has no seat for this player");
  return seat;
}

/** One battle of a room, as a player sees it. That player's side is always the allies. It decides nothing. */
export class Replica extends Battlefield implements Viewpoint {
  readonly magazine = new Magazine(ARENA.stock);
  readonly tally = { shots: 0 };
  readonly seat: SeatState;
  readonly startedAt: number;
  readonly shotReplicator: ShotReplicator;
  listener: BattleListener | undefined;
  /** These two are sent with each input. */
  isReady = false;
  isInMenu = false;
  #room: FlakRoom;
  #prediction: Prediction;
  #snapshots: SnapshotBuffer;
  #snapshot: Snapshot;
  #allCrates = this.crates;
  #pendingShots: Shot[] = [];
  /** The room's time less the world's. */
  #offset: number;

  constructor(room: FlakRoom) {
    const seat = ownSeat(room);
    super(new World({ history: HISTORY }), ARENA, (place) => (sideOf(place) === seat.side ? "allies" : "garrison"));
    const { world } = this;
    const { state } = room;
    world.resolveHit = resolveHit;
    this.seat = seat;
    this.startedAt = state.startedAt;
    this.#room = room;
    this.shotReplicator = new ShotReplicator(world, this.units, seat.unit, (event) => this.listener?.showEvent(event));
    this.#prediction = new Prediction(room, state.units[seat.unit], (own, controls, { isReplay, memo }) => {
      const traffic = memo(() => this.#traffic()) ?? [];
      if (state.isWaiting || state.isOver || !this.player.isAlive) return;
      const shot = stepTank(world, this.player, own, controls, traffic);
      if (shot && !isReplay) this.#pendingShots.push(shot);
    });
    this.#snapshots = new SnapshotBuffer(room);
    this.#snapshot = this.#snapshots.latest;
    this.#pose(PLAYER_RANGE);
    world.step(MIN_STEP);
    this.#applySnapshot(this.#snapshot);
    world.step(HISTORY);
    this.#offset = state.time - world.time;
  }

  get player(): Unit {
    return this.units[this.seat.unit];
  }

  get enemies(): Unit[] {
    return this.enemiesOf(this.player);
  }

  /** Seconds into the battle that are on the screen. */
  get time(): number {
    return this.world.time + this.#offset - this.startedAt;
  }

  /** One frame. `now` is in milliseconds. Without `aim`, the gun stays as it is. */
  advance(now: number, { move, aim, fire = false }: Orders): void {
    const { world, magazine, player, isReady, isInMenu } = this;
    const prediction = this.#prediction;
    const mark = aim ?? ahead(player.position, prediction.own.gunAngle, PLAYER_RANGE);
    const reach = clamp(distance(player.position, mark), 1, PLAYER_RANGE);
    const { x: aimX, y: aimY } = subtract(toward(player.position, mark, reach), player.position);
    const round = PLAYER_ROUNDS.indexOf(magazine.selected);
    prediction.send(now, { moveX: move.x, moveY: move.y, aimX, aimY, fire, round, isReady, isInMenu });
    magazine.setStock(prediction.own);
    if (player.isAlive) magazine.load(player);

    const { time } = prediction;
    // After a spell in another tab, only the end of it is simulated.
    this.#offset = Math.max(this.#offset, time - world.time - HISTORY);
    this.#pose(reach);
    const events = world.step(Math.max(time - this.#offset - world.time, MIN_STEP));
    for (const event of events) this.listener?.showEvent(event);
    for (const shot of this.#pendingShots.splice(0)) {
      this.tally.shots++;
      this.shotReplicator.predict(shot);
    }
    this.shotReplicator.sync(this.#room.state.shots, this.time);
    this.#applySnapshot(this.#snapshots.take(time) ?? this.#snapshot);
  }

  dispose(): void {
    this.#prediction.dispose();
    this.#snapshots.dispose();
  }

  protected override report(news: News): void {
    this.listener?.showNews(news);
  }

  #traffic(): Stance[] {
    const { seats, units } = this.#room.state;
    const others = seats.filter((seat) => seat !== this.seat && this.units[seat.unit].isAlive);
    return others.map(({ unit }) => this.#prediction.poseOf(units[unit]));
  }

  /** `reach` is how far away the player aims, which is where a bomb would land. */
  #pose(reach: number): void {
    for (const [index, unit] of this.units.entries()) {
      const { gun, body } = unit;
      if (!gun || !unit.isAlive) continue;
      const record = this.#room.state.units[index];
      const { x, y, angle, speed, gunAngle, reloadLeft } = this.#prediction.poseOf(record);
      Object.assign(unit, { position: { x, y }, angle, speed, toldHasShot: record.target === this.seat.unit });
      body.moveTo(unit.position, angle);
      // The gun only shows where the server says that it points.
      if (gun.turnRate < Infinity) gun.turnRate = Infinity;
      unit.layGun({ aim: ahead(unit.position, gunAngle, Math.max(reach, gun.barrelLength + 1)) });
      gun.reloadLeft = reloadLeft;
    }
  }

  /** Also undoes the damage that shells did in this world, since only the server's damage counts. */
  #applySnapshot(snapshot: Snapshot): void {
    const before = this.#snapshot;
    this.#snapshot = snapshot;
    for (const [index, health] of snapshot.health.entries()) {
      const unit = health > 0 && !this.units[index].isAlive ? this.replace(index) : this.units[index];
      if (!unit.isAlive) continue;
      unit.body.health = health;
      if (health < before.health[index]) this.report({ type: "damaged", unit, amount: before.health[index] - health });
      if (health === 0) this.destroy(unit);
    }
    for (const tile of snapshot.breaches) if (this.town.breach(tile)) this.report({ type: "breached", tile });
    const crates = this.#allCrates.filter((_, index) => snapshot.crates[index]);
    for (const crate of this.crates) if (!crates.includes(crate)) this.report({ type: "collected", crate });
    this.crates = crates;
  }
}
