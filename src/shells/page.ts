import type { Team } from "../bodies/teams.js";
import type { ShellSource } from "../flight/shell-source.js";
import { SINGLE_ROUNDING, Vec } from "../math/vec.js";
import type { ShellSpec } from "../options/shell-options.js";
import { FRESH, type Shell, type ShellState } from "./shell.js";

export const PAGE_BITS = 9;
export const PAGE_SIZE = 1 << PAGE_BITS;

const ORIGIN = 0;
const VELOCITY = 3;
const STARTED_AT = 6;
const EXPIRES_AT = 7;
const ID = 8;
const FIRED_AT = 9;
const ROW_SIZE = 10;

const ACCELERATION = 0;
const DURATION = 3;
const SIGHTING = 4;
const SIGHTED_AT = 7;
const BEND_SIZE = 8;

const SPEC = 0;
const SOURCE = 1;
const DATA = 2;
const STATE = 3;
const REFERENCE_SIZE = 4;

// A shell's proxy is a straight line in single precision. The shell stays within `PROXY_PAD` of the line until its
// `heldUntil`, and needs no work before its `PROXY_WAKE`. A step reads only the proxy of most shells. It is a cache,
// and its times count from the page's epoch.
export const PROXY = { PROXY_ORIGIN: 0, PROXY_VELOCITY: 3, PROXY_PAD: 6, PROXY_WAKE: 7, PROXY_SIZE: 8 } as const;
const { PROXY_ORIGIN, PROXY_VELOCITY, PROXY_PAD, PROXY_WAKE, PROXY_SIZE } = PROXY;

/** Seconds that a page keeps its epoch, which bounds what single precision loses. */
export const EPOCH_LASTS = 64;
/**
 * A falling shell's proxy is rewritten once its error equals this many seconds of travel, or lasts the minimum below.
 */
const TOLERATED_TRAVEL = 1 / 240;
const SHORTEST_PROXY = 1 / 12;

const position = new Vec();
const velocity = new Vec();

/** The span of the world's clock that proxies must cover, and the world's gravity. */
export interface Conditions {
  readonly start: number;
  readonly end: number;
  readonly gravity: Vec;
  /** The plane of the grid of bodies that a shell with this mask looks in. */
  planeOf(mask: number): number;
}

/** A shell as `shells.forEach` shows it. */
export interface ShellSummary {
  id: number;
  readonly position: Vec;
  readonly velocity: Vec;
  radius: number;
  age: number;
  team: Team | undefined;
  data: unknown;
}

/** A block of packed shells. The store grows by pages, so it never copies and holds little to spare. */
export class Page {
  readonly proxies: Float32Array;
  /** The time until which each proxy holds. That is after its `PROXY_WAKE` if the shell has something to do first. */
  readonly heldUntil: Float32Array;
  readonly planes: Uint8Array;
  epoch = 0;
  readonly #rows: Float64Array;
  /** Made for the first shell that has more than gravity to bend it. */
  #bends: Float64Array | undefined;
  /** How far each shell had come at the start of its parabola. It is made for the first that is past its first one. */
  #travelled: Float64Array | undefined;
  #references: unknown[];

  /** An empty page that begins at a time, or a copy of another. */
  constructor(from: number | Page) {
    const other = typeof from === "number" ? undefined : from;
    this.proxies = other ? other.proxies.slice() : new Float32Array(PAGE_SIZE * PROXY_SIZE);
    this.heldUntil = other ? other.heldUntil.slice() : new Float32Array(PAGE_SIZE);
    this.planes = other ? other.planes.slice() : new Uint8Array(PAGE_SIZE);
    this.epoch = typeof from === "number" ? from : from.epoch;
    this.#rows = other ? other.#rows.slice() : new Float64Array(PAGE_SIZE * ROW_SIZE);
    this.#bends = other ? other.#bends?.slice() : undefined;
    this.#travelled = other ? other.#travelled?.slice() : undefined;
    this.#references = other ? other.#references.slice() : new Array(PAGE_SIZE * REFERENCE_SIZE).fill(undefined);
  }

  copy(other: Page): this {
    this.proxies.set(other.proxies);
    this.heldUntil.set(other.heldUntil);
    this.planes.set(other.planes);
    this.epoch = other.epoch;
    this.#rows.set(other.#rows);
    this.#bends = other.#bends?.slice();
    this.#travelled = other.#travelled?.slice();
    this.#references = other.#references.slice();
    return this;
  }

  /** 0 for a hole. */
  idAt(row: number): number {
    return this.#rows[row * ROW_SIZE + ID];
  }

