import { World, type WorldEvent } from "gunnery/2d";
import { ahead, clamp, distance, subtract, toward } from "../../common/vectors.js";
import { Battlefield, type News, type Viewpoint } from "../rules/battlefield.js";
import type { Stance } from "../rules/driving.js";
import { Magazine, PLAYER_ROUNDS } from "../rules/magazine.js";
import { PLAYER_RANGE, type Round } from "../rules/rounds.js";
import type { Orders, Unit } from "../rules/unit.js";
import { type Bulletin, Bulletins } from "./bulletins.js";
import type { FlakRoom } from "./connection.js";
import { judgeHit, type Launch, operate } from "./crewing.js";
import { Prediction } from "./prediction.js";
import type { SeatState } from "./protocol.js";
import { Salvo } from "./salvo.js";
import { ARENA, sideOf } from "./terms.js";

export interface Audience {
  showEvent(event: WorldEvent<Unit, Round>): void;
  showNews(news: News): void;
}

/** Seconds. A late joiner fires the shots that are in the air as of their own times, so it outlasts any flight. */
const HISTORY = 2.5;
/** The player's tank moves on even while the server's clock seems to stand still. */
const SHORTEST_STEP = 1e-4;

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
  readonly salvo: Salvo;
  audience: Audience | undefined;
  wantsRematch = false;
  #room: FlakRoom;
  #prediction: Prediction;
  #bulletins: Bulletins;
  #bulletin: Bulletin;
  #allCrates = this.crates;
  #unfired: Launch[] = [];
  /** The room's time less the world's. */
  #offset: number;

  constructor(room: FlakRoom) {
    const seat = ownSeat(room);
    super(new World({ history: HISTORY }), ARENA, (place) => (sideOf(place) === seat.side ? "allies" : "garrison"));
    const { world } = this;
    const { state } = room;
    world.resolveHit = judgeHit;
    this.seat = seat;
    this.startedAt = state.startedAt;
    this.#room = room;
    this.salvo = new Salvo(world, this.units, seat.unit, (event) => this.audience?.showEvent(event));
    this.#prediction = new Prediction(room, state.units[seat.unit], (own, controls, { isReplay, memo }) => {
      const traffic = memo(() => this.#traffic()) ?? [];
      const shot =
        state.isOver || !this.player.isAlive ? undefined : operate(world, this.player, own, controls, traffic);
      if (shot && !isReplay) this.#unfired.push(shot);
    });
    this.#bulletins = new Bulletins(room);
    this.#bulletin = this.#bulletins.latest;
    this.#pose(PLAYER_RANGE);
    world.step(SHORTEST_STEP);
    this.#heed(this.#bulletin);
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
    const { world, magazine, player, wantsRematch } = this;
    const prediction = this.#prediction;
    const mark = aim ?? ahead(player.position, prediction.own.gunAngle, PLAYER_RANGE);
    const reach = clamp(distance(player.position, mark), 1, PLAYER_RANGE);
    const { x: aimX, y: aimY } = subtract(toward(player.position, mark, reach), player.position);
    const round = PLAYER_ROUNDS.indexOf(magazine.selected);
    prediction.send(now, { moveX: move.x, moveY: move.y, aimX, aimY, fire, round, wantsRematch });
    magazine.setStock(prediction.own);
    if (player.isAlive) magazine.load(player);

    const { time } = prediction;
    // After a spell in another tab, only the end of it is simulated.
    this.#offset = Math.max(this.#offset, time - world.time - HISTORY);
    this.#pose(reach);
    const events = world.step(Math.max(time - this.#offset - world.time, SHORTEST_STEP));
    for (const event of events) this.audience?.showEvent(event);
    for (const shot of this.#unfired.splice(0)) {
      this.tally.shots++;
      this.salvo.predict(shot);
    }
    this.salvo.follow(this.#room.state.shots, this.time);
    this.#heed(this.#bulletins.take(time) ?? this.#bulletin);
  }

  dispose(): void {
    this.#prediction.dispose();
    this.#bulletins.dispose();
  }

  protected override report(news: News): void {
    this.audience?.showNews(news);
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

  /** Also undoes what the shells here have done to health, as only the server's count. */
  #heed(bulletin: Bulletin): void {
    const before = this.#bulletin;
    this.#bulletin = bulletin;
    for (const [index, health] of bulletin.health.entries()) {
      const unit = health > 0 && !this.units[index].isAlive ? this.replace(index) : this.units[index];
      if (!unit.isAlive) continue;
      unit.body.health = health;
      if (health < before.health[index]) this.report({ type: "damaged", unit, amount: before.health[index] - health });
      if (health === 0) this.destroy(unit);
    }
    for (const tile of bulletin.breaches) if (this.town.breach(tile)) this.report({ type: "breached", tile });
    const crates = this.#allCrates.filter((_, index) => bulletin.crates[index]);
    for (const crate of this.crates) if (!crates.includes(crate)) this.report({ type: "collected", crate });
    this.crates = crates;
  }
}
