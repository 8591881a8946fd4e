import { Collider, type Team } from "../collision/collider.js";
import type { Vec } from "../math/vec.js";
import type { Shell, ShellSpec, Shooter } from "./shell.js";

export const PAGE_BITS = 9;
export const PAGE_SIZE = 1 << PAGE_BITS;

// What every step reads of every shell, kept apart so that the pass over them streams through less memory.
export const ORIGIN = 0;
export const VELOCITY = 3;
export const LAUNCHED_AT = 6;
export const EXPIRES_AT = 7;
export const REACH = 8;
export const GRAVITY_SCALE = 9;
export const FLIGHT_STRIDE = 10;

const ID = 0;
const RADIUS = 1;
const RESTITUTION = 2;
const DETAIL_STRIDE = 5;

// Whole numbers, in the rest of the same row.
const MASK = 6;
const PIERCE = 7;
const BOUNCE = 8;
const FLAGS = 9;
const COUNT_STRIDE = 2 * DETAIL_STRIDE;
const FRIENDLY_FIRE = 1;
const REBOUNDED = 2;

const TEAM = 0;
/** The turret if there is one, since that knows the owner, and otherwise the owner. */
const SOURCE = 1;
const DATA = 2;
const REFERENCE_STRIDE = 3;

/** A block of packed shells. The store grows by pages, so it never copies and holds little to spare. */
export class Page {
  readonly flights = new Float64Array(PAGE_SIZE * FLIGHT_STRIDE);
  readonly #details = new Float64Array(PAGE_SIZE * DETAIL_STRIDE);
  readonly #counts = new Int32Array(this.#details.buffer);
  readonly #references: unknown[] = new Array(PAGE_SIZE * REFERENCE_STRIDE).fill(undefined);

  /** Reads a little of a row, to bring it near. The result means nothing. */
  touch(row: number): number {
    const hasSource = this.#references[row * REFERENCE_STRIDE + SOURCE] !== undefined;
    return this.#counts[row * COUNT_STRIDE] ^ this.#counts[row * COUNT_STRIDE + FLAGS] ^ (hasSource ? 1 : 0);
  }

  /** Makes the row a hole: a shell with id 0 that is near nothing and never expires. */
  clear(row: number): void {
    const at = row * REFERENCE_STRIDE;
    this.#details[row * DETAIL_STRIDE + ID] = 0;
    this.flights[row * FLIGHT_STRIDE + REACH] = -Infinity;
    this.flights[row * FLIGHT_STRIDE + EXPIRES_AT] = Infinity;
    this.#references[at + TEAM] = undefined;
    this.#references[at + SOURCE] = undefined;
    this.#references[at + DATA] = undefined;
  }

  write(row: number, shell: Shell, spec: ShellSpec): void {
    const { origin, velocity } = shell.stretch.flight;
    const { flights } = this;
    const at = row * FLIGHT_STRIDE;
    origin.write(flights, at + ORIGIN);
    velocity.write(flights, at + VELOCITY);
    flights[at + LAUNCHED_AT] = shell.launchedAt;
    flights[at + EXPIRES_AT] = shell.expiresAt;
    flights[at + REACH] = spec.reach;
    flights[at + GRAVITY_SCALE] = spec.gravityScale;
    this.#details[row * DETAIL_STRIDE + ID] = shell.id;
    this.#details[row * DETAIL_STRIDE + RADIUS] = spec.radius;
    this.#details[row * DETAIL_STRIDE + RESTITUTION] = spec.restitution;
    this.#counts[row * COUNT_STRIDE + MASK] = spec.mask;
    this.#counts[row * COUNT_STRIDE + PIERCE] = spec.pierce;
    this.#counts[row * COUNT_STRIDE + BOUNCE] = spec.bounce;
    this.#counts[row * COUNT_STRIDE + FLAGS] =
      (spec.friendlyFire ? FRIENDLY_FIRE : 0) | (shell.rebounded ? REBOUNDED : 0);
    this.#references[row * REFERENCE_STRIDE + TEAM] = shell.team;
    this.#references[row * REFERENCE_STRIDE + SOURCE] = shell.shooter ?? shell.owner;
    this.#references[row * REFERENCE_STRIDE + DATA] = spec.data;
  }

  read(row: number, gravity: Vec, shell: Shell): void {
    const { spec } = shell;
    const { origin, velocity, gravity: pull } = shell.stretch.flight;
    const { flights } = this;
    const at = row * FLIGHT_STRIDE;
    origin.read(flights, at + ORIGIN);
    velocity.read(flights, at + VELOCITY);
    shell.launchedAt = flights[at + LAUNCHED_AT];
    shell.expiresAt = flights[at + EXPIRES_AT];
    spec.reach = flights[at + REACH];
    spec.gravityScale = flights[at + GRAVITY_SCALE];
    pull.x = gravity.x * spec.gravityScale;
    pull.y = gravity.y * spec.gravityScale;
    pull.z = gravity.z * spec.gravityScale;
    shell.id = this.#details[row * DETAIL_STRIDE + ID];
    spec.radius = this.#details[row * DETAIL_STRIDE + RADIUS];
    spec.restitution = this.#details[row * DETAIL_STRIDE + RESTITUTION];
    spec.mask = this.#counts[row * COUNT_STRIDE + MASK];
    spec.pierce = this.#counts[row * COUNT_STRIDE + PIERCE];
    spec.bounce = this.#counts[row * COUNT_STRIDE + BOUNCE];
    const flags = this.#counts[row * COUNT_STRIDE + FLAGS];
    spec.friendlyFire = (flags & FRIENDLY_FIRE) !== 0;
    shell.rebounded = (flags & REBOUNDED) !== 0;
    const source = this.#references[row * REFERENCE_STRIDE + SOURCE] as Collider | Shooter | undefined;
    shell.team = this.#references[row * REFERENCE_STRIDE + TEAM] as Team | undefined;
    shell.shooter = source instanceof Collider ? undefined : source;
    shell.owner = source instanceof Collider ? source : source?.mount;
    spec.data = this.#references[row * REFERENCE_STRIDE + DATA];
  }
}