  /** Prefetches a row into the processor's cache. The result means nothing. */
  prefetch(row: number): number {
    const { missesAt, target } = (this.#references[row * REFERENCE_SIZE + STATE] ?? FRESH) as ShellState;
    const bend = this.#bends?.[row * BEND_SIZE] ?? 0;
    return +(this.#rows[row * ROW_SIZE] + this.#rows[row * ROW_SIZE + ID] + bend > missesAt) ^ (target?.at ?? 0);
  }

  /** Makes the row a hole, which is near nothing and never wakes. */
  clear(row: number): void {
    const references = this.#references;
    const at = row * REFERENCE_SIZE;
    this.#rows[row * ROW_SIZE + ID] = 0;
    this.proxies[row * PROXY_SIZE + PROXY_PAD] = -Infinity;
    this.proxies[row * PROXY_SIZE + PROXY_WAKE] = Infinity;
    references[at + SPEC] = references[at + SOURCE] = references[at + DATA] = references[at + STATE] = undefined;
  }

  write(row: number, shell: Shell, conditions: Conditions): void {
    const { parabola } = shell.ball;
    const rows = this.#rows;
    const references = this.#references;
    parabola.origin.write(rows, row * ROW_SIZE + ORIGIN);
    parabola.velocity.write(rows, row * ROW_SIZE + VELOCITY);
    rows[row * ROW_SIZE + STARTED_AT] = shell.startedAt;
    rows[row * ROW_SIZE + EXPIRES_AT] = shell.expiresAt;
    rows[row * ROW_SIZE + ID] = shell.id;
    rows[row * ROW_SIZE + FIRED_AT] = shell.firedAt;
    if (shell.travelled !== 0) this.#travelled ??= new Float64Array(PAGE_SIZE);
    if (this.#travelled) this.#travelled[row] = shell.travelled;
    references[row * REFERENCE_SIZE + SPEC] = shell.spec;
    references[row * REFERENCE_SIZE + SOURCE] = shell.source;
    references[row * REFERENCE_SIZE + DATA] = shell.data;
    references[row * REFERENCE_SIZE + STATE] = shell.state;
    this.planes[row] = conditions.planeOf(shell.spec.mask);
    if (shell.hasOwnAcceleration) {
      this.#bends ??= new Float64Array(PAGE_SIZE * BEND_SIZE);
      parabola.acceleration.write(this.#bends, row * BEND_SIZE + ACCELERATION);
      this.#bends[row * BEND_SIZE + DURATION] = parabola.duration;
      shell.sighting.write(this.#bends, row * BEND_SIZE + SIGHTING);
      this.#bends[row * BEND_SIZE + SIGHTED_AT] = shell.sightedAt;
    }
    this.writeProxy(row, shell, conditions);
  }

  /** Returns false for a hole. */
  read(row: number, shell: Shell, { gravity }: Conditions): boolean {
    const { parabola } = shell.ball;
    const rows = this.#rows;
    const references = this.#references;
    shell.id = rows[row * ROW_SIZE + ID];
    if (shell.id === 0) return false;
    parabola.origin.read(rows, row * ROW_SIZE + ORIGIN);
    parabola.velocity.read(rows, row * ROW_SIZE + VELOCITY);
    shell.startedAt = rows[row * ROW_SIZE + STARTED_AT];
    shell.expiresAt = rows[row * ROW_SIZE + EXPIRES_AT];
    shell.firedAt = rows[row * ROW_SIZE + FIRED_AT];
    shell.travelled = this.#travelled ? this.#travelled[row] : 0;
    shell.spec = references[row * REFERENCE_SIZE + SPEC] as ShellSpec;
    shell.source = references[row * REFERENCE_SIZE + SOURCE] as ShellSource;
    shell.data = references[row * REFERENCE_SIZE + DATA];
    shell.state = references[row * REFERENCE_SIZE + STATE] as ShellState;
    if (this.#bends && shell.hasOwnAcceleration) {
      parabola.acceleration.read(this.#bends, row * BEND_SIZE + ACCELERATION);
      parabola.duration = this.#bends[row * BEND_SIZE + DURATION];
      shell.sighting.read(this.#bends, row * BEND_SIZE + SIGHTING);
      shell.sightedAt = this.#bends[row * BEND_SIZE + SIGHTED_AT];
    } else {
      parabola.acceleration.x = gravity.x * shell.spec.gravityScale;
      parabola.acceleration.y = gravity.y * shell.spec.gravityScale;
      parabola.acceleration.z = gravity.z * shell.spec.gravityScale;
      parabola.duration = Infinity;
    }
    return true;
  }

  /** Visits the shells in the first `size` rows. It reads only what a game draws, so it is much cheaper than `read`. */
  forEach(
    size: number,
    conditions: Conditions,
    view: ShellSummary,
    isFlat: boolean,
    visit: (view: ShellSummary) => void,
  ): void {
    const rows = this.#rows;
    const references = this.#references;
    const { start } = conditions;
    const { x: gravityX, y: gravityY, z: gravityZ } = conditions.gravity;
    const { position, velocity } = view;
    for (let row = 0, at = 0; row < size; row++, at += ROW_SIZE) {
      if (rows[at + ID] === 0) continue;
      const spec = references[row * REFERENCE_SIZE + SPEC] as ShellSpec;
      const age = start - rows[at + STARTED_AT];
      const bends = this.#bends;
      const isBent =
        bends !== undefined &&
        (spec.flight !== "ballistic" || (references[row * REFERENCE_SIZE + STATE] as ShellState).isSliding);
      const scale = spec.gravityScale;
      const gainX = (isBent ? bends[row * BEND_SIZE + ACCELERATION] : gravityX * scale) * age;
      const gainY = (isBent ? bends[row * BEND_SIZE + ACCELERATION + 1] : gravityY * scale) * age;
      position.x = rows[at + ORIGIN] + (rows[at + VELOCITY] + gainX / 2) * age;
      position.y = rows[at + ORIGIN + 1] + (rows[at + VELOCITY + 1] + gainY / 2) * age;
      velocity.x = rows[at + VELOCITY] + gainX;
      velocity.y = rows[at + VELOCITY + 1] + gainY;
      if (!isFlat) {
        const gainZ = (isBent ? bends[row * BEND_SIZE + ACCELERATION + 2] : gravityZ * scale) * age;
        position.z = rows[at + ORIGIN + 2] + (rows[at + VELOCITY + 2] + gainZ / 2) * age;
        velocity.z = rows[at + VELOCITY + 2] + gainZ;
      }
      view.id = rows[at + ID];
      view.radius = spec.radius;
      view.age = start - rows[at + FIRED_AT];
      // Storing a reference costs more than comparing it.
      const { team } = references[row * REFERENCE_SIZE + SOURCE] as ShellSource;
      const data = references[row * REFERENCE_SIZE + DATA];
      if (view.team !== team) view.team = team;
      if (view.data !== data) view.data = data;
      visit(view);
    }
  }

  /** Writes the shell's proxy: the tangent to its parabola, padded to be valid for at least the given span. */
  writeProxy(row: number, shell: Shell, { start, end, gravity }: Conditions): void {
    const { proxies, epoch } = this;
    const { parabola } = shell.ball;
    const { x: ax, y: ay, z: az } = parabola.acceleration;
    const pull = Math.sqrt(ax * ax + ay * ay + az * az);
    const { flight, homing, curve, thrust, gravityScale } = shell.spec;
    const at = row * PROXY_SIZE;
    parabola.age = start - shell.startedAt;
    parabola.locate(position, velocity);
    const speed = Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z);
    const span = 1.01 * (end - start);
    const usual = Math.max(Math.sqrt((2 * TOLERATED_TRAVEL * speed) / pull) || 0, SHORTEST_PROXY, span);
    const size = Math.abs(position.x) + Math.abs(position.y) + Math.abs(position.z);
    const bendsAt = shell.startedAt + parabola.duration;
    // A stepped shell's proxy lasts through the span in which its next parabola starts, if that is soon.
    const isBending = flight === "stepped" && bendsAt - start < 1.5 * usual;
    const lasts = isBending ? Math.max(bendsAt - start, 0) + span : usual;
    const held = Math.min(start + lasts, flight === "stepped" ? Infinity : bendsAt) - epoch;
    const wake = Math.min(shell.expiresAt - epoch, bendsAt - epoch, shell.state.missesAt - epoch, held);
    proxies[at + PROXY_ORIGIN] = position.x - velocity.x * (start - epoch);
    proxies[at + PROXY_ORIGIN + 1] = position.y - velocity.y * (start - epoch);
    proxies[at + PROXY_ORIGIN + 2] = position.z - velocity.z * (start - epoch);
    proxies[at + PROXY_VELOCITY] = velocity.x;
    proxies[at + PROXY_VELOCITY + 1] = velocity.y;
    proxies[at + PROXY_VELOCITY + 2] = velocity.z;
    const rounding = SINGLE_ROUNDING * (size + speed * 3 * (EPOCH_LASTS + end - start));
    proxies[at + PROXY_PAD] =
      1.000001 * (shell.spec.hitRadius + rounding + (pull > 0 ? (pull * lasts * lasts) / 2 : 0));
    // A stepped shell may start new parabolas in the span, and the pad holds for those too.
    if (flight === "stepped") {
      const most = 2 * pull + 2 * gravity.length() * Math.abs(gravityScale) + (thrust?.acceleration ?? 0);
      const turnRate = Math.abs(curve) + (homing?.turnRate ?? 0);
      proxies[at + PROXY_PAD] += (most + turnRate * (speed + most * span)) * span * span;
    }
    proxies[at + PROXY_WAKE] = wake - SINGLE_ROUNDING * (Math.abs(wake) + 1);
    this.heldUntil[row] = held * (1 - SINGLE_ROUNDING) - SINGLE_ROUNDING;
  }
}
